import pytest
from playwright.sync_api import expect

from tests.browser.helpers import button, soldiers

pytestmark = pytest.mark.once


def test_a_stranger_is_on_a_board_after_one_double_press(visit):
    page = visit("/", size="phone")
    button(page, "Play now").dblclick()
    expect(soldiers(page).first).to_be_attached()
    page.go_back()
    expect(page.locator("#keep-account")).to_be_visible()
    assert len(set(page.locator("main a[href^='/m/']").evaluate_all("all => all.map(a => a.pathname)"))) == 1


def test_a_guest_joins_by_a_link_and_signs_up_while_the_board_is_open(site, visit):
    host, other = site.players(2)
    room = host.call("POST", "/matches", {"game": "outpost", "seats": 3, "auto_start": True})
    page, name = visit(f"/m/{room['code']}/", size="phone"), f"{host.name}-pal"
    page.get_by_label("Your name").fill(name)
    other.call("POST", "/matches/join", {"code": room["code"]})
    expect(page.locator(".room-seats")).to_contain_text(other.name)
    button(page, "Join as a guest").click()
    expect(soldiers(page).first).to_be_attached()

    tab = page.context.new_page()
    tab.goto("/accounts/signup/")
    tab.get_by_label("Password").fill("plum-orchard-9")
    with page.expect_navigation():  # Its socket had the guest's session, so the board reloads by itself.
        button(tab, "Sign up").click()
    expect(soldiers(page).first).to_be_attached()
    seats = host.call("GET", f"/matches/{room['id']}")["seats"]
    assert [seat["kind"] for seat in seats if seat["name"] == name] == ["person"]
