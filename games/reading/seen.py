"""Reads a match, and keeps only what one reader may see of it."""

import logging
from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import Any
from uuid import UUID

from django.utils import timezone

from accounts.models import User
from core.sentences import Sentence, sentence
from games.models import Match, Seat, Source, Status, sql
from games.models.match import Company
from games.models.seat import level_name
from games.reading import soundness
from games.reading.series import see_series
from games.reading.values import DamagedMatch, Decision, SeenMatch, SeenMatches, SeenSeat
from games.refusals import Damaged, no_such_match
from games.rules import rules_for
from games.rules.base import AnyRules, Viewer
from games.rules.dice import hash_seed
from games.terms import Terms

logger = logging.getLogger(__name__)


def read(match_id: UUID, reader: User | None) -> SeenMatch:
    for match, seats in sql.read_with_seats([match_id]):
        try:
            return see(match, seats, reader)
        except Damaged as damage:
            logger.error("Match %s cannot be loaded: %s", match_id, damage.cause)
            raise
    raise no_such_match()


def read_many(match_ids: Iterable[UUID], reader: User | None) -> SeenMatches:
    """In the order given. One that is damaged is set apart, so that it does not take a whole list with it."""
    matches = SeenMatches()
    for match, seats in sql.read_with_seats(match_ids):
        try:
            matches.append(see(match, seats, reader))
        except Damaged as damage:
            matches.damaged.append(_see_damaged(match, seats, damage))
    return matches


def read_damaged(match_id: UUID, damage: Damaged) -> DamagedMatch:
    [(match, seats)] = sql.read_with_seats([match_id])
    return _see_damaged(match, seats, damage)


def _see_damaged(match: Match, seats: Sequence[Seat], damage: Damaged) -> DamagedMatch:
    is_void = match.status == Status.CANCELLED and match.ending == "voided"
    called = tuple(seat.called for seat in seats)
    return DamagedMatch(match.id, match.code, match.game, called, is_void, damage.cause)


def see(match: Match, seats: Sequence[Seat], reader: User | None) -> SeenMatch:
    """Raises `Damaged`."""
    return see_in_state(match, seats, soundness.sound_state(match, seats), reader)


def see_in_state(match: Match, seats: Sequence[Seat], state: Any | None, reader: User | None) -> SeenMatch:
    """As `see`, for a caller that has checked the match for damage and holds its state."""
    with soundness.loading("terms, state or saved plans"):
        return _see(match, seats, state, reader)


def _see(match: Match, seats: Sequence[Seat], state: Any | None, reader: User | None) -> SeenMatch:
    is_void, now = match.status == Status.CANCELLED, timezone.now()
    rules = rules_for(match.game) if is_void else match.rules
    own = next((seat for seat in seats if reader and seat.user_id == reader.pk), None)
    viewer = Viewer(own.number if own else None)
    return SeenMatch(
        id=match.id,
        code=match.code,
        rules=rules,
        terms=Terms.of(match),
        status=Status(match.status),
        version=match.version,
        round=match.round,
        steps=match.steps,
        seats=tuple(
            _see_seat(match, seats, number, now, is_you=seat is own) for number, seat in enumerate(seats)
        ),
        viewer=viewer,
        view=rules.view(state, viewer) if state else None,
        decision=_see_decision(match, rules, state, own) if own and own.decision and state else None,
        result=rules.result(state) if match.status == Status.FINISHED else None,
        is_lesson=match.is_lesson,
        ending=match.ending,
        seed_hash=hash_seed(match.seed),
        seed=match.seed if match.has_ended else None,
        rematch_id=match.rematch_id,
        is_rematch=match.source == Source.REMATCH,
        night_seats=match.night_seats,
        night_host=_night_host(match, reader),
        created_at=match.created_at,
        expires_at=match.due_at if match.status == Status.OPEN else None,
        ended_at=match.ended_at,
        paused_until=_paused_until(match, now),
        series=see_series(match, seats),
        has_no_show=match.has_no_show,
        club=match.club,
        tournament_id=match.tournament_id,
        company=Company(match.company) if match.started_at else Company.of(seat.user for seat in seats),
    )


def _see_seat(match: Match, seats: Sequence[Seat], number: int, now: datetime, *, is_you: bool) -> SeenSeat:
    seat = seats[number]
    return SeenSeat(
        id=seat.pk,
        number=number,
        called=_called(seat, seats),
        user_id=seat.user_id,
        bot=seat.bot,
        kind=_kind(seat),
        salt=seat.salt,
        is_you=is_you,
        is_host=seat.user_id is not None and seat.user_id == match.host_id,
        is_ready=not match.is_live or seat.is_ready(now),
        is_waited_for=bool(seat.decision),
        is_out=seat.is_out,
        misses=seat.misses,
        deadline_at=None if seat.bot else seat.deadline_at,
        reserve_seconds=seat.reserve_seconds,
        is_on_reserve=seat.is_on_reserve,
        away_until=_away_until(match, seat, now),
        place=seat.place,
        rating=seat.rating,
        reliability=seat.reliability,
    )


def _see_decision(match: Match, rules: AnyRules, state: Any, own: Seat) -> Decision:
    draft = rules.actions.load(own.draft)
    return Decision(
        own.decision,
        draft,
        rules.preview(state, own.index, draft),
        tuple(own.deadline_reasons),
        is_untouched=rules.is_empty(draft) and own.last_moved != match.round,
    )


def _kind(seat: Seat) -> str:
    if seat.user:
        return seat.user.kind
    return User.Kind.BOT if seat.bot else User.Kind.PERSON


def _night_host(match: Match, reader: User | None) -> SeenSeat | None:
    if not (match.is_games_night and match.host):
        return None
    host = match.host
    return SeenSeat(0, host.username, host == reader, user_id=host.pk, kind=host.kind, is_host=True)


def _paused_until(match: Match, now: datetime) -> datetime | None:
    end = None if match.has_ended else match.last_pause_end
    return end if end and end > now else None


def _away_until(match: Match, seat: Seat, now: datetime) -> datetime | None:
    if match.has_ended or not match.stops_when_away:
        return None
    return seat.user.away_until if seat.user and seat.user.is_away(now) else None


def _called(seat: Seat, seats: Sequence[Seat]) -> str | Sentence:
    """Bots of one level are numbered, so that "the recruit won" names somebody."""
    alike = sorted(other.joined for other in seats if other.bot == seat.bot) if seat.bot else []
    if len(alike) < 2:
        return seat.called
    return sentence(
        "%(level)s %(number)s (bot)", level=level_name(seat.bot), number=alike.index(seat.joined) + 1
    )
