"""Signing up, signing in, asking again and linking, through a real provider on loopback."""

import time
from functools import partial
from unittest.mock import patch
from urllib.parse import parse_qs, urlsplit

import pytest
import time_machine
from allauth.socialaccount.models import SocialAccount, SocialToken
from django.contrib.auth import get_user
from django.contrib.sessions.models import Session
from django.core.management import call_command
from django.test import Client

from accounts.models import AccountMail, SignupLink, User
from games.services import operator
from tests.support.accounts import NEW_PASSWORD, PASSWORD, reset_password, sign_in, signed_in, verified_player
from tests.support.guests import guests, new_guest
from tests.support.matches import browser_of, open_room
from tests.support.providers import (
    arrive,
    callback,
    choose_name,
    come_back,
    confirm,
    destination,
    issuer_on_loopback,
    set_out,
)
from tests.support.races import together
from tests.support.servers import free_port

pytestmark = [pytest.mark.slow, pytest.mark.django_db, pytest.mark.once]
LINKED = "/settings/linked/"
DISCORD = {"key": "discord", "name": "Discord", "client_id": "1", "secret": "hush"}


@pytest.fixture(scope="module")
def running_issuer():
    with issuer_on_loopback() as issuer:
        yield issuer


@pytest.fixture(autouse=True)
def issuer(running_issuer, settings):
    settings.SIGN_IN_PROVIDERS = [running_issuer.settings]
    claims = {"email": "Pat@example.org", "email_verified": True, "preferred_username": "pat.there"}
    running_issuer.knows("pat", name="Patricia Realname", **claims)
    return running_issuer


@pytest.fixture
def pat():
    """The browser of a player who has no password."""
    browser, _ = arrive("pat")
    choose_name(browser, "Pat", email="pat@example.org")
    return browser


def ends_at(page):
    return page.request["PATH_INFO"]


def mails():
    return list(AccountMail.objects.order_by("pk").values_list("kind", flat=True))


def link(browser, sub):
    asked = browser.post(LINKED, {"link": "oidc"})
    assert asked.url.startswith("/accounts/reauthenticate/")
    return come_back(browser, browser.post(asked.url, {"password": PASSWORD}), sub=sub)


def scout_with_link():
    verified_player()
    link(browser := sign_in("Scout"), "scout")
    return browser


# Signing up and in


def test_a_newcomer_chooses_a_name_and_returns_to_the_room(ann):
    room = open_room(ann).get_absolute_url()
    assert f'name="next" value="{room}"' in Client().get(f"/accounts/login/?next={room}").text
    browser, page = arrive("pat", next=room)
    assert 'value="pat.there"' in page.text
    assert "password1" not in page.text
    assert f'value="{room}"' in page.text
    assert ends_at(choose_name(browser, "Pat", email="pat@example.org", next=room)) == room
    user = get_user(browser)
    assert (user.has_usable_password(), user.verified_address, mails()) == (False, "pat@example.org", [])
    again, page = arrive("pat", next=room)
    assert (get_user(again), ends_at(page)) == (user, room)
    assert ends_at(arrive("pat", next="https://elsewhere.invalid/")[1]) == "/"


def test_no_token_or_profile_is_kept(issuer):
    browser, _ = arrive("pat")
    waiting = str([session.get_decoded() for session in Session.objects.all()])
    assert "Realname" not in waiting
    assert "token" not in waiting
    choose_name(browser, "Pat")
    arrive("pat")
    assert get_user(browser).email == ""
    assert SocialAccount.objects.get().extra_data == {"label": "pat.there"}
    assert not SocialToken.objects.exists()
    [kept] = browser.get("/settings/data/download/").json()["linked_accounts"]
    assert (kept["provider"], kept["id"], kept["label"]) == ("Club", "pat", "pat.there")
    staff = browser_of(User.objects.create_superuser("Boss"))
    assert "Club: pat.there" in staff.get(f"/admin/accounts/user/{get_user(browser).pk}/change/").text


@pytest.mark.parametrize(
    ("name", "cause"), [("admin", "reserved"), ("ann", "taken"), ("A_nn", "looks too much"), ("é", "2 to 30")]
)
def test_the_name_rules_hold(ann, name, cause):
    browser, _ = arrive("pat")
    assert cause in choose_name(browser, name).text
    assert not SocialAccount.objects.exists()


