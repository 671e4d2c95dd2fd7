"""A match that is over, as the record that its file holds."""

from uuid import UUID

from core.refusals import NotNow
from games.models import Match, Status
from games.models.seat import opening_of
from games.reading import seen, soundness
from games.reading.values import SeenMatch
from games.refusals import Damaged
from games.rules import log
from games.rules.record import (
    FIXED_SEATING_FORMAT,
    FORMAT,
    Record,
    RecordedMove,
    RecordedResult,
    RecordedSeat,
)


def export(match_id: UUID) -> Record:
    """It holds every secret, so there is none until the match is over."""
    shown = seen.read(match_id, None)
    if shown.status not in (Status.FINISHED, Status.ABANDONED):
        raise NotNow("Only a match that is over can be exported.", code="match_not_over")
    with soundness.loading("log"):
        return _record(Match.objects.get(pk=match_id), shown)


def _record(match: Match, shown: SeenMatch) -> Record:
    moves = list(match.moves.all())
    if len(moves) != match.steps:
        raise Damaged("its log is incomplete")
    rules, seats = match.rules, list(match.seats.all())
    order = sorted(seat.joined for seat in seats)
    opening = opening_of(match, seats)
    assert match.started_at
    # Format 1 already says that the seats of a match with an origin were chosen, so it needs no `seating`.
    seating = tuple(match.seating) if match.seating and match.origin is None else None
    return Record(
        format=FIXED_SEATING_FORMAT if seating else FORMAT,
        seating=seating,
        game=match.game,
        rules_version=match.rules_version,
        options=match.options,
        turn_seconds=match.turn_seconds,
        started_at=match.started_at,
        seed=match.seed,
        seed_hash=shown.seed_hash,
        seats=tuple(
            RecordedSeat(named.english_name, bool(seat.bot), order.index(seat.joined), seat.salt)
            for seat, named in zip(seats, shown.seats, strict=True)
        ),
        origin=match.origin,
        opening=rules.events.dump(opening.events),
        moves=tuple(RecordedMove(move.made_at, log.ENTRIES.load(move.entry), move.events) for move in moves),
        result=RecordedResult(shown.result.places, shown.result.reason) if shown.result else None,
    )
