"""Taking a player out of every match, for when their account goes."""

from accounts.models import User
from games.models import Match, Status
from games.rules import log
from games.services import forfeits, lobby, progress
from games.services.lock import lock


def leave_everything(*, user: User) -> None:
    """Each running seat forfeits, and the others play on."""
    current = Match.objects.filter(status__in=[Status.OPEN, Status.RUNNING])
    for match in current.filter(seats__user=user).union(current.filter(invitations__user=user)):
        with lock(match.id) as locked:
            seat = locked.find_seat(user)
            if locked.match.status == Status.OPEN:
                lobby.step_out(locked, user)
            elif seat and not seat.is_out and not locked.match.has_ended:
                progress.record(locked, log.Left("forfeit", (seat.index,)))
                forfeits.settle(locked)
