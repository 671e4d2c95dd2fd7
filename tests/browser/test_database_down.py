import pytest
from playwright.sync_api import expect

from tests.browser.helpers import button, link_of
from tests.support.servers import Postgres
from tests.support.site import Site

pytestmark = pytest.mark.once


def test_an_open_board_says_that_the_database_is_down_and_plays_on_afterwards(
    chromium, tmp_path, postgres_template
):
    with (
        Postgres() as postgres,
        Site(tmp_path, DATABASE_URL=postgres.new_database(postgres_template)) as site,
    ):
        ann, bob = site.players(2)
        context = site.enter_context(chromium.new_context(base_url=site.url))
        context.add_cookies([{"name": "sessionid", "value": ann.session, "url": site.url}])
        page = context.new_page()
        page.goto(link_of(site.start_match([ann, bob])))
        button(page, "Resign").click()
        postgres.stop()
        page.locator("#resign .danger").click()
        expect(page.locator("#trouble")).to_contain_text("The database is not answering")
        postgres.start()
        site.wait_until_healthy()
        page.locator("#resign .danger").click()
        expect(page.locator("#result")).to_contain_text("resignation")
        expect(page.locator("#trouble")).to_be_hidden()
