"""Sending what is due. A message goes at least once: only a crash just after sending can repeat one."""

import logging
from collections.abc import Sequence
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import F, Q
from django.utils import timezone, translation

from core import live
from notifications import dispatch, telling
from notifications.models import Delivery, Notice, Preferences
from notifications.reasons import Reason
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
    """The oldest due delivery, with those to the same address that can go in the same message."""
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
    wanted = []
    for delivery in deliveries:
        kind = delivery.notice.kind
        is_wanted = kind == dispatch.TEST.name or preferences.wants(sender.id, kind)
        if delivery.notice_id not in current:
            _set_status([delivery], Status.DROPPED, Reason.OVERTAKEN)
        elif not (user.is_active and is_wanted):
            _set_status([delivery], Status.DROPPED, Reason.TURNED_OFF)
        else:
            wanted.append(delivery)
    if not wanted:
        return
    try:
        with translation.override(user.language_of_notices):
            message = Message.of(telling.tell([current[delivery.notice_id] for delivery in wanted], user))
            sender.send(preferences, wanted[0].address, message)
    except Undelivered as failure:
        _fail(wanted, failure)
    except Exception as error:
        # Only the error's type is logged, because its text may hold a webhook's secret address.
        logger.error("Sending by %s failed with %s", sender.id, type(error).__name__)
        _fail(wanted, Undelivered(Reason.OUR_FAULT))
    else:
        _set_status(wanted, Status.SENT, sender.caveat)


def next_try(failure: Undelivered, *, attempts: int) -> datetime | None:
    """When to try again after this many failed attempts, or None to give up."""
    if failure.is_final or attempts >= MOST_ATTEMPTS:
        return None
    doubled: timedelta = FIRST_RETRY * 2 ** (attempts - 1)
    return timezone.now() + min(LONGEST_RETRY, max(doubled, failure.retry_after))


def _fail(deliveries: Sequence[Delivery], failure: Undelivered) -> None:
    retry_at = next_try(failure, attempts=min(delivery.attempts for delivery in deliveries) + 1)
    status = Status.RETRYING if retry_at else Status.FAILED
    _set_status(deliveries, status, failure.reason, values=failure.values, due_at=retry_at)


def _set_status(
    deliveries: Sequence[Delivery],
    status: str,
    reason: Reason | None,
    *,
    values: dict[str, int] | None = None,
    due_at: datetime | None = None,
) -> None:
    Delivery.objects.filter(pk__in=[delivery.pk for delivery in deliveries]).update(
        status=status,
        reason_code=reason or "",
        reason_values=values or {},
        reason="",
        due_at=due_at,
        changed_at=timezone.now(),
    )
