"""A move that comes at the wrong moment is refused with a code and one whole sentence."""

import pytest

from core.refusals import Refusal
from games.services import play
from tests.support.matches import allocate, allocation, duel, open_room, seat, start


def refusal(match, user, decision, actions=()):
    with pytest.raises(Refusal) as raised:
        play.lock_in(match_id=match.id, player=user, decision=decision, actions=list(actions))
    return raised.value.code, str(raised.value)


def test_a_decision_that_is_no_longer_current_is_stale(clock, ann, bob):
    match = start(ann, bob)
    anns, bobs, other = seat(match, ann).decision, seat(match, bob).decision, allocation(match, 2)
    allocate(match, ann, 1)
    locked_in = "That was for round 1, where you have already locked in."
    assert refusal(match, ann, anns, other) == ("stale_decision", locked_in)
    clock.sweep_after(hours=1)
    assert refusal(match, ann, anns, other) == ("stale_decision", f"{locked_in} It is now round 2.")
    ran_out = "That was for round 1, where your time ran out. It is now round 2."
    assert refusal(match, bob, bobs, other) == ("stale_decision", ran_out)
    assert refusal(match, bob, anns, other) == ("stale_decision", "That is not your current decision.")


def test_a_duel_speaks_of_turns(clock, ann, bob):
    match, first, second = duel(ann, bob)
    decision = seat(match, first).decision
    assert refusal(match, second, decision) == ("not_your_move", "It is not your move.")
    clock.sweep_after(hours=1)
    ran_out = "That was for turn 1, where your time ran out. It is now turn 2."
    assert refusal(match, first, decision) == ("stale_decision", ran_out)


def test_each_other_wrong_moment_has_a_code_of_its_own(ann, bob, cat):
    assert refusal(open_room(ann), ann, "")[0] == "not_started"
    match = start(ann, bob, cat)
    play.resign(match_id=match.id, user=ann)
    assert refusal(match, ann, "")[0] == "out_of_match"
    play.resign(match_id=match.id, user=bob)
    assert refusal(match, cat, "")[0] == "match_over"
