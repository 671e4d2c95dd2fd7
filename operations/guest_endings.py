"""How a guest ends without signing up: by signing in, by signing out, or by staying away."""

import logging
from typing import Any
from uuid import UUID

from django.contrib.auth.signals import user_logged_out
from django.db import transaction
from django.db.models import Q, QuerySet
from django.dispatch import receiver
from django.utils import timezone

from accounts import guests
from accounts.models import User
from clubs import membership
from clubs.models import Club
from clubs.tournaments import entries
from clubs.tournaments.notices import INVITATION as TOURNAMENT_INVITATION
from core.database import DATABASE_FAILURES
from core.deleted_rows import again_if_newly_linked
from games.models import Match
from games.services import away, departure, handover
from leaderboards import ledger
from matchmaking import tickets
from moderation.models import Report
from moderation.notices import ANSWER as REPORT_ANSWER
from notifications import dispatch
from puzzles import attempts

logger = logging.getLogger(__name__)

BATCH = 100


@receiver(guests.signed_in_to_account)
def join_with_account(guest: User, account: User, **kwargs: Any) -> None:
    """Each step commits before the next, which keeps the order of locks. Any of them may be repeated."""
    tickets.hand_over(guest=guest, account=account)  # After this, the queue starts no match for the guest.
    membership.take_over_from_guest(guest=guest, account=account)
    entries.hand_over(guest=guest, account=account)
    # A block that came after the guest had joined removes nobody, so it is carried only after those two.
    _carry_blocks(guest, account)
    _merge(guest, account)
    away.go_on_from(guest=guest, account=account)


def _carry_blocks(guest: User, account: User) -> None:
    """Signing in escapes no block. As any new block does, these end friendships and invitations."""
    for other in guest.blocked.exclude(pk=account.pk):
        account.blocked.add(other)
    for other in User.objects.filter(blocked=guest).exclude(pk=account.pk):
        other.blocked.add(account)


@again_if_newly_linked
@transaction.atomic
def _merge(guest: User, account: User) -> None:
    own_matches = list(account.seats.values_list("match", flat=True))
    handover.give_matches(guest=guest, account=account, except_for=_closed_to(account, guest))
    if not User.objects.filter(pk=guest.pk, kind=User.Kind.GUEST).exists():
        transaction.set_rollback(True)  # Another request has dealt with this guest meanwhile.
        return
    ledger.move_habits(source=guest, target=account)
    attempts.hand_over(guest=guest, account=account)
    _carry_hours(guest, account)
    _carry_notices(guest, account, except_of=own_matches)
    guest.devices.update(user=account)
    guest.tickets.exclude(closed_at=None).update(user=account)
    Report.objects.filter(reporter=guest).update(reporter=account)
    Report.objects.filter(player=guest).update(player=account)
    User.objects.filter(pk=guest.pk).delete()


def _closed_to(account: User, guest: User) -> set[UUID]:
    """The guest's matches in the tournaments and private clubs that did not let the account in."""
    matches = Match.objects.filter(seats__user=guest)
    private_clubs = Club.objects.filter(pk__in=matches.filter(members_only=True).values("club_id"))
    closed_clubs = [club.pk for club in private_clubs if membership.is_shut_out(club, account)]
    in_kept_entry = Q(tournament_id__in=guest.tournament_entries.values("tournament"))
    closed = matches.filter(in_kept_entry | Q(members_only=True, club_id__in=closed_clubs))
    return set(closed.values_list("pk", flat=True))


def _carry_hours(guest: User, account: User) -> None:
    """The account keeps whichever of these it has set itself."""
    account.time_zone = account.time_zone or guest.time_zone
    if account.sleep is None:
        account.sleep_start, account.sleep_end = guest.sleep_start, guest.sleep_end
    account.save(update_fields=["time_zone", "sleep_start", "sleep_end"])


def _carry_notices(guest: User, account: User, *, except_of: list[UUID]) -> None:
    """A turn's reminders follow from its notice, so without that the account would get none."""
    of_new_seats = Q(match__in=account.seats.values("match")) & ~Q(kind="invitation")
    still_to_be_read = Q(kind__in=[TOURNAMENT_INVITATION.name, REPORT_ANSWER.name])
    guest.notices.filter(of_new_seats | still_to_be_read).exclude(match__in=except_of).update(user=account)
    dispatch.reschedule_reminders(user=account)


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
        except DATABASE_FAILURES:
            raise  # The database has failed, which is no fault of this guest.
        except Exception:
            logger.exception("Could not clear away guest %s", guest.pk)


@again_if_newly_linked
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
