"""What follows from a change in `accounts`, which knows no games, or in the engine, which knows no rooms."""

from typing import Any

from django.contrib.auth.signals import user_logged_out
from django.db import transaction
from django.db.models.signals import m2m_changed, post_delete, post_save, pre_delete
from django.dispatch import receiver
from django.http import HttpRequest

from accounts.models import Token, User
from core import live
from games.models import Match, Source
from games.services import invitations, leaving, series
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
    # The queue and tournaments invite nobody to a match, and start hundreds at once.
    if match.source not in (Source.QUEUE, Source.TOURNAMENT):
        match.invitations.all().delete()


@receiver(m2m_changed, sender=User.blocked.through)
def blocked_someone(instance: User, action: str, pk_set: set[int], **kwargs: Any) -> None:
    if action == "post_add":
        invitations.withdraw_between(user=instance, others=pk_set)


@receiver(pre_delete, sender=User)
def erase_record_from_seats(instance: User, **kwargs: Any) -> None:
    instance.seats.update(rating=None, reliability=None)


@receiver(user_logged_out)
def signed_out(request: HttpRequest, user: User | None, **kwargs: Any) -> None:
    if user:
        # Django deletes the session's row only after this signal, which is too late for the sockets' check.
        request.session.delete()
        _recheck(user.pk)


@receiver([post_save, post_delete], sender=User)
def password_or_standing_changed(instance: User, **kwargs: Any) -> None:
    _recheck(instance.pk)


@receiver(post_delete, sender=Token)
def token_revoked(instance: Token, **kwargs: Any) -> None:
    _recheck(instance.user_id)


def _recheck(user_id: int) -> None:
    """Left alone, a socket whose credentials are gone stays signed in for ever."""
    live.publish(live.Hint(live.credentials_group(user_id), "credentials"))
