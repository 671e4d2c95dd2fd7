"""Checking that a stored match is what its log folds to, and marking one that is not."""

import logging
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import F, Model

from games.models import Match, Move, Seat, Status
from games.models.match import FORMAT
from games.models.seat import MISSES_TO_FORFEIT, seating_of, sole_winner, table_of
from games.reading import soundness
from games.refusals import Damaged
from games.rules import log
from games.rules.base import Step
from games.services import derived

logger = logging.getLogger(__name__)

# A name for the operator, what is stored, and what follows from the log.
Comparison = tuple[str, Any, Any]


def differences(match: Match) -> list[str]:
    """What is wrong with a match, if anything. The operator may be playing in it, so no value is quoted."""
    seats, found = list(match.seats.all()), []
    if match.status == Status.CANCELLED and match.ending == "voided":
        return []
    try:
        if match.started_at:
            with soundness.loading("log, or the start that it folds from,"):
                for name, stored, folded in _comparisons(match, seats):
                    if stored != folded:
                        found.append(f"the log does not fold to its stored {name}")
        if not found:
            _check_what_is_not_logged(match, seats)
    except Damaged as damage:
        found.append(damage.cause)
    return found


def _check_what_is_not_logged(match: Match, seats: Sequence[Seat]) -> None:
    """A room's terms, and a running match's clocks and saved plans."""
    state = soundness.checked_state(match, seats)
    with soundness.loading("saved plans"):
        for seat in seats:
            if seat.decision:
                match.rules.preview(state, seat.index, match.rules.actions.load(seat.draft))


def current_differences(match_id: UUID) -> list[str]:
    """As `differences`, but under the match's lock, so that a move cannot come between two of its reads."""
    with transaction.atomic():
        match = Match.objects.select_for_update(no_key=True).filter(pk=match_id).first()
        return differences(match) if match else []


@transaction.atomic
def inspect(match_id: UUID) -> list[str]:
    """Returns the differences, and marks the match as damaged or as sound. A mark stops its play."""
    found = current_differences(match_id)
    marked_otherwise = Match.objects.filter(pk=match_id).exclude(is_damaged=bool(found))
    if marked_otherwise.update(is_damaged=bool(found), version=F("version") + 1) and found:
        logger.error("Match %s is damaged: %s", match_id, "; ".join(found))
    return found


def _comparisons(match: Match, seats: Sequence[Seat]) -> Iterator[Comparison]:
    rules, moves = match.rules, list(match.moves.all())
    yield "format", match.format, FORMAT
    yield "seat count", match.seat_count, len(seats)
    yield "move numbers", [move.number for move in moves], list(range(1, len(moves) + 1))
    yield "number of moves", match.steps, len(moves)
    entries = [log.ENTRIES.load(move.entry) for move in moves]
    steps = list(log.fold(rules, rules.options.load(match.options), table_of(match, seats), entries))
    state = steps[-1].state
    result = rules.result(state)
    status = Status.FINISHED if result else Status.RUNNING
    if log.Abandoned() in entries:
        status = Status.ABANDONED
    yield "state", match.state, rules.states.dump(state)
    yield "round", match.round, rules.round(state)
    yield "status", match.status, status
    yield "ending", match.ending, result.reason if result else ""
    yield "end time", match.ended_at, None if status == Status.RUNNING else moves[-1].made_at
    yield "time for the sweep", match.due_at is not None, status == Status.RUNNING or bool(match.next_game_at)
    if match.first_to > 1:
        yield from _series_comparisons(match, seats)
    yield from _move_comparisons(match, moves, entries, steps)
    yield from _seat_comparisons(match, seats, state, status)
    rounds = [rules.round(step.state) for step in steps[:-1]]
    for seat in seats:
        yield from _attendance_comparisons(seat, list(zip(rounds, entries, strict=True)))


def _series_comparisons(match: Match, seats: Sequence[Seat]) -> Iterator[Comparison]:
    """The stored places are compared with the log too, so the score is only compared with them."""
    score = match.score
    assert score
    own = [sole_winner(seats)] if match.has_ended else []
    yield "score of the series", list(score.winners[match.series_number - 1 :]), own
    is_between_games = match.has_ended and not score.is_over and match.next_game_id is None
    yield "time for the next game", match.next_game_at is not None, is_between_games


def _move_comparisons(
    match: Match, moves: Sequence[Move], entries: Sequence[log.Entry], steps: Sequence[Step[Any, Any]]
) -> Iterator[Comparison]:
    rules = match.rules
    yield "events", [move.events for move in moves], [rules.events.dump(step.events) for step in steps[1:]]
    yield "rounds of moves", [move.round for move in moves], [rules.round(step.state) for step in steps[:-1]]
    is_decision = [isinstance(entry, log.Decided) for entry in entries]
    yield "decisions of moves", [bool(move.decision) for move in moves], is_decision
    rounds = [derived.closed_round(match, a.state, b, n) for n, (a, b) in enumerate(pairwise(steps), 1)]
    yield "rounds", _rows(match.rounds.all()), _rows(filter(None, rounds))
    yield "cards", _rows(match.cards.all()), _rows(derived.moved_cards(match, None, steps[-1].state))


def _seat_comparisons(
    match: Match, seats: Sequence[Seat], state: Any, status: Status
) -> Iterator[Comparison]:
    rules = match.rules
    result = rules.result(state)
    if (seating := seating_of(match, seats)) is not None:
        joined = sorted(seat.joined for seat in seats)
        yield "seating", [joined.index(seat.joined) for seat in seats], seating
    yield "places", [seat.place for seat in seats], list(result.places) if result else [None] * len(seats)
    yield "seats that are out", {seat.number for seat in seats if not seat.is_out}, {*rules.still_in(state)}
    waiting = rules.waiting(state) if status == Status.RUNNING else ()
    waited_for = [seat for seat in seats if seat.number in waiting and not seat.has_lapsed]
    yield "seats that are waited for", [seat for seat in seats if seat.decision], waited_for
    bots_to_move = [seat for seat in waited_for if seat.bot]
    yield "bots that are to move", [seat for seat in seats if seat.bot_due_at], bots_to_move


def _attendance_comparisons(seat: Seat, entries: Sequence[tuple[int, log.Entry]]) -> Iterator[Comparison]:
    """The counts behind forfeits and reliability. `entries` are the log's, each with its round."""
    if seat.user_id is None:  # For a bot or a deleted account, a time-out is neither a move nor a miss.
        return
    folded = Seat()
    for in_round, entry in entries:
        if not isinstance(entry, log.Decided) or entry.seat != seat.number:
            continue
        if entry.kind == "miss":
            folded.misses, folded.last_missed = folded.misses + 1, in_round
        elif entry.kind == "move" or folded.last_missed != in_round:
            folded.note_move(in_round)
    # The miss that forfeits a match plays no move, so the log does not hold it.
    if not (seat.misses == MISSES_TO_FORFEIT and folded.misses == MISSES_TO_FORFEIT - 1):
        yield (
            f"misses of seat {seat.number}",
            (seat.misses, seat.last_missed),
            (folded.misses, folded.last_missed),
        )
    yield (
        f"moves on time of seat {seat.number}",
        (seat.rounds_on_time, seat.last_moved),
        (folded.rounds_on_time, folded.last_moved),
    )


def _rows(rows: Any) -> list[dict[str, Any]]:
    def values(row: Model) -> dict[str, Any]:
        return {f.attname: getattr(row, f.attname) for f in row._meta.concrete_fields if not f.primary_key}

    return sorted(map(values, rows), key=lambda row: (row.get("number"), row.get("card")))
