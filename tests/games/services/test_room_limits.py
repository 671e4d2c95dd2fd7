"""Ratings and reliability on seats, and rooms that are limited by them."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts.models import User
from games.models import Match, Miss
from games.services import lobby, play, rematches
from games.terms import Terms
from leaderboards.models import Rating
from operations.player_data import delete_account
from tests.support.matches import Api, allocate, browser_of, finish, look, open_room, start
from tests.support.queue import ask, latest, wait


@pytest.fixture
def ranked(ann, bob):
    """Ann is rated 1700 and always on time. Bob is rated 1300, with one lapse to three moves on time."""
    match = finish(ann, bob)
    match.seats.update(rounds_on_time=3)
    Miss.objects.create(user=bob, at=timezone.now())
    for user, points in ((ann, 1700), (bob, 1300)):
        Rating.objects.filter(user=user).update(points=points)


def join(user, room):
    return Api(user).post("/matches/join", {"code": room.code}).json()


def test_a_room_its_listing_and_its_invitation_show_each_players_record(ranked, ann, bob, cat):
    room = lobby.create(host=ann, terms=Terms(game="outpost", seats=3, min_rating=1400), rivals=["Bob"])
    page = browser_of(cat).get(room.get_absolute_url()).text
    assert "<b>1700</b> · 100% on time" in page
    assert "<b>1300</b> · 75% on time" in page
    for listing in (browser_of(cat).get("/play/").text, browser_of(bob).get("/").text):
        assert "<b>1700</b> · 100% on time" in listing
        assert "Ratings from 1400" in listing
    assert "Ann is rated 1700. Ann makes 100% of moves on time." in Api(bob).get("/notifications").text


def test_a_seats_rating_follows_the_game_and_the_start_and_costs_a_move_nothing(ranked, ann, cat):
    room = open_room(ann, game="outpost18")
    assert look(room).seats[0].rating is None
    lobby.change_terms(match_id=room.id, host=ann, terms=Terms(game="outpost"))
    assert [(seat["rating"], seat["reliability"]) for seat in join(cat, room)["seats"]] == [
        (1700, 100),
        (None, None),
    ]
    Rating.objects.filter(user=ann).update(points=1750)
    lobby.start(match_id=room.id, host=ann)
    with CaptureQueriesContext(connection) as queries:
        allocate(room, ann, 1)
        assert look(room, ann).you.rating == 1750
    assert not [query for query in queries if "leaderboards" in query["sql"]]
    delete_account(ann)
    assert [seat.rating for seat in look(room).seats] == [None, None]


@pytest.mark.parametrize(
    ("limits", "for_ann", "for_bob", "for_a_newcomer"),
    [
        ({"min_rating": 1700}, None, "rating_too_low", "rating_too_low"),
        ({"min_rating": 1500, "max_rating": 1699}, "rating_too_high", "rating_too_low", None),
        ({"max_rating": 1300}, "rating_too_high", None, "rating_too_high"),
        ({"min_reliability": 76}, None, "reliability_too_low", None),
        ({"min_reliability": 75}, None, None, None),
    ],
)
def test_a_limit_keeps_out_those_beyond_it(
    ranked, ann, bob, cat, dan, limits, for_ann, for_bob, for_a_newcomer
):
    room = open_room(dan, seats=8, **limits)
    answers = [join(user, room) for user in (ann, bob, cat)]
    assert [answer["code"] if "detail" in answer else None for answer in answers] == [
        for_ann,
        for_bob,
        for_a_newcomer,
    ]


def test_the_room_says_why_and_an_invitation_or_a_rematch_lets_the_player_in(ranked, ann, bob):
    room = open_room(ann, min_rating=1600)
    page = browser_of(bob).get(room.get_absolute_url()).text
    assert "This room is for ratings of 1600 and above. Yours is 1300." in page
    assert 'id="join"' not in page
    lobby.invite(match_id=room.id, host=ann, name="Bob")
    assert join(bob, room)["seat"] == 1
    lobby.start(match_id=room.id, host=ann)
    play.resign(match_id=room.id, user=bob)
    again = rematches.ask(match_id=room.id, user=ann)
    lobby.leave(match_id=again.id, user=bob)
    assert rematches.ask(match_id=room.id, user=bob).status == "running"


def test_a_guest_needs_an_invitation_to_a_limited_room(ann):
    guest = User.objects.create_user("Visitor", kind=User.Kind.GUEST)
    room = open_room(ann, max_rating=2000)
    assert browser_of(guest).post(f"{room.get_absolute_url()}join/").status_code == 403
    lobby.invite(match_id=room.id, host=ann, name="Visitor")
    assert browser_of(guest).post(f"{room.get_absolute_url()}join/").status_code == 302


def test_new_limits_leave_those_who_are_seated(ranked, ann, bob):
    room = open_room(ann, bob)
    lobby.change_terms(
        match_id=room.id, host=ann, terms=Terms.of(room).model_copy(update={"min_rating": 1600})
    )
    assert room.seats.count() == 2


@pytest.mark.parametrize(
    "limits",
    [
        {"min_rating": 1600, "max_rating": 1500},
        {"min_rating": -1},
        {"max_rating": 10**12},
        {"min_reliability": 101},
        {"min_reliability": 90, "private": True},
    ],
)
def test_limits_that_make_no_sense_are_refused(ann, limits):
    assert Api(ann).post("/matches", {"game": "outpost", **limits}).json()["code"] == "wrong_limits"


def test_the_form_takes_limits_as_people_type_them(ann):
    form = {
        "game": "outpost",
        "seats": 2,
        "turn_seconds": 60,
        "outpost-soldiers": 100,
        "outpost-round_limit": 12,
    }
    browser_of(ann).post(
        "/play/new/", {**form, "min_rating": " 1,450 ", "max_rating": "", "min_reliability": "90 %"}
    )
    assert Match.objects.values_list("min_rating", "max_rating", "min_reliability").get() == (1450, None, 90)


def test_a_board_shows_the_ratings_that_the_match_began_with(ranked, ann, bob):
    assert "<b>1300</b>" in browser_of(None).get(start(ann, bob).get_absolute_url()).text


def test_seats_that_no_room_gave_show_both_figures_too(clock, ranked, ann, bob):
    ask(ann)
    ticket = ask(bob)
    wait(clock, ann, bob, seconds=31)
    figures = {(seat.name, seat.rating, seat.reliability) for seat in look(latest(ticket).match).seats}
    assert figures == {("Ann", 1700, 100), ("Bob", 1300, 75)}
    assert look(lobby.play_a_bot(user=bob, game="outpost"), bob).you.reliability == 75
