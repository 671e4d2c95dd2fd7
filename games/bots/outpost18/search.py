"""The search through one turn for good ways to play it."""

from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass
from heapq import nlargest

from games.rules.outpost18 import turn
from games.rules.outpost18.actions import Action, EndTurn
from games.rules.outpost18.game import Outpost18
from games.rules.outpost18.position import Position

# How good it is for the active player to stop in this position, in log-odds of winning.
Score = Callable[[Outpost18, Position], float]

# What is still to be spent counts in choosing which half-played turns to follow, but not in their score.
PROMISE_OF_DAMAGE = 0.3
PROMISE_OF_A_PLAY = 0.5


@dataclass(frozen=True, slots=True)
class Plan:
    """Some actions of one turn, and where they lead."""

    steps: tuple[Action, ...]
    after: Position

    @property
    def decision(self) -> tuple[Action, ...]:
        return (*self.steps, EndTurn()) if self.after.phase == "main" else self.steps

    def then(self, rules: Outpost18, action: Action) -> "Plan":
        """Ending the turn is left to `decision`, because it needs dice."""
        if isinstance(action, EndTurn):
            return self
        return Plan((*self.steps, action), turn.act(rules.cards, self.after, action)[0])

    def extensions(self, rules: Outpost18) -> Iterator["Plan"]:
        for action in turn.legal(rules.cards, self.after):
            if not isinstance(action, EndTurn):
                yield self.then(rules, action)


def essence(position: Position) -> Hashable:
    """The same for positions of one turn that differ only in the order of their cards, or in damage."""
    me, rival = position.me, position.rival
    piles = (me.hand, me.upgrades, me.fleet, rival.hand, rival.upgrades, rival.fleet)
    return position.phase, position.plays, position.bonus, *map(frozenset, piles)


def best_plans(
    rules: Outpost18, position: Position, score: Score, *, width: int, budget: int
) -> list[tuple[float, Plan]]:
    """Scored plans, best first: a beam search through about `budget` positions."""
    beam = [Plan((), position)]
    if position.phase == "discard":
        found = [(score(rules, plan.after), plan) for plan in beam[0].extensions(rules)]
        return sorted(found, key=lambda scored: -scored[0])
    found = [(score(rules, position), beam[0])]
    seen: set[Hashable] = set()
    while beam and len(seen) < budget:
        longer = []
        for plan in (extension for shorter in beam for extension in shorter.extensions(rules)):
            if plan.after.phase == "over":
                return [(float("inf"), plan)]
            if (key := (essence(plan.after), plan.after.damage)) not in seen:
                seen.add(key)
                longer.append((score(rules, plan.after), plan))
        found += longer
        beam = [plan for _, plan in nlargest(width, longer, key=_promise)]
    return sorted(found, key=lambda scored: -scored[0])


def outcome(plan: Plan) -> Hashable:
    """The same for plans that leave the same behind once the turn has ended."""
    return tuple(frozenset(pile) for p in plan.after.players for pile in (p.hand, p.upgrades, p.fleet))


def _promise(scored: tuple[float, Plan]) -> float:
    score, after = scored[0], scored[1].after
    return score + PROMISE_OF_DAMAGE * after.damage + PROMISE_OF_A_PLAY * min(after.plays, len(after.me.hand))
