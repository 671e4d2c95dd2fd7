"""Chromium stands in for Safari 16: what that lacks is renamed on the way in, so Chromium lacks it too."""

import pytest
from playwright.sync_api import expect

from tests.browser.helpers import answered, button, link_of

pytestmark = pytest.mark.once
UNKNOWN = {
    "popover": "popunder",
    "Popover": "Popunder",
    "light-dark(": "no-such(",
    "(scripting:": "(no-such:",
}


def as_safari_16(page):
    def rename(route):
        response = route.fetch(url=route.request.url.replace("popunder", "popover"))
        if not response.headers.get("content-type", "").startswith(("text/", "application/javascript")):
            return route.fulfill(response=response)
        text = response.text()
        for known, unknown in UNKNOWN.items():
            text = text.replace(known, unknown)
        # Before 16.4 the polyfill cannot add styles of its own, either.
        return route.fulfill(response=response, body=text.replace("B(document,t)", "0"))

    page.route("**/*", rename)
    page.reload()
    return page


@pytest.mark.parametrize(
    ("scheme", "paper", "ink"),
    [("light", "rgb(242, 245, 250)", "rgb(19, 27, 39)"), ("dark", "rgb(11, 16, 24)", "rgb(232, 238, 247)")],
)
def test_pages_have_their_colours_and_the_menu_opens(site, visit, scheme, paper, ink):
    page = as_safari_16(visit("/", *site.players(1), size="phone", color_scheme=scheme))
    expect(page.locator("body")).to_have_css("background-color", paper)
    expect(page.locator("body")).to_have_css("color", ink)
    expect(page.locator("#menu")).to_be_hidden()
    button(page, "Menu").click()
    page.locator("#menu").get_by_text("Settings").click()
    page.wait_for_url("**/settings/")
    page.unroute_all(behavior="ignoreErrors")


@pytest.mark.parametrize("size", ["phone", "desktop"])
def test_a_card_opens_stays_open_through_an_update_and_is_played(site, visit, size):
    players = site.players(2)
    match = site.start_match(players, game="outpost18")
    first = next(player for player in players if player.read(match)["decision"])
    page = as_safari_16(visit(link_of(match), first, size))
    sheets = page.locator(".sheet").filter(visible=True)
    expect(sheets).to_have_count(0)
    page.locator(".hand .piece").first.click()
    page.evaluate("""() => new Promise((done) => {
        document.addEventListener("redrawn", done);
        document.dispatchEvent(new Event("visibilitychange"));
    })""")
    expect(sheets).to_have_count(1)
    answered(page, button(page, "Build as an upgrade").click)
    expect(page.locator("#planned")).to_contain_text("You built")
    expect(sheets).to_have_count(0)
    button(page, "Resign").click()
    button(page, "Play on").click()
    expect(sheets).to_have_count(0)
    page.unroute_all(behavior="ignoreErrors")
