"""Requests share a pool of threads, and each must reach Django whole and on its own."""

import json
from concurrent.futures import ThreadPoolExecutor


def test_a_body_sent_in_chunks_with_no_length_arrives_whole(site):
    [ann] = site.players(1)
    body = b" " * 20_000 + json.dumps({"game": "outpost", "seats": 3}).encode()
    chunks = iter([body[:9_000], body[9_000:]])
    answer = site.http.post("/api/v1/matches", content=chunks, headers=ann.headers)
    assert "Content-Length" not in answer.request.headers
    assert (answer.status_code, answer.json()["game"]) == (200, "outpost")


def test_players_who_ask_at_once_each_get_their_own_page(site):
    players = site.players(4)

    def names_on_the_page(player):
        page = site.http.get("/settings/", headers={"Cookie": f"sessionid={player.session}"}).text
        return [other.name for other in players if other.name in page]

    with ThreadPoolExecutor(8) as threads:
        seen = list(threads.map(names_on_the_page, players * 5))
    assert seen == [[player.name] for player in players * 5]
