"""The pages that lead to a match, and the crests on them."""

import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.crests import crest_of
from games.services import lobby, talk
from games.terms import DAY, Terms
from tests.support.matches import allocate, browser_of, finish, look, open_room, seat, start

pytestmark = pytest.mark.once


def main_of(user, path):
    return browser_of(user).get(path, follow=True).text.partition("<main")[2]


def crest(user, colour=None):
    own = crest_of(user.username)
    return f's{own.colour if colour is None else colour} shape{own.shape}" data-initials="{own.initials}"'


def test_home_leads_with_the_earliest_deadline_and_then_with_the_next(ann, bob):
    later, sooner = start(ann, bob, turn_seconds=DAY), start(ann, bob, turn_seconds=60)

    def leading():
        return re.findall(r'id="listed-([^"]+)" class="[^"]*most-urgent', main_of(ann, "/"))

    assert leading() == [str(sooner.id)]
    assert main_of(ann, "/").count(f"listed-{later.id}") == 1
    allocate(sooner, ann, 5)
    assert leading() == [str(later.id)]
    allocate(later, ann, 5)
    assert leading() == []
    assert "No move is waiting for you." in main_of(ann, "/")


def test_home_pictures_each_match_with_no_query_of_its_own(ann, bob):
    def add_one_of_each_kind():
        for game in ("outpost", "outpost18"):
            start(ann, bob, game=game)
            finish(ann, bob, game=game)
            open_room(ann, game=game)
            lobby.create(host=bob, terms=Terms(game=game), rivals=[ann.username])

    def pictures_and_queries():
        browser = browser_of(ann)
        with CaptureQueriesContext(connection) as queries:
            page = browser.get("/").text
        return page.count('class="picture"'), len(queries)

    add_one_of_each_kind()
    pictures, queries = pictures_and_queries()
    add_one_of_each_kind()
    assert pictures_and_queries() == (pictures + 8, queries)


def test_the_room_form_opens_with_the_game_and_clock_in_its_address(ann):
    assert 'href="/play/new/?game=outpost18"' in main_of(ann, "/play/")
    form = main_of(ann, "/play/new/?game=outpost18&turn_seconds=300")
    checked = dict(re.findall(r'name="(\w+)" value="(\w+)"[^>]* checked', form))
    assert (checked["game"], checked["turn_seconds"]) == ("outpost18", "300")


def test_a_player_has_one_crest_across_the_site(ann, bob):
    start(ann, bob)
    ann.blocked.add(bob)
    for path in ("/inbox/", "/settings/blocked/", f"/players/{bob.username}/"):
        assert crest(bob) in main_of(ann, path), path


def test_a_crest_in_the_chat_has_its_seats_colour_from_the_start_on(ann, bob):
    match = open_room(ann, bob, auto_start=False)
    talk.say(match_id=match.id, user=bob, text="Hello")

    def stamp_and_line():
        page = main_of(ann, look(match).url)
        return re.search(
            r'id="talk"[^>]*data-stamp="([^"]*)".*?(<p id="message-.*?</p>)', page, re.S
        ).groups()

    stamp_in_room, line = stamp_and_line()
    assert crest(bob) in line
    lobby.start(match_id=match.id, host=ann)
    stamp, line = stamp_and_line()
    assert crest(bob, seat(match, bob).number) in line
    assert stamp != stamp_in_room


def test_the_landing_page_stages_a_match_whose_lead_changes_in_every_round(db):
    page = main_of(None, "/")
    assert re.findall(r">(\w+) takes the lead<", page) == ["wren", "koda", "bex"]
    # In round 1 wren wins 45 to 30 on +50, and 40 to 5 on ×1.5: 65 and 52 come back.
    armies = re.findall(r'data-before="(\d+)" data-after="(\d+)"', page)
    assert armies[0] == ("100", "117")
    assert [after for _, after in armies[:6]] == [before for before, _ in armies[3:]]
