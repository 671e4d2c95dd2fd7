import threading
from functools import partial

import pytest
from django.db import connection, transaction

from accounts.models import User
from core.refusals import NotNow
from games.models import Match, Status
from games.services import audit, deadlines, lobby, play, rematches
from games.services.lock import lock
from operations.player_data import delete_account
from tests.support.matches import allocate, allocation, finish, fresh, kinds, open_room, seat, start
from tests.support.races import together
from tests.support.servers import wait_for

pytestmark = [pytest.mark.postgres, pytest.mark.django_db(transaction=True)]


def is_someone_waiting():
    with connection.cursor() as cursor:
        cursor.execute("SELECT 1 FROM pg_locks WHERE pg_backend_pid() = ANY(pg_blocking_pids(pid))")
        return cursor.fetchone()


def locking_in(match, user):
    decision = seat(match, user).decision
    return partial(
        play.lock_in, match_id=match.id, player=user, decision=decision, actions=allocation(match, 9)
    )


def test_the_last_lock_in_a_resignation_and_two_sweeps_resolve_the_round_once(clock, ann, bob):
    for _ in range(12):
        match = start(ann, bob, rated=True)
        allocate(match, ann, 5)
        clock.advance(hours=1)
        together(
            locking_in(match, bob), partial(play.resign, match_id=match.id, user=ann), *[deadlines.sweep] * 2
        )
        assert kinds(match) in (
            ["move", "resignation"],
            ["move", "move", "resignation"],
            ["move", "miss", "resignation"],
        )
        assert (fresh(match).status, audit.differences(fresh(match))) == (Status.FINISHED, [])


def test_simultaneous_players_and_their_retries_never_conflict(ann, bob, cat, dan):
    match = start(ann, bob, cat, dan)
    outcomes = together(*[locking_in(match, user) for user in (ann, bob, cat, dan) * 2])
    assert sorted(outcomes) == [False] * 4 + [True] * 4
    assert (match.rounds.count(), audit.differences(fresh(match))) == (1, [])


def test_a_crowd_gets_the_last_seat_once(ann):
    match = open_room(ann, auto_start=True)
    crowd = [User.objects.create_user(f"guest{n}") for n in range(6)]
    outcomes = together(*[partial(lobby.join, match_id=match.id, user=user) for user in crowd])
    assert (sum(isinstance(outcome, NotNow) for outcome in outcomes), match.seats.count()) == (5, 2)


def test_two_rematch_requests_make_one_match(ann, bob):
    match = start(ann, bob)
    play.resign(match_id=match.id, user=ann)
    together(*[partial(rematches.ask, match_id=match.id, user=user) for user in (ann, bob)])
    assert Match.objects.exclude(pk=match.pk).get().status == Status.RUNNING


def test_accepting_a_rematch_does_not_deadlock_with_the_deletion_of_its_host(ann, bob):
    match = finish(ann, bob)
    room, is_held = rematches.ask(match_id=match.id, user=ann), threading.Event()

    def delete():
        with transaction.atomic():
            with lock(room.id):
                is_held.set()
            wait_for(is_someone_waiting, "the rival to reach the room's lock")
            delete_account(ann)

    def accept():
        is_held.wait()
        return rematches.ask(match_id=match.id, user=bob)

    assert str(together(delete, accept)[1]) == "This room was closed."


def test_the_sweep_passes_over_a_match_that_a_move_holds(clock, ann, bob):
    held, free = start(ann, bob), start(ann, bob)
    clock.advance(hours=1)
    with lock(held.id):
        together(deadlines.sweep)
    assert (fresh(held).round, fresh(free).round) == (1, 2)
