"""The moments of a schedule, in any zone and across every kind of change of the clocks."""

from datetime import UTC, datetime, time, timedelta
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from accounts.sleep import Sleep
from accounts.zones import zone_names
from games.schedules import (
    DAYS,
    NOT_ZONES,
    SHORTEST_TURN,
    WEEKDAYS,
    Schedule,
    as_seen_in,
    falls_in_sleep,
    first_moment,
    next_due,
)
from games.services.timekeeping import Pause, scheduled_deadline
from tests.support.schedules import PARIS, WEEKDAYS_AT_SIX, paris

pytestmark = pytest.mark.once

QUARTER, NOTHING = timedelta(minutes=15), timedelta()
# Each is a zone and an instant at which its clocks change.
CHANGES = [
    ("Europe/Paris", "2027-03-28 01:00"),
    ("Europe/Paris", "2027-10-31 01:00"),
    ("Europe/Dublin", "2027-10-31 01:00"),
    ("America/New_York", "2027-03-14 07:00"),
    ("America/St_Johns", "2027-11-07 04:30"),
    ("Australia/Lord_Howe", "2027-04-03 15:00"),  # These two are by half an hour.
    ("Australia/Lord_Howe", "2027-10-02 15:30"),
    ("Pacific/Chatham", "2027-09-25 14:00"),
    ("Antarctica/Troll", "2027-03-28 01:00"),  # This one is by two hours.
    ("America/Santiago", "2024-09-08 04:00"),  # These three are at midnight.
    ("America/Santiago", "2024-04-07 03:00"),
    ("America/Nuuk", "2025-03-30 01:00"),
    ("Pacific/Apia", "2011-12-30 10:00"),  # This one skipped a whole day.
]


def utc(text):
    return datetime.fromisoformat(text).replace(tzinfo=UTC)


def quarters(least, most):
    return st.integers(least, most).map(lambda count: count * QUARTER)


days = st.sets(st.sampled_from(DAYS), min_size=1).map(tuple)
schedules = st.builds(
    Schedule,
    time=st.times().map(lambda at: f"{at:%H:%M}"),
    zone=st.sampled_from(sorted(zone_names() - set(NOT_ZONES))),
    days=days,
)
instants = st.datetimes(datetime(2026, 1, 1), datetime(2029, 1, 1)).map(lambda at: at.replace(tzinfo=UTC))  # noqa: DTZ001


@pytest.mark.parametrize(
    ("begins", "is_due"),
    [
        ("01-04 05:00", "01-04 18:00"),
        ("01-04 17:50", "01-05 18:00"),
        ("01-08 18:00", "01-11 18:00"),
        ("03-26 18:00", "03-29 18:00"),
        ("01-04 06:00", "01-04 18:00"),
        ("01-04 06:00:00.000001", "01-05 18:00"),
    ],
)
def test_a_turn_is_due_at_the_first_moment_at_least_twelve_hours_after_it_begins(begins, is_due):
    assert next_due(WEEKDAYS_AT_SIX, paris(begins)) == paris(is_due)


def test_the_hour_in_utc_follows_the_zones_clocks():
    assert next_due(WEEKDAYS_AT_SIX, utc("2027-03-26 17:00")) == utc("2027-03-29 16:00")


def test_the_twelve_hours_are_real_ones_even_for_a_start_given_in_local_time():
    mornings = Schedule(time="09:00", zone="Europe/Paris", days=DAYS)
    assert next_due(mornings, paris("03-27 21:00").astimezone(PARIS)) == paris("03-29 09:00")


@pytest.mark.parametrize(
    ("zone", "at", "day", "falls"),
    [
        ("Europe/Paris", "02:30", "sun", "2027-03-28 03:00+02:00"),
        ("Europe/Paris", "02:30", "sun", "2027-10-31 02:30+01:00"),
        ("Australia/Lord_Howe", "02:15", "sun", "2027-10-03 02:30+11:00"),
        ("Australia/Lord_Howe", "01:45", "sun", "2027-04-04 01:45+10:30"),
        ("America/Nuuk", "23:30", "sat", "2025-03-30 00:00-01:00"),
    ],
)
def test_a_skipped_time_falls_just_after_the_gap_and_a_repeated_one_the_second_time(zone, at, day, falls):
    schedule, falls = Schedule(time=at, zone=zone, days=(day,)), datetime.fromisoformat(falls)
    assert first_moment(schedule, falls - timedelta(days=2)) == first_moment(schedule, falls) == falls


