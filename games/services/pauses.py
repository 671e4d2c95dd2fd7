"""Pausing and extending all the clocks of a match, as a tournament's organiser may.

Each function takes any game of a series and acts on the latest. None refuses a match that is over or damaged,
so a caller need not check first. The caller decides who may ask, and for how long. To change several matches
in one transaction, it first holds them and their series' other games with `holding.hold`.
"""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime, timedelta
from uuid import UUID

from core.refusals import Illegal
from games.models import Status
from games.models.match import PAUSES
from games.services import clocks
from games.services.lock import Locked, lock


def pause(*, match_id: UUID, until: datetime) -> None:
    """Stop every clock from now until this time. Players can still move.

    The pause carries on into the later games of a series. Asking again during it only changes when it ends.
    """
    with _latest_game(match_id) as locked:
        _end_pause_at(locked, until)


def resume(*, match_id: UUID) -> None:
    """End the pause now, if there is one. The clocks lose the part of it that was not used."""
    with _latest_game(match_id) as locked:
        _end_pause_at(locked, locked.now)


def extend(*, match_id: UUID, by: timedelta) -> None:
    """Move each running deadline at least this much later. Later turns have their usual time."""
    with _latest_game(match_id) as locked:
        if not locked.is_damaged:
            clocks.extend(locked, by)


@contextmanager
def _latest_game(match_id: UUID) -> Iterator[Locked]:
    """Each game is looked at under its lock, so the next one cannot start unnoticed."""
    while True:
        with lock(match_id) as locked:
            if locked.match.next_game_id is None:
                yield locked
                return
            match_id = locked.match.next_game_id


def _end_pause_at(locked: Locked, until: datetime) -> None:
    match, now = locked.match, locked.now
    if match.status != Status.RUNNING and not match.next_game_at:
        return
    with suppress(Illegal):  # The stored pauses are damaged, which already stops the match.
        pauses = [(start, end) for start, end in match.pause_times if end <= now]
        began = next((start for start, end in match.pause_times if end > now), now)
        if began < (end := max(until, now)):
            pauses.append((began, end))
        if pauses != match.pause_times:
            match.pauses = PAUSES.dump(pauses)
            clocks.bring_up_to_date(locked)
            locked.changed()
