import uuid

import pytest
from django.test import Client

from games.services import bots, heartbeats
from tests.support.matches import Api, allocation, duel, finish, open_room, seat, start


def test_a_match_is_created_joined_started_and_played(ann, bob):
    host, guest = Api(ann), Api(bob)
    room = host.post("/matches", {"game": "outpost", "options": {"round_limit": 3}}).json()
    assert (room["status"], room["seat"], room["view"], room["turn_seconds"]) == ("open", 0, None, 86400)
    path = f"/matches/{room['id']}"
    guest.post("/matches/join", {"code": room["code"].lower(), "salt": "pepper"})
    host.post(f"{path}/start")
    for _ in range(3):
        for api, soldiers in ((host, 10), (guest, 0)):
            match = api.get(path).json()
            assert match["deadline_at"].endswith("Z")
            actions = [{"type": "allocate", "soldiers": [soldiers] * 4}]
            match = api.post(f"{path}/moves", {"decision": match["decision"], "actions": actions}).json()
    assert (match["status"], match["decision"], match["deadline_at"]) == ("finished", None, None)
    assert (match["result"]["reason"], match["result"]["places"][match["seat"]]) == ("round_limit", 2)


def test_a_duel_against_a_bot_is_played_from_the_legal_list(ann):
    api = Api(ann)
    path = f"/matches/{api.post('/matches', {'game': 'outpost18'}).json()['id']}"
    api.post(f"{path}/bots", {"level": "recruit"})
    api.post(f"{path}/start")
    while bots.play_due_turns() or (match := api.get(path).json())["status"] == "running":
        answer = api.post(
            f"{path}/moves", {"decision": match["decision"], "actions": match["view"]["legal"][-1:]}
        )
        assert answer.status_code == 200
    assert (match["result"]["reason"], match["result"]["places"][match["seat"]]) == ("core_destroyed", 2)


def test_a_drafts_answer_shows_the_view_after_its_actions(ann, bob):
    match, first, _ = duel(ann, bob)
    api, path = Api(first), f"/matches/{match.id}"
    before = api.get(path).json()
    card = before["view"]["players"][0]["hand"][0]
    body = {"decision": before["decision"], "actions": [{"type": "play", "card": card, "as": "upgrade"}]}
    view = api.put(f"{path}/draft", body).json()["view"]
    assert (view["players"][0]["upgrades"], view["legal"]) == ([card], [{"type": "end_turn"}])
    assert (view["deck"], view["players"][1]["hand"]) == (11, 3)
    assert api.get(path).json() == {**before, "draft": body["actions"]}
    assert api.put(f"{path}/draft", {**body, "actions": [{"type": "end_turn"}]}).status_code == 422


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("{", "not valid JSON"),
        ("[1]", "JSON object"),
        ("[" * 5000, "nested too deeply"),
        ("", "is missing"),
        ({}, "game is missing"),
        ({"game": "go\0"}, "outpost or outpost18"),
        ({"game": "outpost", "seats": "2"}, "seats must be a whole number"),
        ({"game": "outpost", "turn_seconds": 10**30}, "5 seconds to 14 days"),
        ({"game": "outpost", "clock": 60}, "clock is not a known field"),
        ({"game": "outpost", "salt": "\0"}, "printable"),
        ('{"game": "outpost", "options": {"\\ud800": 1}}', "options"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_malformed_body_gets_422_and_its_cause(ann, body, cause):
    response = Api(ann).post("/matches", body)
    assert (response.status_code, cause in response.json()["detail"]) == (422, True)
    assert not ann.seats.exists()


def test_each_kind_of_refusal_has_its_status_and_a_detail(ann, bob, cat):
    match = start(ann, bob)
    path, move = f"/matches/{match.id}", {"decision": seat(match, ann).decision, "actions": allocation(match)}
    responses = [
        (401, Api().post(f"{path}/moves", move)),
        (401, Client().get(f"/api/v1{path}", headers={"Authorization": "Bearer wrong"})),
        (403, Api(cat).post(f"{path}/moves", move)),
        (404, Api().get(f"/matches/{uuid.uuid4()}")),
        (404, Api().get("/matches/not-an-id")),
        (404, Api(cat).post("/matches/join", {"code": "ZZZZZZ"})),
        (409, Api(cat).post("/matches/join", {"code": match.code})),
        (409, Api(ann).post(f"{path}/moves", {**move, "decision": "old\0"})),
        (413, Api(ann).post(f"{path}/moves", " " * 3_000_000)),
        (422, Api(ann).post(f"{path}/moves", {**move, "actions": allocation(match, 101)})),
        (422, Api(ann).post(f"{path}/moves", {**move, "actions": move["actions"] * 101})),
    ]
    assert [response.status_code for _, response in responses] == [status for status, _ in responses]
    assert all(isinstance(response.json()["detail"], str) for _, response in responses)


def test_a_private_match_opens_to_its_players_and_to_its_code_only(ann, bob, cat):
    match = start(ann, bob, private=True)
    path = f"/matches/{match.id}"
    answers = [
        Api(ann).get(path),
        Api().get(f"{path}?code={match.code}"),
        Api(cat).get(path),
        Api().get(f"{path}?code=AAAAAA"),
    ]
    assert [answer.status_code for answer in answers] == [200, 200, 404, 404]
    assert [len(api.get("/matches").json()["items"]) for api in (Api(ann), Api(cat), Api())] == [1, 0, 0]


def test_the_list_pages_and_filters(ann, bob):
    rooms = [str(open_room(host).id) for host in (ann, bob, ann)]
    api = Api(ann)
    first = api.get("/matches?limit=2").json()
    second = api.get(first["next"].split("/api/v1")[1]).json()
    assert ([match["id"] for match in first["items"] + second["items"]], second["next"]) == (
        rooms[::-1],
        None,
    )
    assert len(api.get("/matches?mine=true").json()["items"]) == 2
    assert api.get("/matches?status=running").json()["items"] == []


def test_health_follows_the_sweep(clock, client):
    clock.advance(seconds=heartbeats.SILENCE.seconds + 1, down=["sweep"])
    assert client.get("/healthz").status_code == 503
    clock.recover()
    assert client.get("/healthz").status_code == 200


@pytest.mark.parametrize("route", ["replay", "moves", "review"])
def test_every_reading_of_a_private_match_needs_its_code(ann, bob, cat, route):
    match = finish(ann, bob, private=True)
    path, stranger = f"/matches/{match.id}/{route}", Api(cat)
    assert stranger.post(f"/matches/{match.id}/review").status_code == 404
    Api(ann).post(f"/matches/{match.id}/review")
    assert [stranger.get(path + query).status_code for query in ("", f"?code={match.code}")] == [404, 200]
