import re
from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from games.rules import GAMES
from tests.browser.helpers import link_of

pytestmark = pytest.mark.once


def test_a_result_shows_its_rating_live_and_its_replay_steps_scrubs_and_plays(site, visit):
    ann, bob = site.players(2)
    match = site.start_match([ann, bob], rated=True, options={"round_limit": 3})
    page = visit(link_of(match), ann)
    for _ in range(3):
        ann.allocate(match, 11, 1, 1, 1)
        bob.allocate(match, 2)
    expect(page.locator("#result")).to_contain_text(re.compile(r"1\d{3} \+\d+"))
    page.get_by_role("link", name="Replay", exact=True).click()
    page.wait_for_url("**/replay/")
    told = page.locator("#narration")
    page.keyboard.press("ArrowRight")
    expect(told).to_contain_text("locked in: 11, 1, 1, 1")
    page.get_by_label("Whose view").select_option(label=f"What {bob.name} knew")
    expect(told).not_to_contain_text("11, 1, 1, 1")
    page.get_by_role("slider").fill("4")
    expect(page).to_have_url(re.compile("step=4"))
    page.reload()
    expect(told).to_contain_text("Round 2 was fought")
    page.keyboard.press("Shift+ArrowLeft")
    page.keyboard.press("ArrowLeft")
    expect(page).to_have_url(re.compile("step=1&"))
    page.clock.pause_at(datetime.now(UTC) + timedelta(minutes=1))
    page.get_by_label("Play by itself").click()
    expect(page.locator("#stage[data-playing]")).to_be_visible()
    page.clock.run_for(2500)  # This is twice the pause between steps, and half of the reveal.
    expect(page.get_by_role("slider")).to_have_value("2")
    page.clock.run_for(10_000)
    expect(page.get_by_role("slider")).not_to_have_value("2")
    page.get_by_role("slider").fill("5")
    page.get_by_label("Play by itself").click()
    expect(told).to_contain_text(f"Won by {ann.name}")
    page.clock.run_for(10_000)
    expect(page.get_by_label("Play by itself")).to_have_attribute("aria-pressed", "false")


PLACES = "nodes => nodes.map(node => node.getBoundingClientRect().toJSON())"


@pytest.mark.parametrize("game", GAMES)
def test_on_a_phone_the_result_fits_and_the_replays_controls_stay_still(site, visit, request, game):
    seats, options = (4, {"round_limit": 3}) if game == "outpost" else (2, {})
    match = site.start_match(site.players(seats), game=game, rated=True, options=options)
    site.shell(
        f"import sys; sys.path.append({str(request.config.rootpath)!r})\n"
        f"from tests.support.matches import *; play_on(Match.objects.get(pk='{match['id']}'))"
    )
    # A player would first be shown the rounds that they missed.
    page = visit(link_of(match), None, "phone", reduced_motion="reduce")
    expect(page.locator("#result")).to_be_in_viewport(ratio=1)
    page.locator("#turning-point").click()
    expect(page.locator("#narration .turns-here")).to_be_visible()
    controls = page.locator("#controls :is(a, button, input):visible")
    places = controls.evaluate_all(PLACES)
    assert len(places) == 8
    assert all(place["bottom"] <= 844 and min(place["width"], place["height"]) >= 44 for place in places)
    for name in ("first", "next", "next", "next-round", "next", "last", "previous-round", "previous"):
        control = page.locator(f"#go-{name}")
        step = re.search(r"step=(\d+)", control.get_attribute("href"))[1]
        control.click()
        expect(page.locator("#stage > header")).to_contain_text(f"Step {step} of")
        assert controls.evaluate_all(PLACES) == places
    page.locator("#about").scroll_into_view_if_needed()
    assert controls.evaluate_all(PLACES) == places
