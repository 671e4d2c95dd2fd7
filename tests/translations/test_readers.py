"""In the real languages: each reader gets their own, and what machines read is the same in all of them."""

import re
from dataclasses import replace
from datetime import UTC, datetime
from html.parser import HTMLParser

import pytest
from asgiref.sync import async_to_sync
from channels.testing import WebsocketCommunicator
from django.conf import settings
from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError
from django.utils import timezone, translation
from django.utils.translation import gettext

from accounts import mail
from accounts.models import User
from accounts.sockets.tabs import TabSocket
from clubs import channel_delivery, organising
from coach import reviews
from core import times
from core.translation import listing, ordinal, percentage, translate
from games.models import Match
from games.rules import GAMES
from games.services import play
from games.terms import DAY
from leaderboards import ledger
from notifications.models import Preferences
from tests.notifications.test_webhook_and_push import hook, phone
from tests.support.accounts import new_mail
from tests.support.clubs import new_club
from tests.support.mail import text
from tests.support.matches import Api, browser_of, look, play_on, seat, start

pytestmark = pytest.mark.once

NOT_COMPARED = ("data-stamp", "data-part", "title", "aria-label")
OTHER_LANGUAGES = sorted(dict(settings.LANGUAGES).keys() - {"en"})


def said_in(language, sentence):
    with translation.override(language):
        translated = gettext(sentence)
    assert translated != sentence
    return translated


def speaks(user, language):
    User.objects.filter(pk=user.pk).update(language=language)
    user.refresh_from_db()
    return user


def with_large_armies(match):
    state = replace(match.rules.states.load(match.state), armies=(1_234_567,) * 2)
    Match.objects.filter(pk=match.pk).update(state=match.rules.states.dump(state))
    return match


@pytest.mark.parametrize(
    ("language", "written"),
    [
        ("en", "12,500|85%|1st 2nd 3rd 11th 21st|A, B and C|Mon 4 Jan 18:30 (UTC)|Jan 2027"),
        ("fr", "12 500|85 %|1er 2e 3e 11e 21e|A, B et C|lun 4 jan., 18:30 (UTC)|janvier 2027"),
        ("de", "12.500|85 %|1. 2. 3. 11. 21.|A, B und C|Mo, 4. Jan., 18:30 (UTC)|Januar 2027"),
        ("es", "12 500|85 %|1.º 2.º 3.º 11.º 21.º|A, B y C|lun 4 ene, 18:30 (UTC)|enero de 2027"),
    ],
)
def test_numbers_lists_and_dates_follow_the_language(language, written):
    at = datetime(2027, 1, 4, 18, 30, tzinfo=UTC)
    with translation.override(language), timezone.override("UTC"):
        places = " ".join(map(ordinal, (1, 2, 3, 11, 21)))
        parts = [
            translate(12_500),
            percentage(85),
            places,
            listing("ABC"),
            times.instant(at),
            times.month(at),
        ]
    assert "|".join(parts).replace("\N{NO-BREAK SPACE}", " ") == written


def test_french_counts_nothing_in_the_singular():
    with translation.override("fr"):
        assert [times.duration(days * DAY).split()[1] for days in (0, 1, 2)] == ["jour", "jour", "jours"]


@pytest.mark.parametrize("language", OTHER_LANGUAGES)
def test_djangos_own_complaints_about_a_password_are_translated(language):
    with translation.override(language), pytest.raises(ValidationError) as refusal:
        validate_password("123456")
    too_short, too_common = refusal.value.messages
    assert "8" in too_short
    assert "password" not in too_short + too_common


def test_a_notice_comes_in_its_readers_language_whoever_caused_it(wait, smtp, receiver, ann, bob):
    User.objects.filter(pk=ann.pk).update(browser_language="de")
    for user in (ann, speaks(bob, "fr")):
        hook(user, receiver)
    device = phone(ann, receiver)
    with translation.override("es"):
        start(bob, ann, turn_seconds=DAY)
        wait()
        feed = browser_of(bob).get(f"/calendar/{Preferences.of(ann).calendar_key}.ics")
    german, french = (said_in(one, "Your deadline is %(when)s.").split("%")[0] for one in ("de", "fr"))
    posts = [request.json["content"] for request in receiver.requests if "webhooks" in request.path]
    assert sorted((german in post, french in post) for post in posts) == [(False, True), (True, False)]
    [push] = [device.read(request) for request in receiver.requests if "push" in request.path]
    [letter] = smtp.messages
    assert german in push["body"]
    assert german in text(letter)
    assert '<html lang="de"' in text(letter, "html")
    assert (feed["Content-Language"], "SUMMARY:Frist" in feed.text) == ("de", True)
    assert "Outpost avec Ann" in browser_of(bob).get("/inbox/").text
    assert "Outpost with Ann" in Api(bob).get("/notifications").json()["items"][0]["text"]


def test_mail_about_an_account_comes_in_its_owners_language(smtp, ann):
    with translation.override("fr"):
        mail.warn(speaks(ann, "es"), "password_changed")
        [letter] = new_mail(smtp)
    assert said_in("es", "Every other browser is signed out.") in text(letter)


