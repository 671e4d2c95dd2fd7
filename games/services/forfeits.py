"""What follows a second miss in a row: a forfeit, or the end of a match that everyone has left."""

from games.models.seat import MISSES_TO_FORFEIT, Seat
from games.rules import log
from games.rules.base import Leaving
from games.services import progress
from games.services.lock import Locked


def leave(locked: Locked, seat: Seat, how: Leaving) -> None:
    """A forfeit that was waiting on this seat falls first, or two misses could win the match."""
    settle(locked, leaving=seat)
    if not locked.match.has_ended and not seat.is_out:
        progress.record(locked, log.Left(how, (seat.index,)))
        settle(locked)


def settle(locked: Locked, *, leaving: Seat | None = None) -> None:
    """Called after every change to a running match, as anyone's move can decide a lapsed seat's fate."""
    people = [seat for seat in locked.seats if not seat.bot and not seat.is_out]
    lapsed = [seat for seat in people if seat.has_lapsed]
    if locked.match.has_ended or not lapsed:
        return
    others = [seat for seat in people if not seat.has_lapsed]
    may_lapse = all(seat.decision and seat.misses == MISSES_TO_FORFEIT - 1 for seat in others)
    if others and may_lapse and leaving not in others:
        # Deadlines differ by seat. Everyone may yet lapse in this round, so wait and see.
        return
    nobody_moved = not any(seat.last_moved for seat in locked.seats if not seat.bot)
    if nobody_moved or (len(lapsed) > 1 and not others):
        progress.record(locked, log.Abandoned())
    else:
        progress.record(locked, log.Left("forfeit", tuple(seat.index for seat in lapsed)))
