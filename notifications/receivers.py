from collections.abc import Sequence
from typing import Any
from uuid import UUID

from django.dispatch import receiver
from django.utils import timezone

from accounts.models import User
from games import live, rows
from games.announcements import Announcement, announced, looked
from games.models import Match
from notifications.models import TURN_KINDS, Notice


@receiver(announced)
def write_notices(match: Match, announcements: Sequence[Announcement], **kwargs: Any) -> None:
    notices = (
        Notice(
            user_id=told.user_id, kind=told.kind, match_id=match.pk, round=told.round, message=told.message
        )
        for told in announcements
        if told.kind != "deadline_moved"
    )
    rows.write([rows.insert(notice) for notice in notices])
    if moved := [told.user_id for told in announcements if told.kind == "deadline_moved"]:
        turns = Notice.objects.filter(match=match, user__in=moved, kind="your_move", round=match.round)
        turns.update(check_at=timezone.now())


@receiver(looked)
def mark_news_read(match_id: UUID, user: User, **kwargs: Any) -> None:
    """Looking is not acting, so a turn's notices stay."""
    news = user.notices.filter(match=match_id, is_read=False).exclude(kind__in=TURN_KINDS)
    if news.exists() and news.update(is_read=True):
        live.hint(user.pk)
