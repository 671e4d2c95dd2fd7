from collections.abc import Sequence
from typing import Any

from django.db.models.signals import post_save, pre_delete
from django.dispatch import receiver

from accounts.models import User
from games.models import Match, Status
from games.reading import records
from games.services.announcements import ended, seats_removed, started, voided
from leaderboards import current, ledger
from leaderboards.models import Change, Competitor, Entry

records.take_ratings_from(current.ratings_of)


@receiver(started)
def enter_competitors(match: Match, **kwargs: Any) -> None:
    """Records who is playing when the match starts, because an account may be deleted before it ends."""
    if not match.rated:
        return
    seats = list(match.seats.order_by("user"))  # Always in one order, or two starts could deadlock.
    if not any(seat.bot for seat in seats):
        for seat in seats:
            competitor, _ = Competitor.objects.get_or_create(user_id=seat.user_id, game=match.game)
            Change.objects.create(match=match, seat=seat.index, competitor=competitor)


@receiver(ended)
def enter_result(match: Match, **kwargs: Any) -> None:
    if match.has_no_show:  # With no competitors it is counted as any unrated match is.
        Change.objects.filter(match=match).delete()
    if match.status == Status.FINISHED and match.origin is None:
        Entry.objects.create(match=match)


@receiver(voided)
def strike_out(match: Match, **kwargs: Any) -> None:
    ledger.strike_out(match)


@receiver(seats_removed)
def note_removals(match: Match, seats: Sequence[int], **kwargs: Any) -> None:
    Change.objects.filter(match=match, seat__in=seats).update(was_removed=True)


@receiver(post_save, sender=User)
def follow_bans(instance: User, update_fields: frozenset[str] | None, **kwargs: Any) -> None:
    if update_fields and "is_active" in update_fields:
        ledger.apply_ban_or_unban(instance)


@receiver(pre_delete, sender=User)
def follow_deletions(instance: User, **kwargs: Any) -> None:
    ledger.take_off_the_boards(instance)
