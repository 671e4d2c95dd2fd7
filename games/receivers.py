"""What follows from a change in `accounts`, which knows no games, or in the engine, which knows no rooms."""

from typing import Any

from django.db import transaction
from django.db.models.signals import m2m_changed, pre_delete
from django.dispatch import receiver

from accounts.models import User
from games.models import Match
from games.services import departure, invitations, leaving, series
from games.services.announcements import ended, next_game_due, room_timed_out, started
from games.services.lock import Locked


@receiver(room_timed_out)
def expire_room(room: Locked, **kwargs: Any) -> None:
    leaving.expire(room)


@receiver(next_game_due)
def start_next_game(game: Locked, **kwargs: Any) -> None:
    series.start_next(game)


@receiver(ended)
def go_on_at_once_on_a_long_clock(match: Match, **kwargs: Any) -> None:
    """The sweep would start the next game within a second, and still does if this fails or never runs."""
    if match.next_game_at and not match.is_live:
        transaction.on_commit(lambda: series.start_next_unless_busy(match.id), robust=True)


@receiver(started)
def drop_unanswered_invitations(match: Match, **kwargs: Any) -> None:
    invitations.drop_unanswered(match=match)


@receiver(m2m_changed, sender=User.blocked.through)
def blocked_someone(instance: User, action: str, pk_set: set[int], **kwargs: Any) -> None:
    if action == "post_add":
        invitations.withdraw_between(user=instance, others=pk_set)


@receiver(pre_delete, sender=User)
def erase_record_from_seats(instance: User, **kwargs: Any) -> None:
    departure.erase_record_from_seats(user=instance)
