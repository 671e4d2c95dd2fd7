import pytest
from playwright.sync_api import expect

from tests.browser.helpers import button, on_to_round, sign_up, soldiers


@pytest.mark.once
def test_two_strangers_sign_up_meet_finish_outpost_and_ask_for_a_rematch(visit):
    host = visit("/")
    host.get_by_role("link", name="Open a room").click()
    host.get_by_role("link", name="Sign up").click()
    sign_up(host, "Hosting")
    host.get_by_label("5 minutes").check()
    host.locator("[name=first_to][value='1']").check()
    host.get_by_text("More settings").click()
    host.get_by_label("Rounds").fill("3")
    host.get_by_label("Start by itself").uncheck()
    button(host, "Open the room").click()

    guest = visit(host.get_by_label("Link to share").input_value(), size="phone")
    button(guest, "Sign up and join").click()
    sign_up(guest, "Guesting")
    expect(host.get_by_role("link", name="Guesting")).to_be_visible()
    button(host, "Start").click()

    for number in (1, 2, 3):
        for page in (host, guest):
            if number > 1:
                on_to_round(page, number)
            expect(page.locator("h1")).to_have_text(f"Round {number} of 3")
        button(host, "Spread evenly").click()
        button(host, "Lock in").click()
        expect(guest.locator("#commanders")).to_contain_text("Locked in")
        soldiers(guest).first.fill("2")
        button(guest, "Lock in").click()
        expect(guest.locator("#announcer")).to_contain_text(f"Round {number} was fought.")
    expect(host.locator("#result")).to_contain_text("You won")
    expect(guest.locator("#result")).to_contain_text("Hosting won")

    host.locator("[data-shows='1']").click()
    expect(host.locator(".reveal[data-round='1']")).to_contain_text("25 − 2")
    host.keyboard.press("Escape")

    button(guest, "Rematch").click()
    button(host, "Accept the rematch").click()
    for page in (host, guest):
        expect(page.locator("h1")).to_have_text("Round 1 of 3")


def test_a_visitor_gets_from_the_landing_page_to_a_bots_reply(visit):
    page = visit("/", size="phone")
    button(page, "Play a bot now").click()
    button(page, "Spread evenly").click()
    button(page, "Lock in").click()
    expect(button(page, "On to round 2")).to_be_visible()
