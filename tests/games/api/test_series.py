import pytest
from django.test import Client

from operations import player_data
from tests.support.matches import HOUR, Api, allocate, start
from tests.support.series import go_on, play_games


def test_a_program_follows_a_series_from_its_room_to_its_end(clock, ann, bob):
    room = Api(ann).post("/matches", {"game": "outpost", "first_to": 3, "auto_start": True}).json()
    opening = {"id": room["id"], "first_to": 3, "number": 1, "next": None, "over": False, "winners": []}
    assert (room["first_to"], room["series"]) == (3, opening | {"wins": [0]})
    assert Api(bob).post("/matches/join", {"code": room["code"]}).json()["series"] == opening | {
        "wins": [0, 0]
    }

    lost = Api(bob).post(f"/matches/{room['id']}/resign", {"series": False}).json()
    assert (lost["series"]["wins"][1 - lost["seat"]], lost["series"]["over"]) == (1, False)
    clock.sweep_after(seconds=1)
    following = Api(ann).get(f"/matches/{room['id']}").json()["series"]["next"]
    second = Api(ann).get(f"/matches/{following}").json()
    wins = [int(seat["name"] == "Ann") for seat in second["seats"]]
    assert second["series"] == opening | {"number": 2, "wins": wins}

    ended = Api(ann).post(f"/matches/{following}/resign", {"series": True}).json()
    assert ended["series"] == opening | {
        "number": 2,
        "wins": [1, 1],
        "over": True,
        "winners": [1 - ended["seat"]],
    }
    assert sorted(match["series"]["number"] for match in player_data.all_data(ann)["matches"]) == [1, 2]


def test_the_default_is_a_single_match_even_for_a_live_duel(ann):
    match = Api(ann).post("/matches", {"game": "outpost", "turn_seconds": 60}).json()
    assert (match["first_to"], match["series"]) == (1, None)


@pytest.mark.parametrize(
    ("wins", "code"), [(0, "wrong_first_to"), (6, "wrong_first_to"), (True, "malformed"), ("3", "malformed")]
)
def test_wins_that_are_not_on_offer_are_refused(ann, wins, code):
    answer = Api(ann).post("/matches", {"game": "outpost", "first_to": wins})
    assert (answer.status_code, answer.json()["code"]) == (422, code)


@pytest.mark.parametrize(
    "body", ["", "{}", "null", "[]", "a=1", '{"why": "lost"}', '{"series": null}', '{"series": true}']
)
def test_a_single_match_is_resigned_with_any_body_or_none(ann, bob, body):
    path = f"/api/v1/matches/{start(ann, bob).id}/resign"
    answer = Client().generic("POST", path, body, "application/json", headers=Api(ann).headers)
    assert answer.json()["status"] == "finished"


def test_an_unclear_resignation_does_nothing(ann, bob):
    match = start(ann, bob, first_to=2)
    assert Api(ann).post(f"/matches/{match.id}/resign", {"series": "yes"}).status_code == 422
    assert Api(ann).get(f"/matches/{match.id}").json()["status"] == "running"


def test_the_game_of_a_no_show_reads_as_unrated(clock, ann, bob):
    second = play_games(clock, start(ann, bob, first_to=2, rated=True), bob)
    for _ in range(2):
        assert Api(ann).get(f"/matches/{second.id}").json()["rated"] is True
        allocate(second, ann, 0)
        clock.sweep_after(seconds=HOUR)
    assert Api(ann).get(f"/matches/{second.id}").json()["rated"] is False


def test_a_private_series_opens_to_its_code_and_its_players_and_to_nobody_else(clock, ann, bob, cat, dan):
    other = start(dan, bots=1, private=True)
    first = start(ann, bob, cat, first_to=2, private=True)
    Api(cat).post(f"/matches/{first.id}/resign", {"series": True})
    Api(bob).post(f"/matches/{first.id}/resign")
    path = f"/matches/{go_on(clock, first).id}"
    allowed = [Api(cat).get(path), Api().get(f"{path}?code={first.code}")]
    assert [(answer.status_code, answer.json()["seat"]) for answer in allowed] == [(200, None)] * 2
    refused = [Api(dan).get(path), Api().get(path), Api(dan).get(f"{path}?code={other.code}")]
    assert [answer.status_code for answer in refused] == [404] * 3
    assert Api().get("/matches").json()["items"] == []


def test_the_list_of_matches_is_filtered_by_game(ann, bob):
    for game in ("outpost", "outpost18"):
        start(ann, bob, game=game)
    assert [match["game"] for match in Api().get("/matches?game=outpost18").json()["items"]] == ["outpost18"]
    assert Api().get("/matches?game=chess").json()["code"] == "unknown_game"
