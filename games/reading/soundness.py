"""The checks for damage that need no query, which every reading and every move can afford.

`games.services.audit` finds the rest, by folding the log.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from django.db import Error

from accounts.sleep import Sleep
from core.times import DAY
from games.models import Match, Seat, Status
from games.models.seat import DEADLINE_REASONS
from games.refusals import Damaged
from games.rules.codec import Codec

SLEEP: Codec[Sleep | None] = Codec(Sleep | None, "sleep")
STATUSES = frozenset(Status.values)


@contextmanager
def loading(what: str) -> Iterator[None]:
    """Damaged rows can make the rules fail in any way at all. Here every such failure becomes `Damaged`."""
    try:
        yield
    except (Damaged, Error):
        raise
    except Exception as error:
        # The cause leaves out the error's own text, because that may quote a secret hand or allocation.
        raise Damaged(f"its {what} cannot be read") from error


def sound_state(match: Match, seats: Sequence[Seat]) -> Any | None:
    """The match's state, or None for a room or a cancelled match. Raises `Damaged`."""
    if match.is_damaged and match.ending != "voided":
        raise Damaged("its rows differ from its log")
    return checked_state(match, seats)


def checked_state(match: Match, seats: Sequence[Seat]) -> Any | None:
    """Like `sound_state`, but it ignores the mark that an earlier audit left on the match."""
    _require(match.status in STATUSES, "its status is unknown")
    if match.status == Status.CANCELLED:
        _require(match.ending == "voided" or not match.started_at, "it was cancelled after its start")
        return None
    with loading("game or rules version"):
        rules = match.rules
    with loading("options"):
        rules.options.load(match.options)
    if match.schedule is not None or match.pauses is not None:
        _check_schedule_and_pauses(match)
    if match.status == Status.OPEN:
        _require(not match.started_at and match.state is None, "it is open again after its start")
        _require(bool(seats) or match.is_games_night, "its seats are missing")
        return None
    _require(
        bool(match.started_at) and bool(match.ended_at) == match.has_ended, "its times do not fit its status"
    )
    _require([seat.number for seat in seats] == list(range(match.seat_count)), "its seats are incomplete")
    with loading("state"):
        state = rules.states.load(match.state)
        _check_against(state, match, seats)
    for seat in seats:
        _check_seat(match, seat)
    if match.first_to > 1 or match.series_id:
        _check_series(match, seats)
    return state


def _check_schedule_and_pauses(match: Match) -> None:
    with loading("schedule"):
        _require(not match.fixed_schedule or match.turn_seconds == DAY, "its clock does not fit its schedule")
    with loading("pauses"):
        _require(all(start < end for start, end in match.pause_times), "a pause ends before it starts")


def _check_against(state: Any, match: Match, seats: Sequence[Seat]) -> None:
    rules = match.rules
    result = rules.result(state)
    _require(len(rules.scores(state)) == len(seats), "its seats do not fit its state")
    _require(rules.round(state) == match.round, "its round does not fit its state")
    _require(bool(result) == (match.status == Status.FINISHED), "its status does not fit its state")
    _require(match.ending == (result.reason if result else ""), "its ending does not fit its state")
    places = result.places if result else (None,) * len(seats)
    _require(tuple(seat.place for seat in seats) == tuple(places), "its places do not fit its state")
    waiting = () if match.has_ended else rules.waiting(state)
    for seat in seats:
        has_to_decide = seat.number in waiting and not seat.has_lapsed
        _require(bool(seat.decision) == has_to_decide, "it waits for the wrong seats")


def _check_series(match: Match, seats: Sequence[Seat]) -> None:
    with loading("series"):
        score = match.score
    if score is None or match.series_id is None:
        raise Damaged("its series is missing")
    seated = {seat.joined for seat in seats}
    _require(set(score.still_in) <= seated <= set(score.players), "its seats do not fit its series")
    _require(
        match.has_ended or not (score.is_over or match.next_game_at), "its series has gone on without it"
    )


def _check_seat(match: Match, seat: Seat) -> None:
    has_clock = bool(seat.deadline_at and seat.clock_started_at)
    _require(has_clock == bool(seat.decision), "its clocks run for the wrong seats")
    if seat.decision:
        with loading("saved plans or clocks"):
            match.rules.actions.load(seat.draft)
            SLEEP.load(seat.sleep)
            _require(set(seat.deadline_reasons) <= DEADLINE_REASONS.keys(), "a deadline's reason is unknown")


def _require(holds: bool, otherwise: str) -> None:
    if not holds:
        raise Damaged(otherwise)
