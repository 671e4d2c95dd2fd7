"""What organisers can do, and that a club is never without one."""

from contextlib import suppress

import pytest

from accounts.models import User
from clubs import membership
from core.refusals import Refusal
from games.services import bot_accounts, operator
from operations import guest_endings
from operations.player_data import delete_account
from tests.support.clubs import new_club, roles
from tests.support.guests import new_guest
from tests.support.matches import Api, browser_of
from tests.support.races import together

pytestmark = pytest.mark.slow


def press(user, club, page, **form):
    return browser_of(user).post(f"/clubs/{club.pk}/{page}/", form, follow=True)


def test_a_removed_member_is_told_and_stays_out_until_allowed_back(ann, bob):
    club = new_club(ann, bob)
    press(ann, club, "members", do="remove", name="@bob ")
    assert "removed you from this club" in browser_of(bob).get("/inbox/").text
    for answer in (
        Api(bob).post("/clubs/join", {"code": club.code}),
        Api(bob).post(f"/clubs/{club.pk}/join"),
    ):
        assert answer.json()["code"] == "removed_from_club"
    press(ann, club, "members", do="readmit", name="Bob")
    assert Api(bob).post("/clubs/join", {"code": club.code}).json()["role"] == "member"


def test_a_new_code_ends_the_old_one(ann, bob):
    club = new_club(ann, private=True)
    new = Api(ann).post(f"/clubs/{club.pk}/code").json()["code"]
    assert Api(bob).post("/clubs/join", {"code": club.code}).status_code == 404
    with pytest.raises(Refusal):  # This request had found the club just before the change.
        membership.join(club=club, user=bob)
    assert Api(bob).post("/clubs/join", {"code": new}).status_code == 200


def test_a_member_can_do_nothing_that_is_for_organisers(ann, bob, cat):
    club, api = new_club(ann, bob, cat), Api(bob)
    base = f"/clubs/{club.pk}"
    answers = [api.post(f"{base}/{route}", {"name": "Cat"}) for route in ("readmit", "organisers", "hand-on")]
    answers += [api.delete(f"{base}/members/Cat"), api.post(f"{base}/code")]
    answers += [api.put(f"{base}/webhook", {"url": ""}), press(bob, club, "settings", do="code")]
    answers += [press(user, club, "members", do="remove", name="Cat") for user in (bob, None)]
    assert {answer.status_code for answer in answers} == {403}
    assert roles(club) == {"Ann": True, "Bob": False, "Cat": False}


def test_the_only_organiser_hands_the_club_on_before_leaving(ann, bob):
    club = new_club(ann, bob)
    assert "only organiser" in press(ann, club, "leave").text
    assert press(ann, club, "settings", do="step_down").status_code == 409
    for do in ("hand_on", "remove"):
        assert press(ann, club, "members", do=do, name="Ann").status_code == 422
    assert roles(club) == {"Ann": True, "Bob": False}
    press(ann, club, "members", do="hand_on", name="Bob")
    assert roles(club) == {"Ann": False, "Bob": True}
    press(ann, club, "leave")
    assert roles(club) == {"Bob": True}
    press(bob, club, "leave")
    assert "This club has closed" in browser_of(None).get(club.get_absolute_url()).text
    assert Api(ann).post(f"/clubs/{club.pk}/join").status_code == 404


@pytest.mark.parametrize(
    "go", [lambda user: operator.ban(user=user), delete_account], ids=["ban", "deletion"]
)
def test_the_longest_standing_person_takes_over(clock, ann, bob, cat, dan, go):
    _, guest = new_guest()
    banned = User.objects.create_user("Eve")
    club, guests_only = new_club(ann, guest, banned, dan, cat, bob), new_club(ann, guest)
    bot_accounts.mark(user=dan)
    operator.ban(user=banned)
    go(ann)
    assert [name for name, organises in roles(club).items() if organises] == ["Cat"]
    assert "made an organiser" in browser_of(cat).get("/inbox/").text
    assert "Ann" not in Api().get(f"/clubs/{club.pk}/members").text
    assert Api().get(f"/clubs/{guests_only.pk}").json()["closed"]


def test_signing_in_carries_a_guests_clubs_and_escapes_no_removal(ann, bob):
    _, guest = new_guest()
    kept, guest_removed, account_removed = (
        new_club(ann, guest),
        new_club(ann, guest),
        new_club(ann, guest, bob),
    )
    membership.remove(club=guest_removed, organiser=ann, name=guest.username)
    membership.remove(club=account_removed, organiser=ann, name="Bob")
    guest_endings.join_with_account(guest, bob)
    assert [one.club for one in bob.memberships.all()] == [kept]
    assert list(guest_removed.removed.all()) == [bob]


RACES = {
    "both leave": lambda club, one, other: membership.leave(club=club, user=one),
    "both step down": lambda club, one, other: membership.step_down(club=club, organiser=one),
    "each removes the other": lambda club, one, other: membership.remove(
        club=club, organiser=one, name=other.username
    ),
    "both are banned": lambda club, one, other: operator.ban(user=one),
    "both are deleted": lambda club, one, other: delete_account(one),
    "one leaves as the other is deleted": lambda club, one, other: (
        membership.leave(club=club, user=one) if one.pk < other.pk else delete_account(one)
    ),
}


@pytest.mark.postgres
@pytest.mark.django_db(transaction=True)
def test_no_race_leaves_a_club_without_an_organiser(cat):
    def attempt(act, *arguments):
        def call():
            with suppress(Refusal):
                act(*arguments)

        return call

    for number, (race, act) in enumerate([*RACES.items()] * 2):
        one, other = (User.objects.create_user(f"{name}{number}") for name in ("one", "other"))
        club = new_club(one, other, cat)
        membership.add_organiser(club=club, organiser=one, name=other.username)
        together(attempt(act, club, one, other), attempt(act, club, other, one))
        assert club.memberships.filter(is_organiser=True, user__is_active=True).count() == 1, race