def by_watching_the_clock(schedule, start, end):
    """The instants at which a wall clock in the zone last reaches the time on each of the days."""
    zone, of_day, reached = ZoneInfo(schedule.zone), time.fromisoformat(schedule.time), {}
    for count in range((end - start) // QUARTER):
        at = start + count * QUARTER
        before, now = (one.astimezone(zone).replace(tzinfo=None) for one in (at - timedelta(seconds=1), at))
        for day in (now.date() - timedelta(days=1), now.date()):
            wanted = datetime.combine(day, of_day)
            if DAYS[day.weekday()] in schedule.days and (before < wanted <= now or wanted == now):
                reached[day] = at
    return sorted(reached.values())


@pytest.mark.parametrize(("zone", "change"), CHANGES)
@given(near=quarters(-10, 10), days=days | st.just(DAYS), began=quarters(-120, 20))
@settings(max_examples=25)
def test_deadlines_around_a_change_of_the_clocks_agree_with_a_wall_clock(zone, change, near, days, began):
    change, clocks = utc(change), ZoneInfo(zone)
    last_before = (change - QUARTER).astimezone(clocks)
    assert last_before.utcoffset() != change.astimezone(clocks).utcoffset()
    schedule = Schedule(time=f"{last_before + near:%H:%M}", zone=zone, days=days)
    watched = by_watching_the_clock(schedule, change - timedelta(days=2), change + timedelta(days=9))
    earliest = change + began + SHORTEST_TURN
    assert next_due(schedule, change + began) == min(at for at in watched if at >= earliest)


@given(schedules, instants, quarters(0, 700))
@settings(max_examples=200)
def test_in_any_zone_a_deadline_is_on_the_schedule_and_a_later_turn_is_never_due_earlier(
    schedule, began, later
):
    due = next_due(schedule, began)
    assert SHORTEST_TURN <= due - began <= SHORTEST_TURN + timedelta(days=7, hours=2)
    assert first_moment(schedule, due) == due <= next_due(schedule, began + later)
    local, just_before = (at.astimezone(ZoneInfo(schedule.zone)) for at in (due, due - timedelta(seconds=1)))
    if local.utcoffset() <= just_before.utcoffset():  # It does not end a gap.
        assert (f"{local:%H:%M}", DAYS[local.weekday()] in schedule.days) == (schedule.time, True)


@given(
    schedules,
    instants,
    st.lists(st.tuples(quarters(0, 200), quarters(1, 200), st.sampled_from(["away", "pause", "outage"]))),
    quarters(0, 200),
)
@settings(max_examples=200)
def test_no_pause_brings_a_deadline_forward_and_only_an_outage_takes_it_off_the_schedule(
    schedule, began, gaps, extension
):
    def deadline(pauses):
        return scheduled_deadline(began, next_due(schedule, began) - began, pauses, schedule, extension)[0]

    pauses, now = [], began
    for wait, length, reason in gaps[:4]:
        shown = deadline(pauses)
        pauses.append(pause := Pause(now + wait, now := now + wait + length, reason))
        moved = deadline(pauses)
        assert deadline(pauses[::-1] * 2) == moved
        if pause.start >= shown:
            assert moved == shown
        elif reason == "outage":
            assert NOTHING <= moved - shown <= length
            assert moved - pause.end >= min(shown - pause.start, timedelta(minutes=1))
        else:
            assert moved == first_moment(schedule, shown + length)


@pytest.mark.parametrize(
    ("zone", "now", "at", "days"),
    [
        ("America/New_York", "01-04 12:00", "12:00", WEEKDAYS),
        ("America/New_York", "03-22 12:00", "13:00", WEEKDAYS),
        ("Asia/Kolkata", "01-04 12:00", "22:30", WEEKDAYS),
        ("Asia/Tokyo", "01-04 12:00", "02:00", DAYS[1:6]),
    ],
)
def test_a_schedule_is_seen_at_the_readers_own_time_and_on_their_own_days(zone, now, at, days):
    assert as_seen_in(WEEKDAYS_AT_SIX, zone, paris(now)) == Schedule(time=at, zone=zone, days=days)


def test_a_day_can_shift_back_through_the_start_of_the_week():
    schedule = Schedule(time="08:00", zone="Pacific/Auckland", days=("mon", "wed"))
    assert as_seen_in(schedule, "UTC", paris("01-04 12:00")).days == ("tue", "sun")


def test_the_warning_about_sleep_looks_ahead_to_a_change_of_the_clocks():
    night_shift = Sleep(time(13), time(20), "America/New_York")
    warned = [
        falls_in_sleep(WEEKDAYS_AT_SIX, night_shift, paris(at)) for at in ("01-04 12:00", "03-08 12:00")
    ]
    assert warned == [False, True]
