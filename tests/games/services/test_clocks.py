"""Reserve, sleep, time away and outages."""

from datetime import UTC, datetime, time, timedelta

import pytest
from django.utils import timezone

from core.refusals import Illegal, NotNow
from games.models import Outage
from games.reading.reliability import reliability
from games.services import away, deadlines, heartbeats, operator, play
from games.terms import DAY
from tests.support.matches import (
    HOUR,
    allocate,
    allocation,
    browser_of,
    draft,
    fresh,
    kinds,
    look,
    seat,
    sleeps,
    start,
)
from tests.support.races import together


def left(match, user):
    return seat(match, user).deadline_at - timezone.now()


def page(match, user):
    return " ".join(browser_of(user).get(match.get_absolute_url()).text.split())


@pytest.mark.parametrize(("turn_seconds", "reserve"), [(8 * HOUR - 1, 0), (8 * HOUR, 8 * HOUR)])
def test_the_usual_reserve_is_one_turn_on_long_clocks_only(ann, bob, turn_seconds, reserve):
    assert seat(start(ann, bob, turn_seconds=turn_seconds), ann).reserve_seconds == reserve


def test_the_reserve_is_spent_before_a_miss_and_never_refilled(clock, ann, bob):
    match = start(ann, bob, turn_seconds=DAY)
    assert "your reserve of 1 day starts" in page(match, ann)
    allocate(match, bob, 1)
    clock.sweep_after(hours=24 + 18)
    assert (seat(match, ann).misses, left(match, ann)) == (0, timedelta(hours=6))
    allocate(match, ann, 1)
    assert [seat(match, user).reserve_seconds for user in (ann, bob)] == [6 * HOUR, DAY]
    allocate(match, bob, 1)
    clock.sweep_after(hours=24 + 6)
    assert (seat(match, ann).misses, seat(match, ann).reserve_seconds) == (1, 0)


def test_a_draft_is_played_at_the_deadline_without_touching_the_reserve(clock, ann, bob):
    match = start(ann, bob, turn_seconds=DAY)
    draft(match, ann, *allocation(match, 9))
    clock.sweep_after(days=1)
    assert (kinds(match), seat(match, ann).reserve_seconds) == (["timeout"], DAY)


@pytest.mark.parametrize(
    ("due", "moved"),
    [
        ("2027-03-28 01:30", "2027-03-28 06:00"),  # The night that skips 02:00 to 03:00.
        ("2027-03-27 22:00", "2027-03-28 06:00"),
        ("2027-03-28 05:00", "2027-03-28 05:00"),
        ("2027-10-31 00:30", "2027-10-31 07:00"),  # The night that has 02:30 twice.
        ("2027-10-31 01:30", "2027-10-31 07:00"),
        ("2027-10-31 05:59", "2027-10-31 07:00"),
        ("2027-10-30 20:59", "2027-10-30 20:59"),
    ],
)
def test_a_deadline_in_sleep_moves_to_an_hour_after_it_also_when_the_clocks_change(
    clock, ann, bob, due, moved
):
    due, moved = (datetime.fromisoformat(text).replace(tzinfo=UTC) for text in (due, moved))
    sleeps(ann, "Europe/Paris")
    clock.set(due - timedelta(days=1))
    match = start(ann, bob, turn_seconds=DAY)
    assert (seat(match, ann).deadline_at, seat(match, bob).deadline_at) == (moved, due)
    assert ("moved past your sleep hours" in page(match, ann)) == (moved != due)


def test_sleep_leaves_live_clocks_and_running_deadlines_alone(clock, ann, bob):
    running = start(ann, bob, turn_seconds=12 * HOUR, reserve_seconds=0)
    sleeps(ann, "UTC", start=time(12, 30), end=time(22))
    assert left(start(ann, bob), ann) == timedelta(hours=1)
    sleeps(ann, "UTC")
    clock.sweep_after(hours=12)
    assert seat(running, ann).misses == 1


@pytest.mark.parametrize(
    ("end", "answer"), [("09:00", "Saved."), ("09:01", "That is 10 h 1 min"), ("", "two different times")]
)
def test_sleep_lasts_at_most_ten_hours(ann, end, answer):
    form = {"do": "sleep", "sleep_start": "23:00", "sleep_end": end}
    assert answer in browser_of(ann).post("/settings/time/", form, follow=True).text


@pytest.mark.parametrize("outage_hours", [0, 30])
def test_four_days_used_and_two_away_leave_exactly_one(clock, ann, bob, outage_hours):
    match = start(ann, bob, turn_seconds=5 * DAY)
    clock.sweep_after(days=4)
    away.go(user=ann, length=timedelta(days=7))
    assert look(match, bob).rivals[0].away_until == timezone.now() + timedelta(days=7)
    clock.advance(hours=10)
    clock.advance(hours=outage_hours, down=["web", "sweep"])
    clock.recover()
    clock.sweep_after(hours=38 - outage_hours)
    away.come_back(user=ann)
    assert (left(match, ann), seat(match, ann).is_on_reserve) == (timedelta(days=1), False)
    assert away.allowance_left(ann) == timedelta(days=19)


def test_time_away_stops_only_ones_own_long_clocks_where_allowed(clock, ann, bob):
    allowed, refused = (start(ann, bob, turn_seconds=DAY, allow_away=allow) for allow in (True, False))
    live = start(ann, bob)
    away.go(user=ann, length=timedelta(days=2))
    later = start(ann, bob, turn_seconds=DAY)
    clocks = [(allowed, ann), (later, ann), (allowed, bob), (refused, ann), (live, ann)]
    assert [left(*pair) / timedelta(hours=1) for pair in clocks] == [72, 72, 24, 24, 1]
    assert "Ann is away until" in page(allowed, bob)


