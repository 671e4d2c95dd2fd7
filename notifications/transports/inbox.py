from django.utils.translation import gettext_lazy as _

from accounts.models import User
from core import live
from notifications.kinds import KINDS
from notifications.models import Notice, NoticeQuerySet, Preferences
from notifications.transports.base import Transport

INBOX = Transport("inbox", _("Inbox"))


def notices(user: User) -> NoticeQuerySet:
    preferences = Preferences.of_each([user])[user.pk]
    unwanted = [kind for kind in KINDS if not preferences.wants(INBOX.id, kind)]
    chosen = Notice.objects.filter(user=user).exclude(kind__in=unwanted)
    return chosen.select_related("message__author").order_by("-pk")


def unread(user: User) -> NoticeQuerySet:
    return notices(user).filter(is_read=False).current()


def mark_read(*, user: User, up_to: int, since: int = 0) -> None:
    if Notice.objects.filter(user=user, is_read=False, pk__range=(since, up_to)).update(is_read=True):
        live.hint(user.pk)
