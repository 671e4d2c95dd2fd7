"""What someone at a signed-in browser cannot do unnoticed, and how the owner takes the account back."""

import json
from unittest.mock import patch

import pytest
from django.core.management import call_command
from django.test import Client

from accounts import security
from accounts.models import User
from notifications.models import Device, Preferences
from tests.support.accounts import (
    NEW_PASSWORD,
    PASSWORD,
    link_in,
    new_mail,
    reset_password,
    sign_in,
    signed_in,
    verified_player,
)
from tests.support.mail import text
from tests.support.matches import Api, browser_of
from tests.support.receiver import Phone

pytestmark = [pytest.mark.slow, pytest.mark.django_db, pytest.mark.once]
WEBHOOK = "https://discord.com/api/webhooks/1/x"


@pytest.fixture
def scout():
    return verified_player()


def with_password(client, response):
    assert response.url.startswith("/accounts/reauthenticate/")
    return client.post(response.url, {"password": PASSWORD}, follow=True)


def subscription(name):
    return json.dumps(Phone(f"https://fcm.googleapis.com/{name}").subscription)


def browser_with_push(name):
    client = sign_in("Scout")
    client.post("/settings/notices/", {"do": "add_device", "subscription": subscription(name)})
    return client


def devices():
    return sorted(
        endpoint.rpartition("/")[2] for endpoint in Device.objects.values_list("endpoint", flat=True)
    )


@pytest.mark.parametrize(
    ("path", "form", "subject"),
    [
        ("/settings/tokens/", {"label": "Mine"}, "An API token was made"),
        ("/accounts/email/", {"email": "new@example.org", "action_add": ""}, "A new address was given"),
        ("/accounts/email/", {"email": "scout@example.org", "action_remove": ""}, "Your address was removed"),
    ],
)
def test_a_sensitive_step_asks_for_the_password_and_is_told_afterwards(scout, smtp, path, form, subject):
    client = sign_in("Scout")
    asked = client.post(path, form)
    client.post(asked.url, {"password": "a guess"})
    assert (scout.tokens.count(), scout.emailaddress_set.count(), new_mail(smtp)) == (0, 1, [])
    with_password(client, asked)
    assert [mail["Subject"] for mail in new_mail(smtp) if mail["To"] == scout.email] == [
        f"Outpost: {subject}"
    ]


def test_the_password_is_asked_for_again_after_five_minutes(clock, scout):
    client = sign_in("Scout")
    assert "op_" in with_password(client, client.post("/settings/tokens/", {"label": "One"})).text
    assert "op_" in client.post("/settings/tokens/", {"label": "Two"}).text
    clock.advance(minutes=6)
    assert client.post("/settings/tokens/", {"label": "Three"}).status_code == 302
    assert scout.tokens.count() == 2


def test_the_old_address_hears_that_it_was_replaced_and_can_no_longer_unsubscribe(scout, smtp):
    client, unsubscribe = sign_in("Scout"), f"/unsubscribe/{Preferences.of(scout).unsubscribe_key}/"
    assert Client().get(unsubscribe).status_code == 200
    with_password(client, client.post("/accounts/email/", {"email": "new@example.org", "action_add": ""}))
    client.post(link_in(next(mail for mail in new_mail(smtp) if mail["To"] == "new@example.org")))
    [warning] = new_mail(smtp)
    assert (warning["To"], "now goes to new@example.org" in text(warning)) == (scout.email, True)
    assert Client().post(unsubscribe).status_code == 404


@pytest.mark.parametrize(
    ("path", "form"),
    [
        ("/settings/", {"username": "Ranger", "time_zone": "UTC"}),
        ("/settings/notices/", {"do": "webhook", "webhook": WEBHOOK}),
        ("/accounts/password/change/", {"oldpassword": PASSWORD, **NEW_PASSWORD}),
    ],
)
def test_other_changes_that_an_intruder_would_make_are_told(scout, smtp, path, form):
    sign_in("Scout").post(path, form)
    assert [mail["To"] for mail in new_mail(smtp)] == [scout.email]


