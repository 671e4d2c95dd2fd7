import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils.html import strip_tags

from accounts.models import User
from leaderboards import ledger
from leaderboards.rankings import Leaderboard
from tests.support.matches import Api, allocate, browser_of, duel, finish, look, move, play, start

pytestmark = pytest.mark.slow


def board(query="", user=None):
    return Api(user).get(f"/leaderboards/outpost{query}").json()["items"]


def words(path, user=None):
    return " ".join(strip_tags(browser_of(user).get(path).text.replace("<", " <")).split())


@pytest.fixture
def club(clock, ann, bob, cat, dan):
    for _ in range(5):
        finish(ann, bob, cat, dan)


def test_a_new_clubs_board_lists_provisional_players_with_what_they_need(ann, bob):
    finish(ann, bob)
    assert board() == []
    assert [(row["name"], row["matches"], row["place"]) for row in board("?provisional=true")] == [
        ("Ann", 1, None),
        ("Bob", 1, None),
    ]
    assert "Needs 4 more rated matches and 2 new rivals" in words("/leaderboards/outpost/")


def test_five_matches_against_one_rival_do_not_rank(ann, bob):
    for _ in range(5):
        finish(ann, bob)
    assert [row["needs"] for row in board("?provisional=true")] == ["2 new rivals"] * 2


def test_the_board_has_places_search_pages_and_my_place(club, cat):
    assert [(row["place"], row["name"]) for row in board()] == [
        (1, "Ann"),
        (2, "Bob"),
        (3, "Cat"),
        (4, "Dan"),
    ]
    assert (
        board("?search=+CA")
        == board("?limit=1&offset=2")
        == [Api(cat).get("/leaderboards/outpost/me").json()]
    )
    assert "My place 3 of 4" in words("/leaderboards/outpost/", cat)
    assert board("?search=%00") == []


def test_movement_is_the_last_week_and_idle_players_drop_out_but_keep_their_season(club, clock, ann, bob):
    assert board()[0]["movement"] == board()[0]["rating"] - 1500
    clock.advance(days=8)
    assert board()[0]["movement"] == 0
    clock.advance(days=83)
    ledger.unrank_the_absent()
    finish(bob, ann)
    assert [(row["place"], row["name"]) for row in board()] == [(1, "Ann"), (2, "Bob")]
    assert len(board("?season=2027-q1")) == 4
    assert [(row["name"], row["matches"]) for row in board("?season=current&provisional=true")] == [
        ("Bob", 1),
        ("Ann", 1),
    ]


def test_a_rating_and_a_history_follow_a_rename(club, ann):
    browser_of(ann).post("/settings/", {"username": "Scout", "time_zone": "UTC"})
    assert board()[0]["name"] == "Scout"
    assert "5 · 0 · 0" in words("/players/scout/")


def test_a_profile_has_record_streak_head_to_head_and_habits(ann, bob):
    finish(bob, ann)
    match = start(ann, bob)
    allocate(match, ann, 25)
    allocate(match, bob, 1)
    play.resign(match_id=match.id, user=bob)
    finish(ann, bob)
    page = words("/players/Ann/", bob)
    for said in (
        "2 · 0 · 1",
        "Streak 2 won",
        "1 ahead 0 level 2 behind",
        "Kept at home 75% 1",
        "Moves on time 100%",
    ):
        assert said in page


def a_duel_won_with_a_ship(ann, bob, **terms):
    match, first, second = duel(ann, bob, **terms)
    card = look(match, first).view.players[0].hand[0]
    move(match, first, {"type": "play", "card": card, "as": "ship"}, {"type": "end_turn"})
    play.resign(match_id=match.id, user=second)
    ledger.count_new_results()
    return match, first, card.capitalize()


def test_statistics_give_win_rates_with_their_samples(ann, bob):
    _, first, card = a_duel_won_with_a_ship(ann, bob)
    assert f"{card} 100% 1" in words("/statistics/")
    assert "First player 100% 1 Second 0% 1" in words("/statistics/")
    assert "All cards 100% 1" in words(f"/players/{first.username}/")


def test_a_private_match_shows_only_to_its_players(ann, bob, cat):
    paths = ("/statistics/", "/replays/", "/replays/?player=Ann", "/players/Ann/", "/players/Bob/")
    before = [re.sub("Moves on time.*?Outpost", "", words(path, cat)) for path in paths]
    match, first, _ = a_duel_won_with_a_ship(ann, bob, private=True)
    assert [re.sub("Moves on time.*?Outpost", "", words(path, cat)) for path in paths] == before
    assert match.code in browser_of(first).get("/replays/").text
    assert "1 · 0 · 0" in words(f"/players/{first.username}/", first)


@pytest.mark.parametrize(
    ("path", "queries"), [("/leaderboards/outpost/", 15), ("/players/Bob/", 20), ("/replays/", 7), ("/", 14)]
)
def test_the_number_of_queries_is_pinned_and_does_not_grow(club, ann, bob, path, queries):
    browser, counts = browser_of(ann), []
    for lap in range(2):
        for number in range(1 + 6 * lap):
            newcomer = User.objects.create_user(f"new{lap}{number}")
            finish(newcomer, ann, bob)
            start(ann, newcomer)
        with CaptureQueriesContext(connection) as captured:
            assert browser.get(path).status_code == 200
        counts.append(len(captured))
    assert counts == [queries, queries]


def test_every_slice_of_the_ranked_list_is_right_also_among_equal_ratings(clock):
    players = [User.objects.create_user(f"player{number}") for number in range(8)]
    for _ in range(5):
        finish(*players[:4])
        finish(*players[4:])
    ranking = Leaderboard("outpost")
    whole = list(ranking.ranked())
    assert [row.place for row in ranking.rows(whole)] == [1, 1, 3, 3, 5, 5, 7, 7]
    assert all(list(ranking[start : start + 3]) == whole[start : start + 3] for start in range(10))


def test_a_board_with_nobody_ranked_says_so_under_its_season(db):
    page = words("/leaderboards/outpost/?season=2027-Q1")
    assert "Outpost · 2027-Q1" in page
    assert "Ranked · 0 Nobody is ranked here yet." in page
