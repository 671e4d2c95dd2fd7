"""An evening on a television that nobody touches, and passing a link on from a phone."""

import io
import re

import pytest
import zxingcpp
from PIL import Image
from playwright.sync_api import expect

from tests.browser.helpers import button, link_of

pytestmark = pytest.mark.once

KEEP_WHAT_IS_SHARED = "navigator.share = async (what) => { window.shared = what; }"


def scanned(page):
    with Image.open(io.BytesIO(page.screenshot())) as picture:
        return [code.text for code in zxingcpp.read_barcodes(picture)]


def test_a_screen_follows_a_private_night_and_hears_nothing_of_its_players_plans(site, visit):
    host, ann, bob = site.players(3)
    terms = {"game": "outpost", "turn_seconds": 600, "private": True, "auto_start": True}
    match = host.call("POST", "/matches", {**terms, "games_night": True})
    television, heard = visit("/play/", ann, reduced_motion="reduce"), []
    television.on("websocket", lambda socket: socket.on("framereceived", lambda frame: heard.append(frame)))
    television.goto(f"{link_of(match)}screen/")
    television.evaluate("window.isSamePage = true")
    assert scanned(television) == [site.url + link_of(match)]
    ann.call("POST", "/matches/join", {"code": match["code"]})
    expect(television.locator(".arrived")).to_have_text(ann.name)
    bob.call("POST", "/matches/join", {"code": match["code"]})
    expect(television.get_by_text("0 of 2 locked in")).to_be_visible()
    assert scanned(television) == [site.url + link_of(match)]

    decision = ann.read(match)["decision"]
    ann.allocate(match, 37, 21, draft=True)
    ann.allocate(match, 37, 21)
    expect(television.get_by_text("1 of 2 locked in")).to_be_visible()
    drawn = "".join(frame for frame in heard if '"drawn"' in frame)
    assert "1 of 2 locked in" in drawn
    assert [secret for secret in (decision, ">37<", r"\"37\"") if secret in drawn] == []

    bob.allocate(match, 5)
    expect(television.locator(".reveal")).to_contain_text(f"{ann.name} takes")
    bob.allocate(match, 5)
    expect(television.locator("#standings")).to_contain_text(re.compile("Round 2\\s+1 of 2 locked in"))
    expect(television.locator("h1")).to_have_text("Round 1 of 12")
    assert [key for key in television.evaluate("Object.keys(localStorage)") if "seen" in key] == []

    bob.call("POST", f"/matches/{match['id']}/resign", {})
    expect(television.locator("#winner")).to_contain_text(f"{ann.name} won")
    room = bob.call("POST", f"/matches/{match['id']}/rematch", {})
    expect(television).to_have_url(f"{site.url}{link_of(room)}screen/")
    assert scanned(television) == [site.url + link_of(room)]
    ann.call("POST", f"/matches/{match['id']}/rematch", {})
    expect(television.get_by_text("0 of 2 locked in")).to_be_visible()
    assert television.evaluate("window.isSamePage")
    unread = ann.call("GET", "/notifications?unread=true")["items"]
    assert "finished" in [notice["kind"] for notice in unread]


def test_the_host_runs_a_duel_from_the_screen(site, visit):
    host, *players = site.players(3)
    match = host.call("POST", "/matches", {"game": "outpost18", "games_night": True})
    television = visit(f"{link_of(match)}screen/", host, reduced_motion="reduce")
    for player in players:
        player.call("POST", "/matches/join", {"code": match["code"]})
    button(television, "Start").click()
    expect(television.locator("h1")).to_have_text("Turn 1")
    first = next(player for player in players if player.read(match)["decision"])
    passing = {"decision": first.read(match)["decision"], "actions": [{"type": "end_turn"}]}
    first.call("POST", f"/matches/{match['id']}/moves", passing)
    first.call("POST", f"/matches/{match['id']}/resign", {})
    button(television, "Play again").click()
    expect(television.locator(".expected")).to_have_count(2)
    assert match["code"] not in television.url
    assert [key for key in television.evaluate("Object.keys(localStorage)") if "seen" in key] == []


def test_a_phone_hands_the_rooms_link_to_its_share_sheet(site, visit):
    [ann] = site.players(1)
    match = ann.call("POST", "/matches", {"game": "outpost"})
    phone = visit("/play/", ann, size="phone", has_touch=True, is_mobile=True)
    phone.add_init_script(KEEP_WHAT_IS_SHARED)  # Chromium on Linux has no share sheet.
    phone.goto(link_of(match))
    button(phone, "Share").tap()
    assert phone.evaluate("window.shared") == {"title": "Outpost", "url": site.url + link_of(match)}
