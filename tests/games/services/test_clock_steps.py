"""The server's clock is set ahead, or back, or both."""

from datetime import timedelta

import pytest
from django.utils import timezone

from coach.models import Review
from games.models import Heartbeat, Outage, Status
from games.services import away, bots, deadlines, heartbeats
from games.terms import DAY
from leaderboards import ledger
from leaderboards.models import Entry
from notifications import dispatch
from tests.games.services.test_clocks import left
from tests.support.matches import HOUR, allocate, fresh, kinds, open_room, play_on, seat, start


def step(clock, **by):
    clock.step(**by)
    clock.recover()


@pytest.mark.parametrize("minutes_ahead", [0, 20])
def test_a_step_ahead_and_back_leaves_no_outage_and_the_deadline_falls_on_time(
    clock, ann, bob, minutes_ahead
):
    match = start(ann, bob)
    deadline = seat(match, ann).deadline_at
    clock.advance(minutes=10)
    step(clock, hours=1)
    assert (kinds(match), left(match, ann)) == ([], timedelta(minutes=50))
    clock.sweep_after(minutes=minutes_ahead)
    step(clock, hours=-1)
    assert (seat(match, ann).deadline_at, seat(match, ann).deadline_reasons) == (deadline, [])
    assert (Outage.objects.count(), heartbeats.is_time_owed()) == (0, False)
    clock.sweep_after(minutes=49 - minutes_ahead, seconds=59)
    assert kinds(match) == []
    clock.sweep_after(seconds=1)
    assert kinds(match) == ["miss", "miss"]


def test_a_clock_started_while_the_time_was_wrong_runs_for_its_own_length(clock, ann, bob):
    step(clock, hours=1)
    match = start(ann, bob, turn_seconds=60)
    clock.sweep_after(seconds=20)
    step(clock, hours=-1)
    assert left(match, ann) == timedelta(seconds=40)


def test_a_move_that_comes_before_the_sweep_does_not_leave_the_rivals_deadline_late(clock, ann, bob):
    step(clock, hours=1)
    match = start(ann, bob, turn_seconds=60)
    clock.step(hours=-1)
    heartbeats.beat("web")
    allocate(match, ann, 1)
    deadlines.sweep()
    assert left(match, bob) == timedelta(seconds=60)


def test_a_reserve_started_while_the_time_was_wrong_is_charged_what_was_used(clock, ann, bob):
    match = start(ann, bob, turn_seconds=60, reserve_seconds=600)
    step(clock, hours=1)
    clock.sweep_after(seconds=90)
    step(clock, hours=-1)
    clock.advance(seconds=30)
    allocate(match, ann, 1)
    assert seat(match, ann).reserve_seconds == 540


@pytest.mark.parametrize("down", [["web"], ["sweep"], ["web", "sweep"]], ids=str)
@pytest.mark.parametrize("steps", [[1, -1], [-1]], ids=str)
def test_a_real_outage_after_a_step_back_is_given_back(clock, ann, bob, steps, down):
    for hours in steps:
        step(clock, hours=hours)
    match = start(ann, bob, turn_seconds=300)
    clock.advance(minutes=10, down=down)
    clock.recover()
    assert (kinds(match), left(match, ann)) == ([], timedelta(seconds=300))


def test_a_clock_put_back_while_the_site_is_down_leaves_the_real_outage(clock, ann, bob):
    match = start(ann, bob, turn_seconds=300)
    step(clock, hours=1)
    step(clock, minutes=-60 + 10)
    assert left(match, ann) == timedelta(seconds=300)
    assert {outage.end - outage.start for outage in Outage.objects.all()} == {timedelta(minutes=10)}


def test_the_sweep_alone_notices_a_step_back_and_a_web_process_that_died_with_it(clock, ann, bob):
    step(clock, hours=1)
    match = start(ann, bob, turn_seconds=300)
    clock.step(hours=-1)
    deadlines.sweep()
    clock.advance(minutes=10, down=["web"])
    deadlines.sweep()
    clock.recover()
    assert (kinds(match), left(match, ann)) == ([], timedelta(seconds=300))


@pytest.mark.parametrize("minutes", [1, 25, 45, 55, 70, 85, 200])
def test_no_step_back_leaves_a_clock_less_time_than_it_had(clock, ann, bob, minutes):
    """Clocks start before, in and after two real outages, and the step lands somewhere among them."""
    matches = []
    for down in ([], ["sweep"], ["sweep"], [], ["sweep"], []):
        matches.append(start(ann, bob, turn_seconds=3 * HOUR))
        if not down:
            clock.recover()
        clock.advance(minutes=15, down=down)
    clock.recover()
    before = [left(match, ann) for match in matches]
    step(clock, minutes=-minutes)
    for match, had in zip(matches, before, strict=True):
        assert had <= left(match, ann) <= had + timedelta(minutes=minutes)
    assert {last.at for last in Heartbeat.objects.all()} == {timezone.now()}


def test_a_step_back_that_is_put_right_costs_nothing(clock, ann, bob):
    match = start(ann, bob, turn_seconds=60)
    step(clock, hours=-1)
    assert left(match, ann) == timedelta(seconds=60)
    step(clock, hours=1)
    assert (kinds(match), left(match, ann)) == ([], timedelta(seconds=60))


def test_time_away_begun_while_the_time_was_wrong_keeps_its_length(clock, ann, bob):
    match = start(ann, bob, turn_seconds=DAY)
    step(clock, days=5)
    away.go(user=ann, length=timedelta(days=2))
    step(clock, days=-5)
    ann.refresh_from_db()
    assert (left(match, ann), ann.away_until) == (timedelta(days=3), timezone.now() + timedelta(days=2))


def test_no_job_waits_for_a_time_that_was_wrong(clock, ann, bob):
    step(clock, hours=1)
    against_a_bot, finished = start(ann, bots=1), play_on(start(ann, bob, rated=True))
    Review.objects.create(match=finished)
    step(clock, hours=-1)
    for job in (bots.play_due_turns, ledger.count_new_results, dispatch.check_notices):
        job()
    assert (kinds(against_a_bot), Entry.objects.get().number) == (["move"], 1)
    assert Review.objects.get().due_at == timezone.now()
    assert not ann.notices.filter(is_routed=False, check_at__isnull=False).exists()


def test_a_room_does_not_expire_in_a_step_ahead(clock, ann):
    room = open_room(ann)
    step(clock, hours=3)
    assert fresh(room).status == Status.OPEN
    step(clock, hours=-3)
    clock.sweep_after(hours=2)
    assert fresh(room).ending == "expired"


def test_health_names_each_part_that_is_silent(clock, client):
    for down, cause in (("web", "web processes"), ("sweep", "deadline sweep")):
        clock.advance(seconds=11, down=[down])
        answer = client.get("/healthz")
        assert (answer.status_code, cause in answer.json()["detail"]) == (503, True)
        clock.recover()
        assert client.get("/healthz").status_code == 200


def test_a_heartbeat_in_the_future_is_no_sign_of_life(clock, client):
    clock.step(hours=-1)
    assert client.get("/healthz").status_code == 503
