from collections.abc import Sequence
from typing import Any

from django.db.models.signals import post_save
from django.dispatch import receiver

from accounts.models import User
from games.announcements import Announcement, announced
from games.models import Match, Status
from leaderboards.models import Change, Competitor, Entry, Ledger, Rating


@receiver(announced)
def note_starts_and_ends(match: Match, announcements: Sequence[Announcement], **kwargs: Any) -> None:
    kinds = {told.kind for told in announcements}
    if "started" in kinds and match.rated:
        _enter_competitors(match)
    if "finished" in kinds and match.status == Status.FINISHED and match.origin is None:
        Entry.objects.create(match=match)
    if "finished" in kinds and match.ending == "voided" and Entry.objects.filter(match=match).delete()[0]:
        Ledger.objects.update_or_create(pk=1, defaults={"needs_rebuild": True})


@receiver(post_save, sender=User)
def follow_bans(instance: User, update_fields: frozenset[str] | None, **kwargs: Any) -> None:
    if not update_fields or "is_active" not in update_fields:
        return
    ratings = Rating.objects.filter(competitor__user=instance)
    if ratings.update(user=instance if instance.is_active else None) and instance.is_active:
        Ledger.objects.update_or_create(pk=1, defaults={"needs_rebuild": True})


def _enter_competitors(match: Match) -> None:
    """At the start, as an account may be gone by the end."""
    seats = list(match.seats.order_by("user"))  # Always in one order, or two starts could deadlock.
    if not any(seat.bot for seat in seats):
        for seat in seats:
            competitor, _ = Competitor.objects.get_or_create(user_id=seat.user_id, game=match.game)
            Change.objects.create(match=match, seat=seat.index, competitor=competitor)
