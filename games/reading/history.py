"""What has happened in a match so far, as its reader may see it."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from core.refusals import NotFound
from games.models import CardState, Move, Round
from games.reading.seen import SeenMatch
from games.reading.soundness import loading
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
    rows = Round.objects.filter(match=match.id, step__lte=match.steps)
    older = rows.filter(number__lt=match.round - 1).values_list("number", "scores")
    recent = rows.filter(number__gte=match.round - 1)
    return [
        *(SeenRound(number, tuple(scores), ()) for number, scores in older),
        *(_see(match, row) for row in recent),
    ]


def one_round(match: SeenMatch, number: int) -> SeenRound:
    if row := Round.objects.filter(match=match.id, number=min(number, match.round + 1)).first():
        return _see(match, row)
    raise NotFound("The match has not got that far yet.", code="round_not_over")


@loading("rounds")
def _see(match: SeenMatch, row: Round) -> SeenRound:
    return SeenRound(row.number, tuple(row.scores), match.rules.events.load(row.events))


def recent_moves(match: SeenMatch) -> list[SeenMove]:
    first = match.steps - RECENT_MOVES + 1
    return see_rows(match, Move.objects.filter(match=match.id, number__range=(first, match.steps)))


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
