"""A guest who is in a club or a tournament signs in to an account."""

from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.models import User
from clubs import membership
from clubs.tournaments import organising
from operations.guest_endings import join_with_account
from tests.support.clubs import club_match, new_club
from tests.support.matches import fresh, seat
from tests.support.series import win
from tests.support.tournaments import begin, entrant, game_at, run, run_at, set_up, told


@pytest.fixture
def guest(clock):
    return User.objects.create_user("Visitor", kind=User.Kind.GUEST)


def test_an_entrant_gets_no_second_table_from_a_guest(guest, ann, bob, cat, dan):
    tournament = begin(dan, ann, guest, bob, cat, format="knockout")
    own, guests = game_at(tournament, ann), game_at(tournament, guest)
    assert own != guests
    join_with_account(guest=guest, account=ann)
    assert [one.match for one in ann.seats.all()] == [own]
    assert seat(guests, bob).place == 1
    win(fresh(own), ann)
    assert {one.user for one in game_at(run(tournament), ann).seats.all()} == {ann, bob}


@pytest.mark.parametrize("is_removed", [True, False])
def test_a_private_clubs_match_moves_only_to_an_account_that_is_welcome(guest, ann, bob, is_removed):
    club = new_club(ann, bob, guest, private=True)
    if is_removed:
        membership.remove(club=club, organiser=ann, name="Bob")
    match = club_match(club, ann, guest)
    join_with_account(guest=guest, account=bob)
    assert (bob.seats.count(), fresh(match).status) == ((0, "finished") if is_removed else (1, "running"))


def test_the_job_may_run_between_the_steps_and_the_place_is_kept(clock, guest, ann, bob):
    club, joined_at = new_club(ann, guest), timezone.now()
    starts_at = joined_at + timedelta(minutes=5)
    tournament = set_up(ann, ann, guest, club=club, terms={"turn_seconds": 60}, starts_at=starts_at)
    clock.set(joined_at + timedelta(seconds=1))
    membership.take_over_from_guest(guest=guest, account=bob)
    run_at(clock, joined_at + timedelta(seconds=5), tournament)
    join_with_account(guest=guest, account=bob)
    assert entrant(tournament, bob).is_in
    assert bob.memberships.get().joined_at == joined_at


def test_the_notices_of_a_tournament_move_with_the_place(guest, ann, bob):
    for text, players in (("Only the guest", [guest]), ("Both", [guest, bob])):
        organising.announce(tournament_id=set_up(ann, *players).pk, user=ann, text=text)
    join_with_account(guest=guest, account=bob)
    assert ["Only the guest" in text for text in told(bob, "news")] == [True, False]
