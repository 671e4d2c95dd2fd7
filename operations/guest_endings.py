"""How a guest ends without signing up: by signing in, by signing out, or by staying away."""

import logging
from typing import Any

from django.contrib.auth.signals import user_logged_out
from django.db import InterfaceError, OperationalError, transaction
from django.db.models import QuerySet
from django.dispatch import receiver
from django.utils import timezone

from accounts import guests
from accounts.models import User
from clubs import membership
from clubs.tournaments import entries
from games.services import departure, handover
from leaderboards import ledger
from matchmaking import tickets
from moderation.models import Report
from puzzles import attempts

logger = logging.getLogger(__name__)

BATCH = 100


@receiver(guests.signed_in_to_account)
def join_with_account(guest: User, account: User, **kwargs: Any) -> None:
    """Each step commits before the next, which keeps the order of locks. Any of them may be repeated."""
    tickets.hand_over(guest=guest, account=account)  # After this, the queue starts no match for the guest.
    _carry_blocks(guest, account)
    membership.take_over_from_guest(guest=guest, account=account)
    entries.hand_over(guest=guest, account=account)
    _merge(guest, account)


def _carry_blocks(guest: User, account: User) -> None:
    """Signing in escapes no block. As any new block does, these end friendships and invitations."""
    for other in guest.blocked.exclude(pk=account.pk):
        account.blocked.add(other)
    for other in User.objects.filter(blocked=guest).exclude(pk=account.pk):
        other.blocked.add(account)


@transaction.atomic
def _merge(guest: User, account: User) -> None:
    handover.give_matches(guest=guest, account=account)
    both = User.objects.filter(pk__in=[guest.pk, account.pk]).order_by("pk").select_for_update(no_key=True)
    if not any(user == guest and user.is_guest for user in both):
        transaction.set_rollback(True)  # Another request has dealt with this guest meanwhile.
        return
    ledger.move_habits(source=guest, target=account)
    attempts.hand_over(guest=guest, account=account)
    guest.devices.update(user=account)
    guest.tickets.exclude(closed_at=None).update(user=account)
    Report.objects.filter(reporter=guest).update(reporter=account)
    Report.objects.filter(player=guest).update(player=account)
    User.objects.filter(pk=guest.pk).delete()


@receiver(user_logged_out)
def end_with_the_session(user: User | None, **kwargs: Any) -> None:
    """Nobody could come back to this guest, so their rivals are not left waiting for a clock."""
    if user and user.is_guest:
        _delete_if_among(user, User.objects.filter(kind=User.Kind.GUEST))


def clear_idle_guests() -> None:
    """Each guest has a transaction of their own, and a long backlog is spread over several ticks."""
    idle = User.objects.filter(kind=User.Kind.GUEST, last_login__lt=timezone.now() - guests.KEPT_FOR)
    for guest in idle.order_by("last_login")[:BATCH]:
        try:
            _delete_if_among(guest, idle)
        except (InterfaceError, OperationalError):
            raise  # The database has failed, which is no fault of this guest.
        except Exception:
            logger.exception("Could not clear away guest %s", guest.pk)


def _delete_if_among(guest: User, others: QuerySet[User]) -> None:
    """Their seats stay, with no name. The guest is checked last, as matches are locked before players."""
    if not others.filter(pk=guest.pk).exists():
        return
    tickets.cancel_all(user=guest)
    entries.leave_all(user=guest)
    with transaction.atomic():
        departure.leave_everything(user=guest)
        if others.filter(pk=guest.pk).select_for_update(no_key=True).first():
            User.objects.filter(pk=guest.pk).delete()
        else:
            transaction.set_rollback(True)
