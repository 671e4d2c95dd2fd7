"""Who has a tab or a socket open, in any web process.

Each process renews the rows of its own visitors, and deletes none when they leave. So a player stays online
from one page to the next, and those of a process that has died go offline by themselves.
"""

from collections.abc import Collection
from datetime import datetime, timedelta
from typing import NamedTuple

from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import Presence, User

RENEW_SECONDS = 10
# A visitor counts as present for this long after their row was last renewed.
LASTS = timedelta(seconds=25)
# The place of everyone who is signed in, whatever page they have open.
SITE = ""


class Visit(NamedTuple):
    place: str
    # It is the same for all of one person's tabs.
    visitor: str
    user_id: int | None


def visits_of(user_id: int | None, *, places: Collection[str] = (), browser: str = "") -> list[Visit]:
    """`browser` tells apart the visitors who are not signed in."""
    if user_id is None:
        return [Visit(place, browser, None) for place in places]
    return [Visit(place, str(user_id), user_id) for place in (SITE, *places)]


def record(visits: Collection[Visit]) -> None:
    now = timezone.now()
    # Every process writes in the same order, so that two of them cannot deadlock.
    rows = [Presence(**visit._asdict(), seen_at=now) for visit in sorted(set(visits))]
    Presence.objects.bulk_create(
        rows, update_conflicts=True, unique_fields=["place", "visitor"], update_fields=["seen_at"]
    )


def present_since() -> datetime:
    return timezone.now() - LASTS


def current() -> QuerySet[Presence]:
    return Presence.objects.filter(seen_at__gt=present_since())


def online_ids() -> QuerySet[Presence, int]:
    """For use in a query. It includes those who hide it: check `User.shows_online` before telling anyone."""
    return current().filter(place=SITE).values_list("user", flat=True)


def is_online(user: User) -> bool:
    return online_ids().filter(user=user).exists()


def forget_old() -> None:
    Presence.objects.filter(seen_at__lte=present_since()).delete()
