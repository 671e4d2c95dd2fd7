import pytest

from core.refusals import Illegal, NotAllowed, NotNow
from games.bots import BOTS
from games.models import Match, Status
from games.rules import GAMES
from games.services import audit, bots, play
from tests.support.matches import allocate, allocation, draft, duel, fresh, look, move, play_on, seat, start


@pytest.mark.parametrize("game", GAMES)
def test_a_whole_match_refolds_to_its_stored_rows(ann, bob, game):
    match = play_on(start(ann, bob, game=game))
    assert match.status == Status.FINISHED
    assert (match.rounds.count(), match.cards.count()) == (match.round, {"outpost": 0, "outpost18": 16}[game])
    assert audit.differences(match) == []


@pytest.mark.parametrize(
    ("tamper", "named"),
    [
        (lambda match: match.cards.update(zone="deck"), "cards"),
        (lambda match: match.rounds.update(scores=[]), "rounds"),
        (lambda match: match.seats.update(place=1), "places"),
        (lambda match: match.moves.update(events=[]), "events"),
        (lambda match: Match.objects.update(state={}), "state"),
    ],
)
def test_the_audit_names_a_row_that_was_tampered_with(ann, bob, tamper, named):
    match = play_on(start(ann, bob, game="outpost18"), moves=4)
    tamper(match)
    assert audit.differences(fresh(match)) == [f"the log does not fold to its stored {named}"]


def test_a_resent_move_applies_once_and_a_stale_one_is_refused_with_the_reason(ann, bob):
    match = start(ann, bob)
    allocate(match, bob, 5)
    sent = {"match_id": match.id, "player": ann, "decision": seat(match, ann).decision}
    assert play.lock_in(**sent, actions=allocation(match, 7))
    version = fresh(match).version
    assert not play.lock_in(**sent, actions=allocation(match, 7))
    with pytest.raises(NotNow, match=r"for round 1, where you have already locked in\. It is now round 2"):
        play.lock_in(**sent, actions=allocation(match, 8))
    assert (fresh(match).version, match.moves.count()) == (version, 2)


def test_a_rivals_token_is_no_way_to_test_guesses_at_their_move(ann, bob):
    match = start(ann, bob)
    token = seat(match, bob).decision
    allocate(match, bob, 5)
    with pytest.raises(NotNow, match="not your current decision"):
        play.lock_in(match_id=match.id, player=ann, decision=token, actions=allocation(match, 5))


@pytest.mark.parametrize("submit", [move, draft])
@pytest.mark.parametrize(
    ("soldiers", "cause"),
    [
        ([60, 41, 0, 0], "1 too many"),
        ([-1, 0, 0, 0], "negative"),
        ([0.5, 0, 0, 0], "whole number"),
        ([1], "each of the 4"),
    ],
)
def test_a_bad_allocation_names_its_cause_and_changes_nothing(ann, bob, submit, soldiers, cause):
    match = start(ann, bob)
    draft(match, ann, *allocation(match, 3))
    before = look(match, ann)
    with pytest.raises(Illegal, match=cause):
        submit(match, ann, {"type": "allocate", "soldiers": soldiers})
    assert look(match, ann) == before


def test_a_stranger_cannot_move_or_resign(ann, bob, cat):
    match = start(ann, bob)
    with pytest.raises(NotAllowed):
        play.lock_in(
            match_id=match.id, player=cat, decision=seat(match, ann).decision, actions=allocation(match)
        )
    with pytest.raises(NotAllowed):
        play.resign(match_id=match.id, user=cat)


def test_a_draft_is_invisible_to_everyone_else(ann, bob):
    match = start(ann, bob)
    before = look(match, bob)
    draft(match, ann, *allocation(match, 37))
    assert look(match, bob) == before


def test_a_draft_cannot_end_the_turn(ann, bob):
    match, first, _ = duel(ann, bob)
    with pytest.raises(Illegal, match="would show the draw"):
        draft(match, first, {"type": "end_turn"})


def test_the_others_play_on_after_a_resignation(ann, bob, cat):
    match = start(ann, bob, cat)
    play.resign(match_id=match.id, user=ann)
    with pytest.raises(NotNow, match="You are out"):
        play.resign(match_id=match.id, user=ann)
    assert seat(play_on(match), ann).place == 3


def test_bots_finish_a_match_that_their_rival_has_left(ann):
    match = start(ann, bots=2)
    play.resign(match_id=match.id, user=ann)
    bots.play_due_turns()
    assert fresh(match).status == Status.FINISHED


def test_a_crashed_bots_turn_is_taken_up_again(clock, ann, monkeypatch):
    match = start(ann, bots=1)
    with monkeypatch.context() as patch:
        patch.setitem(BOTS["outpost"], "recruit", lambda sight, random: 1 / 0)
        bots.play_due_turns()
    assert not match.moves.exists()
    clock.advance(seconds=bots.LEASE.seconds)
    bots.play_due_turns()
    assert match.moves.count() == 1


def test_a_bot_is_told_only_what_its_seat_may_see(ann, monkeypatch):
    match, sights = start(ann, bots=1), []
    allocate(match, ann, 37, 21, 42)
    recruit = BOTS["outpost"]["recruit"]
    monkeypatch.setitem(BOTS["outpost"], "recruit", lambda *told: sights.append(told[0]) or recruit(*told))
    bots.play_due_turns()
    assert (sights[0].view.orders, [event.soldiers for event in sights[0].events]) == ((None, None), [None])
