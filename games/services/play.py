"""What a seat does in a running match: save a draft, lock in, resign."""

from typing import Any
from uuid import UUID

from accounts.models import User
from core import limits, live, metrics
from core.refusals import Illegal, NotNow
from core.sentences import Sentence, sentence
from games.models import Move, Seat, Status
from games.rules import log
from games.services import away, forfeits, progress, series_score
from games.services.lock import Locked, lock

# The longest possible turn of Outpost 18 is well under this.
MAX_ACTIONS = 100
# Why a move is too late. The key is the game's word for a round, and whether the player's time ran out.
_ANSWERED = {
    ("round", False): sentence("That was for round %(then)s, where you have already locked in."),
    ("round", True): sentence("That was for round %(then)s, where your time ran out."),
    ("turn", False): sentence("That was for turn %(then)s, where you have already locked in."),
    ("turn", True): sentence("That was for turn %(then)s, where your time ran out."),
}
_ANSWERED_IN_AN_EARLIER_ROUND = {
    ("round", False): sentence(
        "That was for round %(then)s, where you have already locked in. It is now round %(now)s."
    ),
    ("round", True): sentence(
        "That was for round %(then)s, where your time ran out. It is now round %(now)s."
    ),
    ("turn", False): sentence(
        "That was for turn %(then)s, where you have already locked in. It is now turn %(now)s."
    ),
    ("turn", True): sentence("That was for turn %(then)s, where your time ran out. It is now turn %(now)s."),
}


def save_draft(*, match_id: UUID, user: User, decision: str, actions: Any) -> None:
    """`actions` is JSON in the game's notation, as in `lock_in`."""
    limits.MOVES.spend(user.pk)
    with lock(match_id) as locked:
        seat, rules = locked.seat_of(user), locked.match.rules
        draft = _parse(locked, actions)
        if not _is_current(seat, decision):
            raise _why_not(locked, seat, _answer_to(locked, seat, decision))
        rules.preview(locked.state, seat.index, draft)
        seat.draft = rules.actions.dump(draft)
        live.publish(live.Hint(live.seat_group(match_id, user.pk), "mine"))


def lock_in(*, match_id: UUID, player: User | Seat, decision: str, actions: Any) -> bool:
    """Play a whole decision for a person, or for a bot's seat. False means that it was already played.

    A move that is played while time away has stopped the player's clock ends that time away.
    """
    if isinstance(player, User):
        limits.MOVES.spend(player.pk)
    with metrics.MOVE_SECONDS.time():
        return play_in_own_transaction(match_id, player, decision, actions)


def play_in_own_transaction(match_id: UUID, player: User | Seat, decision: str, actions: Any) -> bool:
    """As `lock_in`, for a move that has been counted against its player's rate limit already."""
    with lock(match_id) as locked:
        seat = locked.seats[player.index] if isinstance(player, Seat) else locked.seat_of(player)
        if not ends_time_away(locked, seat, decision):
            return play_locked(locked, seat, decision, actions)
    # Coming back locks all of the player's matches in order, so this one had to be let go first.
    assert seat.user
    with away.coming_back(seat.user), lock(match_id) as locked:
        return play_locked(locked, locked.seat_of(seat.user), decision, actions)


def ends_time_away(locked: Locked, seat: Seat, decision: str) -> bool:
    return _is_current(seat, decision) and away.has_stopped_clock(locked, seat)


def resign(*, match_id: UUID, user: User, series: bool = False) -> None:
    """With `series` the player gives up the whole series, whichever of its games is named."""
    with lock(match_id) as locked:
        seat, following = locked.seat_of(user), locked.match.next_game_id
        if not (series and series_score.is_in(locked, seat)):
            if locked.match.status != Status.RUNNING or seat.is_out:
                raise _why_not(locked, seat, None)
            forfeits.leave(locked, seat, "resignation")
            return
        if following is None:
            forfeits.leave_series(locked, seat)
            return
    # This game's lock is released first, because matches are locked in the order of their ids.
    resign(match_id=following, user=user, series=True)


def play_locked(locked: Locked, seat: Seat, decision: str, actions: Any) -> bool:
    """Play a move in a match that the caller holds and will save. False means that it was already played."""
    actions = locked.match.rules.actions.dump(_parse(locked, actions))
    if not _is_current(seat, decision):
        answer = _answer_to(locked, seat, decision)
        if answer and answer.entry["actions"] == actions:
            return False
        raise _why_not(locked, seat, answer)
    forfeits.note_move(locked, seat)
    progress.record(locked, log.Decided("move", seat.index, actions))
    forfeits.enforce(locked)
    return True


def _is_current(seat: Seat, decision: str) -> bool:
    return bool(decision) and decision == seat.decision


def _parse(locked: Locked, actions: Any) -> tuple[Any, ...]:
    if isinstance(actions, list) and len(actions) > MAX_ACTIONS:
        raise Illegal(
            "A move has at most %(most)s actions, not %(sent)s.",
            code="too_many_actions",
            most=MAX_ACTIONS,
            sent=len(actions),
        )
    return locked.match.rules.actions.load(actions)


def _answer_to(locked: Locked, seat: Seat, decision: str) -> Move | None:
    """The stored move with which this seat answered that decision, if there is one."""
    if not (decision.isascii() and decision.isalnum()):  # PostgreSQL rejects a NUL even in a filter.
        return None
    move = locked.match.moves.filter(decision=decision).first()
    return move if move and move.entry["seat"] == seat.number else None


def _why_not(locked: Locked, seat: Seat, answer: Move | None) -> NotNow:
    """Why the seat cannot act. `answer` is its earlier answer to the decision that it named."""
    match = locked.match
    if match.status == Status.OPEN:
        return NotNow("The match has not started yet.", code="not_started")
    if match.has_ended:
        return NotNow("The match is over.", code="match_over")
    if seat.is_out or seat.has_lapsed:
        return NotNow("You are out of this match.", code="out_of_match")
    if answer:
        wordings = _ANSWERED if answer.round == match.round else _ANSWERED_IN_AN_EARLIER_ROUND
        wording = wordings[match.rules.round_name, answer.entry["kind"] != "move"]
        rounds = {"then": answer.round, "now": match.round}
        return NotNow(Sentence(wording.text, rounds), code="stale_decision")
    if seat.decision:
        return NotNow("That is not your current decision.", code="stale_decision")
    return NotNow("It is not your move.", code="not_your_move")
