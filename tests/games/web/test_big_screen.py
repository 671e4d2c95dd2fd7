"""The big screen shows what a spectator may see, and goes on to the next game."""

import json
import re

import pytest
from django.db import transaction

from games.models import Match, Status
from games.reading import screen as broadcasts
from games.services import lobby, operator, play, rematches
from games.terms import Terms
from tests.support.matches import (
    allocate,
    allocation,
    browser_of,
    draft,
    duel,
    finish,
    fresh,
    look,
    play_on,
    start,
)
from tests.support.nights import end_night, open_night, start_night
from tests.support.series import go_on, win

pytestmark = pytest.mark.once


def address(match):
    return f"{match.get_absolute_url()}screen/"


def screen(match, user=None):
    """The page, without the account's id, which its socket needs, and the token of its switch of language."""
    own = r' data-account="\d+"|name="csrfmiddlewaretoken" value="\w+"'
    return re.sub(own, "", browser_of(user).get(address(match)).text)


def pushed(page, user):
    """What a tab with this page is sent to catch up. Sockets draw their answers with the same code."""
    ticket, stamp = re.search(r'data-live="(.*?)" data-stamp="(.*?)"', page).groups()
    report = {"serial": 1, "account": user and user.pk, "path": "/", "hidden": False}
    report["regions"] = [{"ticket": ticket, "stamp": stamp, "parts": []}]
    return browser_of(user).post("/live/", {"report": json.dumps(report)}).json()["regions"]


def following(match, user=None):
    found = re.search(r'id="following"[^>]* href="(.*?)"', screen(match, user))
    return found and found[1]


def test_a_players_own_draft_changes_nothing_on_their_screen(clock, ann, bob):
    match = start(ann, bob)
    before = screen(match, ann)
    draft(match, ann, *allocation(match, 37, 21))
    assert (screen(match, ann), screen(match), pushed(before, ann)) == (before, before, [])


def test_locked_orders_show_only_as_a_lock_even_to_their_owner(clock, ann, bob, cat):
    match = start(ann, bob, cat)
    before, shown = screen(match, ann), []
    for soldiers in ((37, 21, 42), (0, 0, 0, 1)):
        with transaction.atomic():
            allocate(match, ann, *soldiers)
            shown += [(screen(match, user), pushed(before, user)) for user in (ann, bob, None)]
            transaction.set_rollback(True)
    assert all(one == shown[0] for one in shown)
    page, [update] = shown[0]
    assert ("1 of 3 locked in" in page, "1 of 3 locked in" in update) == (True, True)


def test_neither_a_hand_nor_a_planned_card_shows_to_its_owner(clock, ann, bob):
    match, first, second = duel(ann, bob)
    hands = [look(match, user).view.players[at].hand for at, user in enumerate((first, second))]
    draft(match, first, {"type": "play", "card": hands[0][0], "as": "ship"})
    assert screen(match, first) == screen(match, second) == screen(match)
    assert [card for card in (*hands[0], *hands[1]) if card.capitalize() in screen(match, first)] == []
    assert hands[1][0].capitalize() in browser_of(second).get(match.get_absolute_url()).text


def test_the_standings_say_who_rose_and_fell_from_the_first_round_on(ann, bob):
    match = start(ann, bob)
    first, second = (seat.user for seat in match.seats.all())
    allocate(match, first, 80)
    allocate(match, second, 81, 5, 5, 5)
    top, bottom = broadcasts.read(match.id).standings
    assert (top.seat.number, top.before, top.place_before, top.rise) == (1, 100, 1, 1)
    assert (bottom.place, bottom.before, bottom.loss, bottom.rise) == (2, 100, 100 - bottom.score, -1)


def test_an_open_screen_is_not_the_player_looking(ann, bob):
    match = start(ann, bob)
    page = screen(match, ann)
    play.resign(match_id=match.id, user=bob)
    assert "Ann won" in pushed(page, ann)[0]
    assert "Ann won" in screen(match, ann)
    unread = ann.notices.filter(kind="finished", is_read=False)
    assert unread.exists()
    browser_of(ann).get(match.get_absolute_url())
    assert not unread.exists()


