import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils.html import strip_tags

from games.models import Match
from games.reading.series import game_of
from games.services import lobby, operator, play
from games.terms import DAY, Terms
from tests.support.matches import Api, allocate, browser_of, fresh, look, open_room, page, start
from tests.support.series import champions, go_on, play_games, win

pytestmark = [pytest.mark.usefixtures("clock"), pytest.mark.once]


def words(html):
    return " ".join(strip_tags(html).split())


@pytest.mark.parametrize(("sent", "stored"), [({}, 1), ({"first_to": ""}, 1), ({"first_to": "3"}, 3)])
def test_the_room_form_opens_a_series_only_when_it_is_asked_for(ann, sent, stored):
    form = {"game": "outpost", "seats": 2, "turn_seconds": 60, "outpost-soldiers": 100, **sent}
    browser_of(ann).post("/play/new/", form)
    assert Match.objects.get().first_to == stored


@pytest.mark.parametrize(
    ("query", "wins"),
    [
        ("game=outpost&turn_seconds=60", "3"),
        ("turn_seconds=300&seats=2", "3"),
        ("", "1"),
        ("game=outpost&turn_seconds=86400", "1"),
        ("game=outpost18&turn_seconds=60", "1"),
        ("seats=8&turn_seconds=60", "1"),
        ("turn_seconds=soon", "1"),
    ],
)
def test_a_link_to_the_room_form_proposes_first_to_3_for_a_live_outpost_duel_only(ann, query, wins):
    form = browser_of(ann).get(f"/play/new/?{query}").text
    assert re.findall(r'name="first_to" value="(\d)"[^>]* checked', form) == [wins]


def test_the_score_shows_in_the_room_on_the_board_the_result_and_the_lists(clock, ann, bob):
    assert "First to 3 wins" in words(page(open_room(ann, first_to=3), bob))
    first = start(ann, bob, first_to=3)
    third = play_games(clock, first, ann, ann)
    assert "2–0 · Game 3 · first to 3 wins" in words(page(third, ann))
    for address in (third.get_absolute_url(), "/"):
        assert "0–2 · Game 3 · first to 3 wins" in words(browser_of(bob).get(address).text)
    assert "Game 2 · first to 3 wins" in words(browser_of(None).get("/replays/").text)
    assert "Ann leads the series with 1 win." in page(first, bob)
    win(third, ann)
    assert "You won the series!" in page(third, ann)
    assert "Ann won the series." in page(third, None)


def test_a_result_offers_the_next_game_and_only_the_last_offers_a_rematch(clock, ann, bob):
    first = win(start(ann, bob, first_to=2, private=True), ann)
    assert "Game 2 starts in 0:12" in words(page(first, bob))
    latest_link = f"{first.get_absolute_url()}games/latest/"
    assert f'href="{latest_link}"' in page(first, None)
    assert browser_of(None).get(latest_link).url == first.get_absolute_url()
    assert "/rematch/" not in page(first, bob)
    second = play_games(clock, go_on(clock, first), ann)
    assert f'href="{first.get_absolute_url()}games/2/"' in page(first, bob)
    for link in (latest_link, f"{first.get_absolute_url()}games/2/"):
        assert browser_of(None).get(link).url == second.get_absolute_url()
    assert browser_of(None).get(f"{first.get_absolute_url()}games/3/").status_code == 404
    assert ("/rematch/" in page(first, bob), "/rematch/" in page(second, bob)) == (False, True)


def test_a_tab_follows_only_a_live_series_that_its_player_has_not_left(clock, ann, bob, cat):
    live, long = (start(ann, bob, cat, first_to=2, turn_seconds=seconds) for seconds in (60, DAY))
    for game in (live, long):
        play.resign(match_id=game.id, user=cat, series=True)
        win(game, ann)
    go_on(clock, live)
    assert ["data-follow" in page(live, user) for user in (ann, None, cat)] == [True, True, False]
    assert "data-follow" not in page(long, ann)


def test_the_resign_form_gives_up_the_game_or_the_series(clock, ann, bob):
    first = start(ann, bob, first_to=3)
    assert "Resign this game" in page(first, ann)
    browser_of(ann).post(f"{first.get_absolute_url()}resign/")
    assert ("Resign this game" in page(first, bob), "Give up the series" in page(first, bob)) == (False, True)
    second = go_on(clock, first)
    browser_of(bob).post(f"{second.get_absolute_url()}resign/", {"series": "yes"})
    assert champions(second) == ["Ann"]
    assert "Give up the series" not in page(second, ann) + page(start(ann, bob), ann)


def test_a_voided_game_still_leads_to_the_next_one(clock, ann, bob):
    first = start(ann, bob, first_to=2)
    play_games(clock, first, ann)
    operator.void(match_id=first.id)
    assert "Go to game 2" in page(first, bob)


def test_the_chat_of_the_first_game_is_on_the_page_of_the_second(clock, ann, bob):
    first = start(ann, bob, first_to=2)
    second = play_games(clock, first, ann)
    browser_of(ann).post(f"{first.get_absolute_url()}say/", {"text": "Well played"})
    assert ("Well played" in page(second, bob), "Well played" in page(second, None)) == (True, False)
    assert Api(bob).get(f"/matches/{second.id}/chat").json()["items"][0]["text"] == "Well played"


def test_notices_give_the_score(clock, ann, bob):
    def told(kind):
        return [
            notice["text"]
            for notice in Api(bob).get("/notifications").json()["items"]
            if notice["kind"] == kind
        ]

    room = lobby.create(host=ann, terms=Terms(game="outpost", first_to=3, auto_start=True), rivals=["Bob"])
    assert "The first to win 3 games takes the series." in told("invitation")[0]
    lobby.join(match_id=room.id, user=bob)
    second = play_games(clock, fresh(room), ann)
    assert "Game 2 has started. Ann leads the series with 1 win. The score is 0–1." in told("started")[0]
    win(second, bob)
    assert told("finished")[0].endswith("The series is level. The score is 1–1.")
    play.resign(match_id=second.id, user=ann, series=True)
    assert told("finished")[0].endswith("You won the series! The score is 1–1.")


def test_the_root_of_the_seeds_and_the_next_seed_are_never_shown(clock, ann, bob):
    first = start(ann, bob, first_to=2)
    second = play_games(clock, first, ann)
    shown = "".join(
        page(game, ann) + page(game, ann, "export/") + Api(ann).get(f"/matches/{game.id}").text
        for game in (first, second)
    )
    shown += browser_of(ann).get("/settings/data/download/").text
    assert (first.seed in shown, second.seed in shown, first.seed_root in shown) == (True, False, False)


def test_a_series_costs_a_move_and_a_reading_no_more_queries_than_a_single_match(clock, ann, bob):
    def queries(game):
        with CaptureQueriesContext(connection) as captured:
            allocate(game, ann, 1)
            look(game, ann)
        return len(captured)

    single, series = start(ann, bob), start(ann, bob, first_to=2)
    play_games(clock, series, ann)
    assert queries(game_of(series.id)) == queries(single)
    with CaptureQueriesContext(connection) as captured:
        page(single, ann)
    assert [
        query for query in captured if 'series_id" =' in query["sql"] or 'series_id" IN' in query["sql"]
    ] == []
