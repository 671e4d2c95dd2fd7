"""What only an operator may do."""

from datetime import timedelta
from uuid import UUID

from accounts.models import User
from games import live
from games.models import ChatMessage, Status
from games.refusals import NotAllowed, NotNow
from games.services import clocks, departure, lobby, progress
from games.services.lock import lock


def void(*, match_id: UUID) -> None:
    """Strike a match out, whether or not it is over. Its state is never loaded, as it may be damaged."""
    with lock(match_id) as locked:
        if locked.match.status == Status.CANCELLED:
            raise NotNow("That match is already cancelled.")
        for seat in locked.seats:
            progress.stop_waiting(locked, seat)
            seat.place = None
            locked.announce("finished", seat.user_id)
        lobby.close(locked, "voided")


def extend(*, match_id: UUID, by: timedelta) -> None:
    with lock(match_id) as locked:
        if not any(seat.deadline_at for seat in locked.seats):
            raise NotNow("No clock is running in this match.")
        clocks.extend(locked, by)


def ban(*, user: User) -> None:
    """Sessions, tokens and sockets all stop with `is_active`."""
    if user.is_staff:
        raise NotAllowed("Staff cannot be banned.")
    user.is_active = False
    user.save(update_fields=["is_active"])
    departure.leave_everything(user=user)


def unban(*, user: User) -> None:
    user.is_active = True
    user.save(update_fields=["is_active"])


def remove_message(*, message: ChatMessage) -> None:
    ChatMessage.objects.filter(pk=message.pk).delete()
    for user_id in filter(None, message.match.seats.values_list("user", flat=True)):
        live.hint(user_id, "chat")
