"""Finding a match in one press."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.helpers import button

pytestmark = pytest.mark.once


def test_a_player_at_a_bot_is_told_of_the_match_and_a_waiting_one_is_taken_to_it(site, visit):
    ann, bob, cat = site.players(3)
    anns, bobs = visit("/play/", ann, size="phone"), visit("/play/", bob)
    for page in (bobs, anns):
        page.get_by_role("radio", name="Steady").check()
        page.get_by_text("Options").first.click()
        page.get_by_role("radio", name="3", exact=True).check()
    button(anns, "Find me a match").click()
    button(anns, "Play a bot meanwhile").click()
    expect(anns).to_have_url(re.compile("/m/"))

    # The count arrives without undoing what Bob has chosen.
    expect(bobs.get_by_text("1 waiting")).to_be_visible()
    button(bobs, "Find me a match").click()
    expect(bobs.get_by_text("1 other player is waiting for this.")).to_be_visible()

    found = cat.call("POST", "/queue", {"game": "outpost", "pace": "steady", "seats": 3})
    address = f"{site.url}/m/{cat.read({'id': found['match']})['code']}/"
    expect(bobs).to_have_url(address)
    anns.get_by_role("link", name="Go to the match").click()
    expect(anns).to_have_url(address)
