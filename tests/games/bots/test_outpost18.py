import subprocess
import sys
from dataclasses import replace
from random import Random

import numpy as np
import pytest

from benchmarks import arena
from benchmarks.arena_outpost18_fit import Trainer, fit, openings, untrained
from benchmarks.arena_outpost18_positions import RULES, can_win, crowded, random_play
from games.bots.outpost18 import BRAINS
from games.bots.outpost18.deals import deal
from games.bots.outpost18.features import features
from games.bots.outpost18.finish import winning_plan
from games.bots.outpost18.general import HEATS, choose, mean_chance
from games.bots.outpost18.inputs import inputs
from games.bots.outpost18.network import Network, network_for
from games.bots.outpost18.odds import WEIGHTS
from games.bots.outpost18.planner import Planner, face_up
from games.bots.outpost18.tables import tables_for
from games.rules.base import EVERYTHING
from games.rules.outpost18 import turn
from games.rules.outpost18.actions import EndTurn, Play
from games.rules.outpost18.events import Destroyed, Discarded, Shuffled
from games.rules.outpost18.figures import TURN_LIMIT
from games.rules.outpost18.game import Outpost18
from games.rules.outpost18.position import Player
from tests.games.bots.duel_positions import OVERFULL, TABLE, THREATENED, WINNABLE, position, sight

pytestmark = [pytest.mark.slow, pytest.mark.once]

general = BRAINS.levels["general"]


@pytest.mark.parametrize("level", BRAINS.levels)
def test_a_seeded_game_is_legal_and_repeats(level):
    first, second = (arena.play(RULES, [BRAINS.levels[level], random_play], "test") for _ in range(2))
    assert first.states == second.states


def test_the_general_builds_before_attacking_when_that_wins():
    assert RULES.play(WINNABLE, 0, general(sight(WINNABLE), Random(0)), TABLE).state.winner == 0


def test_the_general_defends_a_core_that_would_fall():
    assert Play("lotus", "upgrade") in general(sight(THREATENED), Random(0))


def test_pruning_loses_no_win():
    states = [crowded(Random(seed)) for seed in range(30)]
    small = [replace(s, players=(replace(s.me, fleet=s.me.fleet[:2]), s.rival)) for s in states]
    wins = [can_win(state) for state in small]
    assert set(wins) == {True, False}
    assert [winning_plan(RULES, state) is not None for state in small] == wins


def test_a_card_the_rival_took_stays_in_their_hand_in_every_deal():
    deals = deal(sight(WINNABLE, Destroyed(1, "epoch")), Random(0), 10)
    assert {state.rival.hand for state in deals} == {("epoch",)}


def test_a_card_missing_from_a_reshuffle_is_in_the_rivals_hand():
    seen = sight(WINNABLE, Discarded(1, WINNABLE.deck), Shuffled(len(WINNABLE.deck)))
    assert {state.rival.hand for state in deal(seen, Random(0), 10)} == {("epoch",)}


def test_a_known_card_is_forgotten_once_shuffled_into_the_deck():
    seen = sight(WINNABLE, Destroyed(1, "epoch"), Discarded(1, ("epoch",)), Shuffled(11))
    assert len({state.rival.hand for state in deal(seen, Random(0), 10)}) > 1


def test_every_feature_has_a_fitted_weight():
    assert len(features(RULES, WINNABLE)) == len(WEIGHTS["standing"])


@pytest.mark.parametrize("state", [WINNABLE, THREATENED, OVERFULL])
def test_chances_sum_to_one_and_ignore_the_order_of_the_deck(state):
    given = BRAINS.chances(RULES, RULES.view(state, EVERYTHING))
    assert sum(given) == pytest.approx(1)
    assert given == BRAINS.chances(RULES, RULES.view(replace(state, deck=state.deck[::-1]), EVERYTHING))


def test_the_general_decides_alike_wherever_the_hidden_cards_lie():
    """The planner is handed whole positions here, so a peek at the deck or the rival's hand would show."""
    for state in arena.play(RULES, [BRAINS.levels["captain"]] * 2, "hidden").states[:4]:
        unseen, held = (*state.deck, *state.rival.hand), len(state.rival.hand)
        other = turn.with_players(
            state, state.me, replace(state.rival, hand=unseen[:held]), deck=unseen[held:]
        )
        assert set(other.rival.hand) != set(state.rival.hand)
        planners = [Planner(RULES, each, face_up(each), Random(0)) for each in (state, other)]
        assert len({planner.best_plan(HEATS).decision for planner in planners}) == 1
        stops = [planner.stops_of(planner.follow(())) for planner in planners]
        assert np.array_equal(
            *(planner.futures(stop, 12).chances for planner, stop in zip(planners, stops, strict=True))
        )
        tables = tables_for(RULES)
        assert np.array_equal(*(inputs(tables, stop) for stop in stops))
        assert not np.array_equal(*(inputs(tables, stop.revealed()) for stop in stops))


