"""Playing moves of several matches in one transaction, which costs far less than one transaction each.

The transaction never waits for a match: it locks those that are free, in the order of their ids, before it
takes any other lock. A refused move changes nothing, so the others are stored without it. After any other
failure, such as a long wait for some other row, nothing is stored. Every move is then handed back to be
played alone, where only the bad one fails or waits.
"""

import logging
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any
from uuid import UUID

from django.db import transaction

from accounts.models import User
from core import limits
from core.refusals import Refusal
from games.models import Match, sql
from games.refusals import no_such_match
from games.services import play
from games.services.lock import Locked, save_all

logger = logging.getLogger(__name__)


@dataclass(slots=True, kw_only=True)
class SentMove:
    """What a player sent. `actions` is JSON in the game's notation."""

    match_id: UUID
    user: User
    decision: str
    actions: Any
    # A move counts once against its player's rate limit, however often it is tried.
    is_counted: bool = False


class NotPlayed(Enum):
    # Another transaction holds its match. Try it again shortly.
    MATCH_IS_BUSY = auto()
    # Give it to `play_alone`.
    MUST_GO_ALONE = auto()


# True if the move was played, and False if it had been played before.
Outcome = bool | Refusal | NotPlayed


def play_together(moves: Sequence[SentMove]) -> list[Outcome]:
    """The outcome of each move, once all are committed. No two of the moves may be in the same match."""
    assert len({move.match_id for move in moves}) == len(moves)
    outcomes: dict[UUID, Outcome] = {}
    for move in moves:
        try:
            _count(move)
        except Refusal as refusal:
            outcomes[move.match_id] = refusal
    allowed = {move.match_id: move for move in moves if move.match_id not in outcomes}
    try:
        outcomes |= _play_in_one_transaction(allowed)
    except Exception as error:
        # The move that is at fault fails again when it is alone, and its cause is reported then.
        logger.info("%s moves are played one by one after %s", len(allowed), type(error).__name__)
        outcomes |= dict.fromkeys(allowed, NotPlayed.MUST_GO_ALONE)
    return [outcomes[move.match_id] for move in moves]


def play_alone(move: SentMove) -> bool:
    """In a transaction of its own, which waits for whatever it needs."""
    _count(move)
    return play.play_in_own_transaction(move.match_id, move.user, move.decision, move.actions)


def _count(move: SentMove) -> None:
    if not move.is_counted:
        limits.MOVES.spend(move.user.pk)
        move.is_counted = True


@transaction.atomic
def _play_in_one_transaction(moves: dict[UUID, SentMove]) -> dict[UUID, Outcome]:
    held = [Locked(match, seats) for match, seats in sql.lock_with_seats(moves, wait=False)]
    outcomes = {locked.match.pk: _play(locked, moves[locked.match.pk]) for locked in held}
    save_all([locked for locked in held if outcomes[locked.match.pk] is True])
    if skipped := moves.keys() - outcomes.keys():
        busy = set(Match.objects.filter(pk__in=skipped).values_list("pk", flat=True))
        outcomes |= {key: NotPlayed.MATCH_IS_BUSY if key in busy else no_such_match() for key in skipped}
    return outcomes


def _play(locked: Locked, move: SentMove) -> Outcome:
    try:
        seat = locked.seat_of(move.user)
        if play.ends_time_away(locked, seat, move.decision):
            return NotPlayed.MUST_GO_ALONE  # It has to lock the player's other matches too.
        return play.play_locked(locked, seat, move.decision, move.actions)
    except Refusal as refusal:
        if locked.has_changes:
            raise  # It was refused halfway, and may have written rows that only a rollback can undo.
        return refusal
