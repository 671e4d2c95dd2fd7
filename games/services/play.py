"""What a seat does in a running match: save a draft, lock in, resign."""

from typing import Any
from uuid import UUID

from accounts.models import User
from core import limits, live, metrics
from core.refusals import Illegal, NotNow
from games.models import Move, Seat, Status
from games.rules import log
from games.services import away, forfeits, progress
from games.services.lock import Locked, lock

# The longest possible turn of Outpost 18 is well under this.
MAX_ACTIONS = 100


def save_draft(*, match_id: UUID, user: User, decision: str, actions: Any) -> None:
    """`actions` is JSON in the game's notation, as in `lock_in`."""
    limits.MOVES.spend(user.pk)
    with lock(match_id) as locked:
        seat, rules = locked.seat_of(user), locked.match.rules
        draft = _parse(locked, actions)
        if not decision or decision != seat.decision:
            raise NotNow(_why_not(locked, seat, _answer_to(locked, seat, decision)))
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
        with lock(match_id) as locked:
            seat = locked.seats[player.index] if isinstance(player, Seat) else locked.seat_of(player)
            is_current = bool(decision) and decision == seat.decision
            if not (is_current and away.has_stopped_clock(locked, seat)):
                return _play(locked, seat, decision, actions)
        # Coming back locks all of the player's matches in order, so this one had to be let go first.
        assert seat.user
        with away.coming_back(seat.user), lock(match_id) as locked:
            return _play(locked, locked.seat_of(seat.user), decision, actions)


def resign(*, match_id: UUID, user: User) -> None:
    with lock(match_id) as locked:
        seat = locked.seat_of(user)
        if locked.match.status != Status.RUNNING or seat.is_out:
            raise NotNow(_why_not(locked, seat, None))
        forfeits.leave(locked, seat, "resignation")


def _play(locked: Locked, seat: Seat, decision: str, actions: Any) -> bool:
    actions = locked.match.rules.actions.dump(_parse(locked, actions))
    if not decision or decision != seat.decision:
        answer = _answer_to(locked, seat, decision)
        if answer and answer.entry["actions"] == actions:
            return False
        raise NotNow(_why_not(locked, seat, answer))
    seat.note_move(locked.match.round)
    progress.record(locked, log.Decided("move", seat.index, actions))
    forfeits.settle(locked)
    return True


def _parse(locked: Locked, actions: Any) -> tuple[Any, ...]:
    if isinstance(actions, list) and len(actions) > MAX_ACTIONS:
        raise Illegal(f"A move has at most {MAX_ACTIONS} actions, not {len(actions):,}.")
    return locked.match.rules.actions.load(actions)


def _answer_to(locked: Locked, seat: Seat, decision: str) -> Move | None:
    if not (decision.isascii() and decision.isalnum()):  # PostgreSQL rejects a NUL even in a filter.
        return None
    move = locked.match.moves.filter(decision=decision).first()
    return move if move and move.entry["seat"] == seat.number else None


def _why_not(locked: Locked, seat: Seat, answer: Move | None) -> str:
    match, name = locked.match, locked.match.rules.round_name
    if match.status == Status.OPEN:
        return "The match has not started yet."
    if match.has_ended:
        return "The match is over."
    if seat.is_out or seat.has_lapsed:
        return "You are out of this match."
    if not answer:
        return "That is not your current decision." if seat.decision else "It is not your move."
    what = "you have already locked in" if answer.entry["kind"] == "move" else "your time ran out"
    now = f" It is now {name} {match.round}." if match.round != answer.round else ""
    return f"That was for {name} {answer.round}, where {what}.{now}"
