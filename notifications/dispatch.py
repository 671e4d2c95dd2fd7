"""What follows a new notice: its deliveries, and for a turn its reminders."""

import logging
from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta
from uuid import UUID

from django.db import transaction
from django.db.models import Model, prefetch_related_objects
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.models import User
from core import limits, live, rows
from core.refusals import NotNow
from core.sentences import sentence
from games.models import Seat, sql
from games.services import heartbeats
from notifications import kinds, reminders
from notifications.kinds import KINDS, Kind, Wording
from notifications.models import Delivery, Notice, Preferences
from notifications.reasons import Reason
from notifications.transports import SENDERS, TRANSPORTS
from notifications.transports.base import Sender

logger = logging.getLogger(__name__)

BATCH = 200
CHECKED = ("is_routed", "check_at", "reminded")
SET_ASIDE = timedelta(minutes=1)
# Long enough for a burst of notices to go as one message, and for a player who is there to move first.
GATHER = timedelta(seconds=15)
GATHER_LIVE = timedelta(seconds=3)
# Two players who are both at a long match can trade many moves in a few minutes.
BETWEEN_MOVES = timedelta(minutes=10)
# A reminder that was sent is due again only if its time has moved this far ahead, as after time away.
REMIND_AGAIN = timedelta(hours=12)
DURING_AN_OUTAGE = timedelta(seconds=5)
KEPT_FOR = timedelta(days=90)
NOT_SET_UP = {
    "email": sentence("E-mail is not set up yet."),
    "push": sentence("Push is not set up yet."),
    "webhook": sentence("Webhook is not set up yet."),
}


TEST = kinds.register(
    Kind(
        name="test",
        label=gettext_lazy("Test"),
        word=lambda notice, match: Wording(
            _("A test from Outpost"), _("If you can read this, it works."), reverse("notice_settings")
        ),
        is_offered_to=lambda user: False,
    )
)


def notify(kind: Kind, subject: Model) -> None:
    """Tells a kind's audience about a subject other than a match."""
    assert kind.audience
    notify_each(kind, [(user, subject) for user in kind.audience(subject)])


def notify_each(kind: Kind, subjects: Sequence[tuple[User, Model]]) -> None:
    """Tells each of these users about their own subject, with one query for them all."""
    Notice.objects.bulk_create(
        Notice(user=user, kind=kind.name, subject=str(subject.pk)) for user, subject in subjects
    )
    live.publish(*(live.Hint(live.user_group(user.pk), "mine") for user, _subject in subjects))


def check_notices() -> None:
    """Plan the deliveries and reminders of the notices that are due.

    A notice that falls due meanwhile waits for the next tick, because a batch of one costs nearly as much
    as a full one.
    """
    now = timezone.now()
    due = Notice.objects.filter(check_at__lte=now).order_by("check_at", "pk")
    while due.exists():
        with transaction.atomic():
            ids = list(due.select_for_update(skip_locked=True).values_list("pk", flat=True)[:BATCH])
            if not ids:
                return
            current = list(Notice.objects.filter(pk__in=ids).current().select_related("user").order_by("pk"))
            # Those that were overtaken are marked as read, so that counting the unread can skip them.
            Notice.objects.filter(pk__in={*ids} - {n.pk for n in current}).update(check_at=None, is_read=True)
            _check_all(current, timezone.now())


def reschedule_reminders(*, user: User) -> None:
    Notice.objects.filter(user=user, kind="your_move").current().update(check_at=timezone.now())


@transaction.atomic
def send_test(*, user: User, transport: str) -> None:
    limits.TESTS.spend(user.pk)
    way, preferences = TRANSPORTS[transport], Preferences.of(user)
    addresses = way.addresses(preferences) if isinstance(way, Sender) else [""]
    if not addresses:
        raise NotNow(NOT_SET_UP[transport], code="transport_not_set_up")
    notice = Notice.objects.create(user=user, kind=TEST.name, check_at=None, is_read=transport != "inbox")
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


def _check_all(notices: Sequence[Notice], now: datetime) -> None:
    """The readers, their preferences and their matches are read once for the whole batch."""
    users = {notice.user_id: notice.user for notice in notices}
    prefetch_related_objects(list(users.values()), "devices", "emailaddress_set")
    preferences = Preferences.of_each(users.values())
    # This is read before the seats. If no time is owed now, the deadlines that are read next are up to date.
    is_time_owed = heartbeats.is_time_owed()
    match_ids = {notice.match_id for notice in notices if notice.match_id}
    tables: dict[UUID | None, list[Seat]] = {
        match.pk: seats for match, seats in sql.read_with_seats(match_ids)
    }
    writes, users_with_news = [], set()
    for notice in notices:
        try:
            table = tables.get(notice.match_id, [])
            for row in _check(notice, preferences[notice.user_id], table, now, is_time_owed):
                writes.append(rows.insert(row))
                users_with_news.add(notice.user_id)
        except Exception:
            logger.exception("Could not handle notice %s; it is set aside", notice.pk)
            notice.check_at = now + SET_ASIDE
        writes.append(rows.update(notice, [Notice._meta.get_field(name) for name in CHECKED]))
    rows.write(writes)
    live.publish(*(live.Hint(live.user_group(user_id), "mine") for user_id in users_with_news))


