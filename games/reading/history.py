"""What has happened in a match so far, as its reader may see it."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any
from uuid import UUID

from django.db.models import Case, QuerySet, When

from core.compiled import compiled
from core.refusals import NotFound
from games.models import CardState, Move, Round
from games.reading.soundness import loading
from games.reading.values import SeenMatch
from games.rules import log
from games.rules.base import AnyRules, CardPlace, Viewer

RECENT_MOVES = 40


@dataclass(frozen=True, slots=True)
class SeenRound:
    number: int
    scores: tuple[int, ...]
    events: tuple[Any, ...]


@dataclass(frozen=True, slots=True)
class SeenMove:
    """A log entry without its actions, which may be secret. Its events say what the viewer may know."""

    number: int
    round: int
    kind: str
    seats: tuple[int, ...]
    events: tuple[Any, ...]


def see_move(
    rules: AnyRules, viewer: Viewer, number: int, in_round: int, entry: log.Entry, events: tuple[Any, ...]
) -> SeenMove:
    return SeenMove(number, in_round, entry.kind, entry.seats, rules.view_events(events, viewer))


@loading("rounds")
def rounds(match: SeenMatch) -> list[SeenRound]:
    """Only the last two come with their events, so that a page costs the same however long the match."""
    return [
        SeenRound(number, tuple(scores), match.rules.events.load(events) if number >= match.round - 1 else ())
        for number, scores, events in _rounds(match.id, match.steps, match.round - 1)
    ]


@compiled
def _rounds(match_id: UUID, last_step: int, events_from_round: int) -> QuerySet[Round, Any]:
    recent_events = Case(When(number__gte=events_from_round, then="events"))
    rows = Round.objects.filter(match=match_id, step__lte=last_step)
    return rows.values_list("number", "scores", recent_events)


def one_round(match: SeenMatch, number: int) -> SeenRound:
    # The number comes from an address, so it is capped before the database sees it.
    if row := Round.objects.filter(match=match.id, number=min(number, match.round + 1)).first():
        return _see(match, row)
    raise NotFound("The match has not got that far yet.", code="round_not_over")


def last_round_played(match: SeenMatch) -> int:
    """The last round in which the reader locked in a move themselves, or 0. They have seen all before it."""
    if match.you is None:
        return 0
    moves = Move.objects.filter(match=match.id, entry__kind="move", entry__seat=match.you.number)
    return moves.values_list("round", flat=True).last() or 0


@loading("rounds")
def _see(match: SeenMatch, row: Round) -> SeenRound:
    return SeenRound(row.number, tuple(row.scores), match.rules.events.load(row.events))


def recent_moves(match: SeenMatch) -> list[SeenMove]:
    first = match.steps - RECENT_MOVES + 1
    return see_rows(match, _moves_between(match.id, first, match.steps))


@compiled
def _moves_between(match_id: UUID, first: int, last: int) -> QuerySet[Move]:
    return Move.objects.filter(match=match_id, number__gte=first, number__lte=last)


@loading("log")
def see_rows(match: SeenMatch, rows: Iterable[Move]) -> list[SeenMove]:
    rules = match.rules
    return [
        see_move(
            rules,
            match.viewer,
            row.number,
            row.round,
            log.ENTRIES.load(row.entry),
            rules.events.load(row.events),
        )
        for row in rows
    ]


def final_cards(match: SeenMatch) -> list[CardPlace]:
    """Where every card ended up. While the match runs, that is secret and this is empty."""
    rows = CardState.objects.filter(match=match.id, match__ended_at__isnull=False)
    return [CardPlace(row.card, row.zone, row.seat, row.position, row.ready) for row in rows]
