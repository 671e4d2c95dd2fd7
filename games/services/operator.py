"""What only an operator may do."""

from collections.abc import Collection, Iterable
from datetime import timedelta
from uuid import UUID

from django.db import transaction

from accounts.models import User
from core import live
from core.refusals import NotAllowed, NotNow
from games.models import ChatMessage, Match, Status
from games.services import clocks, departure, leaving, progress, series
from games.services.announcements import voided
from games.services.holding import hold_all
from games.services.lock import lock


def void(*, match_id: UUID) -> None:
    """Strike a match out, whether or not it is over. Its state is never loaded, as it may be damaged."""
    with hold_all(lambda: series.with_their_other_games([match_id])):
        voided.send(Match, match=_strike_out(match_id))


def _strike_out(match_id: UUID) -> Match:
    with lock(match_id) as locked:
        match = locked.match
        # Only voiding cancels a match that has started, so any other such match is damaged.
        if match.status == Status.CANCELLED and (match.ending == "voided" or not match.started_at):
            raise NotNow("That match is already cancelled.", code="already_cancelled")
        for seat in locked.seats:
            progress.stop_waiting(locked, seat)
            seat.place = None
            locked.announce("finished", seat.user_id)
        leaving.close(locked, "voided")
        if match.series_id:
            series.strike_out(locked)
    return match


def void_together(*, match_ids: Iterable[UUID]) -> list[Match]:
    """Void in one transaction, so that ratings are rebuilt once. Returns those that were not void already."""
    chosen = list(match_ids)
    with hold_all(lambda: series.with_their_other_games(chosen)):
        matches = list(Match.objects.filter(pk__in=chosen).exclude(status=Status.CANCELLED))
        for match in matches:
            void(match_id=match.id)
    return matches


def extend(*, match_id: UUID, by: timedelta) -> None:
    with lock(match_id) as locked:
        if not any(seat.deadline_at for seat in locked.seats):
            raise NotNow("No clock is running in this match.", code="no_clock_running")
        clocks.extend(locked, by)


def ban(*, user: User) -> None:
    """Sessions, tokens and sockets all stop with `is_active`."""
    ban_together(users=[user])


def ban_together(*, users: Collection[User]) -> None:
    """All are banned before any leaves a match, so that none of them wins by outlasting another."""
    if any(user.is_staff for user in users):
        raise NotAllowed("Staff cannot be banned.", code="staff_not_bannable")
    with transaction.atomic():
        # Saving a player takes the ledger's lock, which must come after the locks of all the players.
        existing = set(User.objects.locking().filter(pk__in=[user.pk for user in users]).order_by("pk"))
        for user in users:
            user.is_active = False
            if user in existing:
                user.save(update_fields=["is_active"])
    for user in users:
        departure.leave_everything(user=user)


@transaction.atomic
def unban(*, user: User) -> None:
    user.is_active = True
    user.save(update_fields=["is_active"])


def remove_message(*, message: ChatMessage) -> None:
    ChatMessage.objects.filter(pk=message.pk).delete()
    for user_id in filter(None, message.match.seats.values_list("user", flat=True)):
        live.publish(live.Hint(live.seat_group(message.match_id, user_id), "chat"))