def by_mail(smtp):
    owner, page = reset_password(smtp, "scout@example.org")
    assert (signed_in(owner), "Your API tokens, calendar address, push devices" in page.text) == (True, True)


def by_the_operator(smtp):
    with patch("getpass.getpass", return_value="a-new-secret-1"):
        call_command("changepassword", "Scout")


def by_signing_out_everywhere(smtp):
    owner = sign_in("Scout")
    owner.post("/settings/sign-out-everywhere/")
    assert (signed_in(owner), signed_in(sign_in("Scout"))) == (False, True)


@pytest.mark.parametrize("take_back", [by_mail, by_the_operator, by_signing_out_everywhere])
def test_taking_an_account_back_ends_every_other_way_in(scout, smtp, take_back):
    intruder, api = browser_with_push("intruder"), Api(scout)
    intruder.post("/settings/notices/", {"do": "webhook", "webhook": WEBHOOK})
    scout.emailaddress_set.create(email="intruder@example.org")
    calendar = f"/calendar/{Preferences.of(scout).calendar_key}.ics"
    take_back(smtp)
    assert (signed_in(intruder), api.get("/notifications").status_code) == (False, 401)
    assert (Client().get(calendar).status_code, devices(), Preferences.of(scout).webhook_url) == (404, [], "")
    assert [address.email for address in scout.emailaddress_set.all()] == [scout.email]
    assert "no longer work" in text(new_mail(smtp)[-1])


def test_signing_out_ends_that_browsers_pushes_only(scout):
    phone, _desktop = browser_with_push("phone"), browser_with_push("desktop")
    phone.post("/accounts/logout/")
    assert devices() == ["desktop"]


def test_changing_the_password_ends_the_other_browsers_and_their_pushes(scout):
    phone, desktop = browser_with_push("phone"), browser_with_push("desktop")
    desktop.post("/accounts/password/change/", {"oldpassword": PASSWORD, **NEW_PASSWORD})
    assert (signed_in(desktop), signed_in(phone), devices()) == (True, False, ["desktop"])


def test_a_late_request_from_another_tab_does_not_delete_the_new_cookie(scout):
    client, other_tab = sign_in("Scout"), Client()
    other_tab.cookies["sessionid"] = client.cookies["sessionid"].value
    client.post("/accounts/password/change/", {"oldpassword": PASSWORD, **NEW_PASSWORD})
    assert "sessionid" not in other_tab.get("/counters/").cookies


def test_a_browser_renews_its_subscription_and_is_then_tied_to_its_session(scout):
    browser_with_push("old")
    client = sign_in("Scout")
    renewal = {"old": "https://fcm.googleapis.com/old", "subscription": subscription("new")}
    assert [client.post("/push/renew/", renewal).status_code for _ in range(2)] == [204, 204]
    assert devices() == ["new"]
    client.post("/accounts/logout/")
    assert (sign_in("Scout").post("/push/renew/", renewal).status_code, devices()) == (404, [])


def test_nobody_renews_another_players_subscription(scout):
    browser_with_push("old")
    User.objects.create_user("Other", password=PASSWORD)
    renewal = {"old": "https://fcm.googleapis.com/old", "subscription": subscription("new")}
    assert [client.post("/push/renew/", renewal).status_code for client in (Client(), sign_in("Other"))] == [
        401,
        404,
    ]
    assert devices() == ["old"]


def test_signing_out_everywhere_ends_a_session_that_has_just_ended_all_the_others(ann):
    as_the_owners_request_read_it = User.objects.get(pk=ann.pk)
    security.end_all_access(user=ann)
    intruder = browser_of(ann)
    assert intruder.get("/settings/").status_code == 200
    security.end_all_access(user=as_the_owners_request_read_it)
    assert intruder.get("/settings/").status_code == 302


def test_a_moderator_cannot_erase_their_log_by_deleting_their_account(scout):
    scout.is_staff = True
    scout.save()
    page = sign_in("Scout").post("/settings/data/", {"password": PASSWORD})
    assert "Delete my account" not in page.text
    assert User.objects.filter(pk=scout.pk).exists()
