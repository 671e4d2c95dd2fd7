"""What friend requests and challenges both need: finding the other player, and locking the two."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction

from accounts.models import User
from core.json_text import quote
from core.refusals import NotFound


def player_called(name: str) -> User:
    player = User.objects.named(name)
    if player is None or not player.is_active:
        raise _unknown(name)
    return player


@contextmanager
def holding_both(user: User, other: User) -> Iterator[None]:
    """A transaction in which nothing else happens between these two. Lock no existing match inside it."""
    with transaction.atomic():
        both = User.objects.filter(pk__in=[user.pk, other.pk]).order_by("pk")
        if len(both.select_for_update(no_key=True)) < len({user, other}):  # One has just been deleted.
            raise _unknown(other.username)
        yield


def _unknown(name: str) -> NotFound:
    return NotFound("No player is called %(name)s.", code="unknown_player", name=quote(name.strip()))
