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


def main(site: str, token: str, code: str) -> None:
    headers = {"Authorization": f"Bearer {token}"}
    api = httpx.Client(base_url=f"{site}/api/v1", headers=headers)
    match = api.post("/matches/join", json={"code": code}).raise_for_status().json()
    answered = None
    with connect(
        f"{site.replace('http', 'ws', 1)}/ws/matches/{match['id']}/", additional_headers=headers
    ) as socket:
        while match["status"] in ("open", "running"):
            message = json.loads(socket.recv())
            if message["type"] == "error":
                print(message["detail"], file=sys.stderr)
                continue
            match = message["match"]
            if match["decision"] not in (None, answered):
                answered = match["decision"]
                socket.send(json.dumps({"type": "move", "decision": answered, "actions": decide(match, api)}))
    print(match["status"], match["result"])


if __name__ == "__main__":
    main(*sys.argv[1:])
