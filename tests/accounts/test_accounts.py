import pytest
from django.core.management import CommandError, call_command
from django.db import IntegrityError
from django.test import Client

from accounts.models import User
from tests.support.accounts import PASSWORD, sign_up, signed_in
from tests.support.matches import browser_of, look, open_room, start

pytestmark = [pytest.mark.slow, pytest.mark.django_db, pytest.mark.once]


def test_a_name_and_a_password_are_enough_and_the_zone_is_guessed(client):
    client.cookies["zone"] = "Asia%2FTokyo"
    sign_up(client, " Scout ")
    assert User.objects.values_list("username", "time_zone").get() == ("Scout", "Asia/Tokyo")
    assert signed_in(client)


def test_signing_in_ignores_case_and_spaces(client):
    sign_up(Client(), "Scout")
    client.post("/accounts/login/", {"login": " sCOUT ", "password": PASSWORD})
    assert signed_in(client)


@pytest.mark.parametrize(
    ("name", "cause"),
    [("scout", "is taken"), ("You", "reserved"), ("<b>x", "A name is 2 to 30"), ("a\0b", "Null")],
)
def test_a_taken_or_unusable_name_is_refused(client, name, cause):
    User.objects.create_user("Scout")
    assert (cause in sign_up(client, name).text, User.objects.count()) == (True, 1)


def test_the_database_itself_refuses_a_name_in_another_case(ann):
    with pytest.raises(IntegrityError):
        User.objects.create_user("aNN")


def test_createsuperuser_says_that_a_name_is_taken_in_another_case(ann):
    with pytest.raises(CommandError, match="already taken"):
        call_command("createsuperuser", "--noinput", "--username=aNN")


def test_an_overlong_address_is_refused(client, ann):
    address = "a" * 250 + "@x.org"
    assert (
        "at most 254" in browser_of(ann).post("/accounts/email/", {"email": address, "action_add": ""}).text
    )
    assert "at most 254" in sign_up(client, "Scout", email=address).text


def test_a_seat_follows_a_rename_mid_match(ann, bob):
    match, browser = start(ann, bob), browser_of(ann)
    assert "is taken" in browser.post("/settings/", {"username": "BOB", "time_zone": "UTC"}).text
    for name in ("ANN", "Scout"):
        browser.post("/settings/", {"username": name, "time_zone": "Europe/Paris"})
        assert look(match, ann).you.name == name


def test_times_are_in_the_players_zone(clock, ann, bob):
    match, browser = start(ann, bob, turn_seconds=86400), browser_of(ann)
    browser.post("/settings/", {"username": "Ann", "time_zone": "Asia/Tokyo"})
    assert "tomorrow 21:00" in browser.get(match.get_absolute_url()).text


def test_an_invitation_survives_signing_up(client, ann):
    match = open_room(ann, private=True)
    form = client.post(f"{match.get_absolute_url()}join/").url
    assert sign_up(client, "Guest", form).redirect_chain[-1][0] == match.get_absolute_url()
    assert [seat.name for seat in look(match).seats] == ["Ann", "Guest"]


def test_an_unverified_address_does_not_block_its_owner(client, smtp):
    sign_up(Client(), "Squatter", email="owner@example.org")
    sign_up(client, "Owner", email="owner@example.org")
    assert signed_in(client)


def test_a_club_signs_up_from_one_address():
    for number in range(30):
        Client().post("/accounts/signup/", {"username": f"member{number}", "password1": PASSWORD})
    assert User.objects.count() == 30
