from dataclasses import replace
from itertools import product

import pytest
from django.conf import settings
from django.contrib.auth import get_user
from django.core import mail
from django.db import transaction
from django.test import Client
from django.utils import translation

from accounts import names, tokens
from accounts.models import AccountMail, User
from core import limits
from core.refusals import NotAllowed, NotNow
from games.models import Match
from games.services import lobby, operator, play
from games.terms import Terms
from notifications.models import Preferences
from tests.support.accounts import NEW_PASSWORD, sign_up
from tests.support.guests import CSRF, guests, new_guest, press
from tests.support.matches import allocate, finish, fresh, open_room, seat
from tests.support.races import together
from tests.support.routes import paths

pytestmark = [pytest.mark.slow, pytest.mark.django_db]
STARTS = ["/play/bot/outpost/", "/play/bot/outpost18/", "/learn/outpost/lesson/", "/learn/outpost18/lesson/"]


@pytest.mark.parametrize("path", STARTS)
def test_one_press_starts_a_match_and_a_repeat_finds_it(path):
    first, second = press(path), press(path)
    third = first.client.post(path, {"csrfmiddlewaretoken": CSRF})  # The page's form has not expired.
    match, guest = Match.objects.get(), guests().get()
    assert {first.url, second.url, third.url} == {match.get_absolute_url()}
    assert get_user(first.client) == get_user(second.client) == guest == match.host
    assert match.status == "running"
    assert not guest.has_usable_password()


ROOM = {"game": "outpost", "seats": 3, "turn_seconds": 60, "outpost-soldiers": 50, "outpost-round_limit": 5}


def test_a_visitor_to_a_shared_result_gets_its_review_and_plays_on_without_signing_up(ann, bob):
    url = finish(ann, bob).get_absolute_url()
    assert [Client().post(f"{url}review/ask/").url for _ in range(2)] == [f"{url}review/"] * 2
    assert guests().count() == 1  # The second visitor only reads it.
    answer = press(f"{url}replay/play-on/", step=0, seat=0)
    assert answer.url == Match.objects.get(host=get_user(answer.client)).get_absolute_url()


def test_a_visitor_opens_a_room_as_a_guest_and_a_repeat_finds_it():
    form = Client().get("/play/new/").text
    assert ['name="name"' in form, 'name="rated"' in form, 'name="rivals"' in form] == [True, False, False]
    assert not guests().exists()
    first, second = (press("/play/new/?sent=key", name="Sam Lee", **ROOM) for _ in range(2))
    room = Match.objects.get()
    assert first.url == second.url == room.get_absolute_url()
    assert get_user(first.client) == room.host == guests().get(username="Sam_Lee")


@pytest.mark.parametrize("fault", [{"name": "ann"}, {"name": "", "rated": "on"}, {"name": "", "seats": 99}])
def test_a_refused_room_makes_no_guest(ann, fault):
    answer = press("/play/new/?sent=key", **ROOM | fault)
    assert (answer.status_code, "error" in answer.text) == (200, True)
    assert not guests().exists()
    assert not Match.objects.exists()


def test_a_visitor_signs_up_first_for_a_room_that_no_guest_can_open(settings):
    answers = [Client().get(f"/play/new/?{query}") for query in ("rated=on", "rivals=ann", "club=1")]
    answers.append(press("/play/new/", **ROOM))  # This form was a player's, who has been signed out.
    settings.GUESTS = False
    answers.append(Client().get("/play/new/"))
    assert {answer.url.partition("?")[0] for answer in answers} == {"/accounts/signup/"}


@pytest.mark.postgres
@pytest.mark.django_db(transaction=True)
def test_presses_at_the_same_moment_make_one_guest_and_one_seat(ann):
    answers = together(*[lambda: press("/play/bot/outpost/")] * 3)
    assert {answer.url for answer in answers} == {Match.objects.get().get_absolute_url()}
    room = open_room(ann, seats=4)
    answers = together(*[lambda: press(f"/m/{room.code}/join/", name="Sam")] * 3)
    assert [answer.status_code for answer in answers] == [302] * 3
    assert (guests().count(), room.seats.count()) == (2, 2)


