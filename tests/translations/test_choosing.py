"""Which language a page comes in: the browser's, the switch's, or the account's."""

import re

import pytest
from django.db import OperationalError, connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import translation

from accounts import names
from accounts.models import User
from operations import player_data
from tests.support.accounts import PASSWORD, verified_player
from tests.support.matches import browser_of, open_room, start

pytestmark = [pytest.mark.once, pytest.mark.django_db]

WORD_FOR_LANGUAGE = {"en": "Language", "fr": "Langue", "de": "Sprache", "es": "Idioma"}


def browser(asks_for, user=None):
    client = browser_of(user)
    client.defaults["HTTP_ACCEPT_LANGUAGE"] = asks_for
    return client


def language_of(page):
    """The page, its header and its words must agree."""
    language = re.search(r'<html lang="([\w-]+)"', page.text)[1]
    assert page["Content-Language"] == language
    assert f'aria-label="{WORD_FOR_LANGUAGE[language]}"' in page.text
    return language


def switch(client, page, language):
    """Presses a language in the page's own form."""
    form = re.search(r'<form id="languages".*?</form>', page.text, re.DOTALL)[0]
    fields = dict(re.findall(r'<input type="hidden" name="(\w+)" value="([^"]*)"', form))
    assert f'name="language" value="{language}"' in form
    fields["next"] = fields["next"].replace("&amp;", "&")
    return client.post("/language/", {**fields, "language": language}, follow=True)


@pytest.mark.parametrize(
    ("asked", "given"),
    [
        ("fr-CA", "fr"),
        ("de-CH,de;q=0.9,en;q=0.8", "de"),
        ("es-419", "es"),
        ("it, en;q=0.4, ES;q=0.7", "es"),
        ("en-GB,fr;q=0.9", "en"),
        ("fr;q=0, ja", "en"),
        ("*", "en"),
        ("", "en"),
        ("fr;q=lots,,;", "en"),
    ],
)
def test_the_browsers_language_is_the_default(asked, given):
    page = browser(asked).get("/accounts/login/")
    assert language_of(page) == given
    assert {"Accept-Language", "Cookie"} <= set(page["Vary"].split(", "))


@pytest.mark.parametrize("path", ["/accounts/login/?next=/play/&a=1", "/nowhere/", "/m/{code}/screen/"])
def test_a_visitor_switches_and_stays_on_the_page(ann, path):
    client, path = (
        Client(enforce_csrf_checks=True, HTTP_ACCEPT_LANGUAGE="de"),
        path.format(code=open_room(ann).code),
    )
    page = switch(client, client.get(path), "fr")
    assert (language_of(page), page.redirect_chain) == ("fr", [(path, 302)])
    assert language_of(client.get("/learn/")) == "fr"


def test_the_answer_to_a_form_leads_back_to_the_forms_page(ann, bob):
    path, client = start(ann, bob).get_absolute_url(), browser("en", ann)
    refused = client.post(f"{path}move/", {"decision": "old"}, HTTP_REFERER=f"http://testserver{path}")
    assert switch(client, refused, "es").redirect_chain == [(path, 302)]


@pytest.mark.parametrize(("error", "status"), [(OperationalError, 503), (KeyError, 500)])
def test_a_page_that_is_drawn_without_the_database_has_the_language_and_the_switch(
    monkeypatch, error, status
):
    def fail():
        raise error

    monkeypatch.setattr("games.web.landing.context", fail)
    client = Client(enforce_csrf_checks=True, raise_request_exception=False, HTTP_ACCEPT_LANGUAGE="es")
    page = client.get("/")
    assert (page.status_code, language_of(page)) == (status, "es")
    assert language_of(switch(client, page, "de")) == "de"


def test_the_switch_refuses_what_is_not_on_offer_and_never_leaves_the_site(ann):
    client = browser("en", ann)
    refused = client.post("/language/", {"language": "it"})
    assert (refused.status_code, "one of: de, en, es, fr" in refused.text) == (422, True)
    assert client.post("/language/", {"language": "fr", "next": "//example.org/"}).url == "/"


def test_a_choice_follows_the_player_to_another_device_until_settings_undo_it(ann):
    phone, laptop = browser("de", ann), browser("es", ann)
    switch(phone, phone.get("/"), "fr")
    assert language_of(laptop.get("/")) == "fr"
    assert '<option value="fr" selected>' in laptop.get("/settings/").text
    assert player_data.all_data(User.objects.get(pk=ann.pk))["profile"]["language"] == "fr"
    saved = laptop.post("/settings/", {"username": "Ann", "time_zone": "UTC", "language": ""}, follow=True)
    assert (language_of(saved), language_of(phone.get("/"))) == ("es", "de")


def test_a_visitors_choice_is_kept_by_the_guest_and_then_by_the_account(ann):
    client, room = browser("de"), open_room(ann)
    switch(client, client.get("/"), "fr")
    client.post(f"/m/{room.code}/join/", {"name": "Scout"})
    client.cookies.pop("language")
    client.post("/accounts/signup/", {"username": "Scout", "password1": PASSWORD})
    scout = User.objects.get(username="Scout")
    assert (scout.is_guest, scout.language, scout.browser_language) == (False, "fr", "de")


@pytest.mark.parametrize(("had", "has"), [("", "fr"), ("es", "es")])
def test_signing_in_takes_the_visitors_choice_unless_the_account_has_one(had, has):
    scout, client = verified_player(), browser("de")
    User.objects.update(language=had)
    switch(client, client.get("/accounts/login/"), "fr")
    page = client.post("/accounts/login/", {"login": scout.username, "password": PASSWORD}, follow=True)
    assert (language_of(page), User.objects.get().language) == (has, has)
    assert language_of(client.post("/accounts/logout/", follow=True)) == has


def test_only_opening_a_page_tells_which_language_notices_should_have(ann):
    def after(asked, **headers):
        browser(asked, ann).get("/", headers=headers)
        return User.objects.get(pk=ann.pk).language_of_notices

    assert after("fr-BE") == "fr"
    assert after("de", **{"Outpost-Language": "de"}) == "fr"
    assert after("ja") == "en"


def test_a_language_costs_a_page_no_query(ann):
    counts = []
    for client in (browser("en", ann), browser("fr", ann)):
        client.get("/")
        with CaptureQueriesContext(connection) as queries:
            client.get("/")
        counts.append(len(queries))
    assert counts[0] == counts[1]


def test_an_open_page_is_answered_in_its_own_language_after_a_switch_elsewhere(ann):
    User.objects.update(language="de")
    assert language_of(browser("es", ann).get("/", headers={"Outpost-Language": "fr"})) == "fr"


def test_programs_and_operators_get_english(ann, bob):
    User.objects.update(language="fr", is_staff=True, is_superuser=True)
    client = browser("fr", ann)
    refusal = client.get("/api/v1/nothing")
    assert refusal.json()["detail"] == "There is no such route or id."
    assert "Skip to main content" in client.get("/admin/").text
    for path in ("/api/v1/docs", "/admin/", "/settings/data/download/"):
        assert client.get(path)["Content-Language"] == "en"


def test_a_guests_made_up_name_is_in_their_language():
    browser("de").post("/play/bot/outpost/")
    with translation.override("de"):
        assert User.objects.get().username.split("-")[1] in names.ANIMALS.split()