def test_a_name_does_not_make_someone_a_sample_player():
    browser, _ = arrive("pat")
    choose_name(browser, "sample-pat")
    assert not get_user(browser).is_sample


@pytest.mark.parametrize("is_verified", [True, False])
def test_an_address_never_joins_two_accounts(issuer, is_verified):
    scout = verified_player()
    issuer.knows("other", email=scout.email, email_verified=is_verified)
    browser, page = arrive("other")
    assert not signed_in(browser)
    assert ("already has your address" in page.text) == is_verified
    choose_name(browser, "Other", email=scout.email)
    assert (get_user(browser).username, get_user(browser).verified_address) == ("Other", None)
    assert get_user(sign_in(scout.email)) == scout


def test_an_address_that_the_provider_does_not_vouch_for_gets_a_link():
    browser, _ = arrive("pat")
    choose_name(browser, "Pat", email="another@example.org")
    assert (get_user(browser).verified_address, mails()) == (None, ["verify"])


def test_signing_up_spends_an_invitation_and_signing_in_needs_none(settings):
    settings.SIGNUP = "invitation"
    invitation = SignupLink.objects.create(note="One")
    stranger, page = arrive("pat")
    assert "by invitation" in page.text
    assert "by invitation" in choose_name(stranger, "Pat").text
    first, second = Client(), Client()
    for browser, sub in ((first, "pat"), (second, "sam")):
        browser.get(f"/invitation/{invitation.key}/")
        arrive(sub, browser)
    choose_name(first, "Pat")
    assert "by invitation" in choose_name(second, "Sam").text
    assert (User.objects.count(), SignupLink.objects.get().uses_left) == (1, 0)
    assert signed_in(arrive("pat")[0])


def test_sign_ups_and_trips_are_limited(settings):
    settings.ACCOUNT_RATE_LIMITS = {"signup": "1/m/ip", "login": "1/m/ip"}
    browser, _ = arrive("pat")
    assert [choose_name(browser, "admin").status_code for _ in range(2)] == [200, 429]
    assert set_out(browser).status_code == 429


def test_an_abandoned_sign_up_runs_out():
    browser, _ = arrive("pat")
    with time_machine.travel(time.time() + 31 * 60):
        assert "has run out" in choose_name(browser, "Pat").text
    assert not User.objects.exists()


@pytest.mark.postgres
@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("names", [("Pat", "Pat"), ("Pat", "Patty")])
def test_two_sign_ups_at_once_make_one_account(names):
    browsers = [arrive("pat")[0] for _ in names]
    together(*(partial(choose_name, *pair) for pair in zip(browsers, names, strict=True)))
    assert [get_user(browser) for browser in browsers] == [User.objects.get()] * 2


def test_a_banned_player_stays_out(pat):
    operator.ban(user=get_user(pat))
    browser, guest = new_guest()
    assert "This account is banned" in arrive("pat", browser)[1].text
    assert get_user(browser) == guest


def test_another_issuer_cannot_use_the_same_id(pat, settings):
    with issuer_on_loopback() as other:
        settings.SIGN_IN_PROVIDERS = [other.settings]
        assert "Choose your name" in arrive("pat")[1].text


# Guests


def test_a_guest_who_signs_up_keeps_their_account():
    browser, guest = new_guest()
    assert f'value="{guest.username}"' in arrive("pat", browser)[1].text
    choose_name(browser, guest.username, email="pat@example.org")
    user = get_user(browser)
    assert (user, user.is_guest, user.seats.count()) == (guest, False, 1)
    assert (user.verified_address, mails()) == ("pat@example.org", [])
    assert get_user(arrive("pat")[0]) == guest


def test_a_guest_who_signs_in_brings_their_matches(pat):
    browser, _ = new_guest()
    assert "is now part of this account" in arrive("pat", browser)[1].text
    assert (get_user(browser), get_user(pat).seats.count(), guests().count()) == (get_user(pat), 1, 0)


