from playwright.sync_api import expect

from tests.browser.helpers import link_of
from tests.browser.test_every_page import by_keyboard, faults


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
