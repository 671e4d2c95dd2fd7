"""The sweep, which applies the time-out rule whether or not anyone is watching."""

import logging
from collections.abc import Sequence
from contextlib import suppress
from datetime import timedelta
from typing import Literal
from uuid import UUID

from django.db import Error, transaction
from django.utils import timezone

from games.models import Match, Outage, Seat, Status
from games.refusals import Damaged
from games.rules import log
from games.services import audit, clocks, forfeits, heartbeats, progress, storage
from games.services.announcements import next_game_due, room_timed_out
from games.services.lock import Locked, lock, lock_all
from games.services.timekeeping import Pause

logger = logging.getLogger(__name__)

BATCH = 100
# A batch stops after this long to write a heartbeat, or a busy sweep would look like an outage.
BATCH_TIME = timedelta(seconds=2)
# The sweep leaves a match that failed alone for this long.
SET_ASIDE = timedelta(seconds=30)


def sweep() -> None:
    """Any number may run at once: each skips the matches that another sweep or a move holds."""
    while True:
        heartbeats.beat("sweep")
        if heartbeats.why_nothing_is_settled() or not _sweep_batch():
            return


def give_back_outages() -> None:
    """Move every running deadline past the new outages, so that players see it. The sweep checks again."""
    outages = list(Outage.objects.filter(is_given_back=False).values_list("pk", flat=True))
    if not outages:
        return
    running = Match.objects.filter(status=Status.RUNNING).order_by("due_at")
    for match_id in list(running.values_list("pk", flat=True)):
        with suppress(Damaged), lock(match_id) as locked:
            clocks.bring_up_to_date(locked)
    Outage.objects.filter(pk__in=outages).update(is_given_back=True)


def _sweep_batch() -> bool:
    """Whether there was anything to do."""
    began = timezone.now()
    due = Match.objects.filter(due_at__lte=began).order_by("due_at")
    # On SQLite every transaction takes the write lock, so none is opened while nothing is due.
    if not due.exists():
        return False
    failures: dict[UUID, Exception] = {}
    with transaction.atomic():
        batch = lock_all(due.select_for_update(skip_locked=True, no_key=True)[:BATCH])
        outages = clocks.outages_during(batch)
        for locked in batch:
            try:
                with transaction.atomic():
                    _apply_deadlines(locked, outages)
            except Exception as error:
                failures[locked.match.pk] = error
                Match.objects.filter(pk=locked.match.pk).update(due_at=timezone.now() + SET_ASIDE)
            if timezone.now() - began > BATCH_TIME:
                break
    for match_id, failure in failures.items():
        _find_the_cause(match_id, failure)
        heartbeats.beat("sweep")  # Folding many logs takes time, which must not look like an outage.
    return bool(batch)


def _find_the_cause(match_id: UUID, failure: Exception) -> None:
    if isinstance(failure, Error) and storage.is_to_blame(failure):
        return
    if audit.inspect(match_id):
        return
    if isinstance(failure, Damaged):  # It was marked as damaged, and has been mended since.
        with lock(match_id) as locked:
            locked.changed()
    else:
        logger.error("Could not apply the deadlines of match %s; it is set aside", match_id, exc_info=failure)


def _apply_deadlines(locked: Locked, outages: Sequence[Pause]) -> None:
    # If the server's clock was put back while this batch ran, the time of its locks is still to come.
    locked.now = min(locked.now, timezone.now())
    if locked.match.status == Status.OPEN and not locked.match.started_at:
        room_timed_out.send(Match, room=locked)
    else:
        locked.require_sound()  # Nobody can move in a damaged match, so nobody misses a deadline in it.
    if locked.match.next_game_at:
        next_game_due.send(Match, game=locked)
    clocks.bring_up_to_date(locked, outages)
    # A seat can be due twice: its reserve may be gone too, or its turn may leave a discard.
    while seat := _first_overdue(locked):
        _time_out(locked, seat, outages)
    forfeits.enforce(locked)
    locked.save()


def _first_overdue(locked: Locked) -> Seat | None:
    return next((seat for seat in locked.seats if seat.deadline_at and seat.deadline_at <= locked.now), None)


def _time_out(locked: Locked, seat: Seat, outages: Sequence[Pause]) -> None:
    """A draft is completed and played. A person who has done nothing goes on to the reserve, then misses."""
    match, rules = locked.match, locked.match.rules
    draft = rules.actions.load(seat.draft)
    kind: Literal["timeout", "miss"] = "timeout"
    if not rules.is_empty(draft):
        forfeits.note_move(locked, seat)
    elif seat.user_id and match.round not in (seat.last_moved, seat.last_missed):
        if seat.reserve_seconds and not seat.is_on_reserve:
            clocks.start_reserve(locked, seat, outages)
            return
        kind = "miss"
        forfeits.note_miss(locked, seat)
    if seat.has_lapsed:
        progress.stop_waiting(locked, seat)
        locked.changed()
    else:
        actions = rules.actions.dump(rules.complete(locked.state, seat.index, draft))
        progress.record(locked, log.Decided(kind, seat.index, actions))
