"""Whose lists and counters a change makes out of date."""

import pytest

from core import live
from games.services import lobby, play
from tests.support.matches import allocate, allocation, draft, open_room, start


@pytest.fixture
def hinted(monkeypatch, django_capture_on_commit_callbacks, ann, bob, cat):
    def hinted(change):
        hints = []
        monkeypatch.setattr(live.HUB, "hand_over", hints.extend)
        with django_capture_on_commit_callbacks(execute=True):
            change()
        groups = {hint.group for hint in hints if hint.topic == "mine"}
        return [user for user in (ann, bob, cat) if live.user_group(user.pk) in groups]

    return hinted


def test_a_move_concerns_only_its_player_until_the_round_closes(hinted, ann, bob, cat):
    match = start(ann, bob, cat)
    assert hinted(lambda: draft(match, ann, *allocation(match, 1))) == []
    assert hinted(lambda: allocate(match, ann, 1)) == [ann]
    assert hinted(lambda: allocate(match, bob, 1)) == [bob]
    assert hinted(lambda: allocate(match, cat, 1)) == [ann, bob, cat]


def test_a_resignation_concerns_everyone(hinted, ann, bob, cat):
    match = start(ann, bob, cat)
    assert hinted(lambda: play.resign(match_id=match.id, user=bob)) == [ann, bob, cat]


def test_a_change_in_a_room_concerns_those_in_it_and_whoever_left(hinted, ann, bob, cat):
    room = open_room(ann, bob, seats=3)
    assert hinted(lambda: lobby.join(match_id=room.id, user=cat)) == [ann, bob, cat]
    assert hinted(lambda: lobby.leave(match_id=room.id, user=cat)) == [ann, bob, cat]
