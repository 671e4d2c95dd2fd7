import re

import pytest
from playwright.sync_api import expect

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
    page.get_by_label("Play by itself").click()
    expect(told).to_contain_text(f"Won by {ann.name}")
