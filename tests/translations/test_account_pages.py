"""The pages of accounts and guests, in the pseudo-language."""

import pytest
from django.test import Client

from accounts.models import AccountMail
from games.terms import DAY
from moderation.models import Report
from notifications.models import Preferences
from tests.support.accounts import NEW_PASSWORD, PASSWORD, link_in, new_mail, verified_player
from tests.support.matches import (
    open_room,
    start,
)
from tests.support.providers import come_back, issuer_on_loopback, set_out

pytestmark = [pytest.mark.slow, pytest.mark.sqlite, pytest.mark.usefixtures("pseudo_language", "clock")]


def test_signing_up_and_in(walk, settings, smtp, ann):
    for name in ("Ann", "admin", "A_nn", "!"):
        walk.post(None, "/accounts/signup/", username=name, password1="123", email="1")
    walk.post(None, "/accounts/login/", login="Ann", password="1")
    walk.post(None, "/accounts/login/", login="ann@example.org", password="1")
    browser = Client()
    walk.post(browser, "/accounts/signup/", username="Scout", password1=PASSWORD, email="scout@example.org")
    walk.post(browser, "/accounts/email/", email="scout@example.org", action_send="")
    link = link_in(new_mail(smtp)[0])
    for status in AccountMail.Status:
        AccountMail.objects.update(status=status)
        walk.read(browser.get("/accounts/email/"))
    walk.get(ann, link)
    walk.read(browser.get(link))
    walk.post(browser, link)
    walk.post(browser, "/accounts/password/change/", oldpassword="1", password1="2", password2="3")
    walk.post(browser, "/accounts/password/change/", oldpassword=PASSWORD, **NEW_PASSWORD)
    walk.post(browser, "/accounts/password/reset/", email="scout@example.org")
    form = browser.get(link_in(new_mail(smtp)[-1])).url
    walk.read(browser.get(form))
    walk.post(browser, form, **NEW_PASSWORD)
    walk.post(browser, "/accounts/email/", email="scout@example.org", action_remove="")
    settings.SIGNUP = "invitation"
    walk.get(None, "/accounts/signup/")
    assert walk.english == {}


def test_being_a_guest(walk, ann):
    room, rated, browser = open_room(ann, auto_start=True), open_room(ann, rated=True), Client()
    walk.read(browser.get(f"/m/{room.code}/"))
    for name in ("Ann", "!", "Scout"):
        walk.post(browser, f"/m/{room.code}/join/", name=name)
    walk.post(browser, f"/m/{room.code}/resign/")
    pages = ("/", "/play/new/", "/settings/data/", "/settings/tokens/", f"/m/{rated.code}/")
    for path in (*pages, "/accounts/signup/", "/accounts/login/", "/accounts/logout/"):
        walk.read(browser.get(path))
    assert walk.english == {}


def test_settings_and_reports(walk, ann, bob):
    start(ann, bob, turn_seconds=DAY)
    walk.post(ann, "/settings/", username="Ann", time_zone="America/New_York")
    walk.post(ann, "/settings/tokens/", label="бот")
    for form in ({"name": "Bob"}, {"name": "Bob", "unblock": ""}, {"name": "Ann"}):
        walk.post(ann, "/settings/blocked/", **form)
    for end in ("07:00", "23:00", "22:00", "7"):
        walk.post(ann, "/settings/time/", do="sleep", sleep_start="23:00", sleep_end=end)
    for length in (14 * DAY, 14 * DAY, 1):
        walk.post(ann, "/settings/time/", do="away", length=length)
    walk.post(ann, "/settings/time/", do="back")
    for action in ("choices", "webhook", "add_device", "remove_devices", "reset_calendar", "test"):
        walk.post(ann, "/settings/notices/", do=action)
    walk.post(ann, "/settings/notices/", do="webhook", webhook="1")
    for _ in range(12):
        walk.post(ann, "/reports/", player="Bob", text="жалоба")
    Report.objects.update(answer="ответ", player_name="")
    unsubscribe = f"/unsubscribe/{Preferences.of(ann).unsubscribe_key}/"
    walk.get(ann, "/reports/", unsubscribe)
    walk.post(ann, unsubscribe)
    scout = verified_player()
    walk.post(scout, "/settings/tokens/", label="бот")
    walk.post(scout, "/settings/data/", password="1")
    walk.post(scout, "/settings/data/", password=PASSWORD)
    assert walk.english == {}


def test_signing_in_through_a_provider(walk, settings):
    browser = Client()
    with issuer_on_loopback() as issuer:
        settings.SIGN_IN_PROVIDERS = [{**issuer.settings, "name": "Клуб"}]
        walk.read(browser.get("/accounts/login/"))
        walk.read(come_back(browser, set_out(browser), action="deny"))
        walk.read(come_back(browser, walk.read(set_out(browser)), sub="1"))
        walk.post(browser, "/accounts/provider/signup/", username="Ann")
        for path in ("/settings/linked/", "/settings/sign-out-everywhere/", "/accounts/password/set/"):
            walk.read(browser.get(path, follow=True))
    assert walk.english == {}
