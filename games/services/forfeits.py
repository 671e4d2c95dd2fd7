"""How a seat leaves a match or a series: by resigning, a second miss in a row, a ban or a deletion."""

from games.models import Match, Miss, Status
from games.models.seat import MISSES_TO_FORFEIT, Seat
from games.rules import log
from games.rules.base import Leaving
from games.services import progress, series_score
from games.services.announcements import seats_removed
from games.services.lock import Locked


def note_move(locked: Locked, seat: Seat) -> None:
    """A player who turns up late for a later game of a series now answers for the deadline they missed."""
    if seat.misses and series_score.has_yet_to_appear(locked.match, seat):
        _count_against_reliability(locked, seat)
    seat.note_move(locked.match.round)


def note_miss(locked: Locked, seat: Seat) -> None:
    """Missing a later game of a series altogether does not count against a player's reliability."""
    seat.last_missed, seat.misses = locked.match.round, seat.misses + 1
    if not series_score.has_yet_to_appear(locked.match, seat):
        _count_against_reliability(locked, seat)
    locked.announce("missed", seat.user_id)


def leave_series(locked: Locked, seat: Seat) -> None:
    """Give up the series, and this game too if the seat is still playing it."""
    if not locked.match.has_ended:
        enforce(locked, leaving=seat)
    # A rival's forfeit may just have decided the series.
    if series_score.is_in(locked, seat):
        series_score.leave(locked, [seat])
    if not locked.match.has_ended:
        leave(locked, seat, "resignation")


def leave(locked: Locked, seat: Seat, how: Leaving) -> None:
    """A rival who has already lapsed forfeits first, or this seat's leaving would hand them the win."""
    enforce(locked, leaving=seat)
    if not locked.match.has_ended and not seat.is_out:
        progress.record(locked, log.Left(how, (seat.index,)))
        enforce(locked)


def remove(locked: Locked, seat: Seat) -> None:
    """Put out a player who is being banned or deleted. Unlike a resignation, it comes before any forfeit."""
    _put_out_the_removed(locked, also=seat)
    enforce(locked)


def enforce(locked: Locked, *, leaving: Seat | None = None) -> None:
    """Put out the seats that have lapsed, or abandon the match if nobody is playing it.

    Call this after every change to a running match, as anyone's move can decide a lapsed seat's fate.
    """
    # A ban reaches its matches one by one. Until then, nobody else's leaving may hand that player a win.
    _put_out_the_removed(locked)
    people = [seat for seat in locked.seats if not seat.bot and not seat.is_out]
    lapsed = [seat for seat in people if seat.has_lapsed]
    if locked.match.has_ended or not lapsed:
        return
    others = [seat for seat in people if not seat.has_lapsed]
    if others and leaving not in others and all(map(_is_about_to_lapse, others)):
        # Deadlines differ by seat. If the others lapse in this round too, nobody should win, so wait.
        return
    nobody_moved = not any(seat.last_moved for seat in locked.seats if not seat.bot)
    all_lapsed_together = len(lapsed) > 1 and not others
    if nobody_moved or all_lapsed_together:
        progress.record(locked, log.Abandoned())
    else:
        progress.record(locked, log.Left("forfeit", tuple(seat.index for seat in lapsed)))


# The released name.
settle = enforce


def _count_against_reliability(locked: Locked, seat: Seat) -> None:
    if seat.user_id:
        locked.add(Miss(user_id=seat.user_id, at=locked.now))


def _is_about_to_lapse(seat: Seat) -> bool:
    return bool(seat.decision) and seat.misses == MISSES_TO_FORFEIT - 1


def _put_out_the_removed(locked: Locked, *, also: Seat | None = None) -> None:
    """All such seats leave at once. If nobody who could still play is left, the match has no winner."""
    still_in = [seat for seat in locked.seats if not seat.is_out]
    removed = [seat for seat in still_in if seat is also or seat.is_banned_or_deleted]
    if locked.match.status != Status.RUNNING or not removed:
        return
    if all(seat in removed or seat.has_lapsed for seat in still_in):
        progress.record(locked, log.Abandoned())
        return
    numbers = tuple(seat.index for seat in removed)
    progress.record(locked, log.Left("forfeit", numbers))
    seats_removed.send(Match, match=locked.match, seats=numbers)
