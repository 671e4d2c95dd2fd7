"""What must hold in every game."""

import json
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.bots import BOTS
from games.bots.base import Sight
from games.rules import GAMES, log
from games.rules.base import Viewer
from tests.games.rules.playouts import Outpost18Play, OutpostPlay, Playout

PLAYS = {"outpost": OutpostPlay(), "outpost18": Outpost18Play()}
pytestmark = [pytest.mark.once, pytest.mark.parametrize("game", [PLAYS[game] for game in GAMES], ids=GAMES)]
seeds = st.integers(0, 2**32)


@given(seed=seeds)
def test_random_legal_play_ends_with_everyone_placed(game, seed):
    playout = Playout(game, seed)
    state = playout.steps[-1].state
    places = game.rules.result(state).places
    assert len(places) == playout.table.seats
    assert all(place == 1 + sum(other < place for other in places) for place in places)
    assert not game.rules.waiting(state)
    assert game.rules.result(state).reason in game.rules.endings


@given(seed=seeds)
def test_soldiers_and_cards_are_accounted_for(game, seed):
    for before, step in pairwise(Playout(game, seed).steps):
        game.check_accounts(before.state, step)


@given(seed=seeds)
def test_the_stored_log_folds_to_the_stored_states(game, seed):
    def stored(codec, value):
        return codec.load(json.loads(json.dumps(codec.dump(value), sort_keys=True)))

    rules, playout = game.rules, Playout(game, seed)
    entries = [stored(log.ENTRIES, entry) for entry in playout.entries]
    for folded, step in zip(
        log.fold(rules, playout.options, playout.table, entries), playout.steps, strict=True
    ):
        assert (folded.state, folded.events) == (
            stored(rules.states, step.state),
            stored(rules.events, step.events),
        )


@given(seed=seeds)
def test_changing_a_secret_changes_no_other_viewers_view(game, seed):
    rules, playout = game.rules, Playout(game, seed)
    for step in playout.steps:
        for viewer in playout.viewers:
            other = game.with_other_secrets(step.state, viewer, playout.random)
            assert rules.view(other, viewer) == rules.view(step.state, viewer)
            events = [game.with_other_secret(event, viewer) for event in step.events]
            assert rules.view_events(events, viewer) == rules.view_events(step.events, viewer)


@given(seed=seeds)
@settings(max_examples=15)
def test_the_recruit_has_a_legal_move_in_any_position(game, seed):
    rules, playout = game.rules, Playout(game, seed)
    for step in playout.steps[:60]:
        for seat in rules.waiting(step.state):
            sight = Sight(rules, seat, rules.view(step.state, Viewer(seat)))
            actions = BOTS[rules.game]["recruit"](sight, playout.random)
            assert rules.play(step.state, seat, actions, playout.table).state != step.state
