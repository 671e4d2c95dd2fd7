"""A bot for both games: `python example_bot.py SITE TOKEN CODE` joins a room and plays to the end.

It needs `pip install httpx websockets`.
"""

import json
import random
import sys
from typing import Any

import httpx
from websockets.sync.client import connect


def decide(match: dict[str, Any], api: httpx.Client) -> list[Any]:
    view = match["view"]
    if match["game"] == "outpost":
        soldiers = [0] * len(view["regions"])
        share, odd = divmod(view["armies"][match["seat"]], 20)
        for amount in [share] * 20 + [odd]:
            soldiers[random.randrange(len(soldiers))] += amount
        return [{"type": "allocate", "soldiers": soldiers}]

    actions = []
    while view["phase"] != "over":
        actions.append(random.choice(view["legal"][:-1] or view["legal"]))  # Ending the turn is listed last.
        if actions[-1]["type"] in ("end_turn", "discard"):
            break
        draft = {"decision": match["decision"], "actions": actions}
        view = api.put(f"/matches/{match['id']}/draft", json=draft).raise_for_status().json()["view"]
    return actions


def has_more_to_say(match: dict) -> bool:
    """A game of a series is followed until it names the next game, or says that the series is over."""
    series = match["series"]
    return match["status"] in ("open", "running") or bool(series and not (series["over"] or series["next"]))


def play(site: str, api: httpx.Client, match: dict) -> dict:
    """Plays one match, and returns it as it ended."""
    address = f"{site.replace('http', 'ws', 1)}/ws/matches/{match['id']}/"
    answered = None
    with connect(address, additional_headers={"Authorization": api.headers["Authorization"]}) as socket:
        while has_more_to_say(match):
            message = json.loads(socket.recv())
            if message["type"] == "error":
                print(message["detail"], file=sys.stderr)
                continue
            match = message["match"]
            if match["decision"] not in (None, answered):
                answered = match["decision"]
                socket.send(json.dumps({"type": "move", "decision": answered, "actions": decide(match, api)}))
    print(match["status"], match["result"])
    return match


def main(site: str, token: str, code: str) -> None:
    api = httpx.Client(base_url=f"{site}/api/v1", headers={"Authorization": f"Bearer {token}"})
    match = play(site, api, api.post("/matches/join", json={"code": code}).raise_for_status().json())
    while match["series"] and match["series"]["next"]:
        match = play(site, api, api.get(f"/matches/{match['series']['next']}").raise_for_status().json())


if __name__ == "__main__":
    main(*sys.argv[1:])