def test_a_guest_cannot_link():
    browser, guest = new_guest()
    assert browser.post(LINKED, {"link": "oidc"}).status_code == 403
    assert set_out(browser, "/accounts/provider/confirm/").url.startswith("/accounts/login/")
    for path in ("/accounts/3rdparty/", "/accounts/oidc/oidc/login/", "/accounts/google/login/token/"):
        assert browser.post(path, {"process": "connect"}).status_code == 404
    assert "Choose your name" in arrive("pat", browser, process="connect")[1].text
    assert (get_user(browser), SocialAccount.objects.count()) == (guest, 0)


# Trips that fail


def test_cancelling_leads_back_with_the_room_remembered(client):
    page = come_back(client, set_out(client, next="/m/ABCD/"), action="deny")
    assert "You cancelled at Club" in page.text
    assert page.redirect_chain[-1][0] == "/accounts/login/?next=/m/ABCD/"


def test_an_answer_works_once_and_only_in_its_own_browser(pat, client):
    address = callback(set_out(client), sub="pat")
    assert "meant for another browser" in Client().get(address, follow=True).text
    assert "did not answer as it should" in client.get(address.replace("code=", "code=x"), follow=True).text
    assert "too old" in client.get(address, follow=True).text
    assert not signed_in(client)


def test_an_id_that_cannot_be_stored_is_explained():
    assert "did not answer as it should" in arrive("x" * 300)[1].text


def test_a_provider_that_goes_down_or_is_turned_off_is_explained(client, settings):
    with issuer_on_loopback() as other:
        settings.SIGN_IN_PROVIDERS = [other.settings]
        address = callback(set_out(client), sub="pat")
    assert "did not answer as it should" in client.get(address, follow=True).text
    settings.SIGN_IN_PROVIDERS = [{**other.settings, "issuer": f"http://localhost:{free_port()}"}]
    assert "did not answer as it should" in client.get(set_out(client).url).text
    settings.SIGN_IN_PROVIDERS = []
    page = client.get(address, follow=True).text
    assert "does not offer" in page
    assert "Continue with" not in page


@pytest.mark.parametrize(
    ("key", "host", "scope", "prompt"),
    [
        ("discord", "discord.com", {"identify", "email"}, "consent"),
        ("google", "accounts.google.com", {"openid", "email"}, "select_account consent"),
        ("github", "github.com", {"user:email"}, "select_account"),
    ],
)
def test_where_the_named_providers_are_asked(pat, client, settings, key, host, scope, prompt):
    settings.SIGN_IN_PROVIDERS = [{**DISCORD, "key": key}]
    address = urlsplit(destination(set_out(client, "/accounts/provider/?scope=more", provider=key)))
    query = parse_qs(address.query)
    assert (address.scheme, address.netloc, set(query["scope"][0].split())) == ("https", host, scope)
    assert query["redirect_uri"] == [f"http://testserver/accounts/{key}/login/callback/"]
    assert "hush" not in address.query
    again = destination(set_out(pat, "/accounts/provider/confirm/", provider=key))
    assert parse_qs(urlsplit(again).query)["prompt"] == [prompt]


# Asking again


@pytest.mark.parametrize(
    ("path", "form", "is_done"),
    [
        ("/settings/tokens/", {"label": "Mine"}, lambda: User.objects.get().tokens.exists()),
        ("/accounts/email/", {"action_add": "", "email": "new@example.org"}, lambda: "verify" in mails()),
        ("/accounts/password/set/", NEW_PASSWORD, lambda: User.objects.get().has_usable_password()),
        ("/settings/bot/", {"sure": "on"}, lambda: User.objects.get().is_bot_account),
        ("/settings/data/", {}, lambda: not User.objects.exists() and not SocialAccount.objects.exists()),
    ],
)
def test_a_sensitive_step_waits_for_the_same_identity(pat, path, form, is_done):
    asked = pat.post(path, form)
    assert "Is it you?" in pat.get(asked.url).text
    assert "not the account that you linked" in confirm(pat, asked, "someone-else").text
    assert not is_done()
    assert confirm(pat, asked, "pat").status_code == 200
    assert is_done()


def test_asking_again_needs_a_new_sign_in_and_lasts_five_minutes(pat, issuer):
    assert "prompt=login&max_age=0" in destination(set_out(pat, "/accounts/provider/confirm/"))
    asked = pat.get("/accounts/password/set/")
    issuer.knows("pat", auth_time=int(time.time()) - 3600)
    assert "did not ask you to sign in again" in confirm(pat, asked, "pat").text
    issuer.knows("pat", auth_time=int(time.time()))
    assert ends_at(confirm(pat, asked, "pat")) == "/accounts/password/set/"
    with time_machine.travel(time.time() + 301):
        assert pat.get("/accounts/password/set/").url == asked.url