def test_an_old_press_no_longer_leads_to_its_guest(clock):
    first = press("/play/bot/outpost/")
    clock.advance(minutes=3)
    assert get_user(press("/play/bot/outpost/").client) != get_user(first.client)
    assert guests().count() == 2


def test_a_guest_who_has_moved_can_start_another_match():
    browser, guest = new_guest()
    allocate(Match.objects.get(), guest, 5)
    browser.post("/play/bot/outpost/")
    assert guest.seats.count() == 2


def test_no_guest_is_left_by_a_get_a_forged_form_or_a_refused_press(ann, bob, client):
    full, rated = open_room(ann, bob), open_room(ann, rated=True)
    for path in [*STARTS, f"/m/{rated.code}/join/?name=Sam"]:
        client.get(path)
        assert Client(enforce_csrf_checks=True).post(path, {"name": "Sam"}).status_code == 403
    assert client.post("/play/bot/outpost/", {"level": "nobody"}).status_code == 422
    assert client.post("/learn/chess/lesson/").status_code == 404
    assert client.post(f"/m/{full.code}/join/", {"name": "Sam"}).status_code == 409
    assert "not for guests" in client.post(f"/m/{rated.code}/join/", {"name": "Sam"}).text
    assert (guests().count(), get_user(client).is_authenticated) == (0, False)


def test_with_guests_off_a_visitor_signs_up_first(settings, ann, client):
    settings.GUESTS, room = False, open_room(ann)
    assert "Join as a guest" not in client.get(f"/m/{room.code}/").text
    assert "Play now" not in client.get("/").text
    for path in (*STARTS, f"/m/{room.code}/join/"):
        assert client.post(path, {"name": "Sam"}).url.startswith("/accounts/signup/")
    assert not guests().exists()


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("ANN", "is taken"),
        ("A.nn", "too much like"),
        ("admin", "reserved"),
        ("", "2 to 30"),
        ("a\0b", "2 to 30"),
    ],
)
def test_a_typed_name_obeys_the_rules(ann, client, typed, reason):
    answer = client.post(f"/m/{open_room(ann).code}/join/", {"name": typed})
    assert (answer.status_code, reason in answer.text, guests().count()) == (422, True, 0)


def test_a_link_seats_a_guest_who_is_marked_as_one(ann):
    room = open_room(ann, seats=3)
    browser, guest = new_guest(room, " Máry  Änn ")
    assert seat(room, guest).name == "Mary_Ann"
    for path in (f"/m/{room.code}/", "/players/Mary_Ann/"):
        assert ">Guest<" in browser.get(path).text
    assert "Keep your matches" in browser.get("/").text.partition("<main")[2]


@pytest.mark.parametrize("language", dict(settings.LANGUAGES))
def test_made_up_names_obey_the_rules(language):
    with translation.override(language):
        for colour, animal in product(names.COLOURS.split(), names.ANIMALS.split()):
            name = names.guest_name(colour, animal, 9999)
            User.username.field.run_validators(name)
            assert colour in name
            assert animal in name
            assert not names.is_reserved(name)


def test_an_idle_guest_gives_up_a_name_unless_still_playing(clock, ann):
    playing, left = open_room(ann), open_room(ann)
    _, busy = new_guest(playing, "Kim")
    _, idle = new_guest(left, "Sam")
    lobby.leave(match_id=left.id, user=idle)
    assert "is taken" in sign_up(Client(), "Sam").text
    clock.advance(days=4)
    assert "is taken" in sign_up(Client(), "Kim").text
    assert new_guest(left, "5am")[1].username == "5am"
    assert User.objects.get(pk=idle.pk).username != "Sam"
    assert User.objects.named("Kim") == busy


