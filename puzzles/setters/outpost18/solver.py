"""Every way to play one turn, tried by the real rules. No action within a turn draws a card."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass

from games.rules.outpost18 import turn
from games.rules.outpost18.actions import Action, Attack, Destroy, Play
from games.rules.outpost18.cards import CORE, Cards
from games.rules.outpost18.position import Position

Step = Play | Attack | Destroy


class TooCrowded(Exception):
    """The turn has more positions than the solver was allowed, so nothing is proved."""


@dataclass(frozen=True, slots=True)
class Solved:
    # A shortest win, or None if there is none.
    line: tuple[Step, ...] | None
    # The chance of a win for someone who picks actions at random, but never overlooks an exposed core.
    blind_chance: float


def solve(
    cards: Cards, position: Position, *, most_positions: int, allows: Callable[[Step], bool] = lambda _: True
) -> Solved:
    """Exact, or else it raises `TooCrowded`. Each action uses something up, so no position comes twice."""
    known: dict[Hashable, Solved] = {}

    def visit(here: Position) -> Solved:
        key = _essence(here)
        if key not in known:
            if len(known) >= most_positions:
                raise TooCrowded
            known[key] = weigh(here)
        return known[key]

    def weigh(here: Position) -> Solved:
        legal: list[Action] = list(turn.legal(cards, here))
        if Destroy(CORE) in legal:
            return Solved((Destroy(CORE),), 1.0)
        steps = [step for step in legal if isinstance(step, Step) and allows(step)]
        after = [visit(turn.act(cards, here, step)[0]) for step in steps]
        wins = [(step, *rest.line) for step, rest in zip(steps, after, strict=True) if rest.line]
        chance = sum(rest.blind_chance for rest in after) / max(1, len(after))
        return Solved(min(wins, key=len, default=None), chance)

    return visit(position)


def _essence(position: Position) -> Hashable:
    """All that the rest of the turn depends on. The deck and the rival's hand are no part of it."""
    me, rival = position.me, position.rival
    piles = (me.hand, me.upgrades, me.fleet, rival.upgrades, rival.fleet)
    return position.plays, position.damage, position.bonus, *map(frozenset, piles)
