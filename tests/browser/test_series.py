import re

import pytest
from playwright.sync_api import expect

from tests.browser.helpers import button, link_of

pytestmark = pytest.mark.once


def test_the_room_form_proposes_a_series_until_the_host_chooses(site, visit):
    page = visit("/play/new/", site.players(1)[0])

    def wins_after(name, value):
        page.locator(f"label:has([name={name}][value='{value}'])").click()
        return page.locator("[name=first_to]:checked").input_value()

    choices = [("turn_seconds", 60), ("seats", 3), ("game", "outpost18"), ("game", "outpost"), ("seats", 2)]
    assert [wins_after(*choice) for choice in choices] == ["3", "1", "1", "1", "3"]
    page.get_by_text("More settings").click()
    for typed, wins in (("1 day", "1"), ("1h 30m", "3"), ("7,5 H 30 min", "1"), ("45 s", "3")):
        page.locator("[name=other_clock]").fill(typed)
        expect(page.locator("[name=first_to]:checked")).to_have_value(wins)
    page.get_by_text("Or a fixed deadline").click()
    page.get_by_label("Due at").fill("6 pm")
    expect(page.locator("[name=first_to]:checked")).to_have_value("1")
    expect(page.locator("[name=other_clock]")).to_have_value("")
    assert [wins_after("first_to", 2), wins_after("turn_seconds", 86400)] == ["2", "2"]
    expect(page.get_by_label("Due at")).to_have_value("")


def test_tabs_move_on_to_the_next_game_with_what_was_typed_and_back_stays_back(site, visit):
    ann, bob = site.players(2)
    first = site.start_match([ann, bob], turn_seconds=300, first_to=2, private=True)
    player, loser, spectator = visit(link_of(first), ann), visit(link_of(first), bob), visit(link_of(first))
    button(loser, "Resign").click()
    button(loser, "Resign this game").click()
    player.get_by_label("Message").fill("One more")
    expect(player.locator("#series")).to_contain_text("You lead the series with 1 win.")
    for page in (player, loser, spectator):
        expect(page.locator("#stage > header")).to_contain_text("Game 2 · first to 2 wins")
    expect(player.get_by_label("Message")).to_have_value("One more")

    spectator.go_back()
    expect(spectator.get_by_role("link", name="Go to game 2")).to_be_visible()
    button(loser, "Resign").click()
    button(loser, "Give up the series").click()
    expect(player.locator("#series")).to_contain_text("You won the series!")
    expect(spectator).to_have_url(re.compile(f"{link_of(first)}$"))
