"""Finding Outpost 18's puzzles, and judging their answers."""

from collections.abc import Sequence
from dataclasses import replace

from games.bots.outpost18.finish import winning_plan
from games.rules.base import Viewer
from games.rules.outpost18.actions import Action, Attack, Destroy, EndTurn, Play
from games.rules.outpost18.cards import Cards
from games.rules.outpost18.game import Outpost18
from games.rules.outpost18.position import Position
from puzzles.setters.base import ANY_TABLE, YOU, Goal, Hint, Problem, Setter, Verdict
from puzzles.setters.outpost18.solver import Step, TooCrowded, solve

# A turn with more positions than this is passed over. It bounds the time that one proof takes.
MOST_POSITIONS = 1200
QUICK_LOOK = 300


class Outpost18Setter(Setter):
    game = "outpost18"
    viewer = Viewer(YOU)
    least_guesses = (4, 25, 150)
    rounds_searched = 30

    def pose(self, rules: Outpost18, state: Position) -> Problem | None:
        # The bots' quick search proves nothing here. It only spares the solver the many hopeless turns.
        if state.phase != "main" or winning_plan(rules, state, QUICK_LOOK) is None:
            return None
        state = replace(state, active=YOU, players=(state.me, state.rival))
        try:
            if solve(rules.cards, state, most_positions=MOST_POSITIONS, allows=is_obvious).line:
                return None
            solved = solve(rules.cards, state, most_positions=MOST_POSITIONS)
        except TooCrowded:
            return None
        if solved.line is None:
            return None
        return Problem(
            state, Goal("win"), solved.line, _hint(rules.cards, solved.line), round(1 / solved.blind_chance)
        )

    def judge(self, rules: Outpost18, state: Position, goal: Goal, actions: Sequence[Action]) -> Verdict:
        """The turn is never really ended, because its draw would show hidden cards."""
        steps = actions[:-1] if actions and isinstance(actions[-1], EndTurn) else actions
        preview = rules.preview(state, YOU, steps)
        if preview.view.winner != YOU:
            return Verdict(False, preview.view, preview.events)
        return Verdict(
            True, preview.view, preview.events, rules.result(rules.play(state, YOU, steps, ANY_TABLE).state)
        )


def is_obvious(step: Step) -> bool:
    """The obvious turn attacks and destroys, in any order and with any targets, and leaves the hand alone."""
    return isinstance(step, Destroy) or (isinstance(step, Attack) and not step.discard)


def _hint(cards: Cards, line: Sequence[Step]) -> Hint:
    """The first use that the solution makes of the hand. Launching a hyperdrive is the least telling one."""
    uses = [
        Hint(step.role if isinstance(step, Play) else "discard", step.card)
        for step in line
        if not is_obvious(step)
    ]
    return min(uses, key=lambda use: use.code == "ship" and cards[str(use.subject)].hyperdrive)
