"""Taking a player out of every match, for when their account is deleted or banned."""

import logging
from uuid import UUID

from accounts.models import User
from core.database import DATABASE_FAILURES
from games.models import Match, Status
from games.models.seat import STILL_PLAYING
from games.reading import lists
from games.refusals import Damaged
from games.services import forfeits, leaving, series_score
from games.services.holding import hold_all
from games.services.lock import Locked, lock

logger = logging.getLogger(__name__)


def leave_everything(*, user: User) -> None:
    """The player leaves every room and forfeits every running match and series. The others play on."""
    # Ended matches are held too. A deletion goes on to change their seats, and voiding one of them
    # meanwhile could deadlock with it, or write a notice to an account that is about to go.
    with hold_all(lambda: matches_of(user), players=[user]):
        unended = user.seats.filter(STILL_PLAYING).values_list("match", flat=True)
        invited = user.invitations.values_list("match", flat=True)
        hosted = lists.nights_hosted_by(user).filter(status=Status.OPEN).values_list("pk", flat=True)
        for match_id in sorted({*unended, *invited, *hosted}):
            _try_to_leave(match_id, user)


def erase_record_from_seats(*, user: User) -> None:
    """Seats outlive a deleted account, but their copies of its rating and reliability must not."""
    user.seats.update(rating=None, reliability=None)


def matches_of(user: User) -> list[UUID]:
    """Every match that the player sits in, hosts or is invited to."""
    seated = user.seats.values_list("match", flat=True)
    invited = user.invitations.values_list("match", flat=True)
    return sorted({*seated, *invited, *Match.objects.filter(host=user).values_list("pk", flat=True)})


def _try_to_leave(match_id: UUID, user: User) -> None:
    try:
        with lock(match_id) as locked:
            _leave(locked, user)
    except DATABASE_FAILURES:
        raise  # The database has failed, which is no fault of this match.
    except Exception:
        # Damage can show as any error, and it must not keep a player from leaving the site.
        logger.exception("Match %s is damaged, so a departing player's seat stays in it", match_id)


def _leave(locked: Locked, user: User) -> None:
    match, seat = locked.match, locked.find_seat(user)
    if match.status == Status.OPEN:
        leaving.step_out(locked, user)
    elif seat and not seat.is_out and not match.has_ended:
        if len(locked.seats) != match.seat_count:
            raise Damaged("a seat is missing")
        forfeits.remove(locked, seat)
    elif seat and series_score.is_in(locked, seat):
        series_score.leave(locked, [seat])
