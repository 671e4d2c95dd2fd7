import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser.helpers import answered, button, link_of
from tests.support.servers import wait_for

pytestmark = pytest.mark.once


@pytest.fixture(scope="module")
def chromium_path(full_chromium_path):
    """The headless shell shows no notifications."""
    return full_chromium_path


def test_an_open_tab_hears_of_two_turns_and_only_acting_clears_one(site, visit):
    ann, bob = site.players(2)
    page = visit("/learn/", ann)
    matches = [site.start_match([ann, bob]) for _ in range(2)]
    expect(page).to_have_title(re.compile(r"^\(4\) Learn"))
    ann.allocate(matches[0], 1)
    expect(page).to_have_title(re.compile(r"^\(2\) Learn"))
    expect(page.get_by_text("Your move · 1")).to_be_visible()


def test_chat_arrives_live_and_keeps_a_half_written_reply_and_notes_save_themselves(site, visit):
    ann, bob = site.players(2)
    match = site.start_match([ann, bob])
    one, other = visit(link_of(match), ann), visit(link_of(match), bob)
    other.get_by_label("Message").fill("Half a thou")
    one.get_by_label("Message").fill("Good luck")
    button(one, "Send").click()
    expect(other.get_by_role("log")).to_contain_text("Good luck")
    expect(other.get_by_label("Message")).to_have_value("Half a thou")
    expect(one.get_by_label("Message")).to_have_value("")
    one.get_by_text("Private notes").click()
    answered(one, lambda: one.get_by_label("Private notes").fill("Bold opener"))
    one.reload()
    expect(one.get_by_label("Private notes")).to_have_value("Bold opener")


def test_the_web_app_has_a_manifest_and_its_worker_shows_a_push(site, visit):
    page = visit("/settings/notices/", site.players(1)[0], permissions=["notifications"])
    tools, registrations = page.context.new_cdp_session(page), []
    assert tools.send("Page.getAppManifest")["errors"] == []
    tools.on(
        "ServiceWorker.workerRegistrationUpdated", lambda event: registrations.extend(event["registrations"])
    )
    tools.send("ServiceWorker.enable")
    page.evaluate(
        "navigator.serviceWorker.register('/service-worker.js').then(() => navigator.serviceWorker.ready)"
    )
    wait_for(lambda: page.wait_for_timeout(50) or registrations, "the registration")
    push = {"origin": site.url, "registrationId": registrations[0]["registrationId"]}
    shown = (
        "navigator.serviceWorker.ready.then(r => r.getNotifications()).then(all => all.map(one => one.title))"
    )

    def deliver_and_look():
        tools.send(
            "ServiceWorker.deliverPushMessage",
            {**push, "data": json.dumps({"title": "Your move", "tag": "a"})},
        )
        page.wait_for_timeout(300)
        return page.evaluate(shown)

    assert wait_for(deliver_and_look, "the notification") == ["Your move"]
