"""Playing in other languages, switching between them, and long German words on a narrow phone."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.helpers import answered, button, link_of, soldiers

pytestmark = pytest.mark.once

CUT_OFF = Path(__file__).with_name("cut_off.js").read_text()
NARROW = {"width": 320, "height": 640}


def test_a_french_player_gets_french_updates_until_a_switch_that_every_tab_follows(site, visit):
    ann, bob = site.players(2)
    match = site.start_match([ann, bob])
    page = visit(link_of(match), ann, locale="fr-CA")
    soldiers(page).first.fill("1,000")
    expect(soldiers(page).first).to_have_attribute("aria-invalid", "true")
    soldiers(page).first.fill("1.000")
    expect(page.locator("[data-over] [data-sent]")).to_have_text(re.compile("^1\N{NO-BREAK SPACE}000$"))
    soldiers(page).first.fill("12")
    answered(page, page.locator(".dock .primary").click)
    bob.allocate(match)
    expect(page.locator("h1")).to_contain_text("Manche 2")

    other = page.context.new_page()
    other.goto("/leaderboards/outpost/?bots=true")
    button(other, "Langue").click()
    button(other, "Deutsch").click()
    expect(other.locator("html")).to_have_attribute("lang", "de")
    expect(other).to_have_url("/leaderboards/outpost/?bots=true")
    expect(page.locator("h1")).to_contain_text("Runde 2")


def test_the_switch_works_without_script(visit):
    page = visit("/accounts/login/", java_script_enabled=False)
    button(page, "Language").click()
    button(page, "Español").click()
    expect(page.locator("html")).to_have_attribute("lang", "es")


def test_german_fits_a_narrow_phone(site, visit):
    players = site.players(2)
    boards = [link_of(site.start_match(players, game=game)) for game in ("outpost", "outpost18")]
    found = {}
    for who, paths in ((None, ["/"]), (players[0], [*boards, "/play/", "/play/new/", "/settings/notices/"])):
        page = visit("about:blank", who, locale="de", reduced_motion="reduce")
        page.set_viewport_size(NARROW)
        for path in paths:
            page.goto(path)
            found[path] = page.evaluate(CUT_OFF)
            expect(button(page, "Sprache")).to_be_visible()
            assert page.locator(".sections").evaluate("tabs => tabs.scrollWidth <= tabs.clientWidth")
    assert found == {path: [] for path in found}
    page.locator("main button").first.evaluate("button => button.append(' Donaudampfschiff'.repeat(9))")
    assert page.evaluate(CUT_OFF) != []
