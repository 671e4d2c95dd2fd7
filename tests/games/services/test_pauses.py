"""Pausing and extending all the clocks of a match, as a tournament does."""

from datetime import timedelta

import pytest
from django.utils import timezone
from django.utils.html import strip_tags

from games.services import audit, away, pauses
from games.terms import DAY
from tests.games.services.test_clock_steps import step
from tests.games.services.test_clocks import left, page
from tests.support import damage
from tests.support.matches import HOUR, Api, allocate, fresh, kinds, look, seat, start
from tests.support.schedules import ON_SCHEDULE, due
from tests.support.series import go_on, win


def pause(match, **length):
    pauses.pause(match_id=match.id, until=timezone.now() + timedelta(**length))


def test_a_pause_stops_every_clock_and_resuming_keeps_the_time_that_was_left(clock, ann, bob):
    match = start(ann, bob)
    clock.advance(minutes=20)
    pause(match, days=2)
    assert "paused the clocks until Wed 6 Jan 12:20" in strip_tags(page(match, ann))
    assert Api().get(f"/matches/{match.id}").json()["paused_until"] == "2027-01-06T12:20:00Z"
    clock.sweep_after(days=1)
    for _ in range(2):
        pauses.resume(match_id=match.id)
    assert (kinds(match), left(match, ann), left(match, bob)) == ([], *[timedelta(minutes=40)] * 2)
    assert (look(match).paused_until, seat(match, ann).deadline_reasons) == (None, ["pause"])
    clock.sweep_after(minutes=40)
    assert (kinds(match), audit.differences(fresh(match))) == (["miss", "miss"], [])


@pytest.mark.once
def test_a_round_that_begins_in_a_pause_has_its_whole_clock_after_it(clock, ann, bob):
    match = start(ann, bob)
    pause(match, hours=5)
    clock.advance(hours=2)
    allocate(match, ann, 1)
    allocate(match, bob, 1)
    assert (fresh(match).round, left(match, ann)) == (2, timedelta(hours=3 + 1))


@pytest.mark.once
def test_on_a_schedule_a_pause_leads_to_a_later_moment_however_often_it_is_asked_for(clock, ann, bob):
    match = start(ann, bob, **ON_SCHEDULE)
    for _ in range(3):
        pause(match, hours=2)
        clock.advance(hours=1)
    assert due(match, ann) == "Wed 6 18:00"
    pause(match, days=3)
    assert due(match, ann) == "Mon 11 18:00"
    pauses.resume(match_id=match.id)
    assert due(match, ann) == "Wed 6 18:00"
    pauses.extend(match_id=match.id, by=timedelta(hours=1))
    assert due(match, ann) == "Thu 7 18:00"


@pytest.mark.once
def test_a_pause_time_away_and_an_outage_together_are_given_back_once(clock, ann, bob):
    match = start(ann, bob, turn_seconds=DAY)
    pause(match, hours=10)
    away.go(user=ann, length=timedelta(hours=8))
    clock.advance(hours=12, down=["web"])
    clock.recover()
    assert left(match, ann) == left(match, bob) == timedelta(days=1)


@pytest.mark.once
def test_a_pause_spends_no_reserve(clock, ann, bob):
    match = start(ann, bob, turn_seconds=DAY)
    clock.sweep_after(hours=24 + 1)
    pause(match, days=2)
    clock.sweep_after(hours=48 + 1)
    allocate(match, ann, 1)
    assert seat(match, ann).reserve_seconds == 22 * HOUR


@pytest.mark.once
def test_any_game_of_a_series_stands_for_its_latest_and_a_pause_carries_into_the_next(clock, ann, bob):
    first = win(start(ann, bob, first_to=3), ann)
    until = timezone.now() + timedelta(hours=5)
    pauses.pause(match_id=first.id, until=until)
    second = go_on(clock, first)
    assert seat(second, ann).deadline_at == until + timedelta(hours=1)
    pauses.resume(match_id=first.id)
    pauses.extend(match_id=first.id, by=timedelta(minutes=10))
    assert left(second, ann) == timedelta(minutes=70)


@pytest.mark.once
def test_a_pause_follows_the_servers_clock_back(clock, ann, bob):
    step(clock, days=1)
    match = start(ann, bob)
    pause(match, hours=5)
    clock.advance(hours=1)
    step(clock, days=-1)
    assert left(match, ann) == timedelta(hours=4 + 1)


@pytest.mark.once
@pytest.mark.parametrize("spoil", [win, lambda match, _: damage.change(pauses=7)(match)])
def test_a_match_that_is_over_or_damaged_is_left_as_it_is(clock, ann, bob, spoil):
    match = start(ann, bob)
    spoil(match, ann)
    version = fresh(match).version
    pause(match, hours=1)
    pauses.extend(match_id=match.id, by=timedelta(hours=1))
    pauses.resume(match_id=match.id)
    assert fresh(match).version == version
