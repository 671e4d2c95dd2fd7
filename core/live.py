"""Hints to open sockets that something changed. They may be lost, and sockets catch up by themselves.

A hint goes straight to the sockets of its own process, and over the channel layer to the other processes.
So sockets hold nothing in Redis, and those beside a move hear of it even while Redis is down.
"""

import asyncio
import logging
import threading
import uuid
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial
from typing import Any, Literal

from channels.layers import get_channel_layer
from django.db import transaction

logger = logging.getLogger(__name__)

ROOMS = "rooms"
LAYER_GROUP = "hints"
# The sender waits this long after each message, so that the hints that arrive meanwhile share the next one.
GATHER_SECONDS = 0.02


@dataclass(frozen=True, slots=True)
class Hint:
    group: str
    topic: Literal["match", "mine", "chat", "rooms", "credentials"]
    version: int = 0
    # Gives a reader's `SeenMatch` with no query. It does not leave the process that made the change.
    see: Callable[[Any], Any] | None = None


Listener = Callable[[Hint], None]


def match_group(match_id: uuid.UUID | str) -> str:
    return f"match.{match_id}"


def user_group(user_id: int) -> str:
    return f"user.{user_id}"


def seat_group(match_id: uuid.UUID | str, user_id: int) -> str:
    """For what only one player sees of a match: their draft, their note and the chat."""
    return f"seat.{match_id}.{user_id}"


def credentials_group(user_id: int) -> str:
    return f"credentials.{user_id}"


def publish(*hints: Hint) -> None:
    """Send once the transaction has committed, without waiting: a failed publish never fails a move."""
    if hints:
        transaction.on_commit(partial(HUB.hand_over, hints))


def hint(user_id: int) -> None:
    """Tell a player's open pages that their lists and counters may be out of date."""
    publish(Hint(user_group(user_id), "mine"))


class Hub:
    """Apart from `hand_over`, it is used only on its event loop: the server's, or else one of its own."""

    def __init__(self) -> None:
        self.listeners: defaultdict[str, set[Listener]] = defaultdict(set)
        self._name = uuid.uuid4().hex
        self._outbox: list[tuple[str, str, int]] = []
        self._sending: asyncio.Task[None] | None = None
        self._receiving: asyncio.Task[None] | None = None

    def listen(self, group: str, listener: Listener) -> None:
        self._receiving = self._receiving or asyncio.create_task(self._receive())
        self.listeners[group].add(listener)

    def forget(self, group: str, listener: Listener) -> None:
        self.listeners[group].discard(listener)
        if not self.listeners[group]:
            del self.listeners[group]

    def deliver(self, hint: Hint) -> None:
        for listener in self.listeners.get(hint.group, ()):
            listener(hint)

    def hand_over(self, hints: tuple[Hint, ...]) -> None:
        loop = self._receiving.get_loop() if self._receiving else _background_loop()
        if not loop.is_closed():
            loop.call_soon_threadsafe(self._pass_on, hints)

    def _pass_on(self, hints: tuple[Hint, ...]) -> None:
        for one in hints:
            self.deliver(one)
            self._outbox.append((one.group, one.topic, one.version))
        if not self._sending or self._sending.done():
            self._sending = asyncio.create_task(self._send())

    async def _send(self) -> None:
        while self._outbox:
            hints, self._outbox = self._outbox, []
            try:
                await _layer().group_send(LAYER_GROUP, {"type": "hints", "from": self._name, "hints": hints})
            except Exception as error:
                logger.warning("Other processes missed a live update: %s", error)
                await asyncio.sleep(1)
            await asyncio.sleep(GATHER_SECONDS)

    async def _receive(self) -> None:
        while True:
            try:
                channel = await _layer().new_channel()
                await _layer().group_add(LAYER_GROUP, channel)
                while message := await _layer().receive(channel):
                    for fields in message["hints"] if message["from"] != self._name else ():
                        self.deliver(Hint(*fields))
            except Exception as error:
                logger.warning("Not hearing from other processes: %s", error)
                await asyncio.sleep(2)


HUB = Hub()


def _layer() -> Any:
    return get_channel_layer()


@cache
def _background_loop() -> asyncio.AbstractEventLoop:
    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, name="live", daemon=True).start()
    return loop