def test_the_general_remembers_a_card_that_it_saw_the_rival_take():
    planner = Planner.of(sight(WINNABLE, Destroyed(1, "epoch")), Random(0))
    ends = planner.futures(planner.stops_of(planner.follow(())), 12).ends
    # The rival has moved last. Wherever they put the card, it was never in the deck or drawn by the general.
    assert not np.any((ends.deck | ends.rival_hand) & tables_for(RULES).pile(["epoch"]))


def test_the_beam_search_finishes_a_win_that_the_exact_search_had_no_time_for(monkeypatch):
    monkeypatch.setattr("games.bots.outpost18.planner.WIN_BUDGET", 0)
    assert RULES.play(WINNABLE, 0, general(sight(WINNABLE), Random(0)), TABLE).state.winner == 0


def test_the_general_beats_the_captain():
    duels = arena.duel(RULES, general, BRAINS.levels["captain"], games=6, label="test")
    assert sum(game.share(seat) for game, seat in duels) >= 5


def test_the_general_plays_with_a_card_that_the_network_has_never_met():
    cards = {"comet": replace(RULES.cards["falcon"], id="comet", power=2), **RULES.cards}
    rules = Outpost18(version=2, cards=cards)
    assert arena.play(rules, [general, random_play], "new card").result.places == (1, 2)


def test_the_order_of_the_table_of_cards_does_not_change_a_chance():
    backwards = Outpost18(version=2, cards=dict(reversed(RULES.cards.items())))
    view = RULES.view(position(Player(("lotus", "falcon")), Player(("epoch",), ("helix",))), EVERYTHING)
    assert BRAINS.chances(backwards, view) == pytest.approx(BRAINS.chances(RULES, view), abs=1e-4)


def test_a_last_turn_with_no_win_in_it_is_a_draw():
    last = replace(THREATENED, turn=TURN_LIMIT)
    assert BRAINS.chances(RULES, RULES.view(last, EVERYTHING)) == (0.5, 0.5)
    assert BRAINS.assess(sight(last), [EndTurn()], Random(0)).verdict == "sound"


def test_importing_the_bots_reads_no_network_and_builds_no_tables():
    code = "import games.bots.outpost18.tables as t; assert t.tables_for.cache_info().misses == 0"
    subprocess.run([sys.executable, "-c", code], check=True)


def test_the_released_way_of_choosing_still_works():
    deals = deal(sight(THREATENED), Random(0), 3)
    plan = choose(RULES, deals, 3)
    assert Play("lotus", "upgrade") in plan.steps
    assert mean_chance(RULES, deals, plan.decision) > mean_chance(RULES, deals, [EndTurn()])


def test_the_trainer_follows_the_true_slope():
    tables, random = tables_for(RULES), np.random.default_rng(0)
    network = untrained(tables, random)
    given, targets = inputs(tables, openings(tables, 8, random)).astype(float), random.random(8)

    def cross_entropy():
        scores = network.layers(given)[-1][0]
        return np.mean(np.logaddexp(0, scores) - targets * scores)

    slopes = Trainer(network).slopes(given, targets)
    for values, slope in zip([*network.weights, *network.biases], slopes, strict=True):
        at, before = np.abs(slope).argmax(), cross_entropy()
        values.flat[at] += 1e-4
        assert (cross_entropy() - before) / 1e-4 == pytest.approx(slope.flat[at], rel=0.02)


def test_a_small_fit_repeats_exactly(tmp_path, monkeypatch):
    monkeypatch.setattr("benchmarks.arena_outpost18_fit.STEPS", 5)
    paths = [tmp_path / name for name in ("first.npz", "second.npz")]
    for path in paths:
        fit(generations=2, duels=5, path=path)
    first, second = (Network.load(tables_for(RULES), path) for path in paths)
    assert all(map(np.array_equal, first.weights, second.weights))
    assert first.weights[0].shape == network_for(RULES).weights[0].shape
