from datetime import timedelta
from functools import partial

import pytest
from django.db import OperationalError, connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts.models import User
from core.refusals import Illegal, NotNow
from games.models import Match
from games.services import away, clocks, play
from tests.support.matches import Api, allocate, allocation, browser_of, draft, kinds, seat, start
from tests.support.races import together

DAY = 86400
WARNING = "Locking in a move here ends your time away"


def is_away(user):
    return User.objects.get(pk=user.pk).is_away(timezone.now())


def go_away(user):
    away.go(user=user, length=timedelta(days=10))


def lock_in(match, user):
    decision, actions = seat(match, user).decision, allocation(match, 5)
    return partial(play.lock_in, match_id=match.id, player=user, decision=decision, actions=actions)


@pytest.mark.parametrize("by", ["page", "api"])
def test_a_move_on_a_stopped_clock_ends_the_time_away_in_every_match(clock, ann, bob, by):
    match, other = (start(ann, bob, turn_seconds=DAY) for _ in range(2))
    go_away(ann)
    clock.advance(hours=3)
    decision, [action] = seat(match, ann).decision, allocation(match, 5)
    if by == "page":
        form = {"decision": decision, "soldiers": action["soldiers"], "sure": "yes"}
        browser_of(ann).post(f"{match.get_absolute_url()}move/", form)
    else:
        Api(ann).post(f"/matches/{match.id}/moves", {"decision": decision, "actions": [action]})
    assert (kinds(match), is_away(ann)) == (["move"], False)
    assert seat(other, ann).deadline_at == timezone.now() + timedelta(days=1)
    assert away.allowance_left(ann) == away.ALLOWANCE - timedelta(hours=3)


def test_the_next_round_starts_with_a_running_clock(clock, ann, bob):
    match = start(ann, bob, turn_seconds=DAY)
    allocate(match, bob, 5)
    go_away(ann)
    allocate(match, ann, 5)
    assert seat(match, ann).deadline_at == timezone.now() + timedelta(days=1)


def test_drafts_repeats_and_refused_moves_leave_the_player_away(clock, ann, bob):
    match = start(ann, bob, turn_seconds=DAY)
    first = lock_in(match, ann)
    first()
    allocate(match, bob, 5)
    go_away(ann)
    draft(match, ann, *allocation(match, 1))
    assert first() is False
    with pytest.raises(NotNow):
        first(actions=allocation(match, 6))
    with pytest.raises(Illegal):
        allocate(match, ann, 10**6)
    allocate(match, bob, 5)
    assert is_away(ann)


@pytest.mark.parametrize("terms", [{"turn_seconds": 60}, {"turn_seconds": DAY, "allow_away": False}], ids=str)
def test_a_match_that_kept_running_neither_warns_nor_ends_the_time_away(clock, ann, bob, terms):
    match = start(ann, bob, **terms)
    go_away(ann)
    assert WARNING not in browser_of(ann).get(match.get_absolute_url()).text
    allocate(match, ann, 5)
    assert is_away(ann)


def test_the_board_warns_only_the_player_who_is_away(clock, ann, bob):
    match = start(ann, bob, turn_seconds=DAY)
    go_away(ann)
    pages = [browser_of(user).get(match.get_absolute_url()).text for user in (ann, bob)]
    assert [WARNING in page for page in pages] == [True, False]


def test_a_failure_between_the_steps_changes_nothing_and_the_move_can_be_sent_again(
    clock, monkeypatch, ann, bob
):
    def fail(locked):
        raise OperationalError

    match, other = (start(ann, bob, turn_seconds=DAY) for _ in range(2))
    go_away(ann)
    send = lock_in(match, ann)
    with monkeypatch.context() as patch:
        patch.setattr(clocks, "bring_up_to_date", fail)
        with pytest.raises(OperationalError):
            send()
    assert (kinds(match), is_away(ann)) == ([], True)
    assert send()
    assert seat(other, ann).deadline_at == timezone.now() + timedelta(days=1)


def test_a_damaged_match_elsewhere_does_not_stop_the_move(clock, ann, bob):
    match, damaged = (start(ann, bob, turn_seconds=DAY) for _ in range(2))
    go_away(ann)
    Match.objects.filter(pk=damaged.pk).update(state={})
    damaged.seats.update(sleep="?")
    assert (allocate(match, ann, 5), is_away(ann)) == (True, False)


def test_an_ordinary_move_on_a_long_clock_costs_no_more_queries_than_a_live_one(clock, ann, bob):
    counts = []
    for turn_seconds in (60, DAY):
        send = lock_in(start(ann, bob, turn_seconds=turn_seconds), ann)
        with CaptureQueriesContext(connection) as captured:
            send()
        counts.append(len(captured))
    assert counts[0] == counts[1]


@pytest.mark.postgres
@pytest.mark.django_db(transaction=True)
def test_players_who_come_back_by_moving_in_all_their_matches_at_once_do_not_deadlock(clock, ann, bob):
    matches = [start(ann, bob, turn_seconds=DAY) for _ in range(3)]
    for _ in range(3):
        go_away(ann)
        go_away(bob)
        assert together(*(lock_in(match, user) for match in matches for user in (ann, bob))) == [True] * 6
        deadlines = {seat(match, user).deadline_at for match in matches for user in (ann, bob)}
        assert deadlines == {timezone.now() + timedelta(days=1)}
