import pytest
from playwright.sync_api import expect

from tests.browser.helpers import button

pytestmark = pytest.mark.once


def test_a_tournament_is_set_up_played_and_won_on_live_pages(site, visit):
    organiser, rival = site.players(2)
    desk = visit("/tournaments/new/", organiser)
    desk.get_by_label("Name", exact=True).fill("Saturday Siege")
    desk.get_by_label("Knockout").check()
    expect(desk.get_by_label("Stages before any final")).to_be_hidden()
    desk.get_by_label("Most players").fill("4")
    expect(desk.locator("#outlook")).to_contain_text("2 stages")
    button(desk, "Open for entry").click()
    button(desk, "Enter").click()

    phone = visit(desk.url, rival, "phone")
    button(phone, "Enter").click()
    expect(desk.locator("#standings")).to_contain_text(rival.name)
    desk.get_by_role("link", name="Organise", exact=True).click()
    button(desk, "Start now").click()
    expect(desk.get_by_text("This cannot be undone.")).to_be_visible()
    button(desk, "Start now").press("Enter")

    phone.get_by_role("link", name="Plan your round").click()
    button(phone, "Resign").click()
    phone.locator("#resign .danger").press("Enter")
    expect(desk.locator("#up-next")).to_contain_text("You won")
    phone.get_by_role("link", name="Back to the tournament").press("Enter")
    expect(phone.locator("#up-next")).to_contain_text("You came 2nd of 2.")
