"""Verification and reset links: who gets them, whom they work for, and how they are sent."""

import json
import re
from datetime import time

import pytest
from django.apps import apps
from django.contrib.sessions.models import Session
from django.test import Client

from accounts.models import AccountMail, User
from notifications.models import Preferences
from tests.support.accounts import (
    PASSWORD,
    link_in,
    new_mail,
    reset_password,
    sign_up,
    signed_in,
    verified_player,
)
from tests.support.matches import browser_of, sleeps

pytestmark = [pytest.mark.slow, pytest.mark.django_db, pytest.mark.once]
ADDRESS = "scout@example.org"


def ask_for_a_reset(address):
    return Client().post("/accounts/password/reset/", {"email": address}, follow=True)


def send_again(client):
    return client.post("/accounts/email/", {"email": ADDRESS, "action_send": ""}, follow=True).text


def is_verified():
    return User.objects.get(username="Scout").verified_address == ADDRESS


def test_an_address_is_verified_and_then_resets_the_password(client, smtp):
    sign_up(client, "Scout", email=ADDRESS)
    client.post(link_in(new_mail(smtp)[0]))
    forgetful, _ = reset_password(smtp, "Scout@Example.org")
    assert (User.objects.get().check_password("a-new-secret-1"), signed_in(forgetful)) == (True, True)


def test_a_reset_goes_to_no_unverified_address_and_the_page_does_not_tell(client, smtp):
    sign_up(client, "Scout", email=ADDRESS)
    verified_player("Other").emailaddress_set.create(email="pending@example.org")
    new_mail(smtp)
    asked = (ADDRESS, "pending@example.org", "nobody@example.org", "other@example.org")
    pages = [re.split("</?main", ask_for_a_reset(address).text)[1] for address in asked]
    assert [mail["To"] for mail in new_mail(smtp)] == ["other@example.org"]
    assert (len(set(pages)), "If an account has verified that address" in pages[0]) == (1, True)


def test_a_stranger_cannot_use_the_verification_link(client, smtp, bob):
    sign_up(client, "Scout", email=ADDRESS)
    link, other_account = link_in(new_mail(smtp)[0]), browser_of(bob)
    assert [send(link).url.partition("?")[0] for send in (Client().get, Client().post)] == [
        "/accounts/login/"
    ] * 2
    assert [send(link).status_code for send in (other_account.get, other_account.post)] == [403, 403]
    assert (is_verified(), signed_in(other_account)) == (False, True)


def test_the_verification_link_leads_its_owner_through_signing_in(client, smtp):
    sign_up(Client(), "Scout", email=ADDRESS)
    link = link_in(new_mail(smtp)[0])
    assert client.post(client.get(link).url, {"login": "Scout", "password": PASSWORD}).url == link
    client.post(link)
    assert is_verified()


def test_requests_send_no_mail_and_the_job_tries_until_the_server_is_back(clock, client, smtp):
    sign_up(client, "Scout", email=ADDRESS)
    assert (signed_in(client), smtp.messages) == (True, [])
    smtp.stop()
    new_mail(smtp)
    assert "could not be sent yet" in client.get("/accounts/email/").text
    smtp.start()
    clock.advance(seconds=15)
    assert (len(new_mail(smtp)), new_mail(smtp)) == (1, [])
    assert "The last link was sent" in client.get("/accounts/email/").text


def test_asking_again_too_soon_says_when_to_ask(clock, client, smtp):
    sign_up(client, "Scout", email=ADDRESS)
    new_mail(smtp)
    clock.advance(seconds=70)
    assert ("Ask again in 2 minutes" in send_again(client), new_mail(smtp)) == (True, [])
    clock.advance(minutes=2)
    assert ("We are sending a link" in send_again(client), len(new_mail(smtp))) == (True, 1)


def test_asking_again_after_a_failure_sends_one_mail_at_once(clock, client, smtp):
    sign_up(client, "Scout", email=ADDRESS)
    smtp.stop()
    new_mail(smtp)
    smtp.start()
    assert ("We are sending a link" in send_again(client), len(new_mail(smtp))) == (True, 1)
    clock.advance(hours=1)
    assert new_mail(smtp) == []


def test_a_reset_ignores_mutes_and_sleep(clock, smtp):
    user = verified_player()
    sleeps(user, "UTC", time(10), time(14))
    Client().post(f"/unsubscribe/{Preferences.of(user).unsubscribe_key}/")
    ask_for_a_reset(ADDRESS)
    assert [mail["Subject"] for mail in new_mail(smtp)] == ["Outpost: Reset your password"]


def test_a_reset_is_not_sent_to_an_address_that_was_removed_meanwhile(smtp):
    user = verified_player()
    ask_for_a_reset(ADDRESS)
    user.emailaddress_set.get().remove()
    assert new_mail(smtp) == []


def test_no_row_log_or_download_holds_a_link(client, smtp, caplog):
    caplog.set_level("INFO", logger="")
    caplog.set_level("ERROR", logger="mail.log")
    sign_up(client, "Scout", email=ADDRESS)
    links = [link_in(new_mail(smtp)[0])]
    client.post(links[0])
    ask_for_a_reset(ADDRESS)
    links.append(link_in(new_mail(smtp)[0]))
    assert "Choose a new password</h1>" in Client().get(links[1], follow=True).text
    rows = [list(model.objects.values()) for model in apps.get_models()]
    sessions = [session.get_decoded() for session in Session.objects.all()]
    kept = (
        json.dumps([rows, sessions], default=str) + caplog.text + client.get("/settings/data/download/").text
    )
    assert AccountMail.objects.count() == 2
    assert [link for link in links if link.rstrip("/")[-20:] in kept] == []