def test_a_clubs_channel_has_its_founders_language_until_an_organiser_chooses(receiver, ann, bob):
    club = new_club(speaks(ann, "fr"), bob)
    organising.set_webhook(club=club, organiser=ann, url=f"{receiver.url}/services/hook")
    page, route = f"/clubs/{club.pk}/settings/", f"/clubs/{club.pk}/language"
    test = "This is a test from Outpost. The club’s pairings, results and standings will appear here."

    def posted():
        browser_of(ann).post(page, {"do": "test"})
        channel_delivery.send_due()
        return receiver.requests[-1].json["text"]

    assert said_in("fr", test) in posted()
    browser_of(ann).post(page, {"do": "language", "language": "de"})
    assert said_in("de", test) in posted()
    assert Api(bob).put(route, {"language": "es"}).json()["code"] == "not_club_organiser"
    assert Api(ann).put(route, {"language": "xx"}).json()["code"] == "unknown_language"
    assert Api(ann).put(route, {"language": "en-GB"}).json()["language"] == "en"
    assert test in posted()
    assert Api(ann).post("/clubs", {"name": "Otro", "language": "es"}).json()["language"] == "es"


@pytest.mark.django_db(transaction=True)
def test_tabs_on_one_match_are_each_pushed_their_own_language(ann, bob):
    path = start(ann, bob).get_absolute_url()
    ticket = re.search(r'id="match" data-live="([^"]+)"', browser_of(None).get(path).text)[1]
    region = {"ticket": ticket, "stamp": "", "parts": []}
    report = {
        "type": "report",
        "serial": 1,
        "account": None,
        "path": path,
        "hidden": True,
        "regions": [region],
    }

    async def pushed(query, accepted):
        socket = WebsocketCommunicator(
            TabSocket.as_asgi(), f"/ws/site/{query}", [(b"accept-language", accepted)]
        )
        await socket.connect(30)
        await socket.send_json_to(report)
        answer = await socket.receive_json_from(30)
        await socket.disconnect()
        return answer["regions"][0]

    for query, accepted, word in (
        ("?language=fr", b"de", "Manche"),
        ("", b"de", "Runde"),
        ("", b"", "Round"),
    ):
        assert f"{word} 1" in async_to_sync(pushed)(query, accepted).replace("\N{NO-BREAK SPACE}", " ")


def test_soldiers_are_read_in_the_players_language(ann, bob):
    match = with_large_armies(start(speaks(ann, "de"), bob))

    def send(typed):
        form = {"decision": seat(match, ann).decision, "soldiers": [typed, "", "", ""]}
        return browser_of(ann).post(f"{match.get_absolute_url()}move/", form)

    assert "Kommazahl" in send("1,200").text
    send("1.200")
    assert match.moves.get().entry["actions"][0]["soldiers"] == [1200, 0, 0, 0]


def test_a_label_of_another_language_is_no_name(ann):
    with pytest.raises(ValidationError, match="reserved"):
        User.objects.check_new_name(said_in("de", "Captain") + "_2")


def test_a_previews_picture_has_the_language_of_the_page_that_named_it(ann, bob):
    path, visitor = start(ann, bob).get_absolute_url(), browser_of(None)
    pictures = {}
    for language in ("en", *OTHER_LANGUAGES):
        page = visitor.get(path, HTTP_ACCEPT_LANGUAGE=language).text
        address = re.search(r'og:image" content="https?://[^/]+([^"]+)', page)[1].replace("&amp;", "&")
        pictures[language] = visitor.get(address, HTTP_ACCEPT_LANGUAGE="de").content
    assert len(set(pictures.values())) == len(pictures)


class _Numbers(HTMLParser):
    """The attributes of a page that hold only numbers, with perhaps a unit."""

    def __init__(self, html):
        super().__init__()
        self.found = []
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        numbers = [(name, value) for name, value in attrs if re.fullmatch(r"-?\d[-\d\s.,%]*", value or "")]
        self.found += [(tag, name, value) for name, value in numbers if name not in NOT_COMPARED]


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
def test_a_decimal_comma_reaches_no_drawing_form_or_script(clock, ann, bob, game):
    over = play_on(start(ann, bob, game=game, seed="steady"), moves=8)
    if not over.has_ended:
        play.resign(match_id=over.id, user=bob)
    reviews.ask(match=look(over), user=ann)
    reviews.write_due_reviews()
    running = start(ann, bob, game=game, seed="steady")
    play_on(with_large_armies(running) if game == "outpost" else running, moves=4)
    ledger.count_new_results()
    here, there = over.get_absolute_url(), running.get_absolute_url()
    pages = [
        here,
        f"{here}replay/?step=4",
        f"{here}review/?seat=all",
        there,
        f"{there}screen/",
        "/statistics/",
    ]
    browser = browser_of(ann)
    for path in (*pages, "/players/Ann/", f"/learn/{game}/", "/play/new/", "/tournaments/new/"):
        english, german = (browser.get(path, HTTP_ACCEPT_LANGUAGE=one) for one in ("en", "de"))
        assert (english.status_code, german["Content-Language"]) == (200, "de"), path
        assert _Numbers(german.text).found == _Numbers(english.text).found != [], path
