"""Friend requests, and what friends see of one another."""

from dataclasses import replace

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts import presence
from accounts.models import User
from core import limits
from core.refusals import Refusal
from games.services import operator
from operations.guest_endings import join_with_account
from operations.player_data import all_data, delete_account
from people import circles, friendships
from people.models import Friendship
from tests.support.matches import Api, browser_of, finish, open_room, start
from tests.support.people import befriend, come_online

pytestmark = [pytest.mark.slow, pytest.mark.once]


def press(user, do, other):
    return browser_of(user).post("/friends/", {"do": do, "name": f" @{other.username.upper()} "}, follow=True)


def standings(user):
    return {one["name"]: one["status"] for one in Api(user).get("/friends").json()["items"]}


def told(user):
    unread = Api(user).get("/notifications?unread=true").json()["items"]
    return [notice["text"].removeprefix("Friends: ") for notice in unread]


def code_of(user, other):
    return Api(user).post("/friends", {"name": other.username}).json().get("code")


def test_a_request_is_told_once_and_accepting_it_makes_friends(ann, bob):
    for _ in range(2):
        assert "You have asked Bob" in press(ann, "ask", bob).text
    assert (standings(ann), standings(bob)) == ({"Bob": "outgoing"}, {"Ann": "incoming"})
    assert told(bob) == ["Ann would like to be your friend."]
    assert press(ann, "accept", bob).status_code == 409
    for _ in range(2):
        assert press(bob, "accept", ann).status_code == 200
    assert (standings(ann), standings(bob)) == ({"Bob": "friend"}, {"Ann": "friend"})
    assert (told(ann), told(bob)) == (["You and Bob are now friends."], [])


def test_crossing_requests_make_friends_and_an_outdated_button_does_not_part_them(ann, bob):
    press(ann, "ask", bob)
    press(bob, "ask", ann)
    press(ann, "withdraw", bob)
    press(bob, "decline", ann)
    assert standings(ann) == {"Bob": "friend"}


def test_a_withdrawn_request_cannot_be_accepted_and_asking_again_sends_no_second_notice(ann, bob):
    press(ann, "ask", bob)
    first = bob.notices.get()
    press(ann, "withdraw", bob)
    assert (told(bob), press(bob, "accept", ann).status_code, standings(bob)) == ([], 409, {})
    press(ann, "ask", bob)
    assert (bob.notices.get(), standings(bob)) == (first, {"Ann": "incoming"})


@pytest.mark.parametrize("no", ["decline", "remove"])
def test_after_a_no_the_same_player_waits_a_month_even_through_a_block(clock, ann, bob, no):
    press(ann, "ask", bob)
    if no == "remove":
        press(bob, "accept", ann)
    press(bob, no, ann)
    ann.blocked.add(bob)
    ann.blocked.remove(bob)
    clock.advance(days=29)
    friendships.forget_ended()
    assert (code_of(ann, bob), standings(ann), told(ann)) == ("asked_too_soon", {}, [])
    clock.advance(days=1)
    assert (code_of(ann, bob), len(told(bob))) == (None, 1)


def test_whoever_said_no_may_ask_at_once(ann, bob):
    befriend(ann, bob)
    assert Api(bob).delete("/friends/ann").json() == {"name": "Ann", "status": "none"}
    assert (code_of(bob, ann), told(ann)) == (None, ["Bob would like to be your friend."])


def test_a_block_ends_friendships_and_requests_and_stops_new_ones_both_ways(ann, bob, cat, dan):
    befriend(ann, bob)
    friendships.ask(user=cat, other=ann)
    friendships.ask(user=ann, other=dan)
    ann.blocked.add(bob, cat, dan)
    assert [standings(user) for user in (ann, bob, cat, dan)] == [{}] * 4
    assert (told(ann), told(dan)) == ([], [])
    assert (code_of(ann, bob), code_of(bob, ann)) == ("blocked", "blocked")


def test_guests_oneself_and_unknown_names_are_refused_with_the_reason(ann):
    guest = User.objects.create_user("Visitor", kind=User.Kind.GUEST)
    assert (code_of(ann, guest), code_of(ann, ann)) == ("guests_have_no_friends", "own_name")
    assert press(guest, "ask", ann).status_code == 403
    page = browser_of(ann).post("/friends/", {"do": "ask", "name": "Nobody"})
    assert (page.status_code, 'value="Nobody"' in page.text) == (404, True)


