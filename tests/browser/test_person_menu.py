import pytest
from playwright.sync_api import expect

from tests.browser.helpers import link_of
from tests.browser.test_every_page import by_keyboard, faults
from tests.support.servers import wait_for

pytestmark = pytest.mark.once


def test_a_rival_is_blocked_from_the_board_by_keyboard_with_no_script(site, visit):
    ann, bob = site.players(2)
    path = link_of(site.start_match([ann, bob]))
    page = visit(path, ann, "phone", java_script_enabled=False)
    page.get_by_label(f"Block or report {bob.name}", exact=True).press("Enter")
    for _ in ("Close", "Report", "Block"):
        page.keyboard.press("Tab")
    with page.expect_navigation():
        page.keyboard.press("Enter")
    page.goto(path)
    expect(page.get_by_label(f"Unblock or report {bob.name}")).to_be_visible()


def test_the_open_sheet_is_accessible_and_outlasts_a_live_update(site, visit):
    ann, bob = site.players(2)
    match = site.start_match([ann, bob])
    page = visit(link_of(match), ann, "phone")
    by_keyboard(page.locator(".person-button"))
    bob.allocate(match)
    expect(page.locator("#commanders")).to_contain_text("Locked in")
    expect(page.get_by_role("dialog", name=bob.name)).to_be_visible()
    assert faults(page) == []


@pytest.mark.parametrize("has_scripts", [True, False])
def test_a_player_is_blocked_from_a_leaderboard_which_is_then_shown_again(site, visit, has_scripts):
    ann, bob = site.players(2)
    match = site.start_match([ann, bob], rated=True)
    bob.call("POST", f"/matches/{match['id']}/resign", {})
    path = f"/leaderboards/outpost/?search={bob.name}"
    wait_for(lambda: "provisional" in site.http.get(f"/players/{bob.name}/").text, "the rating")
    page = visit(path, ann, "phone", java_script_enabled=has_scripts)
    page.get_by_label(f"Block or report {bob.name}", exact=True).click()
    if has_scripts:
        expect(page.get_by_role("dialog", name=bob.name)).to_be_visible()
        assert faults(page) == []
    page.get_by_role("button", name="Block", exact=True).click()
    expect(page.get_by_label(f"Unblock or report {bob.name}")).to_be_visible()
    assert page.url == site.url + path
