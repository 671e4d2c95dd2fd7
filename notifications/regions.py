"""The live regions that show notices: every page’s counters, the inbox, and what was sent."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from django.db.models import Count, Max, QuerySet
from django.http import HttpRequest

from accounts.http import player
from core import regions
from core.compiled import compiled
from core.paging import Page, read_page
from core.regions import Region, Stamp, Watch
from games.reading import stamps
from notifications import telling
from notifications.models import Delivery, Notice, Preferences
from notifications.transports import TRANSPORTS, inbox

NOTICES_SHOWN = 60
DELIVERIES_SHOWN = 30


def _counts(watches: Sequence[Watch]) -> Iterator[Stamp]:
    """The decisions that are due, and the unread notices."""
    viewers = stamps.viewers(watches)
    due = Counter(user_id for user_id, _ in stamps.matches_due(viewers))
    unread: Counter[int | None] = Counter()
    if by_kind := _unread_by_kind(viewers):
        preferences = {row.user_id: row for row in _preferences(viewers)}
        for user_id, kind, count in by_kind:
            if (preferences.get(user_id) or Preferences()).wants(inbox.INBOX.id, kind):
                unread[user_id] += count
    return ((due[watch.user_id], unread[watch.user_id]) for watch in watches)


def _inbox_stamps(watches: Sequence[Watch]) -> Iterator[Stamp]:
    """A notice is worded from its match, so a change to one of the reader's matches counts too."""
    notices = Notice.objects.filter(user__in=stamps.viewers(watches))
    newest = dict(notices.values_list("user").annotate(Max("id")))
    for watch, matches in zip(watches, stamps.own_matches_stamps(watches), strict=True):
        yield (newest.get(watch.user_id), *matches)


def _read_inbox(request: HttpRequest, page_number: str, stamp: Stamp) -> dict[str, Any]:
    user = player(request)
    number = int(page_number)
    page = Page(
        number, *read_page(inbox.notices(user).current(), (number - 1) * NOTICES_SHOWN, NOTICES_SHOWN)
    )
    return {"notices": telling.tell(page.items, user), "page": page}


def _sent_stamps(watches: Sequence[Watch]) -> Iterator[Stamp]:
    deliveries = Delivery.objects.filter(notice__user__in=stamps.viewers(watches))
    latest = dict(deliveries.values_list("notice__user").annotate(Max("changed_at")))
    return ((regions.digest(latest.get(watch.user_id)),) for watch in watches)


def _read_sent(request: HttpRequest, key: str, stamp: Stamp) -> dict[str, Any]:
    user = player(request)
    recent = Delivery.objects.filter(notice__user=user).select_related("notice__message__author")
    deliveries = list(recent.order_by("-pk")[:DELIVERIES_SHOWN])
    told = telling.tell([delivery.notice for delivery in deliveries], user)
    return {
        "log": [(one, TRANSPORTS[one.transport], words) for one, words in zip(deliveries, told, strict=True)]
    }


@compiled
def _unread_by_kind(user_ids: set[int]) -> QuerySet[Notice, Any]:
    unread = Notice.objects.filter(user__in=user_ids, is_read=False).current()
    return unread.values_list("user", "kind").annotate(Count("id"))


@compiled
def _preferences(user_ids: set[int]) -> QuerySet[Preferences]:
    return Preferences.objects.filter(user__in=user_ids)


COUNTERS = regions.register(
    Region(
        "counters",
        "_counters.html",
        regions.own_groups,
        _counts,
        lambda request, key, counts: {"moves_due": counts[0], "unread": counts[1]},
    )
)
INBOX = regions.register(
    Region("inbox", "notifications/_inbox.html", regions.own_groups, _inbox_stamps, _read_inbox)
)
SENT = regions.register(
    Region("sent", "notifications/_sent.html", regions.own_groups, _sent_stamps, _read_sent)
)