def test_a_club_fits_on_one_network_and_a_flood_does_not(
    clock, ann, monkeypatch, django_capture_on_commit_callbacks
):
    assert limits.NEW_GUESTS.most >= 100
    monkeypatch.setattr(limits, "NEW_GUESTS", replace(limits.NEW_GUESTS, most=30))

    def join(address, name):
        with django_capture_on_commit_callbacks(execute=True):
            return Client(REMOTE_ADDR=address).post(f"/m/{room.code}/join/", {"name": name}).status_code

    for number in range(30):
        if number % 6 == 0:
            room = open_room(ann, seats=8)
        assert join("2001:db8::1", "admin") == 422  # A refused name is not counted.
        assert join(f"2001:db8::{number + 1}", f"Phone{number}x") == 302
    room = open_room(ann)
    assert (join("2001:db8::ffff", "Late"), join("2001:db8:1::1", "Late")) == (429, 302)


def test_a_banned_guests_browser_gets_no_new_guest():
    browser, guest = new_guest()
    operator.ban(user=guest)
    assert browser.post("/play/bot/outpost/").status_code == 403
    assert guests().count() == 1


def test_guests_and_rated_rooms_never_meet(ann):
    room, rated = open_room(ann, seats=3), open_room(ann, rated=True)
    _, guest = new_guest(room, "Sam")
    terms = Terms(game="outpost", seats=3, rated=True)
    with pytest.raises(NotNow, match="Sam is a guest"):
        lobby.change_terms(match_id=room.id, host=ann, terms=terms)
    assert (fresh(room).rated, room.seats.count()) == (False, 2)
    with pytest.raises(NotNow, match="Sam is a guest"):
        lobby.invite(match_id=rated.id, host=ann, name="Sam")
    own = lobby.create(host=guest, terms=Terms(game="outpost"), games_night=True)
    for attempt in (
        lambda: lobby.join(match_id=rated.id, user=guest),
        lambda: lobby.create(host=guest, terms=terms, games_night=True),
        lambda: lobby.change_terms(match_id=own.id, host=guest, terms=terms),
    ):
        with pytest.raises(NotAllowed, match="not for guests"):
            attempt()


def test_a_guest_cannot_challenge_by_name_but_can_ask_for_a_rematch(ann):
    room = open_room(ann, auto_start=True)
    browser, guest = new_guest(room, "Sam")
    for attempt in (
        lambda: lobby.create(host=guest, terms=Terms(game="outpost"), rivals=["Ann"]),
        lambda: lobby.invite(match_id=open_room(guest).id, host=guest, name="Ann"),
    ):
        with pytest.raises(NotAllowed, match="cannot challenge"):
            attempt()
    play.resign(match_id=room.id, user=ann)
    assert 'id="keep-account"' in browser.get(f"/m/{room.code}/").text
    browser.post(f"/m/{room.code}/rematch/")
    assert ann.invitations.get().match == fresh(room).rematch


@pytest.mark.slow
@pytest.mark.sqlite
def test_no_route_gives_a_guest_another_way_in_or_a_way_to_be_reached():
    browser, guest = new_guest()
    form = {
        "email": "sam@example.org",
        "action_add": "",
        "label": "bot",
        "password2": NEW_PASSWORD["password2"],
    }
    form |= {"password1": form["password2"], "webhook_url": "https://discord.com/api/webhooks/1/a"}
    closed = set()
    for path in sorted({*paths(Match.objects.get(), guest)} - {"/accounts/logout/"}):
        cookie = browser.cookies["sessionid"].value
        with transaction.atomic():
            answers = [browser.get(path), browser.post(path, form)]
            assert all(answer.status_code < 500 or path == "/healthz" for answer in answers), path
            if answers[0].status_code == 403:
                closed.add(path)
            if now := guests().first():
                assert (now.email, now.has_usable_password(), now.tokens.count()) == ("", False, 0), path
                assert (now.emailaddress_set.count(), Preferences.of(now).webhook_url) == (0, ""), path
            assert (AccountMail.objects.count(), mail.outbox) == (0, []), path
            transaction.set_rollback(True)
        browser.cookies["sessionid"] = cookie
    assert {"/settings/tokens/", "/settings/notices/", "/replays/upload/"} <= closed
    assert not closed & {"/settings/", "/settings/data/", "/settings/data/download/", "/reports/", "/inbox/"}
    assert browser.get("/settings/data/download/").json()["profile"]["kind"] == "guest"
    with pytest.raises(NotAllowed):
        tokens.issue(user=guest, label="bot")
