"""Block and Report beside a name."""

import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.models import User
from games.models import ChatMessage
from games.services import lobby, talk
from tests.support.matches import browser_of, duel, finish, open_room, start

pytestmark = pytest.mark.once


def menus(user, path):
    """For each control of the page: the name, what its form does, and where Report leads."""
    page = browser_of(user).get(path).text
    sheets = re.findall(r'<div id="([^"]+)" class="sheet person-sheet"(.*?)</div>', page)
    assert re.findall(r'person-button quiet" popovertarget="([^"]+)"', page) == [key for key, _ in sheets]
    assert len(dict(sheets)) == len(sheets)
    assert not sheets or "css/people" in page
    found = []
    for link in re.findall(r'person-button quiet" href="([^"]+)"', page):
        assert "js/person-link" in page
        linked = browser_of(user).get(link, headers={"Referer": f"http://testserver{path}"}).text
        sheets.append((link, re.search('id="person"(.*?)</section>', linked.replace("\n", ""))[1]))
    for _, sheet in sheets:
        assert f'name="next" value="{path}"' in sheet
        found.append(
            re.search(
                r'name="name" value="(.*?)".*class="button" href="(.*?)".*<button name="(.*?)"', sheet
            ).groups()
        )
    return found


@pytest.fixture
def pages(ann, bob):
    invited = open_room(ann)
    lobby.invite(match_id=invited.id, host=ann, name="Bob")
    matches = [open_room(ann, bob), invited, start(ann, bob, bots=1), duel(ann, bob)[0]]
    finish(ann, bob)
    return [*(match.get_absolute_url() for match in matches), "/leaderboards/outpost/", "/players/Bob/"]


def test_every_other_persons_name_has_the_control_and_visitors_get_none(pages, ann):
    for path in pages:
        assert menus(ann, path) == [("Bob", "/reports/?player=Bob", "block")], path
        assert menus(None, path) == [], path


def test_the_result_offers_unblock_for_a_blocked_player(ann, bob, cat):
    path = finish(ann, bob, cat).get_absolute_url()
    browser_of(ann).post("/settings/blocked/", {"name": "Bob", "block": ""})
    offers = sorted((name, verb) for name, _, verb in menus(ann, path))
    assert offers == [("Bob", "unblock")] * 2 + [("Cat", "block")] * 2


def test_a_chat_lines_report_quotes_the_message(ann, bob):
    match = start(ann, bob)
    for user in (ann, bob):
        talk.say(match_id=match.id, user=user, text="Hello")
    said = ChatMessage.objects.get(author=bob)
    links = [link for _, link, _ in menus(ann, match.get_absolute_url())]
    assert links == ["/reports/?player=Bob", f"/reports/?message={said.pk}"]


def test_a_board_drawn_in_answer_to_a_form_leads_back_to_the_match(ann, bob):
    path = start(ann, bob).get_absolute_url()
    answer = browser_of(ann).post(f"{path}say/", {"text": "Hello"}, headers={"HX-Request": "true"})
    assert re.findall('name="next" value="(.*?)"', answer.text) == [path]


def test_more_names_cost_no_more_queries(ann):
    browser, counts = browser_of(ann), []
    for size in (1, 7):
        rivals = [User.objects.create_user(f"rival{size}{number}") for number in range(size)]
        match = start(ann, *rivals)
        for rival in rivals:
            talk.say(match_id=match.id, user=rival, text="Hello")
        with CaptureQueriesContext(connection) as captured:
            browser.get(match.get_absolute_url())
        counts.append(len(captured))
    assert counts[0] == counts[1]


def test_the_address_to_come_back_to_stays_text(ann, bob):
    finish(ann, bob)
    page = browser_of(ann).get("/players/Bob/", QUERY_STRING="a={name}&b='\"><i>").text
    assert set(re.findall('name="next" value="(.*?)"', page)) == {
        "/players/Bob/?a=%7Bname%7D&amp;b=&#x27;%22%3E%3Ci%3E"
    }


@pytest.mark.parametrize(
    ("referrer", "back"),
    [
        ("", "/settings/blocked/"),
        ("http://elsewhere.example/", "/settings/blocked/"),
        ("http://testserver//elsewhere.example/", "/elsewhere.example/"),
    ],
)
def test_the_linked_page_never_leads_off_the_site(ann, bob, referrer, back):
    page = browser_of(ann).get("/settings/blocked/bob/", headers={"Referer": referrer}).text
    assert f'href="{back}" data-close' in page


@pytest.mark.parametrize(
    ("back", "leads_to"),
    [
        ("/play/", "/play/"),
        *(
            (elsewhere, "/settings/blocked/")
            for elsewhere in ("//example.org/", "https://example.org/", "play")
        ),
    ],
)
def test_blocking_leads_back_only_to_this_site(ann, bob, back, leads_to):
    answer = browser_of(ann).post("/settings/blocked/", {"name": "Bob", "next": back})
    assert (answer.url, ann.has_blocked(bob)) == (leads_to, True)
