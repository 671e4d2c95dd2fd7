"""A match's log. Folding its entries over the opening state gives every later state."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Annotated, Any, Literal

from pydantic import Field, StrictInt, with_config

from core.json_text import quote
from core.refusals import Illegal
from games.rules.base import AnyRules, Leaving, Step, Table
from games.rules.codec import EXACT, Codec


@with_config(EXACT)
@dataclass(frozen=True, slots=True)
class Decided:
    """A whole decision in the game's notation: locked in (`move`), or completed when time ran out.

    A `timeout` finished what the player had begun. A `miss` found nothing begun.
    """

    kind: Literal["move", "timeout", "miss"]
    seat: StrictInt
    actions: list[Any]

    @property
    def seats(self) -> tuple[int, ...]:
        return (self.seat,)


@with_config(EXACT)
@dataclass(frozen=True, slots=True)
class Left:
    kind: Leaving
    seats: tuple[StrictInt, ...]


@with_config(EXACT)
@dataclass(frozen=True, slots=True)
class Abandoned:
    """The match was closed with no result."""

    kind: Literal["abandoned"] = "abandoned"

    @property
    def seats(self) -> tuple[int, ...]:
        return ()


Entry = Annotated[Decided | Left | Abandoned, Field(discriminator="kind")]
ENTRIES: Codec[Entry] = Codec(Entry, "move")


def opening(rules: AnyRules, options: Any, table: Table) -> Step[Any, Any]:
    if table.origin is None:
        return rules.start(options, table)
    return rules.resume(rules.states.load(table.origin), table)


def apply(rules: AnyRules, state: Any, entry: Entry, table: Table) -> Step[Any, Any]:
    if rules.result(state):
        raise Illegal("The game is over.")
    match entry:
        case Decided(seat=seat):
            if seat not in rules.waiting(state):
                raise Illegal(f"Seat {quote(seat)} has nothing to decide.")
            return rules.play(state, seat, rules.actions.load(entry.actions), table)
        case Left(seats=seats):
            if not seats or len(set(seats)) < len(seats) or not set(seats) < set(rules.still_in(state)):
                raise Illegal("Only seats that are still in can leave, and not all of them at once.")
            return rules.leave(state, seats, entry.kind, table)
        case Abandoned():
            return Step(state)


def closes_round(rules: AnyRules, before: Any, after: Any) -> bool:
    return rules.round(after) != rules.round(before) or rules.result(after) is not None


def fold(rules: AnyRules, options: Any, table: Table, entries: Iterable[Entry]) -> Iterator[Step[Any, Any]]:
    """The opening step, then one step for each entry."""
    step = opening(rules, options, table)
    yield step
    for entry in entries:
        step = apply(rules, step.state, entry, table)
        yield step
