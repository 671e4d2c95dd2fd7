"""What only an operator may do to a match."""

from uuid import UUID

from games.models import Status
from games.refusals import NotNow
from games.services import lobby, progress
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
