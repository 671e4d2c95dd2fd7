"""Hints to open sockets that something changed. They may be lost, and sockets catch up by themselves."""

import asyncio
import logging
import threading
from functools import cache, partial
from typing import Any
from uuid import UUID

from channels.layers import get_channel_layer
from django.db import transaction

logger = logging.getLogger(__name__)

ROOMS = "rooms"

_socket_loop: asyncio.AbstractEventLoop | None = None


def match_group(match_id: UUID) -> str:
    return f"match.{match_id}"


def user_group(user_id: int) -> str:
    return f"user.{user_id}"


def credentials_group(user_id: int) -> str:
    return f"credentials.{user_id}"


def publish(group: str, kind: str, **details: Any) -> None:
    """Send once the transaction has committed, without waiting: a failed publish never fails a move."""
    transaction.on_commit(partial(_hand_over, group, {"type": kind, **details}))


def hint(user_id: int, topic: str = "mine") -> None:
    """Tell a player's open pages that their lists and counters, or their chat, are out of date."""
    publish(user_group(user_id), "hint", topic=topic)


def send_from_this_loop() -> None:
    """Sockets call this, as the in-memory layer wakes a receiver only from the receiver's own loop."""
    global _socket_loop
    _socket_loop = asyncio.get_running_loop()


def _hand_over(group: str, message: dict[str, Any]) -> None:
    loop = _socket_loop if _socket_loop and _socket_loop.is_running() else _background_loop()
    asyncio.run_coroutine_threadsafe(_send(group, message), loop)


async def _send(group: str, message: dict[str, Any]) -> None:
    try:
        await get_channel_layer().group_send(group, message)  # type: ignore[union-attr]
    except Exception as error:
        logger.warning("A live update was lost: %s", error)


@cache
def _background_loop() -> asyncio.AbstractEventLoop:
    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, name="live", daemon=True).start()
    return loop
