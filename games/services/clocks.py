"""Each seat's own clock: its time for the round, then its reserve."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from accounts.models import User
from games.models import Absence, Seat
from games.reading import soundness
from games.schedules import Schedule, first_moment
from games.services import heartbeats, timekeeping
from games.services.lock import Locked
from games.services.timekeeping import Pause

# A bot has a deadline only so that one which keeps crashing cannot stall a match.
BOT_CLOCK = timedelta(minutes=5)

SLEEP = soundness.SLEEP


def start(locked: Locked, seat: Seat) -> None:
    stop(locked, seat)
    _run_from(locked, seat, locked.now, outages=())


def start_reserve(locked: Locked, seat: Seat, outages: Sequence[Pause]) -> None:
    assert seat.deadline_at
    seat.is_on_reserve, seat.extension = True, timedelta()
    _run_from(locked, seat, seat.deadline_at, outages)
    _announce_new_deadline(locked, seat)


def stop(locked: Locked, seat: Seat) -> None:
    started = seat.clock_started_at
    # A damaged match's clocks stop only as it is voided, and its schedule may be what cannot be read.
    if seat.is_on_reserve and started and not locked.is_damaged:
        pauses = [*heartbeats.outages_since(started), *_stops(locked, seat, started)]
        used = timekeeping.time_used(started, locked.now, pauses)
        charged = max(timedelta(), used - _extension_in_effect(seat))
        seat.reserve_seconds = max(0, seat.reserve_seconds - int(charged.total_seconds()))
    seat.clock_started_at, seat.deadline_at, seat.is_on_reserve = None, None, False
    seat.sleep, seat.extension, seat.deadline_reasons = None, timedelta(), []


def bring_up_to_date(locked: Locked, outages: Sequence[Pause] | None = None) -> None:
    """Apply every outage, pause and absence on record to the running clocks."""
    locked.has_stale_deadlines = False
    if locked.is_damaged:  # Its clocks may be what is damaged, and they catch up once it is mended.
        return
    if outages is None:
        outages = outages_during([locked])
    for seat in locked.seats:
        if seat.clock_started_at:
            before = seat.deadline_at
            _recompute_deadline(locked, seat, outages)
            if seat.deadline_at != before:
                _announce_new_deadline(locked, seat)


def extend(locked: Locked, by: timedelta) -> None:
    outages = outages_during([locked])
    bring_up_to_date(locked, outages)
    for seat in locked.seats:
        if seat.deadline_at:
            wanted = seat.deadline_at + by
            # An earlier extension may have ended in the sleep hours, which moved the deadline past them.
            # Part of what is added then falls in the same night, so it has to be added again.
            while seat.deadline_at < wanted:
                seat.extension = _extension_in_effect(seat) + (wanted - seat.deadline_at)
                _recompute_deadline(locked, seat, outages)
            _announce_new_deadline(locked, seat)


def pass_to(locked: Locked, seat: Seat, user: User) -> None:
    """Give a seat to another account. What time away has added to its clock so far stays as an extension."""
    started = seat.clock_started_at
    if started is None or locked.is_damaged:
        seat.user = user
        return
    outages = heartbeats.outages_since(started)

    def time_used() -> timedelta:
        return timekeeping.time_used(started, locked.now, [*outages, *_stops(locked, seat, started)])

    used_before = time_used()
    seat.user = user
    seat.extension += max(timedelta(), time_used() - used_before)
    bring_up_to_date(locked)


def outages_during(matches: Sequence[Locked]) -> list[Pause]:
    """The outages since the oldest of these matches' running clocks started."""
    starts = [seat.clock_started_at for locked in matches for seat in locked.seats if seat.clock_started_at]
    return heartbeats.outages_since(min(starts)) if starts else []


def _run_from(locked: Locked, seat: Seat, started: datetime, outages: Sequence[Pause]) -> None:
    seat.clock_started_at = started
    # The seat keeps a copy of the sleep hours, so a player who changes them moves no running deadline.
    minds_sleep = not locked.match.is_live and locked.match.schedule is None
    seat.sleep = SLEEP.dump(seat.user.sleep if seat.user and minds_sleep else None)
    _recompute_deadline(locked, seat, outages)


def _recompute_deadline(locked: Locked, seat: Seat, outages: Sequence[Pause]) -> None:
    started = seat.clock_started_at
    assert started
    pauses = [*outages, *_stops(locked, seat, started)]
    length = BOT_CLOCK if seat.bot else seat.allowance
    if schedule := _schedule_of(seat):
        found = timekeeping.scheduled_deadline(started, length, pauses, schedule, seat.extension)
    else:
        found = timekeeping.deadline(started, length, pauses, SLEEP.load(seat.sleep), seat.extension)
    seat.deadline_at, seat.deadline_reasons = found


def _extension_in_effect(seat: Seat) -> timedelta:
    """On a schedule, an extension lasts until the moment that it led to."""
    if not (schedule := _schedule_of(seat)):
        return seat.extension
    assert seat.clock_started_at
    first_due = seat.clock_started_at + seat.allowance
    return first_moment(schedule, first_due + seat.extension) - first_due


def _schedule_of(seat: Seat) -> Schedule | None:
    return None if seat.bot else seat.match.fixed_schedule


def _stops(locked: Locked, seat: Seat, since: datetime) -> list[Pause]:
    """The match's own pauses, and the player's times away."""
    paused = [Pause(start, end, "pause") for start, end in locked.match.pause_times]
    return [*paused, *_absences(locked, seat, since)]


def _absences(locked: Locked, seat: Seat, since: datetime) -> list[Pause]:
    if not (locked.match.stops_when_away and seat.user and seat.user.is_away(since)):
        return []
    return [
        Pause(row.start, row.end, "away") for row in Absence.objects.filter(user=seat.user, end__gt=since)
    ]


def _announce_new_deadline(locked: Locked, seat: Seat) -> None:
    locked.announce("deadline_moved", seat.user_id)
    locked.changed()