def test_requests_are_limited_by_the_hour_and_in_all(clock, ann, settings):
    settings.RATE_LIMITS = True
    others = User.objects.bulk_create(User(username=f"p{number}") for number in range(51))

    def ask_all(players):
        with pytest.raises(Refusal) as refused:  # noqa: PT012
            for other in players:
                friendships.ask(user=ann, other=other)
        return refused.value.code, Friendship.objects.count()

    assert ask_all(others) == ("too_many_friend_requests", 30)
    clock.advance(hours=1)
    assert ask_all(others) == ("too_many_waiting_requests", 50)


def test_only_friends_see_who_is_online_and_their_public_live_match_until_it_is_turned_off(
    ann, bob, cat, dan
):
    befriend(ann, bob)
    friendships.ask(user=cat, other=bob)
    come_online(bob)

    def seen_by(user):
        [listed] = Api(user).get("/friends").json()["items"]
        return (
            listed["online"],
            listed["match"],
            "Friend, online" in browser_of(user).get("/players/Bob/").text,
        )

    start(bob, dan, private=True)
    start(bob, dan, turn_seconds=86400)
    assert seen_by(ann) == (True, None, True)
    match = start(bob, dan)
    assert (seen_by(ann), seen_by(cat)) == ((True, str(match.id), True), (False, None, False))
    assert 'id="watch-Bob"' in browser_of(ann).get("/play/").text
    browser_of(bob).post("/friends/online/", {"shown": "no"})
    assert seen_by(ann) == (False, None, False)
    assert match.code not in browser_of(ann).get("/friends/").text
    assert presence.is_online(bob)
    Api(bob).put("/presence", {"shown": True})
    assert seen_by(ann)[0]


def test_a_ban_hides_a_friend_until_it_is_lifted_and_a_deletion_for_good(ann, bob, cat):
    befriend(ann, bob)
    friendships.ask(user=cat, other=ann)
    assert [one["status"] for one in all_data(ann)["friendships"]] == ["friends", "asked"]
    operator.ban_together(users=[bob, cat])
    assert (standings(ann), told(ann), code_of(ann, bob)) == ({}, [], "unknown_player")
    operator.unban(user=bob)
    assert standings(ann) == {"Bob": "friend"}
    delete_account(bob)
    assert (standings(ann), told(ann), Friendship.objects.count()) == ({}, [], 1)


def test_recent_rivals_come_latest_first_without_friends_blocks_or_rooms(clock, ann, bob, cat, dan):
    for rival in (bob, cat, dan, bob):
        clock.advance(minutes=1)
        finish(ann, rival)
    open_room(ann, User.objects.create_user("Eve"))

    def rivals():
        return [one["name"] for one in Api(ann).get("/rivals").json()["items"]]

    assert rivals() == ["Bob", "Dan", "Cat"]
    befriend(ann, bob)
    dan.blocked.add(ann)
    assert rivals() == ["Cat"]


def test_the_friends_of_any_number_of_tabs_take_four_queries(ann, bob, cat, dan):
    for one, other in ((ann, bob), (ann, cat), (cat, dan)):
        befriend(one, other)
    come_online(cat)
    with CaptureQueriesContext(connection) as queries:
        found = circles.circles_of([ann.pk, dan.pk])
    assert (len(queries), [friend.name for friend in found[ann.pk].friends]) == (4, ["Cat", "Bob"])


def test_a_block_that_a_guest_brings_to_their_account_ends_a_friendship(ann, bob):
    befriend(ann, bob)
    guest = User.objects.create_user("Visitor", kind=User.Kind.GUEST)
    bob.blocked.add(guest)
    join_with_account(guest=guest, account=ann)
    assert standings(ann) == {}


def test_a_press_on_a_profile_comes_back_to_it(ann, bob):
    assert 'name="on_profile"' in browser_of(ann).get("/players/Bob/").text
    form = {"do": "ask", "name": "Bob", "on_profile": "yes"}
    assert "Friend request sent" in browser_of(ann).post("/friends/", form, follow=True).text


def test_banned_players_use_up_no_limit(ann, bob, cat, dan, monkeypatch):
    for name in ("FRIENDS", "WAITING_FRIEND_REQUESTS"):
        monkeypatch.setattr(limits, name, replace(getattr(limits, name), most=1))
    friendships.ask(user=ann, other=bob)
    befriend(cat, ann)
    for user in (bob, cat):
        operator.ban(user=user)
    assert friendships.ask(user=ann, other=dan).status == "asked"
