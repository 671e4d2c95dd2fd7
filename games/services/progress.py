"""Moving a locked match forward: append to its log, and bring all that follows from it up to date."""

import logging
import secrets
from typing import Any

from games.models import CardState, Move, Seat, Status
from games.models.seat import dice_of
from games.rules import log
from games.services import clocks, derived
from games.services.lock import Locked

logger = logging.getLogger(__name__)


def begin(locked: Locked) -> None:
    match = locked.match
    if match.origin is None:
        locked.seats = [locked.seats[joined] for joined in dice_of(match, locked.seats).seating()]
    for number, seat in enumerate(locked.seats):
        seat.number, seat.reserve_seconds = number, 0 if seat.bot else match.reserve_seconds
        locked.announce("started", seat.user_id)
    match.status, match.started_at, match.seat_count = Status.RUNNING, locked.now, len(locked.seats)
    match.invitations.all().delete()
    opening = log.opening(match.rules, match.rules.options.load(match.options), locked.table)
    _arrive(locked, None, opening.state)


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
    _arrive(locked, before, step.state)


def stop_waiting(locked: Locked, seat: Seat) -> None:
    seat.decision, seat.draft, seat.bot_due_at = "", [], None
    clocks.stop(locked, seat)


def _arrive(locked: Locked, before: Any | None, state: Any) -> None:
    match, rules = locked.match, locked.match.rules
    is_new_round = rules.round(state) != match.round
    locked.state, match.state, match.round = state, rules.states.dump(state), rules.round(state)
    if moved := derived.moved_cards(match, before, state):
        CardState.objects.bulk_create(
            moved,
            update_conflicts=True,
            unique_fields=["match", "card"],
            update_fields=["zone", "seat", "position", "ready"],
        )
    if result := rules.result(state):
        match.status, match.ended_at, match.ending = Status.FINISHED, locked.now, result.reason

    waiting, still_in = () if match.has_ended else rules.waiting(state), rules.still_in(state)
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
    locked.changed()
