"""The job that pairs tickets as their reach widens, and closes those whose time is over."""

from datetime import datetime, timedelta
from typing import Any

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from core.compiled import compiled
from games.services import heartbeats
from matchmaking import hints, pairing, seating, tickets, waiting
from matchmaking.models import Ticket
from matchmaking.notices import TICKET_EXPIRED
from matchmaking.pools import Pool
from notifications import dispatch

# A live ticket whose owner is not there is not paired, but keeps its place for this long.
GRACE = timedelta(seconds=20)
DAILY_LIFE = timedelta(days=7)
KEPT_FOR = timedelta(days=30)
# How soon a ticket is looked at again: while its reach is widening, and after that if it is live or daily.
WHILE_WIDENING = timedelta(seconds=1)
WHILE_LIVE = timedelta(seconds=5)
WHILE_DAILY = timedelta(minutes=1)


def due(now: Any) -> QuerySet[Ticket]:
    return Ticket.objects.filter(due_at__lte=now)


def pair_due_tickets() -> None:
    """Any number may run at once. Tickets are put off last, so after a crash they are still due."""
    began = timezone.now()
    pools = [Pool(*row) for row in _pools_due(began)]
    if not pools:
        return
    _expire(began)
    for pool in pools:
        seating.pair_pool(pool)
    _put_off(began)


def forget_old_tickets() -> None:
    Ticket.objects.filter(closed_at__lt=timezone.now() - KEPT_FOR).delete()


@compiled
def _pools_due(now: Any) -> QuerySet[Ticket, tuple[str, str, int]]:
    return due(now).values_list("game", "pace", "seats").distinct()


@transaction.atomic
def _expire(now: datetime) -> None:
    is_gone = waiting.IS_LIVE & Q(here_until__lt=now - GRACE) & ~waiting.owner_is_online()
    is_too_old = ~waiting.IS_LIVE & Q(created_at__lt=now - DAILY_LIFE)
    expired = _unless_held(waiting.tickets().filter(is_gone | is_too_old))
    # Nobody can be there while the site is down, so everyone is given time to come back afterwards.
    if not expired or heartbeats.outages_since(now - tickets.HERE_FOR - GRACE):
        return
    tickets.close(Ticket.objects.filter(pk__in=[ticket.pk for ticket in expired]), Ticket.Status.EXPIRED)
    for ticket in expired:
        if not ticket.pool.is_live:
            dispatch.notify(TICKET_EXPIRED, ticket)
    hints.tickets_changed(ticket.user_id for ticket in expired)


@transaction.atomic
def _put_off(now: datetime) -> None:
    if not (ids := [ticket.pk for ticket in _unless_held(due(now))]):
        return
    held = Ticket.objects.filter(pk__in=ids)
    held.filter(waiting.owner_is_online(), here_until__lt=now).update(here_until=now)
    held.update(due_at=now + WHILE_DAILY)
    held.filter(waiting.IS_LIVE).update(due_at=now + WHILE_LIVE)
    held.filter(ready_at__gt=now).update(due_at=now + WHILE_LIVE)
    widening = (now - timedelta(seconds=pairing.ANYONE_AFTER), now)
    held.filter(ready_at__range=widening).update(due_at=now + WHILE_WIDENING)


def _unless_held(wanted: QuerySet[Ticket]) -> list[Ticket]:
    """Lock those that no other transaction holds."""
    return list(wanted.select_for_update(skip_locked=True))
