"""The sweep, which applies the time-out rule whether or not anyone is watching."""

import logging
from datetime import timedelta
from typing import Literal

from django.db import transaction
from django.utils import timezone

from games.models import Match, Seat
from games.rules import log
from games.services import forfeits, heartbeats, progress
from games.services.lock import Locked

logger = logging.getLogger(__name__)

BATCH = 100
SET_ASIDE = timedelta(seconds=30)


def sweep() -> None:
    """Any number may run at once: each skips the matches that another sweep or a move holds."""
    while _sweep_batch() == BATCH:
        pass


def _sweep_batch() -> int:
    heartbeats.beat("sweep")
    due = Match.objects.filter(due_at__lte=timezone.now()).order_by("due_at")
    if not due.exists():  # Spares SQLite its write lock when idle.
        return 0
    with transaction.atomic():
        matches = list(due.select_for_update(skip_locked=True)[:BATCH])
        for match in matches:
            try:
                with transaction.atomic():
                    _settle(Locked(match))
            except Exception:
                logger.exception("Could not settle match %s; it is set aside", match.id)
                Match.objects.filter(pk=match.pk).update(due_at=timezone.now() + SET_ASIDE)
    return len(matches)


def _settle(locked: Locked) -> None:
    # A seat can be due twice: a turn that times out may leave a discard on the same clock.
    while seat := next((s for s in locked.seats if s.deadline_at and s.deadline_at <= locked.now), None):
        _time_out(locked, seat)
    forfeits.settle(locked)
    locked.save()


def _time_out(locked: Locked, seat: Seat) -> None:
    match, rules = locked.match, locked.match.rules
    draft = rules.actions.load(seat.draft)
    kind: Literal["timeout", "miss"] = "timeout"
    if not rules.is_empty(draft):
        seat.last_moved, seat.misses = match.round, 0
    elif not seat.bot and match.round not in (seat.last_moved, seat.last_missed):
        kind, seat.last_missed = "miss", match.round
        seat.misses += 1
    if seat.has_lapsed:
        progress.stop_waiting(seat)
        locked.changed()
    else:
        actions = rules.actions.dump(rules.complete(locked.state, seat.index, draft))
        progress.record(locked, log.Decided(kind, seat.index, actions))
