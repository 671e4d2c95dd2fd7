from accounts.models import User
from games import live
from notifications.models import Notice, NoticeQuerySet, Preferences
from notifications.transports.base import Transport

INBOX = Transport("inbox", "Inbox")


def notices(user: User) -> NoticeQuerySet:
    muted = Preferences.objects.filter(user=user).values_list("muted", flat=True).first() or {}
    chosen = Notice.objects.filter(user=user).exclude(kind__in=muted.get(INBOX.id, ()))
    return chosen.select_related("message__author").order_by("-pk")


def unread(user: User) -> NoticeQuerySet:
    return notices(user).filter(is_read=False).current()


def put(*, user: User, kind: str) -> None:
    """A notice that is about no match, and goes by no other transport."""
    Notice.objects.create(user=user, kind=kind, check_at=None)
    live.hint(user.pk)


def mark_read(*, user: User, up_to: int, since: int = 0) -> None:
    if Notice.objects.filter(user=user, is_read=False, pk__range=(since, up_to)).update(is_read=True):
        live.hint(user.pk)
