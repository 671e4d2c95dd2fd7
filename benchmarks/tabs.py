"""Browser tabs with no browser: they make the requests and hold the sockets that the site's scripts would."""

import asyncio
import html
import json
import random
import re
from collections.abc import Coroutine
from typing import Any

import httpx
from websockets.asyncio.client import ClientConnection, connect

from tests.support.site import Player

CSRF_TOKEN = "a" * 32


class Tab:
    """What the tabs of both versions share. On a board, it knows the decision that is on offer."""

    def __init__(self, http: httpx.AsyncClient, player: Player, path: str) -> None:
        self.http, self.player, self.path = http, player, path
        self.cookie = {"Cookie": f"sessionid={player.session}; csrftoken={CSRF_TOKEN}"}
        self.decision, self.regions = "", 0
        self.has_new_decision = asyncio.Event()
        self.tasks: list[asyncio.Task[Any]] = []
        self._sockets: list[ClientConnection] = []

    async def open(self, page: str) -> None:
        raise NotImplementedError

    async def save_draft(self, soldiers: int) -> None:
        raise NotImplementedError

    async def lock_in(self, soldiers: int) -> None:
        raise NotImplementedError

    async def poll(self, seconds: float) -> None:
        """Makes the requests that an untouched tab would make in so many seconds."""

    async def get(self, path: str, **headers: str) -> str:
        return (await self.http.get(path, headers=self.cookie | headers)).raise_for_status().text

    async def close(self) -> None:
        for task in self.tasks:
            task.cancel()
        await asyncio.gather(*(socket.close() for socket in self._sockets))

    def raise_if_broken(self) -> None:
        for task in self.tasks:
            if task.done():
                task.result()

    async def _post(self, action: str, soldiers: int, headers: dict[str, str]) -> httpx.Response:
        fields = {
            "csrfmiddlewaretoken": CSRF_TOKEN,
            "decision": self.decision,
            "soldiers": [soldiers, *[0] * (self.regions - 1)],
            "sure": "yes",
        }
        headers = self.cookie | {"HX-Request": "true"} | headers
        return (
            await self.http.post(f"{self.path}{action}/", data=fields, headers=headers)
        ).raise_for_status()

    async def _connect(self, path: str) -> ClientConnection:
        address = self.player.site.url.replace("http", "ws") + path
        socket = await connect(address, additional_headers=self.cookie, proxy=None, ping_interval=None)
        self._sockets.append(socket)
        return socket

    def _start(self, work: Coroutine[Any, Any, None]) -> None:
        self.tasks.append(asyncio.create_task(work))

    def _show(self, drawn: str) -> None:
        offered = re.search(r'name="decision" value="([^"]+)"', drawn)
        if offered and offered[1] != self.decision:
            self.decision, self.regions = offered[1], drawn.count('name="soldiers"')
            self.has_new_decision.set()


class PushedTab(Tab):
    """Today's tab. It reports what it shows, and its one socket sends what has changed."""

    async def open(self, page: str) -> None:
        self._account = int(re.findall(r'data-account="(\d+)"', page)[0])
        self._live: dict[str, dict[str, str]] = {}
        self._parts: dict[str, str] = {}
        self._serial = 0
        self._show(page)
        self._socket = await self._connect("/ws/site/")
        await self._report()
        self._start(self._listen())

    async def save_draft(self, soldiers: int) -> None:
        await self._report(without="match")
        answer = await self._post("draft", soldiers, {"Accept": "application/json"})
        board = self._live["match"]
        board["stamp"] = f"{board['stamp'].rpartition('.')[0]}.{answer.headers['Outpost-Draft']}"
        await self._report()

    async def lock_in(self, soldiers: int) -> None:
        await self._report(without="match")
        answer = await self._post("move", soldiers, {"Outpost-Parts": " ".join(self._parts.values())})
        self._show(answer.text)
        await self._report()

    async def _report(self, without: str = "") -> None:
        self._serial += 1
        parts = list(self._parts.values())
        regions = [{**region, "parts": parts} for name, region in self._live.items() if name != without]
        report = {"serial": self._serial, "account": self._account, "path": self.path, "hidden": False}
        await self._socket.send(json.dumps({"type": "report", "regions": regions, **report}))

    async def _listen(self) -> None:
        async for text in self._socket:
            message = json.loads(text)
            assert message["type"] == "drawn", message
            if message["serial"] == self._serial:
                self._show("".join(message["regions"]))

    def _show(self, drawn: str) -> None:
        for name, ticket, stamp in re.findall(
            r'id="([^"]+)" data-live="([^"]+)" data-stamp="([^"]+)"', drawn
        ):
            self._live[name] = {"ticket": html.unescape(ticket), "stamp": html.unescape(stamp)}
        self._parts.update(re.findall(r'<\w+ id="([^"]+)"[^>]* data-part="(\w+)"', drawn))
        super()._show(drawn)


class ReleasedTab(Tab):
    """The released code's tab. Its sockets only say that something changed, and it then fetches that."""

    HINT_GAP_SECONDS = 0.3
    POLL_SECONDS = 30

    async def open(self, page: str) -> None:
        self._version = 0
        self._one_at_a_time = asyncio.Lock()
        self._show(page)
        self._start(self._follow_hints(await self._connect("/ws/site/")))
        if address := re.search(r'data-socket="([^"]+)"', page):
            self._start(self._follow_match(await self._connect(address[1])))

    async def save_draft(self, soldiers: int) -> None:
        async with self._one_at_a_time:
            self._show((await self._post("draft", soldiers, {})).text)

    async def lock_in(self, soldiers: int) -> None:
        async with self._one_at_a_time:
            self._show((await self._post("move", soldiers, {})).text)

    async def poll(self, seconds: float) -> None:
        if (wait := random.uniform(0, self.POLL_SECONDS)) < seconds:
            await asyncio.sleep(wait)
            await asyncio.gather(self._fetch("/counters/"), self._fetch(self.path))

    async def _fetch(self, path: str) -> str:
        return await self.get(path, **{"HX-Request": "true"})

    async def _follow_hints(self, socket: ClientConnection) -> None:
        due_at = 0.0

        async def fetch_counters() -> None:
            await asyncio.sleep(self.HINT_GAP_SECONDS)
            await self._fetch("/counters/")

        async for _ in socket:
            if (now := asyncio.get_running_loop().time()) > due_at:
                due_at = now + self.HINT_GAP_SECONDS
                self._start(fetch_counters())

    async def _follow_match(self, socket: ClientConnection) -> None:
        async for text in socket:
            async with self._one_at_a_time:
                if json.loads(text)["match"]["version"] > self._version:
                    self._show(await self._fetch(self.path))

    def _show(self, drawn: str) -> None:
        if version := re.search(r'data-version="(\d+)"', drawn):
            self._version = int(version[1])
        super()._show(drawn)
