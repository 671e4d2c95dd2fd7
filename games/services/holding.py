"""Changing several matches in one transaction."""

from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import contextmanager
from uuid import UUID

from django.db import transaction

from accounts.models import User
from games.models import Match


@contextmanager
def hold(match_ids: Iterable[UUID]) -> Iterator[list[UUID]]:
    """Open a transaction that holds the locks of these matches, and give the ids of those that exist.

    Every writer takes its locks in one order, so that none can deadlock: matches by id, then players
    by id, then the ledger. Call this before taking any other lock.
    """
    with transaction.atomic():
        matches = Match.objects.filter(pk__in=list(match_ids)).order_by("pk")
        yield list(matches.select_for_update(no_key=True).values_list("pk", flat=True))


@contextmanager
def hold_all(list_ids: Callable[[], Iterable[UUID]], *, players: Collection[User] = ()) -> Iterator[None]:
    """As `hold`, for all the matches of a series or of some players, and then for those players too.

    A next game or a rematch may appear while this waits for its locks. Locking that one afterwards would
    break the order, so all the locks are let go and taken again.
    """
    accounts = User.objects.locking().filter(pk__in=[player.pk for player in players]).order_by("pk")
    while True:
        listed = set(list_ids())
        with hold(listed):
            list(accounts.values_list("pk"))
            if listed.issuperset(list_ids()):
                yield
                return
            transaction.set_rollback(True)
