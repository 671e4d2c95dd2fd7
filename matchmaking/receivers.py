from datetime import datetime, timedelta
from typing import Any

from django.db.models import F
from django.db.models.signals import post_save
from django.dispatch import receiver

from accounts.models import User
from games.models import Match, Source
from games.services.announcements import ended, voided
from games.services.clock_steps import clock_put_back
from matchmaking import no_shows, tickets, waiting


@receiver(ended)
def note_no_shows(match: Match, **kwargs: Any) -> None:
    if match.has_no_show and match.source == Source.QUEUE:
        no_shows.record(match)


@receiver(voided)
def forgive_no_shows(match: Match, **kwargs: Any) -> None:
    if match.source == Source.QUEUE:
        no_shows.forgive(match)


@receiver(post_save, sender=User)
def follow_bans(instance: User, created: bool, **kwargs: Any) -> None:
    if not created and not instance.is_active:
        tickets.cancel_all(user=instance)


@receiver(clock_put_back)
def follow_the_clock(now: datetime, step: timedelta, **kwargs: Any) -> None:
    """Without this, a ticket taken just before the step could not be paired until the clock caught up."""
    waiting.tickets().update(due_at=now, here_until=now)
    taken_later = waiting.tickets().filter(created_at__gt=now)
    taken_later.update(created_at=F("created_at") - step, ready_at=F("ready_at") - step)
