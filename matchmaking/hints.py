"""Telling open pages that the queue has changed."""

from collections.abc import Iterable

from core import live

# The group of every page that shows how many players are waiting.
EVERYONE = "queue"


def own_group(user_id: int) -> str:
    """It is not the player's usual group, so that a move costs the queue's regions no query."""
    return f"queue.{user_id}"


def tickets_changed(user_ids: Iterable[int]) -> None:
    if own := [live.Hint(own_group(user_id), "mine") for user_id in set(user_ids)]:
        live.publish(*own, live.Hint(EVERYONE, "rooms"))