def _check(
    notice: Notice, preferences: Preferences, table: Sequence[Seat], now: datetime, is_time_owed: bool
) -> list[Model]:
    """Brings the notice up to date in memory, and returns the rows that follow from it."""
    new: list[Model] = [] if notice.is_routed else [*_deliveries(notice, preferences, table, now)]
    check_at = None
    if notice.kind == "your_move":
        if is_time_owed:  # The deadline is about to move, so a reminder now would come too early.
            check_at = now + DURING_AN_OUTAGE
        elif seat := _seat_on_the_clock(notice, table):
            assert seat.deadline_at
            times = reminders.schedule(seat, preferences)
            new += _due_reminder(notice, times, now)
            # After the last reminder, one more check follows the deadline and marks the notice as read.
            after_the_deadline = max(seat.deadline_at, now) + SET_ASIDE
            check_at = min((at for at in times.values() if at > now), default=after_the_deadline)
    notice.is_routed, notice.check_at = True, check_at
    return new


def _seat_on_the_clock(notice: Notice, table: Sequence[Seat]) -> Seat | None:
    """The reader's seat, if its clock is still running for the notice's round."""
    seat = next((seat for seat in table if seat.user_id == notice.user_id), None)
    return seat if seat and seat.deadline_at and seat.match.round == notice.round else None


def _due_reminder(notice: Notice, times: dict[str, datetime], now: datetime) -> list[Notice]:
    """One reminder, if any of these times has come and none was sent for it. The notice keeps the record."""
    notice.reminded = [name for name in notice.reminded if times.get(name, now) < now + REMIND_AGAIN]
    due = [name for name, at in times.items() if at <= now and name not in notice.reminded]
    if not due:
        return []
    notice.reminded += due
    return [Notice(user_id=notice.user_id, kind="reminder", match_id=notice.match_id, round=notice.round)]


def _deliveries(
    notice: Notice, preferences: Preferences, table: Sequence[Seat], now: datetime
) -> Iterator[Delivery]:
    for sender in SENDERS:
        if preferences.wants(sender.id, notice.kind):
            for to in sender.addresses(preferences):
                status, reason, due_at = _plan(notice, table, sender, now)
                yield Delivery(
                    notice=notice,
                    transport=sender.id,
                    address=to,
                    status=status,
                    reason_code=reason or "",
                    due_at=due_at,
                )


def _plan(
    notice: Notice, table: Sequence[Seat], sender: Sender, now: datetime
) -> tuple[str, Reason | None, datetime | None]:
    """A new delivery's status, the reason if it is dropped or held back, and when it is due."""
    status = Delivery.Status
    is_live = bool(table) and table[0].match.is_live
    if is_live and KINDS[notice.kind].per_move and not sender.keeps_up_with_live_play:
        return status.DROPPED, Reason.LIVE_MATCH, None
    if notice.kind in ("started", "your_move", "eliminated", "finished") and _is_against_bots(table):
        return status.DROPPED, Reason.AGAINST_BOTS, None
    if is_live:
        return status.WAITING, None, now + GATHER_LIVE if sender.keeps_up_with_live_play else now + GATHER
    if waking_at := _end_of_sleep(notice, sender, now):
        return status.HELD, Reason.ASLEEP, waking_at
    if notice.kind == "your_move":
        same = {"notice__user": notice.user, "notice__match": notice.match_id, "notice__kind": "your_move"}
        sent = Delivery.objects.filter(**same, transport=sender.id, status=status.SENT)
        if last := sent.filter(changed_at__gt=now + GATHER - BETWEEN_MOVES).last():
            return status.HELD, Reason.HEARD_LATELY, last.changed_at + BETWEEN_MOVES
    return status.WAITING, None, now + GATHER


def _end_of_sleep(notice: Notice, sender: Sender, now: datetime) -> datetime | None:
    """When the reader wakes, if this message would wake them now. A reminder is timed around sleep."""
    sleep = notice.user.sleep
    if not (sleep and sender.may_wake) or notice.kind == "reminder":
        return None
    night = sleep.night_around(now)
    return night[1] if night else None


def _is_against_bots(table: Sequence[Seat]) -> bool:
    return sum(not seat.bot for seat in table) == 1
