import re

import pytest

from games.models import Match, Status
from games.rules.outpost18.cards import CARDS
from notifications import site_values
from tests.support.matches import browser_of, fresh, open_room, start

ROOM = {"game": "outpost", "seats": 3, "turn_seconds": 60, "outpost-soldiers": 50, "outpost-round_limit": 5}


def test_the_form_opens_a_room_with_its_options(ann):
    response = browser_of(ann).post("/play/new/", {**ROOM, "private": "on", "outpost-all_in": "on"})
    match = Match.objects.get()
    assert response.url == match.get_absolute_url()
    assert (match.seat_count, match.turn_seconds, match.private) == (3, 60, True)
    assert match.options == {"soldiers": 50, "round_limit": 5, "all_in": True}


def test_a_duel_ignores_the_other_games_fields(ann):
    browser_of(ann).post("/play/new/", {**ROOM, "game": "outpost18", "outpost-soldiers": "nonsense"})
    assert Match.objects.values_list("seat_count", "options").get() == (2, {})


@pytest.mark.parametrize(
    ("typed", "seconds"), [("90s", 90), (" 1h 30 Min ", 5400), ("1.5 days", 129600), ("2 weeks", 1209600)]
)
def test_a_clock_can_be_typed(ann, typed, seconds):
    browser_of(ann).post("/play/new/", {**ROOM, "other_clock": typed})
    assert Match.objects.get().turn_seconds == seconds


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"other_clock": "29 s"}, "from 30 seconds to 14 days"),
        ({"other_clock": "45"}, "a number and a unit"),
        ({"other_clock": "2 months"}, "a number and a unit"),
        ({"rated": "on", "outpost-round_limit": ""}, "needs a round limit"),
    ],
)
def test_a_refused_room_says_why_and_keeps_the_form(ann, fields, cause):
    page = browser_of(ann).post("/play/new/", {**ROOM, **fields}).text
    assert (cause in page, 'value="50"' in page, Match.objects.count()) == (True, True, 0)


def test_the_host_alone_edits_the_room(ann, bob):
    match = open_room(ann, bob)
    path = f"{match.get_absolute_url()}settings/"
    assert [browser_of(user).post(path, ROOM).status_code for user in (bob, ann)] == [403, 302]
    assert fresh(match).seat_count == 3


def test_a_code_leads_to_its_room_and_a_wrong_one_is_kept(ann, client):
    match = open_room(ann)
    assert client.get("/play/code/", {"code": f" {match.code.lower()} "}).url == match.get_absolute_url()
    page = client.get("/play/code/", {"code": "zzz zzz"})
    assert (page.status_code, "No room has the code ZZZZZZ" in page.text, 'value="zzz zzz"' in page.text) == (
        404,
        True,
        True,
    )


def test_a_full_room_says_so(ann, bob, cat):
    response = browser_of(cat).post(f"{open_room(ann, bob).get_absolute_url()}join/")
    assert (response.status_code, "all 2 seats are taken" in response.text) == (409, True)


def test_one_click_starts_a_bot_match_but_a_bare_link_does_not(ann):
    browser = browser_of(ann)
    browser.get("/play/bot/outpost18/")
    assert not Match.objects.exists()
    browser.post("/play/bot/outpost18/")
    assert Match.objects.get().status == Status.RUNNING


def test_a_private_match_is_unlisted_but_its_link_works(ann, bob, client):
    private, public = start(ann, bob, private=True), start(ann, bob)
    listing = client.get("/play/").text
    assert (private.code in listing, public.code in listing) == (False, True)
    assert client.get(private.get_absolute_url()).status_code == 200


def test_the_gallery_has_every_card_and_the_credit(db, client):
    page = client.get("/learn/outpost18/").text
    assert all(f"ships.svg#{card}" in page for card in (*CARDS, "core"))
    assert "Adam Wilk" in page


@pytest.mark.parametrize("path", ["/", "/play/", "/learn/", "/learn/outpost/", "/accounts/login/"])
def test_pages_allow_nothing_from_elsewhere(db, client, path):
    response = client.get(path)
    assert (response.status_code, "default-src 'self'" in response["Content-Security-Policy"]) == (200, True)


def test_a_host_on_localhost_gets_a_link_that_friends_on_the_network_can_open(ann, settings):
    site_values.remember_address("http://club.example:8000")
    path = open_room(ann).get_absolute_url()
    assert (
        f'value="http://club.example:8000{path}"'
        in browser_of(ann).get(path, headers={"Host": "127.0.0.1"}).text
    )


def test_a_large_table_is_listed_by_its_first_names(ann, bob, cat, dan):
    start(ann, bob, cat, dan, bots=1)
    assert re.search(r"with [^,<]+, [^,<]+ and 2 others", browser_of(ann).get("/").text)
