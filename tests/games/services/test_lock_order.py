"""Whoever holds all the matches of a player or a series, while another of those matches appears."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from datetime import timedelta
from functools import partial
from uuid import UUID

import pytest
from django.db import connection

from accounts.models import User
from core.refusals import NotAllowed
from games.models import Match, Source, Status
from games.services import away, lobby, operator, play, rematches, series, starter
from games.services.holding import hold
from games.terms import Terms
from operations import guest_endings
from operations.player_data import delete_account
from tests.support.matches import finish, fresh, open_room
from tests.support.races import together

pytestmark = [pytest.mark.postgres, pytest.mark.django_db(transaction=True)]
LAST_IN_ORDER = UUID(int=2**128 - 1)


@contextmanager
def around_the_first_lock(before, after=lambda: None):
    """Steps in when this connection has listed the matches that it wants, and again once it holds them."""
    has_happened = threading.Event()

    def step_in(execute, sql, *rest):
        if has_happened.is_set() or not ('FROM "games_match"' in sql and "FOR NO KEY UPDATE" in sql):
            return execute(sql, *rest)
        has_happened.set()
        before()
        result = execute(sql, *rest)
        after()
        return result

    with connection.execute_wrapper(step_in):
        yield
    assert has_happened.is_set()


@pytest.mark.parametrize("act", ["coming back", "deletion", "void", "signing in"])
def test_a_next_game_that_starts_meanwhile_is_locked_in_its_order(monkeypatch, ann, bob, cat, act):
    User.objects.filter(pk=ann.pk).update(kind="guest" if act == "signing in" else "person")
    players = [starter.Player(user=user) for user in (ann, bob)]
    terms = Terms(game="outpost", first_to=2)
    first = starter.start_match(terms=terms, players=players, source=Source.ROOM, match_id=LAST_IN_ORDER)
    with monkeypatch.context() as patch:  # The next game is left for later, as on a live clock.
        patch.setattr(series, "start_next_unless_busy", lambda match_id: None)
        play.resign(match_id=first.id, user=bob)
    away.go(user=ann, length=timedelta(days=1))
    holds_second, first_is_taken = threading.Event(), threading.Event()

    def hold_both_in_order():
        series.start_next_unless_busy(first.id)
        with hold([fresh(first).next_game_id]):
            holds_second.set()
            assert first_is_taken.wait(30)
            with hold([first.id]):
                pass

    with ThreadPoolExecutor(1) as pool:
        other = []

        def start_the_other():
            other.append(pool.submit(together, hold_both_in_order))
            assert holds_second.wait(30)

        with around_the_first_lock(start_the_other, first_is_taken.set):
            {
                "coming back": partial(away.come_back, user=ann),
                "deletion": partial(delete_account, ann),
                "void": partial(operator.void, match_id=first.id),
                "signing in": partial(guest_endings.join_with_account, guest=ann, account=cat),
            }[act]()
        other[0].result()
    second = fresh(first).next_game
    assert second.status == (Status.FINISHED if act == "deletion" else Status.RUNNING)
    assert second.seats.filter(user=cat).exists() == (act == "signing in")


@pytest.mark.parametrize("who_asks", ["the rival", "the player"])
def test_a_rematch_that_is_offered_during_a_deletion_keeps_no_place_for_the_player(ann, bob, who_asks):
    match = finish(ann, bob)
    ask = partial(rematches.ask, match_id=match.id, user=bob if who_asks == "the rival" else ann)
    with around_the_first_lock(partial(together, ask)):
        delete_account(ann)
    room = fresh(match).rematch
    if who_asks == "the rival":
        assert bob.notices.filter(match=room, kind="declined").exists()
    else:
        assert (room.status, bob.invitations.count()) == (Status.CANCELLED, 0)


@pytest.mark.parametrize("remove", [delete_account, lambda user: operator.ban(user=user)])
def test_a_request_that_was_under_way_seats_no_banned_or_deleted_player(ann, bob, remove):
    match, room = finish(ann, bob), open_room(bob, auto_start=True, rated=True)
    remove(User.objects.get(pk=ann.pk))
    for request in (
        partial(rematches.ask, match_id=match.id, user=ann),
        partial(lobby.join, match_id=room.id, user=ann),
    ):
        with pytest.raises(NotAllowed):
            request()
    assert (Match.objects.count(), room.seats.count()) == (2, 1)
