"""Taking a player out of every match, for when their account is deleted or banned."""

import logging

from accounts.models import User
from games.models import Status
from games.rules.errors import Illegal
from games.services import forfeits, lobby
from games.services.lock import Locked, lock

logger = logging.getLogger(__name__)


def leave_everything(*, user: User) -> None:
    """Each running seat forfeits, and the others play on."""
    seated = user.seats.filter(match__ended_at=None).values_list("match", flat=True)
    # Always in one order, or two departures could deadlock.
    for match_id in sorted({*seated, *user.invitations.values_list("match", flat=True)}):
        try:
            with lock(match_id) as locked:
                _leave(locked, user)
        except Illegal:
            logger.error("Match %s cannot be loaded, so a departing player's seat stays in it", match_id)


def _leave(locked: Locked, user: User) -> None:
    seat = locked.find_seat(user)
    if locked.match.status == Status.OPEN:
        lobby.step_out(locked, user)
    elif seat and not seat.is_out and not locked.match.has_ended:
        forfeits.leave(locked, seat, "forfeit")
