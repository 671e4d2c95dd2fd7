"""Locking two players, for a friend request or a challenge between them."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction

from accounts.finding import no_player_called
from accounts.models import User


@contextmanager
def holding_both(user: User, other: User) -> Iterator[None]:
    """A transaction in which nothing else happens between these two. Lock no existing match inside it."""
    with transaction.atomic():
        both = User.objects.locking().filter(pk__in=[user.pk, other.pk]).order_by("pk")
        if len(both) < len({user, other}):  # One has just been deleted.
            raise no_player_called(other.username)
        yield
