"""Changing several matches in one transaction."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from uuid import UUID

from django.db import transaction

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
