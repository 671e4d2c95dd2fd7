"""Bringing stored times into line after the server's clock has been put back.

A step ahead needs nothing here: it looks like an outage, and is given back as one. A step back leaves
records of things that have happened with times that are still to come. Those move back by the step, and
earlier ones stay. So every clock has at least as much time left afterwards as it had before.
A fixed deadline is a time of day and cannot move by the step, so such a clock starts again instead.
"""

import logging
from contextlib import suppress
from datetime import datetime, timedelta

from django.db.models import F, Q, Value
from django.db.models.functions import Least
from django.dispatch import Signal

from accounts.models import User
from core.refusals import Illegal
from games.models import Absence, Heartbeat, Match, Outage, Seat, Status
from games.models.match import PAUSES

logger = logging.getLogger(__name__)

# Sent with `now` and `step`, inside the transaction, so that the apps above can move their own times.
clock_put_back = Signal()


def follow_step_back(now: datetime, step: timedelta, *, shortest_outage: timedelta) -> None:
    """The caller holds the heartbeats' rows, so each step is followed once."""
    logger.warning("The server's clock went back by %s. Stored times follow it.", step)
    # This takes each match's lock, and makes the sweep work out its deadlines afresh.
    Match.objects.filter(status=Status.RUNNING).update(due_at=now)
    Match.objects.filter(due_at__gt=now, next_game_at__gt=now).update(due_at=now, next_game_at=now)
    _shorten_rooms(now)
    _move_clocks(now, step)
    _move_outages(now, step, shortest_outage)
    _move_absences(now, step)
    _move_pauses(now, step)
    for field in ("at", "refused_since", "refused_until"):
        Heartbeat.objects.filter(**{f"{field}__gt": now}).update(**{field: F(field) - step})
    clock_put_back.send(Heartbeat, now=now, step=step)


def _shorten_rooms(now: datetime) -> None:
    for room in Match.objects.filter(status=Status.OPEN):
        latest = now + room.room_life
        Match.objects.filter(pk=room.pk, status=Status.OPEN, due_at__gt=latest).update(due_at=latest)


def _move_clocks(now: datetime, step: timedelta) -> None:
    started_later = Seat.objects.filter(clock_started_at__gt=now)
    started_later.filter(match__schedule__isnull=False).update(clock_started_at=now)
    # A clock that started in an outage first ran when that ended, and the outage may be about to shrink.
    for outage in Outage.objects.filter(end__gt=now).order_by("start"):
        started_later.filter(clock_started_at__range=(outage.start, outage.end)).update(
            clock_started_at=outage.end
        )
    started_later.update(clock_started_at=Least(F("clock_started_at") - step, Value(now)))
    Seat.objects.filter(bot_due_at__gt=now).update(bot_due_at=now)


def _move_outages(now: datetime, step: timedelta, shortest: timedelta) -> None:
    """An outage that was only an earlier step ahead of the clock shrinks to nothing, and is deleted."""
    for outage in Outage.objects.filter(end__gt=now):
        outage.end -= step
        if outage.start > now:
            outage.start -= step
        if outage.end - outage.start > shortest:
            outage.save()
        else:
            outage.delete()


def _move_pauses(now: datetime, step: timedelta) -> None:
    going_on = Q(status=Status.RUNNING) | Q(next_game_at__isnull=False)
    for match in Match.objects.filter(going_on, pauses__isnull=False):
        with suppress(Illegal):  # One damaged match must not keep the others from following the step.
            moved = [
                (start - step, end - step) if start > now else (start, end)
                for start, end in match.pause_times
            ]
            Match.objects.filter(pk=match.pk).update(pauses=PAUSES.dump(moved))


def _move_absences(now: datetime, step: timedelta) -> None:
    for absence in Absence.objects.filter(start__gt=now):
        User.objects.filter(pk=absence.user_id, away_until=absence.end).update(away_until=absence.end - step)
        absence.start, absence.end = absence.start - step, absence.end - step
        absence.save()
