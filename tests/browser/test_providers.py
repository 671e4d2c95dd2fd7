"""Only a real browser applies the content security policy to the trip to a provider."""

import pytest
from playwright.sync_api import expect

from tests.support.providers import issuer_on_loopback
from tests.support.site import Site

pytestmark = [pytest.mark.slow, pytest.mark.once]


@pytest.fixture
def site(site_folder):
    with issuer_on_loopback() as issuer:
        variables = {"ID": "site", "SECRET": "hush", "URL": issuer.url, "NAME": "Club"}
        with Site(
            site_folder, **{f"OUTPOST_OIDC_{name}": value for name, value in variables.items()}
        ) as site:
            yield site


def through_the_provider(page):
    page.get_by_role("button", name="Continue with").click()
    page.locator("input[name=sub]").fill("pat@example.org")
    page.locator("input[name=sub]").press("Enter")


def test_a_player_signs_up_and_deletes_the_account_with_no_password_or_script(visit):
    page = visit("/healthz", size="phone", java_script_enabled=False)
    # The provider's own page names a style sheet on another host.
    page.route(lambda url: url.startswith("https:"), lambda route: route.abort())
    answer = page.goto("/accounts/login/?next=/settings/data/")
    assert "form-action 'self'" in answer.headers["content-security-policy"].split("; ")
    page.get_by_role("button", name="Continue with").click()
    expect(page.locator("input[name=sub]")).to_be_visible()
    page.go_back()
    through_the_provider(page)
    page.get_by_label("Name", exact=True).fill("Pat")
    page.get_by_role("button", name="Sign up").click()
    page.get_by_role("button", name="Delete my account for good").click()
    through_the_provider(page)
    expect(page.get_by_text("Your account is deleted.")).to_be_visible()
