from dataclasses import replace
from random import Random

import pytest

from benchmarks import arena
from benchmarks.arena_outpost18 import RULES, can_win, crowded, random_play
from games.bots.base import Sight
from games.bots.outpost18 import BRAINS
from games.bots.outpost18.deals import deal
from games.bots.outpost18.features import features
from games.bots.outpost18.finish import winning_plan
from games.bots.outpost18.odds import WEIGHTS
from games.rules.base import EVERYTHING, Table, Viewer
from games.rules.dice import Dice
from games.rules.outpost18.actions import Attack, Discard, EndTurn, Play
from games.rules.outpost18.events import Destroyed, Discarded, Shuffled
from games.rules.outpost18.position import Player, Position, Ship

pytestmark = pytest.mark.once

general = BRAINS.levels["general"]
TABLE = Table(2, Dice("test"))


def fleet(*cards):
    return tuple(Ship(card, ready=True) for card in cards)


def position(me, rival, phase="main"):
    used = {card for p in (me, rival) for card in (*p.hand, *p.upgrades, *(ship.card for ship in p.fleet))}
    deck = tuple(card for card in RULES.cards if card not in used)
    return Position(9, 0, phase, None, int(phase == "main"), 0, 0, (), deck, (me, rival))


def sight(state, *events):
    return Sight(RULES, state.active, RULES.view(state, Viewer(state.active)), events)


# Jackhammer has the power to win only once Falcon is built.
WINNABLE = position(Player(("falcon", "lotus"), ("dreadnought",), fleet("jackhammer")), Player(("epoch",)))
THREATENED = position(
    Player(("lotus", "falcon")), Player(fleet=fleet("centurion", "rockbreaker", "dreadnought"))
)
OVERFULL = position(Player(("lotus", "falcon", "epoch", "vessel")), Player(("helix",)), "discard")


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


def test_the_coach_points_out_a_missed_win():
    verdict = BRAINS.assess(sight(WINNABLE), [Attack("jackhammer"), EndTurn()], Random(0))
    assert verdict.played < verdict.best == 1
    assert verdict.reason == "This wins on the spot."


def test_the_coach_names_the_defender_that_would_have_saved_the_core():
    verdict = BRAINS.assess(sight(THREATENED), [Play("falcon", "ship"), EndTurn()], Random(0))
    assert verdict.played < verdict.best
    assert "Building Lotus means the core takes 9 damage to destroy instead of 5." in verdict.reason
    assert [str(BRAINS.word(reason)) for reason in verdict.reasons[-2:]] == [
        "It builds Lotus.",
        "That means the core takes 9 damage to destroy instead of 5.",
    ]


@pytest.mark.parametrize("card", OVERFULL.me.hand)
def test_the_coach_never_suggests_a_worse_or_illegal_discard(card):
    verdict = BRAINS.assess(sight(OVERFULL), [Discard((card,))], Random(0))
    assert verdict.played <= verdict.best
    RULES.play(OVERFULL, 0, verdict.better, TABLE)


def test_the_coach_is_silent_when_there_was_no_choice():
    assert BRAINS.assess(sight(position(Player(), Player())), [EndTurn()], Random(0)) is None
