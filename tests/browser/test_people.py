"""Friends, watchers and the offer of reminders, over real sockets."""

import pytest
from playwright.sync_api import expect

from tests.browser.helpers import button, link_of

pytestmark = pytest.mark.once


def test_a_friend_comes_online_is_challenged_in_one_press_and_the_match_gains_a_watcher(site, visit):
    ann, bob = site.players(2)
    ann.call("POST", "/friends", {"name": bob.name})
    bob.call("POST", "/friends", {"name": ann.name})
    page = visit("/play/", ann, "phone")
    visit("/learn/", bob)
    expect(page.get_by_text("Friends online · 1")).to_be_visible()
    page.locator(f"#challenge-{bob.name}").dblclick()
    page.wait_for_url("**/m/*/")
    [room] = ann.call("GET", "/matches?mine=true")["items"]
    bob.call("POST", "/matches/join", {"code": room["code"]})
    watcher = visit(link_of(room))
    watcher.context.new_page().goto(link_of(room))
    expect(page.locator("#watchers")).to_contain_text("1 watching")
    bob.allocate(room, 1)
    expect(watcher.get_by_text(f"Waiting for {ann.name}").first).to_be_visible()
    expect(watcher.locator("#audience")).to_contain_text("1 watching")


def test_the_offer_of_reminders_outlasts_a_rivals_move_and_has_another_way_when_push_fails(site, visit):
    ann, bob = site.players(2)
    site.shell(
        "from accounts.models import User\n"
        f"User.objects.filter(username='{ann.name}').update(was_offered_reminders=False)"
    )
    match = site.start_match([ann, bob])
    page = visit("/learn/", ann, "phone")
    page.add_init_script(
        "Object.defineProperty(Notification, 'permission', {value: 'default'});"
        "Notification.requestPermission = async () => 'denied';"
    )
    page.goto(link_of(match))
    stamp = page.locator("#match").get_attribute("data-stamp")
    bob.allocate(match, 1)
    expect(page.locator("#match")).not_to_have_attribute("data-stamp", stamp)
    calendar = page.get_by_role("link", name="Add to my calendar")
    expect(calendar).to_be_hidden()
    button(page, "Remind me").click()
    expect(calendar).to_be_visible()
    page.get_by_role("link", name="No thanks").click()
    expect(page.locator("#reminder-offer")).to_be_hidden()
