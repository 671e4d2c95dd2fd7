"""Finding Outpost's puzzles, and judging their answers."""

from collections.abc import Sequence
from dataclasses import replace

from games.rules.base import EVERYTHING, Preview
from games.rules.outpost.battle import Orders
from games.rules.outpost.game import Outpost
from games.rules.outpost.values import Allocate, Event, Fought, State, View, allocate
from puzzles.setters.base import ANY_TABLE, RIVAL, YOU, Goal, Hint, Problem, Setter, Verdict
from puzzles.setters.outpost import plans
from puzzles.setters.outpost.solver import Round, best_orders

# Armies of this size leave room for a choice, and keep the sums small enough to do in one's head.
ARMIES = range(20, 200)
# The best plan for the most soldiers must gain at least this many, or it would feel like no win.
LEAST_GAIN = 10
# A target must beat the obvious plans by this many, or the puzzle would be about rounding.
LEAST_EDGE = 4


class OutpostSetter(Setter):
    game = "outpost"
    viewer = EVERYTHING
    least_guesses = (3, 12, 70)
    rounds_searched = 8

    def pose(self, rules: Outpost, state: State) -> Problem | None:
        """The moment is when one bot has locked in and the other has not. The player takes its place."""
        waiting = rules.waiting(state)
        if len(waiting) != 1 or not all(army in ARMIES for army in state.armies):
            return None
        if waiting[0] != YOU:
            state = replace(state, armies=state.armies[::-1], orders=state.orders[::-1])
        round_ = round_of(state)
        return _for_the_lead(state, round_) or _for_the_most(state, round_)

    def preview(self, rules: Outpost, state: State, plan: Sequence[Allocate]) -> Preview[View, Event]:
        """The rules hide the rival's orders, so they are turned face up again."""
        view = rules.preview(state, YOU, plan).view
        return Preview(replace(view, orders=(view.orders[YOU], state.orders[RIVAL])))

    def judge(self, rules: Outpost, state: State, goal: Goal, actions: Sequence[Allocate]) -> Verdict:
        step = rules.play(state, YOU, actions, ANY_TABLE)
        fought = tuple(event for event in step.events if isinstance(event, Fought))
        return Verdict(_is_reached(goal, step.state.armies), rules.view(state, self.viewer), fought)


def round_of(state: State) -> Round:
    return Round(state.armies, state.regions, state.orders[RIVAL] or ())


def _is_reached(goal: Goal, armies: Sequence[int]) -> bool:
    """A lead with no target is one of any size."""
    score = armies[YOU] - armies[RIVAL] if goal.code == "lead" else armies[YOU]
    return score >= (goal.target or 1)


def _for_the_lead(state: State, round_: Round) -> Problem | None:
    """If an obvious plan already takes the lead, the goal is the widest lead that there is."""
    if state.armies[YOU] > state.armies[RIVAL]:
        return None
    best = best_orders(round_, for_lead=True)
    widest, obvious = round_.score(best, for_lead=True), _best_obvious(round_, for_lead=True)
    if obvious <= 0 < widest:
        return _problem(state, round_, Goal("lead"), best)
    if obvious > 0 and widest >= obvious + LEAST_EDGE:
        return _problem(state, round_, Goal("lead", widest), best)
    return None


def _for_the_most(state: State, round_: Round) -> Problem | None:
    best = best_orders(round_, for_lead=False)
    most = round_.score(best, for_lead=False)
    if most < max(state.armies[YOU] + LEAST_GAIN, _best_obvious(round_, for_lead=False) + LEAST_EDGE):
        return None
    return _problem(state, round_, Goal("most", most), best)


def _best_obvious(round_: Round, *, for_lead: bool) -> int:
    return max(round_.score(plan, for_lead=for_lead) for plan in plans.obvious(round_))


def _problem(state: State, round_: Round, goal: Goal, best: Orders) -> Problem:
    """The solution that is shown is a simple one, where there is one."""
    guesses, simplest = plans.guess(round_, lambda orders: _is_reached(goal, round_.armies_after(orders)))
    solution = min(simplest, key=lambda orders: (sum(orders), orders), default=best)
    return Problem(state, goal, (allocate(solution),), _hint(round_, solution), guesses)


def _hint(round_: Round, solution: Orders) -> Hint:
    """The most surprising thing that the solution does, among the regions where it is not obvious."""
    usual = plans.obvious(round_)[0]
    hints = [
        Hint(_stance(sent, theirs), at)
        for at, (sent, theirs) in enumerate(zip(solution, round_.rival_orders, strict=True))
        if sent != usual[at]
    ]
    return min(hints, key=lambda hint: ("sacrifice", "tie", "leave", "pile", "take").index(hint.code))


def _stance(sent: int, theirs: int) -> str:
    if not sent:
        return "leave"
    if sent <= theirs:
        return "tie" if sent == theirs else "sacrifice"
    return "take" if sent == theirs + 1 else "pile"