def test_an_empty_room_follows_its_settings_and_its_first_guest(ann, bob):
    room = open_night(ann)
    page = screen(room)
    lobby.change_terms(match_id=room.id, host=ann, terms=Terms(game="outpost", seats=6))
    assert "0 of 6" in pushed(page, None)[0]
    lobby.join(match_id=room.id, user=bob)
    assert "Bob" in pushed(page, None)[0]


def test_only_the_host_starts_and_plays_again_from_the_screen(ann, bob, cat):
    room = open_night(ann, bob, cat)
    assert ['name="start"' in screen(room, user) for user in (ann, bob, None)] == [True, False, False]
    assert [browser_of(user).post(address(room), {"start": ""}).status_code for user in (None, bob, ann)] == [
        403,
        403,
        302,
    ]
    play.resign(match_id=room.id, user=cat)
    answer = browser_of(ann).post(address(room), {"again": ""})
    assert answer.url == address(fresh(room).rematch) == following(room)


def test_a_private_series_is_followed_game_by_game_and_then_played_again(clock, ann, bob, cat):
    first = win(start_night(ann, bob, cat, first_to=2, private=True), bob)
    pause = screen(first, ann)
    assert ("Bob leads the series" in pause, "Game 2 starts in" in pause) == (True, True)
    assert 'name="again"' not in pause
    second = go_on(clock, first)
    assert address(second) in pushed(pause, ann)[0]
    assert following(first) == address(second)
    assert "Bob won the series" in screen(win(second, bob))
    browser_of(ann).post(address(second), {"again": ""})
    room = fresh(second).rematch
    assert (following(second), room.host, room.first_to, room.seat_count) == (address(room), ann, 2, 4)


def test_a_rematch_is_followed_unless_it_is_cancelled(ann, bob):
    match = finish(ann, bob)
    page = screen(match)
    room = rematches.ask(match_id=match.id, user=ann)
    assert address(room) in pushed(page, None)[0]
    lobby.cancel(match_id=room.id, host=ann)
    assert following(match) is None


def test_a_private_rematchs_code_goes_only_to_its_own_people(ann, bob, cat):
    match = finish(ann, bob, private=True)
    room = rematches.ask(match_id=match.id, user=ann)
    assert [following(match, user) for user in (ann, bob, cat, None)] == [address(room)] * 2 + [None] * 2


@pytest.mark.parametrize("was_private", [True, False])
def test_one_link_opens_a_private_night_but_not_one_that_has_since_turned_private(ann, bob, cat, was_private):
    over = end_night(ann, bob, cat, private=was_private)
    room = rematches.ask(match_id=over.id, user=ann)
    Match.objects.filter(pk=room.pk).update(private=True)
    result = browser_of(None).get(over.get_absolute_url()).text
    assert (room.code in screen(over), room.code in result) == (was_private, was_private)


@pytest.mark.parametrize("game", ["outpost", "outpost18"])
def test_a_whole_match_is_shown_to_its_end_and_when_voided(ann, bob, game):
    match = start(ann, bob, game=game, seed="steady")
    while match.status == Status.RUNNING:
        assert 'id="winner"' not in screen(match)
        match = play_on(match, moves=5)
    assert look(match).how_it_ended in screen(match)
    operator.void(match_id=match.id)
    assert "voided this match" in screen(match)


def test_after_a_reveal_it_says_which_round_is_being_planned(client, ann, bob, cat):
    match = start_night(ann, bob, cat)
    assert "Now planning" not in client.get(f"/m/{match.code}/screen/").text
    for player in (bob, cat):
        allocate(match, player, 1)
    assert "Now planning round 2" in client.get(f"/m/{match.code}/screen/").text


def test_a_player_who_opens_the_nights_next_match_is_not_taken_for_its_host(ann, bob, cat):
    match = end_night(ann, bob, cat)
    browser_of(bob).post(f"/m/{match.code}/rematch/")
    result = browser_of(cat).get(match.get_absolute_url()).text
    assert ("The night’s next match is open." in result, "wants to play again" in result) == (True, False)
