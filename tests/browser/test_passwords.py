from itertools import pairwise

import pytest
from playwright.sync_api import expect

from tests.browser.helpers import button, sign_up

pytestmark = pytest.mark.once


def test_changing_the_password_keeps_this_browser_and_signs_out_the_others(site, visit):
    page, name = visit("/accounts/signup/"), f"{site.players(1)[0].name}-two"
    sign_up(page, name)
    expect(page.locator("h1")).to_have_text("My matches")
    other_tab = page.context.new_page()
    other_tab.goto("/settings/")
    elsewhere = visit("/accounts/login/?next=/settings/")
    elsewhere.get_by_label("Name or e-mail").fill(name)
    elsewhere.get_by_label("Password").fill("plum-orchard-9")
    button(elsewhere, "Sign in").click()
    expect(elsewhere.locator("h1")).to_have_text("Profile")
    passwords = [f"plum-orchard-{number}" for number in range(9, 14)]
    for old, new in pairwise(passwords):
        page.goto("/accounts/password/change/")
        page.get_by_label("Current password").fill(old)
        for label in ("New password", "Once more"):
            page.get_by_label(label).fill(new)
        button(page, "Save the password").click()
        expect(page.get_by_text("successfully changed")).to_be_visible()
    expect(elsewhere.locator("h1")).to_have_text("Sign in")
    other_tab.goto("/settings/")
    expect(other_tab.locator("h1")).to_have_text("Profile")
