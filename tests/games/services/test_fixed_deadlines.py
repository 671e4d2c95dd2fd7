"""Matches due on weekdays at 18:00 in Paris. Each test begins on Monday 4 January, at 13:00 there."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games.models import Status
from games.reading.export import export
from games.rules.record import RECORDS, read
from games.services import audit, away, deadlines, lobby, operator, play
from games.terms import DAY, Terms
from tests.games.services.test_clock_steps import step
from tests.support import damage
from tests.support.matches import (
    HOUR,
    Api,
    allocate,
    allocation,
    draft,
    duel,
    fresh,
    kinds,
    move,
    open_room,
    seat,
    sleeps,
    start,
)
from tests.support.schedules import ON_SCHEDULE, WEEKDAYS_AT_SIX, due, paris
from tests.support.series import go_on, win

pytestmark = pytest.mark.once


@pytest.fixture
def match(clock, ann, bob):
    return start(ann, bob, **ON_SCHEDULE)


def sweep_at(clock, text):
    clock.set(paris(text))
    deadlines.sweep()


def test_a_round_resolves_once_all_have_moved_and_the_next_is_due_on_the_schedule(clock, match, ann, bob):
    assert due(match, ann) == due(match, bob) == "Tue 5 18:00"
    clock.set(paris("01-05 17:50"))
    allocate(match, ann, 1)
    allocate(match, bob, 1)
    assert (fresh(match).round, due(match, ann)) == (2, "Wed 6 18:00")


def test_saved_plans_are_played_at_the_moment_and_not_before(clock, match, ann, bob):
    clock.set(paris("01-04 14:00"))
    for user in (ann, bob):
        draft(match, user, *allocation(match, 9))
    sweep_at(clock, "01-05 17:59:59")
    assert kinds(match) == []
    sweep_at(clock, "01-05 18:00:01")
    assert (kinds(match), due(match, ann)) == (["timeout", "timeout"], "Wed 6 18:00")


def test_each_turn_of_a_duel_has_its_own_moment(clock, ann, bob):
    clock.set(paris("01-07 09:00"))
    match, first, second = duel(ann, bob, **ON_SCHEDULE)
    assert due(match, first) == "Fri 8 18:00"
    clock.set(paris("01-08 17:00"))
    move(match, first, {"type": "end_turn"})
    assert due(match, second) == "Mon 11 18:00"


def test_a_built_in_bot_keeps_its_own_short_clock(clock, ann):
    match = start(ann, bots=1, **ON_SCHEDULE)
    assert match.seats.get(user=None).deadline_at == timezone.now() + timedelta(minutes=5)


def test_sleep_hours_do_not_move_it(clock, ann, bob):
    sleeps(ann, "Asia/Tokyo")
    match = start(ann, bob, **ON_SCHEDULE)
    assert (due(match, ann), seat(match, ann).deadline_reasons) == ("Tue 5 18:00", [])


def test_the_reserve_runs_to_a_later_moment_and_is_charged_for_what_was_used(clock, match, ann, bob):
    allocate(match, bob, 1)
    sweep_at(clock, "01-05 18:00")
    assert (due(match, ann), seat(match, ann).is_on_reserve) == ("Wed 6 18:00", True)
    clock.set(paris("01-06 16:00"))
    allocate(match, ann, 1)
    assert (due(match, ann), seat(match, ann).reserve_seconds) == ("Thu 7 18:00", 2 * HOUR)
    allocate(match, bob, 1)
    sweep_at(clock, "01-07 18:00")
    assert due(match, ann) == "Fri 8 18:00"
    sweep_at(clock, "01-08 18:00")
    assert (seat(match, ann).misses, seat(match, ann).reserve_seconds) == (1, 0)
    assert due(match, ann) == "Mon 11 18:00"


def test_time_away_leads_to_a_later_moment_and_coming_back_to_an_earlier_one(clock, match, ann, bob):
    away.go(user=ann, length=timedelta(days=3, hours=5))
    assert (due(match, ann), due(match, bob)) == ("Mon 11 18:00", "Tue 5 18:00")
    clock.advance(hours=30)
    away.come_back(user=ann)
    assert (due(match, ann), seat(match, ann).deadline_reasons) == ("Thu 7 18:00", ["away"])
    assert away.allowance_left(ann) == away.ALLOWANCE - timedelta(hours=30)


@pytest.mark.parametrize(
    ("allow_away", "is_due", "cost"), [(True, "Wed 6 18:00", DAY), (False, "Tue 5 18:00", 60)]
)
def test_a_minute_away_that_wins_a_day_costs_a_day(clock, ann, bob, allow_away, is_due, cost):
    match = start(ann, bob, allow_away=allow_away, **ON_SCHEDULE)
    start(ann, bob, turn_seconds=DAY)
    away.go(user=ann, length=timedelta(minutes=1))
    assert (due(match, ann), away.ALLOWANCE - away.allowance_left(ann)) == (is_due, timedelta(seconds=cost))


@pytest.mark.parametrize(
    ("outages", "is_due"),
    [
        ([("01-04 20:00", "01-05 06:00")], "Tue 5 18:00"),
        ([("01-05 04:00", "01-05 07:00")], "Tue 5 19:00"),
        ([("01-05 12:00", "01-05 12:20")], "Tue 5 18:20"),
        ([("01-05 17:00", "01-05 23:00")], "Wed 6 00:00"),
        ([("01-04 20:00", "01-07 09:00")], "Thu 7 21:00"),
        ([("01-05 12:00", "01-05 13:00"), ("01-05 18:30", "01-05 18:40")], "Tue 5 19:10"),
    ],
)
def test_an_outage_gives_back_what_it_took_from_the_last_twelve_hours(
    clock, match, ann, bob, outages, is_due
):
    for began, ended in outages:
        clock.set(paris(began))
        clock.advance(seconds=(paris(ended) - paris(began)).total_seconds(), down=["web", "sweep"])
        clock.recover()
        clock.recover()
    assert (kinds(match), due(match, ann), seat(match, ann).is_on_reserve) == ([], is_due, False)
    assert seat(match, ann).deadline_reasons == ([] if is_due == "Tue 5 18:00" else ["outage"])
    allocate(match, ann, 1)
    allocate(match, bob, 1)
    assert due(match, ann).endswith(" 18:00")


def test_an_outage_during_time_away_is_not_given_back_as_well(clock, match, ann):
    clock.set(paris("01-05 17:00"))
    away.go(user=ann, length=timedelta(days=1))
    clock.set(paris("01-06 12:00"))
    clock.advance(hours=1, down=["web"])
    clock.recover()
    assert due(match, ann) == "Wed 6 18:00"


def test_each_extension_reaches_a_later_moment(clock, match, ann):
    found = []
    for by in (timedelta(seconds=1), timedelta(days=1), timedelta(hours=1), timedelta(hours=1)):
        operator.extend(match_id=match.id, by=by)
        found.append(due(match, ann))
    assert found == ["Wed 6 18:00", "Thu 7 18:00", "Fri 8 18:00", "Mon 11 18:00"]
    sweep_at(clock, "01-11 17:59")
    assert (due(match, ann), seat(match, ann).deadline_reasons) == ("Mon 11 18:00", ["extension"])


def test_a_step_of_the_servers_clock_ahead_and_back_leaves_the_moment_as_it_was(clock, match, ann):
    step(clock, days=3)
    assert (kinds(match), seat(match, ann).deadline_at - timezone.now()) == ([], timedelta(hours=12))
    step(clock, days=-3)
    assert (due(match, ann), seat(match, ann).deadline_reasons) == ("Tue 5 18:00", [])


def test_a_turn_that_began_while_the_time_was_wrong_is_not_overdue_once_it_is_right(clock, ann, bob):
    clock.set(paris("01-07 07:00"))
    match = start(ann, bob, reserve_seconds=0, **ON_SCHEDULE)
    clock.sweep_after(hours=30)
    step(clock, days=-3, hours=-2)
    assert (kinds(match), due(match, ann)) == ([], "Wed 6 18:00")


def test_every_game_of_a_series_keeps_the_schedule(clock, ann, bob):
    first = start(ann, bob, first_to=2, **ON_SCHEDULE)
    clock.set(paris("01-05 12:00"))
    second = go_on(clock, win(first, ann))
    assert (second.series_number, due(second, bob)) == (2, "Wed 6 18:00")


@pytest.mark.parametrize(
    ("change", "is_asked"),
    [
        ({"seats": 3}, False),
        ({"schedule": None}, True),
        ({"schedule": WEEKDAYS_AT_SIX.model_copy(update={"time": "19:00"})}, True),
        ({"schedule": WEEKDAYS_AT_SIX.model_copy(update={"zone": "Europe/London"})}, True),
    ],
)
def test_players_in_a_room_are_asked_again_when_its_schedule_changes(ann, bob, change, is_asked):
    room = open_room(ann, bob, **ON_SCHEDULE)
    lobby.change_terms(match_id=room.id, host=ann, terms=Terms.of(room).model_copy(update=change))
    assert room.invitations.exists() == is_asked


def test_the_export_stays_in_format_1_with_no_new_key(match, ann, bob):
    plain = start(ann, bob, turn_seconds=DAY)
    for one in (match, plain):
        play.resign(match_id=one.id, user=bob)
    answer = Api().get(f"/matches/{match.id}/replay")
    assert answer.json().keys() == RECORDS.dump(export(plain.id)).keys()
    assert (read(answer.content).format, read(answer.content).turn_seconds) == (1, DAY)
    assert audit.differences(fresh(match)) == []


@pytest.mark.parametrize(
    ("columns", "cause"),
    [
        ({"schedule": {"time": "18:00", "zone": "Mars", "days": ["mon"]}}, "its schedule cannot be read"),
        ({"schedule": []}, "its schedule cannot be read"),
        ({"turn_seconds": 60}, "its clock does not fit its schedule"),
        ({"pauses": [["soon"]]}, "its pauses cannot be read"),
    ],
)
def test_a_damaged_schedule_is_found_costs_nobody_a_deadline_and_can_be_voided(clock, match, columns, cause):
    sweep_at(clock, "01-05 18:00")  # Both seats go on to their reserves.
    damage.change(**columns)(match)
    assert audit.differences(fresh(match)) == [cause]
    clock.sweep_after(days=7)
    assert (kinds(match), Api().get(f"/matches/{match.id}").status_code) == ([], 409)
    operator.void(match_id=match.id)
    assert fresh(match).status == Status.CANCELLED
