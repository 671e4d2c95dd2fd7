"""Marking an account as one that a program plays."""

from accounts.models import User
from accounts.refusals import signed_out
from core.refusals import NotAllowed
from games.models import Status
from games.services import starter
from games.services.holding import hold
from games.services.lock import lock


def mark(*, user: User) -> None:
    """It cannot be undone, and doing it again changes nothing.

    A match that is running keeps the company that it started in, so nobody escapes a rated loss this way.
    Rooms, and the later games of a series, go by what their players are when they start.
    """
    unfinished = user.seats.filter(match__status__in=[Status.OPEN, Status.RUNNING])
    with hold(unfinished.values_list("match", flat=True)) as match_ids:
        account = User.objects.locking().filter(pk=user.pk).first()
        if account is None:
            raise signed_out()
        if account.is_guest:
            raise NotAllowed("A guest cannot be marked as a bot. Sign up first.", code="guest_cannot_be_bot")
        if not account.is_bot_account:
            account.kind = User.Kind.BOT
            account.save(update_fields=["kind"])  # The leaderboards follow this, in the same transaction.
            for match_id in match_ids:
                with lock(match_id) as locked:
                    if locked.match.status == Status.OPEN:
                        starter.note_records(locked)
                    locked.changed()
    user.kind = User.Kind.BOT
