"""Starting a club, finding it, joining it, and its page."""

import html
import re

import pytest
from django.contrib.auth import get_user
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from accounts.models import User
from clubs import membership
from clubs.models import Club
from games.models import Match
from games.services import lobby, operator, play
from moderation.models import Report
from operations import player_data
from tests.support.accounts import sign_up
from tests.support.clubs import club_match, club_room, new_club, roles
from tests.support.guests import guests, new_guest, press
from tests.support.matches import Api, browser_of, finish

pytestmark = pytest.mark.slow


def test_a_program_starts_a_club_and_another_joins_by_its_code(ann, bob, cat):
    made = Api(ann).post("/clubs", {"name": "  Harbour   Guard ", "private": True}).json()
    assert (made["name"], made["private"], made["role"]) == ("Harbour Guard", True, "organiser")
    code = made["code"]
    for typed in (f" {code[:4].lower()} {code[4:]} ", f"Join us: https://example.org/C/{code.lower()}/?x=1"):
        joined = Api(bob).post("/clubs/join", {"code": typed}).json()
        assert joined == made | {"role": "member", "has_webhook": None}
    assert roles(Club.objects.get()) == {"Ann": True, "Bob": False}
    assert [len(Api(user).get("/clubs").json()["items"]) for user in (bob, cat, None)] == [1, 0, 0]
    for typed, refusal in (("ZZZZZZZZ", "no_such_club"), ("\x00", "not_a_club_code")):
        assert Api(cat).post("/clubs/join", {"code": typed}).json()["code"] == refusal


@pytest.mark.parametrize(
    ("name", "code"),
    [(" \u200b ", "no_club_name"), ("x" * 61, "text_too_long"), ("a\x00b", "text_unprintable")],
)
def test_a_bad_name_is_refused_with_its_cause(ann, name, code):
    assert Api(ann).post("/clubs", {"name": name}).json()["code"] == code
    assert not Club.objects.exists()


def test_a_form_sent_twice_starts_one_club_whose_words_stay_text(ann):
    form = {"key": "one", "name": "<i>Guard</i>", "description": "<script>x</script>\nTuesdays"}
    browser = browser_of(ann)
    pages = [browser.post("/clubs/new/", form, follow=True).text for _ in range(2)]
    club = Club.objects.get()
    for path in ("/clubs/", f"/clubs/{club.pk}/settings/", f"/play/new/?club={club.pk}"):
        pages.append(browser.get(path).text)
    assert all(html.escape(form["name"]) in page and "<i>" not in page for page in pages)
    assert "&lt;/script&gt;<br>Tuesdays" in pages[0]


def test_a_visitor_follows_the_link_signs_up_and_is_a_member(ann):
    club, visitor = new_club(ann, private=True), Client()
    for path in (
        f"/c/{club.code.lower()}/",
        f"/play/code/?code={club.code}",
        f"/clubs/code/?code={club.code}",
    ):
        assert "Sign up and join" in visitor.get(path).text
    page = sign_up(visitor, "Eve", visitor.post(f"/c/{club.code}/join/").url)
    assert page.redirect_chain[-1][0] == club.get_absolute_url()
    assert roles(club) == {"Ann": True, "Eve": False}


def test_a_visitor_follows_the_link_and_joins_as_a_guest_once_however_often_they_press(ann):
    club = new_club(ann, private=True)
    refused = press(f"/c/{club.code}/join/", name="ann")
    assert 'role="alert"' in refused.text
    assert 'value="ann"' in refused.text
    assert not guests()
    for _ in range(2):
        assert press(f"/c/{club.code}/join/", name="Zoë Ann").url == club.get_absolute_url()
    assert roles(club) == {"Ann": True, "Zoe_Ann": False}


def test_a_visitors_wrong_codes_count_against_their_network_and_make_no_guest(ann, settings):
    settings.RATE_LIMITS = True
    club = new_club(ann, private=True)
    assert {press("/c/ZZZZZZZZ/join/", name=f"Zoe{number}").status_code for number in range(60)} == {404}
    assert press(f"/c/{club.code}/join/", name="Zoe").status_code == 429
    assert not guests()


def test_a_link_alone_joins_nobody_and_a_listed_club_keeps_its_code_from_strangers(ann, bob):
    club, browser = new_club(ann), browser_of(bob)
    browser.get(f"/c/{club.code}/join/")
    assert club.code not in browser.get(club.get_absolute_url()).text + Api(bob).get("/clubs").text
    browser.post(f"/clubs/{club.pk}/join/")
    assert club.code in browser.get(club.get_absolute_url()).text


def test_guessing_codes_and_collecting_clubs_are_limited(ann, bob, settings):
    settings.RATE_LIMITS = True
    club, api = new_club(ann), Api(bob)
    for _ in range(60):
        api.post("/clubs/join", {"code": "ZZZZZZZZ"})
    assert api.post("/clubs/join", {"code": club.code}).json()["code"] == "too_many_wrong_codes"
    for other in Club.objects.bulk_create(Club(name="Other") for _ in range(50)):
        other.memberships.create(user=bob)
    assert api.post(f"/clubs/{club.pk}/join").json()["code"] == "too_many_clubs"
    assert api.post("/clubs", {"name": "More"}).json()["code"] == "too_many_clubs"


