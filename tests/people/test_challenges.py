"""A challenge in one press."""

import pytest

from accounts.models import User
from games.models import Match
from games.services import lobby
from people import challenges, friendships
from people.models import Friendship
from tests.support.matches import Api, browser_of, finish, look
from tests.support.people import befriend, come_online
from tests.support.races import together


def press(user, rival, **form):
    return browser_of(user).post("/play/challenge/", {"name": rival.username, **form})


def room_of(answer):
    return Match.objects.get(code=answer.url.split("/")[2])


def test_a_profile_a_result_the_leaderboard_and_the_row_each_have_the_button(ann, bob):
    match = finish(ann, bob)
    guest = User.objects.create_user("Visitor", kind=User.Kind.GUEST)
    for path in ("/players/Bob/", match.get_absolute_url(), "/leaderboards/outpost/", "/play/", "/friends/"):
        page = browser_of(ann).get(path).text
        assert 'action="/play/challenge/"' in page, path
        assert 'name="name" value="Bob"' in page, path
        assert "/play/challenge/" not in browser_of(guest).get(path).text, path
    assert (press(guest, bob).status_code, Match.objects.count()) == (403, 1)


def test_a_second_press_or_a_crossing_one_leads_to_the_same_room(clock, ann, bob):
    room = room_of(press(ann, bob))
    assert (room.invitations.get().user, room.rated, room.auto_start) == (bob, True, True)
    clock.advance(hours=1)
    assert room_of(press(ann, bob)) == room_of(press(bob, ann)) == room
    assert room_of(press(ann, bob, game="outpost18")).game == "outpost18"


def test_a_second_press_finds_a_match_that_was_accepted_in_between(clock, ann, bob):
    room = room_of(press(ann, bob))
    lobby.join(match_id=room.id, user=bob)
    assert room_of(press(ann, bob)) == room
    clock.advance(seconds=11)
    assert room_of(press(ann, bob)) != room


def test_the_clock_is_live_only_for_a_friend_who_is_seen_online(ann, bob, cat, dan):
    for rival in (bob, cat, dan):
        come_online(rival)
    befriend(ann, bob)
    befriend(ann, cat)
    friendships.show_online(user=cat, is_shown=False)
    assert [room_of(press(ann, rival)).is_live for rival in (bob, cat, dan)] == [True, False, False]


def test_from_a_result_it_is_a_duel_on_that_matchs_terms(ann, bob, cat):
    table = finish(ann, bob, cat, private=True, turn_seconds=120, options={"soldiers": 50})
    terms = look(room_of(press(ann, cat, like=table.code))).terms
    assert (terms.seats, terms.private, terms.turn_seconds, terms.options["soldiers"]) == (2, True, 120, 50)


def test_what_cannot_be_challenged_says_why_and_leaves_no_room(ann, bob, cat):
    bob.blocked.add(ann)
    User.objects.create_user("sample-ash")
    bodies = [{"name": name} for name in ("Bob", "Ann", "Nobody", "sample-ash")] + [
        {"name": "Cat", "game": "\0"}
    ]
    codes = [Api(ann).post("/challenges", body).json()["code"] for body in bodies]
    assert codes[:4] == ["blocked", "own_name", "unknown_player", "sample_player"]
    assert codes[4] in ("unknown_game", "invalid_json")
    assert not Match.objects.exists()


def test_a_challenge_to_a_bot_account_is_unrated(ann):
    User.objects.create_user("Engine", kind=User.Kind.BOT)
    assert Api(ann).post("/challenges", {"name": "Engine"}).json()["rated"] is False


@pytest.mark.postgres
def test_presses_at_the_same_instant_open_one_room_and_make_one_friendship(transactional_db, ann, bob):
    pairs = [(ann, bob), (ann, bob), (bob, ann)]
    together(*(lambda pair=pair: challenges.challenge(user=pair[0], rival=pair[1]) for pair in pairs))
    together(*(lambda pair=pair: friendships.ask(user=pair[0], other=pair[1]) for pair in pairs))
    assert (Match.objects.count(), Friendship.objects.get().status) == (1, "friends")
