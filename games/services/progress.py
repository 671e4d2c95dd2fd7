"""Moving a locked match forward: append to its log, and bring all that follows from it up to date."""

import logging
import secrets
from typing import Any

from games.models import Move, Seat, Source, Status, sql
from games.models.match import Company
from games.models.seat import seating_of
from games.rules import log
from games.rules.base import Result
from games.services import clocks, derived, series_score
from games.services.lock import Locked

logger = logging.getLogger(__name__)


def begin(locked: Locked) -> None:
    """Number the seats, deal and start the clocks. Other services call `starter`, which calls this."""
    match = locked.match
    if match.first_to > 1 and match.series_id is None:
        series_score.begin(locked)
    if seating := seating_of(match, locked.seats):
        locked.seats = [locked.seats[joined] for joined in seating]
    for number, seat in enumerate(locked.seats):
        seat.number, seat.reserve_seconds = number, 0 if seat.bot else match.reserve_seconds
        locked.announce("started", seat.user_id)
    match.status, match.started_at, match.seat_count = Status.RUNNING, locked.now, len(locked.seats)
    match.company = Company.of(seat.user for seat in locked.seats)
    opening = log.opening(match.rules, match.rules.options.load(match.options), locked.table)
    _store_state(locked, None, opening.state)


def record(locked: Locked, entry: log.Entry) -> None:
    """Raises `Illegal`, with nothing changed, if the rules refuse the entry."""
    match, before = locked.match, locked.state
    step = log.apply(match.rules, before, entry, locked.table)
    decision = ""
    if isinstance(entry, log.Decided):
        seat = locked.seats[entry.seat]
        decision, seat.decision = seat.decision, ""
    match.steps += 1
    move = Move(
        match=match,
        number=match.steps,
        round=match.round,
        decision=decision,
        entry=log.ENTRIES.dump(entry),
        events=match.rules.events.dump(step.events),
        made_at=locked.now,
    )
    locked.add(move)
    if closed := derived.closed_round(match, before, step, match.steps):
        locked.add(closed)
    logger.info("Match %s, move %s: %s by seats %s", match.id, match.steps, entry.kind, entry.seats)
    if isinstance(entry, log.Abandoned):
        match.status, match.ended_at = Status.ABANDONED, locked.now
    _store_state(locked, before, step.state)
    if match.has_ended and _is_unplayed_by_a_stranger(locked):
        match.has_no_show = True
    if match.series_id:
        series_score.follow(locked, entry, were_in=match.rules.still_in(before))


def stop_waiting(locked: Locked, seat: Seat) -> None:
    seat.decision, seat.draft, seat.bot_due_at = "", [], None
    clocks.stop(locked, seat)


def _is_unplayed_by_a_stranger(locked: Locked) -> bool:
    """Whether the queue made this match and a player has not moved. Later games have the series' own rule."""
    is_from_the_queue = locked.match.source == Source.QUEUE and locked.match.series_number == 1
    return is_from_the_queue and not all(seat.last_moved for seat in locked.seats)


def _store_state(locked: Locked, before: Any | None, state: Any) -> None:
    """Make the match's row, its cards and its seats agree with a new state."""
    match, rules = locked.match, locked.match.rules
    is_new_round = rules.round(state) != match.round
    locked.state, match.state, match.round = state, rules.states.dump(state), rules.round(state)
    if moved := derived.new_places(match, before, state):
        locked.write(sql.place_cards(match.pk, moved))
    if result := rules.result(state):
        match.status, match.ended_at, match.ending = Status.FINISHED, locked.now, result.reason
    _update_seats(locked, state, result, is_new_round=is_new_round)
    locked.changed()


def _update_seats(locked: Locked, state: Any, result: Result | None, *, is_new_round: bool) -> None:
    """Each seat with something new to decide gets a decision token. One clock covers its whole round."""
    match, rules = locked.match, locked.match.rules
    waiting = () if match.has_ended else rules.waiting(state)
    still_in = rules.still_in(state)
    for seat in locked.seats:
        if match.has_ended:
            locked.announce("finished", seat.user_id)
        elif seat.index not in still_in and not seat.is_out:
            locked.announce("eliminated", seat.user_id)
        seat.is_out = seat.index not in still_in
        seat.place = result.places[seat.index] if result else None
        if seat.index not in waiting or seat.has_lapsed:
            stop_waiting(locked, seat)
        elif is_new_round or not seat.decision:
            seat.decision, seat.draft = secrets.token_hex(8), []
            seat.bot_due_at = locked.now if seat.bot else None
            if is_new_round or not seat.deadline_at:
                clocks.start(locked, seat)
                locked.announce("your_move", seat.user_id)
