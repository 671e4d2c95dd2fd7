from collections.abc import Sequence
from typing import Any
from uuid import UUID

from allauth.account.signals import email_changed, password_changed, password_set
from django.contrib.auth.signals import user_logged_out
from django.db.models import QuerySet
from django.db.models.signals import post_save
from django.dispatch import receiver
from django.http import HttpRequest
from django.utils import timezone

from accounts.models import User
from accounts.security import access_ended, other_browsers_signed_out
from core import live, rows
from core.compiled import compiled
from games.models import Match
from games.services.announcements import Announcement, announced, looked
from notifications import devices, dispatch
from notifications.models import TURN_KINDS, Notice, Preferences, new_key


@receiver(announced)
def write_notices(match: Match, announcements: Sequence[Announcement], **kwargs: Any) -> None:
    if invited := [told.user_id for told in announcements if told.kind == "invitation"]:
        # An earlier invitation to this room becomes current again, and should not count twice.
        Notice.objects.filter(match=match, user__in=invited, kind="invitation").update(is_read=True)
    if match.ending == "voided" and any(told.kind == "finished" for told in announcements):
        # The notice of its result would now read as a second one of the void.
        Notice.objects.filter(match=match, kind="finished").delete()
    notices = (
        Notice(
            user_id=told.user_id,
            kind=told.kind,
            match_id=match.pk,
            round=told.round,
            message=told.message,
            subject=told.subject,
        )
        for told in announcements
        if told.kind != "deadline_moved"
    )
    rows.write_soon([rows.insert(notice) for notice in notices])
    if moved := [told.user_id for told in announcements if told.kind == "deadline_moved"]:
        turns = Notice.objects.filter(match=match, user__in=moved, kind="your_move", round=match.round)
        turns.update(check_at=timezone.now())


@receiver(post_save, sender=User)
def follow_sleep_hours(instance: User, update_fields: frozenset[str] | None, **kwargs: Any) -> None:
    if update_fields and update_fields & {"sleep_start", "sleep_end", "time_zone"}:
        dispatch.reschedule_reminders(user=instance)


@receiver(user_logged_out)
def end_this_browsers_pushes(request: HttpRequest, user: User | None, **kwargs: Any) -> None:
    if user:
        devices.remove_own(user=user, session=request.session)


@receiver([password_changed, password_set, other_browsers_signed_out])
def end_other_browsers_pushes(request: HttpRequest, user: User, **kwargs: Any) -> None:
    devices.remove_others(user=user, session=request.session)


@receiver(access_ended)
def end_every_outside_transport(user: User, **kwargs: Any) -> None:
    user.devices.all().delete()
    Preferences.objects.filter(user=user).update(calendar_key=new_key(), webhook_url="")


@receiver(email_changed)
def end_old_unsubscribe_links(user: User, **kwargs: Any) -> None:
    """Whoever reads the old address must not be able to stop the mail to the new one."""
    Preferences.objects.filter(user=user).update(unsubscribe_key=new_key())


@receiver(looked)
def mark_news_read(match_id: UUID, user: User, **kwargs: Any) -> None:
    """The notices of a turn stay unread, because the player still has to move."""
    news = _unread_news(match_id, user.pk)
    if news and Notice.objects.filter(pk__in=news, is_read=False).update(is_read=True):
        live.hint(user.pk)


@compiled
def _unread_news(match_id: UUID, user_id: int) -> QuerySet[Notice, int]:
    unread = Notice.objects.filter(match=match_id, user=user_id, is_read=False)
    return unread.exclude(kind__in=TURN_KINDS).values_list("pk", flat=True)
