import pytest

from core.refusals import NotAllowed, NotNow
from games.models import Status
from games.reading import lists
from games.services import lobby, play, rematches
from games.terms import Terms
from tests.support.matches import finish, fresh, look, start


def test_a_rematch_holds_the_seats_and_starts_when_all_accept(ann, bob, cat):
    match = start(ann, bob, options={"soldiers": 40})
    with pytest.raises(NotNow):
        rematches.ask(match_id=match.id, user=bob)
    play.resign(match_id=match.id, user=bob)
    room = rematches.ask(match_id=match.id, user=bob)
    assert [invitation.id for invitation in lists.my_matches(ann).invitations] == [room.id]
    with pytest.raises(NotNow, match="held for invited"):
        lobby.join(match_id=room.id, user=cat)
    assert rematches.ask(match_id=match.id, user=ann).id == room.id
    assert look(room).view.armies == (40, 40)
    assert fresh(room).seed != match.seed


def test_a_rematch_against_a_bot_starts_at_once(ann):
    match = lobby.play_a_bot(user=ann, game="outpost18")
    play.resign(match_id=match.id, user=ann)
    assert rematches.ask(match_id=match.id, user=ann).status == Status.RUNNING


@pytest.mark.parametrize(
    "leave_out",
    [
        lambda room, ann, bob: lobby.invite(match_id=room.id, host=bob, name="Cat"),
        lambda room, ann, bob: lobby.cancel(match_id=room.id, host=bob),
        lambda room, ann, bob: bob.blocked.add(ann),
        lambda room, ann, bob: ann.blocked.add(bob),
    ],
    ids=["replaced", "cancelled", "blocked", "blocking"],
)
def test_a_player_left_out_of_a_rematch_can_offer_their_own(ann, bob, cat, leave_out):
    match = finish(ann, bob)
    room = rematches.ask(match_id=match.id, user=bob)
    lobby.leave(match_id=room.id, user=ann)
    leave_out(room, ann, bob)
    assert rematches.ask(match_id=match.id, user=ann).host == ann


def test_a_withdrawn_rematch_cannot_be_accepted(ann, bob):
    match = finish(ann, bob)
    room = rematches.ask(match_id=match.id, user=bob)
    lobby.withdraw_invitation(match_id=room.id, host=bob, user_id=ann.pk)
    assert rematches.ask(match_id=match.id, user=ann).host == ann


def test_a_second_offer_does_not_divert_someone_invited_to_the_first(ann, bob, cat):
    match = finish(ann, bob, cat)
    room = rematches.ask(match_id=match.id, user=ann)
    lobby.leave(match_id=room.id, user=cat)
    lobby.add_bot(match_id=room.id, host=ann, level="recruit")
    assert [rematches.ask(match_id=match.id, user=user).host for user in (cat, bob)] == [cat, ann]


def test_a_player_who_declined_a_rematch_can_still_take_the_free_seat(ann, bob, cat):
    match = finish(ann, bob, cat)
    room = rematches.ask(match_id=match.id, user=ann)
    rematches.ask(match_id=match.id, user=bob)
    lobby.leave(match_id=room.id, user=cat)
    assert rematches.ask(match_id=match.id, user=cat).id == room.id
    assert fresh(room).status == Status.RUNNING


@pytest.mark.parametrize("change", [{"rated": True}, {"private": False}], ids=str)
def test_a_rematch_on_harder_terms_is_joined_only_in_its_room(ann, bob, change):
    match = finish(ann, bob, rated=False, private=True)
    room = rematches.ask(match_id=match.id, user=ann)
    lobby.change_terms(match_id=room.id, host=ann, terms=Terms.of(room).model_copy(update=change))
    with pytest.raises(NotNow, match=f"other settings.*{room.code}"):
        rematches.ask(match_id=match.id, user=bob)
    assert lobby.join(match_id=room.id, user=bob).status == Status.RUNNING


def test_blocking_takes_back_an_offered_rematch(ann, bob):
    match = finish(ann, bob)
    room = rematches.ask(match_id=match.id, user=ann)
    ann.blocked.add(bob)
    with pytest.raises(NotAllowed, match="not playing with you"):
        lobby.join(match_id=room.id, user=bob)


def test_a_rematch_leaves_out_someone_whom_its_host_has_blocked(ann, bob, cat):
    match = finish(ann, bob, cat)
    ann.blocked.add(bob)
    assert lists.invited(look(rematches.ask(match_id=match.id, user=ann))) == [cat]
