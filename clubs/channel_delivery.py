"""Sending a club's posts, in order, by the same transport and with the same retries as a player's webhook.

A post goes at least once: only a crash just after sending can repeat one.
"""

import logging
from datetime import datetime, timedelta
from functools import partial

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone, translation
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from clubs import channel
from clubs.channel import Topic, Words
from clubs.models import ChannelPost, Club
from core.direction import isolated
from notifications import delivery, site_values
from notifications.reasons import Reason
from notifications.transports import webhook
from notifications.transports.base import Item, Undelivered

logger = logging.getLogger(__name__)

# A post that fails when it is this old is given up, so that a long fault does not hold up the rest for days.
STALE = timedelta(days=1)
KEPT_FOR = timedelta(days=30)
MOST_LINES = 200
MOST_ATTEMPTS_AFTER_OUR_FAULT = 3


def _word_test(club_id: str) -> Words:
    club = Club.objects.get(pk=club_id)
    line = _("This is a test from Outpost. The club’s pairings, results and standings will appear here.")
    return Words(isolated(club.name), [line], club.get_absolute_url())


TEST = channel.register(Topic("test", gettext_lazy("Test"), _word_test))


def due(now: datetime) -> QuerySet[ChannelPost]:
    """Only a club's oldest waiting post can be due, so results never arrive before their pairings."""
    earlier = ChannelPost.objects.filter(club=OuterRef("club"), pk__lt=OuterRef("pk"), due_at__isnull=False)
    return ChannelPost.objects.filter(~Exists(earlier), due_at__lte=now)


def send_due() -> None:
    while post := _claim():
        try:
            with translation.override(post.club.language_of_posts):
                _send(post)
        except Undelivered as failure:
            _fail(post, failure)
        except Exception as error:
            # Only the error's type is logged, because its text may hold the webhook's secret address.
            logger.error("Posting %s to a club's channel failed with %s", post, type(error).__name__)
            _fail(
                post, Undelivered(Reason.OUR_FAULT, is_final=post.attempts >= MOST_ATTEMPTS_AFTER_OUR_FAULT)
            )


def retry_now(club: Club) -> None:
    """A post that is being sent has no reason, so this leaves it alone."""
    club.posts.exclude(due_at=None).exclude(reason_code="").update(due_at=timezone.now())


def forget_old() -> None:
    ChannelPost.objects.filter(due_at=None, created_at__lt=timezone.now() - KEPT_FOR).delete()


@transaction.atomic
def _claim() -> ChannelPost | None:
    now = timezone.now()
    post = due(now).select_for_update(skip_locked=True).order_by("due_at").first()
    if post:
        post.due_at, post.attempts, post.reason_code = now + delivery.LEASE, post.attempts + 1, ""
        post.save()
    return post


def _send(post: ChannelPost) -> None:
    row = ChannelPost.objects.filter(pk=post.pk)
    words = channel.TOPICS[post.topic].word(post.subject)
    if words is None:
        row.delete()
        return
    url = post.club.webhook_url
    stored = Club.objects.filter(pk=post.club_id, webhook_url=url)
    webhook.deliver(url, partial(_fit, words), forget=lambda: stored.update(webhook_url=""))
    row.update(due_at=None)


def _fail(post: ChannelPost, failure: Undelivered) -> None:
    is_stale = timezone.now() - post.created_at > STALE
    ChannelPost.objects.filter(pk=post.pk).update(
        due_at=None if is_stale else delivery.next_try(failure, attempts=post.attempts),
        reason_code=failure.reason,
        reason_values=failure.values,
    )


def _fit(words: Words, write: webhook.Writer) -> str:
    """As many lines as fit in one message, and a count of the rest."""
    link = site_values.address() + words.path
    for shown in range(min(len(words.lines), MOST_LINES), -1, -1):
        lines = list(words.lines[:shown])
        if left_out := len(words.lines) - shown:
            more = ngettext("…and %(count)s more on the page.", "…and %(count)s more on the page.", left_out)
            lines.append(more % {"count": left_out})
        text = write(Item(about=words.heading, label="", text="\n".join(lines), deadline="", link=link))
        if len(text) <= webhook.LIMIT:
            break
    return text