def test_there_are_21_days_away_in_a_year(clock, ann):
    with pytest.raises(Illegal, match="longer than zero"):
        away.go(user=ann, length=timedelta())
    away.go(user=ann, length=timedelta(days=20))
    with pytest.raises(NotNow):
        away.go(user=ann, length=timedelta(days=1))
    clock.advance(days=100)
    with pytest.raises(Illegal, match="1 d 0 h"):
        away.go(user=ann, length=timedelta(days=1, seconds=1))
    clock.advance(days=285)
    assert away.allowance_left(ann) == timedelta(days=21)


@pytest.mark.parametrize("down", [["web"], ["sweep"], ["web", "sweep"]], ids=str)
def test_six_hours_down_across_a_deadline_are_given_back_once(clock, ann, bob, down):
    match = start(ann, bob)
    allocate(match, bob, 1)
    clock.advance(minutes=45)
    clock.advance(hours=6, down=down)
    if "sweep" not in down:
        deadlines.sweep()
    for _ in range(3):
        clock.recover()
    assert (kinds(match), left(match, ann)) == (["move"], timedelta(minutes=15))
    assert "the site was down" in page(match, ann)
    clock.sweep_after(minutes=15)
    assert seat(match, ann).misses == 1


def test_a_clock_gets_back_only_the_part_of_a_gap_that_it_ran_through(clock, ann, bob):
    clock.advance(hours=5, down=["sweep"])
    match = start(ann, bob, turn_seconds=2 * HOUR)
    clock.advance(hours=1, down=["sweep"])
    clock.recover()
    assert left(match, ann) == timedelta(hours=2)


def test_an_outage_does_not_eat_the_hour_after_waking(clock, ann, bob):
    sleeps(ann, "UTC")
    match = start(ann, bob, turn_seconds=15 * HOUR)
    clock.advance(hours=19, minutes=30)
    clock.advance(hours=3, down=["web"])
    clock.recover()
    assert (left(match, ann), seat(match, ann).is_on_reserve) == (timedelta(minutes=30), False)


def test_the_reserve_is_not_charged_for_an_outage_that_is_still_going_on(clock, ann, bob):
    match = start(ann, bob, reserve_seconds=HOUR)
    clock.sweep_after(minutes=70)
    clock.advance(hours=2, down=["sweep"])
    allocate(match, ann, 1)
    assert seat(match, ann).reserve_seconds == 50 * 60


def test_a_short_restart_and_a_busy_sweep_are_no_outage(clock, ann, bob, monkeypatch):
    matches, settle = [start(ann, bob) for _ in range(8)], deadlines._apply_deadlines
    monkeypatch.setattr(
        deadlines, "_apply_deadlines", lambda *args: (clock.advance(seconds=3, down=["sweep"]), settle(*args))
    )
    clock.advance(hours=1)
    clock.advance(seconds=10, down=["web", "sweep"])
    clock.recover()
    assert ([fresh(match).round for match in matches], Outage.objects.count()) == ([2] * 8, 0)


@pytest.mark.postgres
@pytest.mark.django_db(transaction=True)
def test_racing_sweeps_give_an_outage_back_once(clock, ann, bob):
    match = start(ann, bob)
    clock.advance(hours=6, down=["sweep"])
    heartbeats.beat("web")
    together(*[clock.recover] * 4)
    assert (left(match, ann), Outage.objects.count()) == (timedelta(hours=1), 1)


def test_all_misses_within_24_hours_are_one_lapse(clock, ann, bob):
    for match in (start(ann, bob) for _ in range(3)):
        allocate(match, ann, 1)
        allocate(match, bob, 1)
    clock.sweep_after(hours=1)
    clock.sweep_after(hours=23)
    assert (ann.misses.count(), reliability(ann).lapses, reliability(ann).percent) == (6, 1, 75)
    start(ann, bob)
    clock.sweep_after(hours=1)
    assert reliability(ann).lapses == 2


def test_even_an_overdue_deadline_waits_while_the_web_processes_are_silent(clock, ann, bob):
    match = start(ann, bob)
    clock.advance(hours=1, seconds=1)
    clock.advance(seconds=11, down=["web"])
    deadlines.sweep()
    assert kinds(match) == []
    clock.recover()
    assert kinds(match) == ["miss", "miss"]


def test_each_extension_adds_to_the_deadline_shown_though_the_first_ended_in_the_night(clock, ann, bob):
    sleeps(ann, "UTC")
    clock.advance(hours=10, minutes=30)
    match, shown = start(ann, bob, turn_seconds=DAY), []
    for _ in range(3):
        operator.extend(match_id=match.id, by=timedelta(hours=1))
        shown.append(f"{seat(match, ann).deadline_at:%H:%M}")
    assert shown == ["08:00", "09:00", "10:00"]


def test_a_waiting_forfeit_falls_ahead_of_a_resignation(clock, ann, bob):
    match = start(ann, bob, turn_seconds=DAY, reserve_seconds=0)
    allocate(match, ann, 1)
    allocate(match, bob, 1)
    clock.sweep_after(days=1)
    away.go(user=bob, length=timedelta(days=2))
    clock.sweep_after(days=1)
    play.resign(match_id=match.id, user=bob)
    assert (kinds(match)[-1], seat(match, ann).place) == ("forfeit", 2)
