"""What follows a new notice: its deliveries, and for a turn its reminders."""

import logging
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from accounts.models import User
from games import limits, live
from games.models import Seat
from games.refusals import NotNow
from notifications import reminders
from notifications.kinds import KINDS
from notifications.models import Delivery, Notice, Preferences
from notifications.transports import SENDERS, TRANSPORTS
from notifications.transports.base import Sender

logger = logging.getLogger(__name__)

BATCH = 100
SET_ASIDE = timedelta(minutes=1)
# Long enough for a burst of notices to go as one message, and for a player who is there to move first.
GATHER = timedelta(seconds=15)
GATHER_LIVE = timedelta(seconds=3)
# Two players who are both at a long match can trade many moves in a few minutes.
BETWEEN_MOVES = timedelta(minutes=10)
KEPT_FOR = timedelta(days=90)


def check_notices() -> None:
    due = Notice.objects.order_by("check_at", "pk")
    while due.filter(check_at__lte=timezone.now()).exists():
        with transaction.atomic():
            now = timezone.now()
            batch = due.filter(check_at__lte=now).select_for_update(skip_locked=True, of=["self"])
            notices = list(batch.select_related("user", "match")[:BATCH])
            if not notices:
                return
            current = set(
                Notice.objects.filter(pk__in=[n.pk for n in notices]).current().values_list("pk", flat=True)
            )
            for notice in notices:
                _check_one(notice, notice.pk in current, now)


def reschedule_reminders(*, user: User) -> None:
    Notice.objects.filter(user=user, kind="your_move").current().update(check_at=timezone.now())


@transaction.atomic
def send_test(*, user: User, transport: str) -> None:
    limits.TESTS.spend(user.pk)
    way, preferences = TRANSPORTS[transport], Preferences.of(user)
    addresses = way.addresses(preferences) if isinstance(way, Sender) else [""]
    if not addresses:
        raise NotNow(f"{way.label} is not set up yet.")
    notice = Notice.objects.create(user=user, kind="test", check_at=None, is_read=transport != "inbox")
    status, due_at = (
        (Delivery.Status.WAITING, timezone.now()) if way in SENDERS else (Delivery.Status.SENT, None)
    )
    Delivery.objects.bulk_create(
        Delivery(notice=notice, transport=transport, address=to, status=status, due_at=due_at)
        for to in addresses
    )
    live.hint(user.pk)


def forget_old_notices() -> None:
    old = Notice.objects.filter(created_at__lt=timezone.now() - KEPT_FOR, check_at=None)
    while ids := list(old.values_list("pk", flat=True)[:500]):
        Notice.objects.filter(pk__in=ids).delete()


def _check_one(notice: Notice, is_current: bool, now: datetime) -> None:
    try:
        with transaction.atomic():
            preferences, notice.check_at = Preferences.of(notice.user), None
            if not notice.is_routed and is_current:
                _route(notice, preferences, now)
            if notice.kind == "your_move" and is_current:
                _remind(notice, preferences, now)
            Notice.objects.filter(pk=notice.pk).update(
                is_routed=True,
                check_at=notice.check_at,
                reminded=notice.reminded,
                # So that the count of unread notices need not look at it again.
                is_read=F("is_read") if is_current else True,
            )
    except Exception:
        logger.exception("Could not handle notice %s; it is set aside", notice.pk)
        Notice.objects.filter(pk=notice.pk).update(check_at=now + SET_ASIDE)


def _remind(notice: Notice, preferences: Preferences, now: datetime) -> None:
    seat = Seat.objects.select_related("match").get(match=notice.match_id, user=notice.user)
    if not seat.deadline_at or seat.match.round != notice.round:
        return
    times = {
        name: at for name, at in reminders.schedule(seat, preferences).items() if name not in notice.reminded
    }
    if due := [name for name, at in times.items() if at <= now]:
        notice.reminded += due
        Notice.objects.create(user=notice.user, kind="reminder", match=notice.match, round=notice.round)
    # Looking once more at the deadline catches one that has moved without word.
    notice.check_at = min(
        [at for at in times.values() if at > now] or [max(seat.deadline_at, now) + SET_ASIDE]
    )


def _route(notice: Notice, preferences: Preferences, now: datetime) -> None:
    for sender in SENDERS:
        if preferences.wants(sender.id, notice.kind) and (addresses := sender.addresses(preferences)):
            status, reason, due_at = _plan(notice, sender, now)
            Delivery.objects.bulk_create(
                Delivery(
                    notice=notice,
                    transport=sender.id,
                    address=to,
                    status=status,
                    reason=reason,
                    due_at=due_at,
                )
                for to in addresses
            )
    live.hint(notice.user_id)


def _plan(notice: Notice, sender: Sender, now: datetime) -> tuple[str, str, datetime | None]:
    """Whether and when to send, and if not at once, why."""
    match, status = notice.match, Delivery.Status
    assert match
    if match.is_live and KINDS[notice.kind].per_move and not sender.keeps_up_with_live_play:
        return status.DROPPED, "Live matches send no message for each move.", None
    if notice.kind in ("started", "your_move", "finished") and match.seats.filter(bot="").count() == 1:
        return status.DROPPED, "Matches against bots send only reminders and missed deadlines.", None
    if match.is_live:
        return status.WAITING, "", now + GATHER_LIVE if sender.keeps_up_with_live_play else now + GATHER
    sleep = notice.user.sleep
    if night := sender.may_wake and notice.kind != "reminder" and sleep and sleep.night_around(now):
        return status.HELD, "It waits for the end of your sleep hours.", night[1]
    if notice.kind == "your_move":
        same = {"notice__user": notice.user, "notice__match": match, "notice__kind": "your_move"}
        sent = Delivery.objects.filter(**same, transport=sender.id, status=status.SENT)
        if last := sent.filter(changed_at__gt=now + GATHER - BETWEEN_MOVES).last():
            return status.HELD, "You heard about this match minutes ago.", last.changed_at + BETWEEN_MOVES
    return status.WAITING, "", now + GATHER
