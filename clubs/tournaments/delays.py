"""Extending and pausing a stage. Both move the last possible day, and every entrant is told.

While no stage is being played, either one puts off the next stage, or the start.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from uuid import UUID

from django.db.models import F, Q

from accounts.models import User
from clubs.models import LogEntry, Stage, Tournament
from clubs.refusals import no_such_tournament
from clubs.tournaments import changes, outcomes, timing
from clubs.tournaments.holding import Held, hold, require_organiser
from core import limits
from core.refusals import Illegal, NotNow
from core.times import duration_phrase
from games import schedules
from games.services import heartbeats, holding, pauses

Act = LogEntry.Act
LONGEST_DELAY = timedelta(days=60)
UNDECIDED = Q(rule="")
OF_THIS_STAGE = Q(stage=F("tournament__stage"))


def extend(*, tournament_id: UUID, user: User, by: timedelta) -> None:
    """Move the end of the stage, and each deadline that is running in it, this much later."""
    with _with_its_matches(tournament_id, user) as (held, match_ids):
        _require_allowed(user, by)
        if not (stage := _being_played(held)):
            _postpone(held, user, by)
            return
        for match_id in match_ids:
            pauses.extend(match_id=match_id, by=by)
        _move_end(held, stage, by)
        _tell(held, Act.EXTENDED, user, stage=stage.number, length=by)


def pause(*, tournament_id: UUID, user: User, length: timedelta) -> None:
    """Stop the stage and all its clocks for this long. Players can still move, but no new stage begins."""
    with _with_its_matches(tournament_id, user) as (held, match_ids):
        _require_allowed(user, length)
        if not (stage := _being_played(held)):
            _postpone(held, user, length)
            return
        if stage.paused_until and stage.paused_until > held.now:
            raise NotNow("This stage is already paused.", code="already_paused")
        stage.paused_until = held.now + length
        for match_id in match_ids:
            pauses.pause(match_id=match_id, until=stage.paused_until)
        _move_end(held, stage, length)
        _tell(held, Act.PAUSED, user, stage=stage.number, length=length)


def resume(*, tournament_id: UUID, user: User) -> None:
    """End a pause early. The stage keeps only the time that it was paused for."""
    # A table that was corrected during the pause has its result, but its match plays on and is paused.
    with _with_its_matches(tournament_id, user, tables=OF_THIS_STAGE) as (held, match_ids):
        stage = _being_played(held)
        if not (stage and stage.paused_until and stage.paused_until > held.now):
            raise NotNow("This stage is not paused.", code="not_paused")
        unused, stage.paused_until = stage.paused_until - held.now, None
        for match_id in match_ids:
            pauses.resume(match_id=match_id)
        _move_end(held, stage, -unused)
        _tell(held, Act.RESUMED, user, stage=stage.number, length=unused)


@contextmanager
def _with_its_matches(
    tournament_id: UUID, user: User, *, tables: Q = UNDECIDED
) -> Iterator[tuple[Held, list[UUID]]]:
    """The tournament, and the matches of these tables, which have to be locked before it."""
    tournament = Tournament.objects.filter(pk=tournament_id).first()
    if tournament is None:
        raise no_such_tournament()
    require_organiser(tournament, user)
    games = outcomes.games_of(list(tournament.tables.filter(tables)))
    with holding.hold(games.values_list("pk", flat=True)) as locked_ids, hold(tournament_id) as held:
        held.require_unended()
        current = outcomes.games_of(list(tournament.tables.filter(tables))).filter(next_game=None)
        match_ids = sorted(current.values_list("pk", flat=True))
        if not set(match_ids) <= set(locked_ids):
            raise NotNow("New matches have just begun. Look again, and then retry.", code="stage_changed")
        yield held, match_ids


def _require_allowed(user: User, length: timedelta) -> None:
    if not timedelta(seconds=1) <= length <= LONGEST_DELAY:
        longest = duration_phrase(int(LONGEST_DELAY.total_seconds()))
        raise Illegal(
            "Give a time of more than zero, and at most %(longest)s.", code="wrong_delay", longest=longest
        )
    limits.TOURNAMENT_NEWS.spend(user.pk)


def _being_played(held: Held) -> Stage | None:
    return held.stage if held.stage and not held.stage.ended_at else None


def _move_end(held: Held, stage: Stage, by: timedelta) -> None:
    stage.extension += by
    stage.ends_at = timing.end_of(held.tournament, stage, heartbeats.outages_since(stage.started_at))
    stage.save()


def _postpone(held: Held, user: User, by: timedelta) -> None:
    tournament, schedule = held.tournament, held.tournament.terms.schedule
    assert tournament.next_stage_at
    later = max(tournament.next_stage_at, held.now) + by
    tournament.next_stage_at = schedules.first_moment(schedule, later) if schedule else later
    tournament.check_in_opened_at = None
    if not tournament.stage:
        tournament.starts_at = tournament.next_stage_at
    _tell(held, Act.POSTPONED, user, stage=tournament.stage + 1, length=by)


def _tell(held: Held, act: LogEntry.Act, user: User, *, stage: int, length: timedelta) -> None:
    held.tournament.ends_by = timing.ends_by(held.tournament, held.stage)
    held.wake()
    changes.tell_everyone(held, held.log(act, actor=user, stage=stage, seconds=int(length.total_seconds())))
