"""A bot for both games. It needs `pip install httpx websockets`, and `decide` is the part to improve.

python example_bot.py SITE TOKEN         plays other bots from the queue, and accepts challenges, for ever
python example_bot.py SITE TOKEN CODE    joins one room, and plays to the end of its match or series
"""

import argparse
import json
import random
import sys
import time
from contextlib import suppress
from typing import Any

import httpx
from websockets.exceptions import WebSocketException
from websockets.sync.client import ClientConnection, connect

ASK_EVERY_SECONDS = 5
RETRY_SECONDS = 2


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
        view = call(api, "PUT", f"/matches/{match['id']}/draft", draft)["view"]
    return actions


def summary(match: dict[str, Any]) -> str:
    """Such as "finished K7M2QX: cog took place 1 of 2"."""
    line, seat = f"{match['status']} {match['code']}", match["seat"]
    if seat is None or not match["result"]:
        return line
    name, places = match["seats"][seat]["name"], match["result"]["places"]
    return f"{line}: {name} took place {places[seat]} of {len(places)}"


class TryAgain(Exception):
    """The site is busy or down."""


class Refused(Exception):
    """Sending the same thing again would not help."""


def problem(status: int, detail: str) -> Exception:
    return TryAgain(detail) if status == 429 or status >= 500 else Refused(detail)


def call(api: httpx.Client, method: str, path: str, body: Any = None) -> Any:
    response = api.request(method, path, json=body)
    if not response.is_success:
        raise problem(response.status_code, f"{response.status_code} {response.text[:200]}")
    return response.json()


class Bot:
    """With a room's code it plays only there. Without one it keeps a ticket in the queue."""

    def __init__(self, api: httpx.Client, code: str | None, ticket: dict[str, str]) -> None:
        self.api, self.code, self.ticket = api, code, ticket
        # In a room: its match, or the latest game of its series.
        self.match_id: str | None = None
        # The decision last answered in each match, over the present connection.
        self.answered: dict[str, str | None] = {}
        self.is_finished = False

    def play(self, socket: ClientConnection) -> None:
        """Every connection begins with a snapshot, so the bot need not remember what it was playing."""
        self.answered, ask_at = {}, 0.0
        if self.code:
            self.match_id = (
                self.match_id or call(self.api, "POST", "/matches/join", {"code": self.code})["id"]
            )
            # A snapshot leaves out a match that ended while the bot was away.
            self.see(socket, call(self.api, "GET", f"/matches/{self.match_id}"))
        while not self.is_finished:
            if not self.code and time.monotonic() >= ask_at:
                with suppress(TryAgain):  # A limit on tickets must not stop it from playing its matches.
                    call(self.api, "POST", "/queue", self.ticket)  # Asking again keeps the same ticket.
                ask_at = time.monotonic() + ASK_EVERY_SECONDS
            try:
                self.hear(socket, json.loads(socket.recv(ASK_EVERY_SECONDS)))
            except TimeoutError:
                continue
            except Refused as refusal:
                print(refusal, file=sys.stderr)

    def hear(self, socket: ClientConnection, message: dict[str, Any]) -> None:
        if message["type"] == "snapshot":
            for match in message["matches"]:
                self.see(socket, match)
            for room in message["invitations"]:
                self.accept(room)
        elif message["type"] == "match":
            self.see(socket, message["match"])
        elif message["type"] == "invitation":
            self.accept(message["match"])
        elif message["type"] == "gone" and message["id"] == self.match_id:
            self.is_finished = True
        elif message["type"] == "error":
            raise problem(message["status"], message["detail"])

    def accept(self, room: dict[str, Any]) -> None:
        if not self.code or room["id"] == self.match_id:
            with suppress(Refused):  # The invitation may have just been withdrawn.
                call(self.api, "POST", "/matches/join", {"code": room["code"]})

    def see(self, socket: ClientConnection, match: dict[str, Any]) -> None:
        if self.code and match["id"] != self.match_id:
            return
        if match["status"] not in ("open", "running"):
            self.see_the_end(socket, match)
        elif match["decision"] not in (None, self.answered.get(match["id"])):
            self.answered[match["id"]] = match["decision"]
            with suppress(Refused):  # A draft is refused if the match has meanwhile moved on.
                move = {
                    "match": match["id"],
                    "decision": match["decision"],
                    "actions": decide(match, self.api),
                }
                socket.send(json.dumps({"type": "move", **move}))

    def see_the_end(self, socket: ClientConnection, match: dict[str, Any]) -> None:
        series = match["series"]
        if series and not (series["over"] or series["next"]):
            return  # This game is sent again when the next one starts.
        print(summary(match), flush=True)
        self.answered.pop(match["id"], None)
        if self.code and series and series["next"]:
            self.match_id = series["next"]
            following = call(self.api, "GET", f"/matches/{self.match_id}")
            self.is_finished = following["seat"] is None
            self.see(socket, following)
        elif self.code:
            self.is_finished = True


def main(site: str, token: str, code: str | None = None, game: str = "outpost", pace: str = "quick") -> None:
    site, headers = site.rstrip("/"), {"Authorization": f"Bearer {token}"}
    api = httpx.Client(base_url=f"{site}/api/v1", headers=headers, timeout=30)
    address = f"{site.replace('http', 'ws', 1)}/ws/me/"
    bot = Bot(api, code, {"game": game, "pace": pace})
    while not bot.is_finished:
        try:
            me = call(api, "GET", "/me")
            if me["kind"] != "bot" and not code:
                sys.exit(f"{me['name']} is not a bot account. Mark it at {site}/settings/bot/ first.")
            with connect(address, additional_headers=headers, max_size=None) as socket:
                bot.play(socket)
        except Refused as refusal:
            sys.exit(str(refusal))
        except httpx.UnsupportedProtocol:
            sys.exit("The site's address must begin with http:// or https://.")
        except (TryAgain, OSError, httpx.TransportError, WebSocketException) as error:
            print(f"Trying again in {RETRY_SECONDS} s: {error}", file=sys.stderr)
            time.sleep(RETRY_SECONDS)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("site")
    parser.add_argument("token")
    parser.add_argument("code", nargs="?")
    parser.add_argument("--game", choices=["outpost", "outpost18"], default="outpost")
    parser.add_argument("--pace", choices=["quick", "steady"], default="quick")
    with suppress(KeyboardInterrupt):
        main(**vars(parser.parse_args()))
