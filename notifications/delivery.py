"""Sending what is due. A message goes at least once: only a crash just after sending can repeat one."""

import logging
from collections.abc import Sequence
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import F, Q
from django.utils import timezone

from core import live
from notifications import dispatch, telling
from notifications.models import Delivery, Notice, Preferences
from notifications.transports.base import Message, Sender, Undelivered

logger = logging.getLogger(__name__)

Status = Delivery.Status

# A claimed delivery is due again after this, in case its worker was killed.
LEASE = timedelta(minutes=1)
FIRST_RETRY = timedelta(seconds=15)
LONGEST_RETRY = timedelta(hours=1)
MOST_ATTEMPTS = 30  # About a day.
MOST_IN_A_MESSAGE = 50


def send_due(sender: Sender) -> None:
    while deliveries := _claim(sender):
        _send(sender, deliveries)
        live.hint(deliveries[0].notice.user_id)


def _claim(sender: Sender) -> list[Delivery]:
    """The oldest due delivery, and the others to that address that are due or only gathering."""
    now = timezone.now()
    pending = Delivery.objects.filter(transport=sender.id, due_at__isnull=False).select_related(
        "notice__user"
    )
    if not pending.filter(due_at__lte=now).exists():
        return []
    with transaction.atomic():
        pending = pending.select_for_update(skip_locked=True, of=["self"])
        first = pending.filter(due_at__lte=now).order_by("due_at").first()
        if first is None:
            return []
        together = pending.filter(
            Q(due_at__lte=now) | Q(status=Status.WAITING, attempts=0),
            notice__user=first.notice.user,
            address=first.address,
        )
        claimed = list(together.order_by("notice")[:MOST_IN_A_MESSAGE])
        Delivery.objects.filter(pk__in=[d.pk for d in claimed]).update(
            due_at=now + LEASE, attempts=F("attempts") + 1
        )
    return claimed


def _send(sender: Sender, deliveries: Sequence[Delivery]) -> None:
    user = deliveries[0].notice.user
    preferences = Preferences.of(user)
    current = (
        Notice.objects.filter(deliveries__in=deliveries).current().select_related("message__author").in_bulk()
    )
    going = []
    for delivery in deliveries:
        kind = delivery.notice.kind
        is_wanted = kind == dispatch.TEST.name or preferences.wants(sender.id, kind)
        if delivery.notice_id not in current:
            _settle([delivery], Status.DROPPED, "You had already acted, or the match had moved on.")
        elif not (user.is_active and is_wanted):
            _settle([delivery], Status.DROPPED, "You had turned it off.")
        else:
            going.append(delivery)
    if not going:
        return
    try:
        message = Message.of(telling.tell([current[delivery.notice_id] for delivery in going], user))
        sender.send(preferences, going[0].address, message)
    except Undelivered as failure:
        _fail(going, failure)
    except Exception as error:
        # Only the type: the text of an HTTP library's error may hold a webhook's secret address.
        logger.error("Sending by %s failed with %s", sender.id, type(error).__name__)
        _fail(going, Undelivered("Something went wrong on our side."))
    else:
        _settle(going, Status.SENT, sender.caveat)


def next_try(failure: Undelivered, *, attempts: int) -> datetime | None:
    """When to try again after this many failed attempts, or None to give up."""
    if failure.is_final or attempts >= MOST_ATTEMPTS:
        return None
    return timezone.now() + min(LONGEST_RETRY, max(FIRST_RETRY * 2 ** (attempts - 1), failure.retry_after))


def _fail(deliveries: Sequence[Delivery], failure: Undelivered) -> None:
    retry_at = next_try(failure, attempts=min(delivery.attempts for delivery in deliveries) + 1)
    _settle(deliveries, Status.RETRYING if retry_at else Status.FAILED, str(failure), retry_at)


def _settle(deliveries: Sequence[Delivery], status: str, reason: str, due_at: datetime | None = None) -> None:
    rows = Delivery.objects.filter(pk__in=[delivery.pk for delivery in deliveries])
    rows.update(status=status, reason=reason, due_at=due_at, changed_at=timezone.now())
