"""How a match stood after each round, and who left it on the way. All of this is public."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any
from uuid import UUID

from django.db.models import QuerySet

from core.compiled import compiled
from games.models import Move, Round, sql
from games.models.seat import opening_of
from games.reading.soundness import loading
from games.reading.values import SeenMatch
from games.rules.base import ENDINGS_BY_LEAVING


@dataclass(frozen=True, slots=True)
class Standing:
    """The scores at the end of a round. `step` is the number of the move that closed it."""

    round: int
    step: int
    scores: tuple[int, ...]

    @property
    def leaders(self) -> list[int]:
        best = max(self.scores)
        return [seat for seat, score in enumerate(self.scores) if score == best]


@dataclass(frozen=True, slots=True)
class Departure:
    """A resignation or a forfeit."""

    round: int
    step: int
    kind: str
    seats: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Course:
    # The start of the match, at step 0, and then each round that was played out.
    standings: tuple[Standing, ...]
    departures: tuple[Departure, ...]

    @classmethod
    def of(
        cls, match: SeenMatch, opening: Any, closed: Iterable[Standing], departures: Iterable[Departure]
    ) -> "Course":
        """`opening` is the first state, and `closed` is every round that the log has closed."""
        start = Standing(match.rules.round(opening) - 1, 0, match.rules.scores(opening))
        standings = (start, *closed)
        # A departure that ends a match closes its round in the log, even if that round was never played.
        return cls(standings[:-1] if match.was_cut_short else standings, tuple(departures))

    def departure_of(self, seat: int) -> Departure | None:
        return next((departure for departure in self.departures if seat in departure.seats), None)


@loading("rounds")
def read(match: SeenMatch) -> Course:
    """This takes three queries, and folds none of the log."""
    [(row, seats)] = sql.read_with_seats([match.id])
    closed = [Standing(number, step, tuple(scores)) for number, step, scores in _closed_rounds(match.id)]
    departures = [
        Departure(in_round, step, entry["kind"], tuple(entry["seats"]))
        for in_round, step, entry in _departures(match.id)
    ]
    return Course.of(match, opening_of(row, seats).state, closed, departures)


@compiled
def _closed_rounds(match_id: UUID) -> QuerySet[Round, Any]:
    return Round.objects.filter(match=match_id).values_list("number", "step", "scores")


@compiled
def _departures(match_id: UUID) -> QuerySet[Move, Any]:
    moves = Move.objects.filter(match=match_id, entry__kind__in=list(ENDINGS_BY_LEAVING))
    return moves.values_list("round", "number", "entry")