def test_a_block_keeps_a_player_out_and_hides_the_club_from_the_blocker(ann, bob, cat):
    club = new_club(ann)
    ann.blocked.add(bob)
    cat.blocked.add(ann)
    assert Api(bob).post("/clubs/join", {"code": club.code}).json()["code"] == "blocked"
    assert [club.name in browser_of(user).get("/clubs/").text for user in (bob, cat)] == [True, False]


def test_a_guest_joins_but_cannot_organise(ann):
    club, (browser, _) = new_club(ann), new_guest()
    browser.post(f"/c/{club.code}/join/")
    name = get_user(browser).username
    assert roles(club)[name] is False
    assert (
        Api(ann).post(f"/clubs/{club.pk}/hand-on", {"name": name}).json()["code"] == "guest_cannot_organise"
    )
    browser.post("/clubs/new/", {"name": "Mine"})
    assert Club.objects.count() == 1


def test_only_a_member_opens_a_room_in_a_club_and_it_is_listed_there(ann, bob):
    club = new_club(ann)
    form = browser_of(ann).get(f"/play/new/?club={club.pk}").text
    action = html.unescape(re.search(r'id="room-form".*? action="(.*?)"', form)[1])
    browser_of(ann).post(action, {"game": "outpost18", "seats": 2, "turn_seconds": 86400})
    room, hidden = Match.objects.get(club_id=club.pk), club_room(club, ann, private=True)
    page = browser_of(bob).get(club.get_absolute_url()).text
    assert (room.code in page, hidden.code in page) == (True, False)
    assert browser_of(bob).get(f"/play/new/?club={club.pk}").status_code == 404
    body = {"game": "outpost", "club": str(club.pk)}
    assert Api(bob).post("/matches", body).json()["code"] == "no_such_club"
    assert Api(ann).post("/matches", body).json()["club"] == str(club.pk)


def test_the_leaderboard_counts_only_wins_in_the_club(ann, bob, cat, dan):
    club = new_club(ann, bob, cat, dan)

    def beat(winner, loser, **terms):
        match = club_match(club, winner, loser, **terms)
        play.resign(match_id=match.id, user=loser)
        return match

    beat(bob, ann), beat(cat, ann), beat(ann, bob), beat(bob, cat)
    beat(dan, ann, private=True), beat(dan, ann, game="outpost18"), finish(dan, ann)
    operator.void(match_id=beat(dan, ann).id)
    with_a_bot = club_room(club, dan, auto_start=True)
    lobby.add_bot(match_id=with_a_bot.id, host=dan, level="recruit")
    play.resign(match_id=with_a_bot.id, user=dan)
    rows = Api().get(f"/clubs/{club.pk}/leaderboard/outpost").json()["items"]
    assert [(row["name"], row["place"], row["won"], row["played"]) for row in rows] == [
        ("Bob", 1, 2, 3),
        ("Cat", 2, 1, 2),
        ("Ann", 3, 1, 3),
        ("Dan", None, 0, 0),
    ]


def test_the_pages_take_no_more_queries_for_more_members(ann, bob):
    club, browser = new_club(ann, bob), browser_of(ann)

    def queries():
        with CaptureQueriesContext(connection) as run:
            for path in ("/clubs/", club.get_absolute_url(), f"/clubs/{club.pk}/members/"):
                browser.get(path)
        return len(run)

    club_match(club, ann, bob), queries()
    few = queries()
    for number in range(6):
        member = User.objects.create_user(f"member{number}")
        membership.join(club=club, user=member)
        club_match(club, ann, member), new_club(member)
    assert queries() == few


def test_a_reported_club_is_reworded_and_closed_in_the_admin(ann, bob, admin_client):
    club = new_club(ann, bob, name="Rude name", private=True)
    room = club_room(club, ann)
    Club.objects.update(webhook_url="https://hooks.slack.com/s3cret")
    browser_of(bob).post(f"/reports/?club={club.pk}", {"player": "Ann", "text": "Look"})
    assert Report.objects.get().quoted == "Ann: Rude name"
    assert [one["name"] for one in player_data.all_data(bob)["clubs"]] == ["Rude name"]
    page = admin_client.get(f"/admin/clubs/club/{club.pk}/change/").text
    assert ("Rude name" in page, "s3cret" in page, club.code in page) == (True, False, False)
    admin_client.post(f"/admin/clubs/club/{club.pk}/change/", {"name": "Polite"})
    admin_client.post("/admin/clubs/club/", {"action": "close", "_selected_action": club.pk, "sure": "yes"})
    club.refresh_from_db()
    assert (club.name, roles(club), club.webhook_url) == ("Polite", {}, "")
    assert Match.objects.get(pk=room.pk).status == "cancelled"
    assert Api(bob).post("/clubs/join", {"code": club.code}).status_code == 404