def test_turning_the_provider_off_lets_nobody_through_unasked(pat, settings, smtp):
    settings.SIGN_IN_PROVIDERS = []
    assert "get a password by e-mail" in pat.post("/settings/data/", follow=True).text
    assert "no longer offers it" in pat.get(LINKED).text
    assert signed_in(reset_password(smtp, "pat@example.org")[0])


# Linking


def test_linking_and_unlinking_ask_again_and_tell_the_address():
    browser = scout_with_link()
    other, _ = arrive("scout")
    assert get_user(other).username == "Scout"
    unlink = {"unlink": SocialAccount.objects.get().pk}
    assert other.post(LINKED, unlink).url.startswith("/accounts/reauthenticate/")
    browser.post(LINKED, unlink)
    assert (signed_in(browser), signed_in(other)) == (True, False)
    assert mails() == ["provider_linked", "provider_unlinked"]
    assert "Choose your name" in arrive("scout")[1].text


def test_an_identity_has_one_player_and_a_player_one_identity_at_a_provider(pat):
    verified_player()
    browser = sign_in("Scout")
    assert "already linked to another player" in link(browser, "pat").text
    come_back(browser, browser.post(LINKED, {"link": "oidc"}), sub="scout")
    assert "Unlink it first" in come_back(browser, browser.post(LINKED, {"link": "oidc"}), sub="more").text
    assert dict(SocialAccount.objects.values_list("uid", "user__username")) == {
        "pat": "Pat",
        "scout": "Scout",
    }


def test_a_link_under_way_dies_with_the_session():
    verified_player()
    browser = sign_in("Scout")
    leaving = browser.post(browser.post(LINKED, {"link": "oidc"}).url, {"password": PASSWORD})
    sign_in("Scout").post("/settings/sign-out-everywhere/")
    come_back(browser, leaving, sub="intruder")
    assert not SocialAccount.objects.exists()


def test_the_last_way_in_stays_and_a_provider_that_is_off_is_none(pat):
    unlink = {"unlink": SocialAccount.objects.get().pk}
    SocialAccount.objects.create(user=get_user(pat), provider="github", uid="1")
    assert "your last way in" in confirm(pat, pat.post(LINKED, unlink), "pat").text
    pat.post("/accounts/password/set/", NEW_PASSWORD)
    assert "It is unlinked" in pat.post(LINKED, unlink, follow=True).text
    assert signed_in(sign_in("Pat", NEW_PASSWORD["password1"]))


@pytest.mark.postgres
@pytest.mark.django_db(transaction=True)
def test_two_unlinks_at_once_leave_a_way_in(pat, settings):
    settings.SIGN_IN_PROVIDERS = [*settings.SIGN_IN_PROVIDERS, DISCORD]
    SocialAccount.objects.create(user=get_user(pat), provider="discord", uid="1")
    presses = []
    for browser, row in zip((pat, arrive("pat")[0]), SocialAccount.objects.all(), strict=True):
        confirm(browser, browser.get("/accounts/password/set/"), "pat")
        presses.append(partial(browser.post, LINKED, {"unlink": row.pk}))
    together(*presses)
    assert SocialAccount.objects.count() == 1


@pytest.mark.parametrize("way", ["mail", "command"])
def test_a_reset_shuts_out_an_intruders_link(smtp, way):
    intruder = scout_with_link()
    if way == "mail":
        assert "are unlinked" in reset_password(smtp, "scout@example.org")[1].text
    else:
        with patch("getpass.getpass", return_value="a-new-secret-1"):
            call_command("changepassword", "Scout")
    assert not signed_in(intruder)
    assert not signed_in(arrive("scout")[0])


def test_signing_out_everywhere_shows_the_links_that_it_leaves(pat):
    assert "pat.there" in pat.get("/settings/sign-out-everywhere/").text
    pat.post("/settings/sign-out-everywhere/")
    assert signed_in(arrive("pat")[0])
