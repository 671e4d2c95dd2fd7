import pytest
from playwright.sync_api import expect

from tests.browser.helpers import button, link_of

pytestmark = pytest.mark.once


def test_a_phones_tab_bar_counts_moves_due_leads_everywhere_and_leaves_a_board_alone(site, visit):
    ann, bob = site.players(2)
    page = visit("/", ann, "phone")
    page.set_viewport_size({"width": 320, "height": 640})
    bar = page.get_by_role("navigation", name="Site")
    match = site.start_match([bob, ann])
    count = page.get_by_role("link", name="Your move · 1")
    expect(count).to_be_visible()
    badge, tab = count.bounding_box(), bar.get_by_text("Matches").bounding_box()
    assert tab["x"] < badge["x"] < tab["x"] + tab["width"] - badge["width"]
    assert tab["y"] < badge["y"] < tab["y"] + tab["height"] == 640

    for name in ("Clubs", "Leaderboards", "Watch", "Play"):
        bar.get_by_text(name, exact=True).click()
        expect(bar.locator("[aria-current=page]")).to_have_text(name)

    page.get_by_role("radio", name="Outpost 18").check()
    page.get_by_role("link", name="Open a room").click()
    expect(page.get_by_label("Outpost 18")).to_be_checked()

    page.goto(link_of(match))
    expect(bar).to_be_hidden()
    expect(page.locator("body")).to_have_css("padding-bottom", "0px")


def test_the_landing_page_plays_on_in_silence_until_paused_and_is_still_under_reduced_motion(visit):
    page = visit("/")
    page.clock.install()
    page.reload()
    # Every sound begins by waking the audio.
    page.evaluate("() => { window.wakings = 0; AudioContext.prototype.resume = async () => wakings++; }")
    playing = page.locator(".reveal[data-playing]")
    chosen = page.locator("[data-chooses][aria-pressed=true]")
    page.clock.run_for(14_000)
    expect(playing).to_have_attribute("data-round", "2")
    assert page.evaluate("wakings") == 0

    button(page, "Pause the match").click()
    paused_at = chosen.inner_text()
    page.clock.run_for(30_000)
    assert (playing.count(), chosen.inner_text()) == (0, paused_at)
    button(page, "Pause the match").click()
    expect(playing).to_have_count(1)

    page.emulate_media(reduced_motion="reduce")
    page.reload()
    page.clock.run_for(30_000)
    assert (playing.count(), chosen.inner_text()) == (0, "Round 1")
    button(page, "Round 2").click()
    expect(page.get_by_text("koda takes the lead")).to_be_visible()
    assert playing.count() == 0


def test_a_strangers_first_page_has_its_times_in_their_zone(site, visit):
    [host] = site.players(1)
    page = visit(link_of(host.call("POST", "/matches", {"game": "outpost"})), timezone_id="Europe/Berlin")
    expect(page.locator("time[title]").first).to_have_attribute("title", "Europe/Berlin")
