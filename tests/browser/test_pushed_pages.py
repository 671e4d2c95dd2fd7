"""One socket serves a tab, and carries the drawn parts that changed."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.helpers import button, link_of, soldiers

pytestmark = pytest.mark.once


class Traffic:
    """What a page asks for and is sent once it has loaded."""

    def __init__(self, page, path):
        self.sockets, self.requests, self.drawn = [], [], []
        page.on("websocket", self._watch)
        page.goto(path, wait_until="networkidle")
        page.on("request", lambda request: "/static/" in request.url or self.requests.append(request.url))

    def _watch(self, socket):
        self.sockets.append(socket.url)
        socket.on("framereceived", lambda frame: self.drawn.extend(json.loads(frame).get("regions", [])))


def test_a_tab_follows_a_round_and_the_chat_over_one_socket_with_no_request(site, visit):
    ann, bob, cat = site.players(3)
    match = site.start_match([ann, bob, cat])
    page = visit("about:blank", ann)
    traffic = Traffic(page, link_of(match))
    bob.allocate(match, 77)
    expect(page.locator("#commanders")).to_contain_text("Locked in")
    [lock_in] = traffic.drawn
    assert ('id="commanders"' in lock_in, 'name="soldiers"' in lock_in, ">77<" in lock_in) == (
        True,
        False,
        False,
    )
    for line in ("First line", "Second line"):
        bob.call("POST", f"/matches/{match['id']}/chat", {"text": line})
        expect(page.get_by_role("log")).to_contain_text(line)
    assert ("First line" in traffic.drawn[-1], "Commanders" in traffic.drawn[-1]) == (False, False)
    ann.allocate(match, 1)
    cat.allocate(match, 1)
    expect(page.locator("h1")).to_contain_text("Round 2")
    expect(page.get_by_role("log")).to_contain_text("First line")
    page.wait_for_timeout(6000)  # A heartbeat passes.
    assert (len(traffic.sockets), traffic.requests) == (1, [])


def test_the_heartbeat_finds_changes_whose_hints_were_lost(site, visit):
    ann, bob = site.players(2)
    match = site.start_match([ann, bob])
    board, home = visit(link_of(match), ann), visit("/", ann)
    site.shell(f"""
from core import live
from accounts.models import User
from games.services import play, talk
from uuid import UUID
live.HUB.hand_over = lambda hints: None
match_id, bob = UUID("{match["id"]}"), User.objects.named("{bob.name}")
talk.say(match_id=match_id, user=bob, text="I give up")
play.resign(match_id=match_id, user=bob)
""")
    expect(board.locator("#result")).to_contain_text("You won")
    expect(board.get_by_role("log")).to_contain_text("I give up")
    expect(home.locator("#mine")).to_contain_text("Recently ended")
    expect(home.get_by_text("Your move · 1")).to_be_hidden()


def test_play_goes_on_where_sockets_are_blocked(site, visit):
    ann, bob = site.players(2)
    match = site.start_match([ann, bob])
    page = visit("about:blank", ann)
    page.add_init_script(
        "WebSocket = class extends WebSocket { constructor(url) { super(url + 'blocked/') } }"
    )
    page.goto(link_of(match))
    soldiers(page).first.fill("9")
    button(page, "Lock in").click()
    expect(page.locator("#locked")).to_be_visible()
    bob.allocate(match, 5)
    bob.call("POST", f"/matches/{match['id']}/chat", {"text": "Ouch"})
    expect(page.locator("h1")).to_contain_text("Round 2")
    expect(page.get_by_role("log")).to_contain_text("Ouch")
    expect(page.locator("#trouble")).to_be_hidden()


def test_joining_brings_the_chat_and_a_pushed_form_can_be_sent(site, visit):
    ann, bob = site.players(2)
    room = ann.call("POST", "/matches", {"game": "outpost"})
    ann.call("POST", f"/matches/{room['id']}/chat", {"text": "Welcome"})
    page = visit(link_of(room), bob)
    button(page, "Join").click()
    expect(page.get_by_role("log")).to_contain_text("Welcome")
    page.get_by_label("Message").fill("Half a li")
    ann.call("POST", f"/matches/{room['id']}/start", {})
    ann.call("POST", f"/matches/{room['id']}/resign", {})
    expect(page.locator("#result")).to_be_visible()
    expect(page.get_by_label("Message")).to_have_value("Half a li")
    button(page, "Review").click()
    expect(page.get_by_text("The decisions that mattered most")).to_be_visible()


def test_an_autosave_is_answered_with_no_drawing_and_the_page_says_what_the_server_would(site, visit):
    ann, bob = site.players(2)
    page = visit(link_of(site.start_match([ann, bob])), ann)
    with page.expect_response("**/draft/") as saved:
        button(page, "Spread evenly").click()
    assert saved.value.status == 204
    expect(page.locator("#deadline")).to_contain_text("(100 sent)", use_inner_text=True)
    as_scripted = [page.locator(part).inner_text() for part in (".allocation", "#deadline")]
    page.reload()
    assert [page.locator(part).inner_text() for part in (".allocation", "#deadline")] == as_scripted
