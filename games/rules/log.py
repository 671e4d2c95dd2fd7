"""A match's log. Folding its entries over the opening state gives every later state."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Annotated, Any, Literal

from pydantic import Field, StrictInt, with_config

from core.json_text import quote
from core.refusals import Illegal
from games.rules.base import AnyRules, Leaving, Step, Table, game_over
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
        raise game_over()
    match entry:
        case Decided(seat=seat):
            if seat not in rules.waiting(state):
                raise Illegal(
                    "Seat %(seat)s has nothing to decide.", code="nothing_to_decide", seat=quote(seat)
                )
            return rules.play(state, seat, rules.actions.load(entry.actions), table)
        case Left(seats=seats):
            if not _can_leave(seats, rules.still_in(state)):
                raise Illegal(
                    "Only seats that are still in can leave, and not all of them at once.",
                    code="cannot_leave",
                )
            return rules.leave(state, seats, entry.kind, table)
        case Abandoned():
            return Step(state)


def _can_leave(seats: Sequence[int], still_in: Sequence[int]) -> bool:
    has_repeats = len(set(seats)) < len(seats)
    return bool(seats) and not has_repeats and set(seats) < set(still_in)


def closes_round(rules: AnyRules, before: Any, after: Any) -> bool:
    return rules.round(after) != rules.round(before) or rules.result(after) is not None


def fold(rules: AnyRules, options: Any, table: Table, entries: Iterable[Entry]) -> Iterator[Step[Any, Any]]:
    """The opening step, then one step for each entry."""
    step = opening(rules, options, table)
    yield step
    for entry in entries:
        step = apply(rules, step.state, entry, table)
        yield step
