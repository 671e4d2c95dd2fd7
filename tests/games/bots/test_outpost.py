from dataclasses import replace
from random import Random

import numpy as np
import pytest

from benchmarks.arena import duel
from games.bots.base import Sight
from games.bots.outpost import BRAINS, captain, chances, general, recruit
from games.bots.outpost.duel_outcomes import SMALL_ARMIES, WEIGHT_OF_SOLDIERS, duel_armies, duel_payoffs
from games.bots.outpost.habits import by_its_rule
from games.bots.outpost.outcomes import armies_after, payoffs
from games.bots.outpost.plans import concentrated, sample
from games.bots.outpost.regret import match_regrets
from games.rules.outpost.battle import MAX_ARMY, check_orders, fight, spread
from games.rules.outpost.rewards import REWARDS
from tests.support.outpost_positions import REGIONS, RULES, fought, sight_of, view_of

pytestmark = pytest.mark.once


@pytest.mark.parametrize("level", BRAINS.levels)
@pytest.mark.parametrize("options", [{}, {"all_in": True}, {"round_limit": None}, {"round": 12}])
@pytest.mark.parametrize(
    "armies", [(1, 1), (1, MAX_ARMY), (MAX_ARMY, MAX_ARMY), (3, 0, 40), (MAX_ARMY, 1, 2, 0, 50, 7, 999, 100)]
)
def test_every_level_gives_legal_orders(level, options, armies):
    random, seats = Random(1), len(armies)
    regions = tuple(random.choices(list(REWARDS), k=seats + 2))
    at_home = fought((9,) * seats, regions, [(0,) * len(regions)] * seats)
    view = view_of(armies, regions[: seats + 2 - armies.count(0)], **options)
    [action] = BRAINS.levels[level](Sight(RULES, 0, view, [at_home]), random)
    check_orders(action.soldiers, army=armies[0], regions=len(view.regions))
    assert RULES.actions.load(RULES.actions.dump((action,))) == (action,)
    assert not view.all_in or sum(action.soldiers) == armies[0]


@pytest.mark.parametrize("seats", [2, 3, 8])
@pytest.mark.parametrize("unit", [1, 7, MAX_ARMY // 40])
def test_imagined_battles_agree_with_the_rules(seats, unit):
    random = Random(seats)
    for _ in range(40):
        regions = tuple(random.choices(list(REWARDS), k=seats + 2))
        armies = (40 * unit,) * seats
        orders = [tuple(unit * random.randrange(5) for _ in regions) for _ in armies]
        plans = np.array(orders, dtype=float)
        imagined = armies_after(view_of(armies, regions), 0, plans[:1], plans[None, 1:])
        assert list(imagined.ravel()) == [tally.after for tally in fight(armies, regions, orders)[1]]


@pytest.mark.parametrize("changes", [{}, {"round": 12}])
@pytest.mark.parametrize(
    "armies", [(3, 2), (0, 90, 100), (SMALL_ARMIES - 1, 1), (4000, 4000), (MAX_ARMY, MAX_ARMY)]
)
def test_the_quick_table_for_duels_agrees_with_the_one_for_any_table(armies, changes):
    random, rng, seat = Random(1), np.random.default_rng(1), len(armies) - 1
    for _ in range(20):
        view = view_of(armies, tuple(random.choices(list(REWARDS), k=random.choice([4, 10]))), **changes)
        plans, answers = (
            np.concatenate([sample(view, side, 10, rng), concentrated(view, side, 10, rng)])
            for side in (seat, seat - 1)
        )
        assert np.array_equal(
            duel_armies(view, seat, plans, answers), armies_after(view, seat, plans, answers[:, None])
        )
        difference = duel_payoffs(view, seat, plans, answers) - payoffs(view, seat, plans, answers[:, None])
        assert np.abs(difference).max() <= WEIGHT_OF_SOLDIERS / 2 + 1e-4


def test_regret_matching_finds_the_mix_that_cannot_be_punished():
    mix, _ = match_regrets(np.array([[2.0, 0.0], [0.0, 1.0]]), np.zeros(2), trust=0)
    assert mix == pytest.approx([1 / 3, 2 / 3], abs=0.02)


@pytest.mark.parametrize(("bot", "rival"), [(captain, recruit), (general, captain)])
def test_each_level_beats_the_one_below(bot, rival):
    assert sum(game.share(seat) for game, seat in duel(RULES, bot, rival, games=24)) > 12


def test_the_same_seed_gives_the_same_orders():
    assert general(sight_of((100, 90)), Random(1)) == general(sight_of((100, 90)), Random(1))


def test_the_general_punishes_a_habit():
    habit = (100, 0, 0, 0)
    fresh = sight_of((100, 100))
    informed = replace(fresh, events=[fought((100, 100), REGIONS, [spread(100, 4), habit])] * 4)

    def lead(sight):
        orders = [general(sight, Random(seed))[0].soldiers for seed in range(8)]
        tallies = [fight((100, 100), REGIONS, [each, habit])[1] for each in orders]
        return sum(own.after - rival.after for own, rival in tallies)

    assert lead(informed) > lead(fresh)


@pytest.mark.parametrize(
    ("earlier", "foreseen"),
    [
        ([(25, 25, 25, 25)], (50, 50, 50, 50)),
        ([(34, 14, 17, 35)], (59, 24, 59, 59)),
        ([(70, 5, 0, 25)], None),
        ([(70, 5, 0, 25), (25, 25, 25, 25)], None),
        ([(70, 0, 15, 15), (70, 0, 15, 15)], (140, 0, 30, 30)),
    ],
)
def test_a_rival_is_foreseen_only_while_it_keeps_to_a_rule(earlier, foreseen):
    past = [fought((100, 100), REGIONS, [spread(100, 4), orders]) for orders in earlier]
    plans = by_its_rule(view_of((200, 200)), 1, past, 50, np.random.default_rng(1))
    if foreseen is None:
        assert plans is None
    else:
        assert np.median(plans, axis=0) == pytest.approx(foreseen, abs=13)


def test_the_general_plays_a_round_that_a_third_commander_has_left():
    sight = sight_of((100, 0, 100), regions=(*REGIONS, "times1_5"))
    check_orders(general(sight, Random(1))[0].soldiers, army=100, regions=5)


def test_chances_follow_the_armies_and_give_nothing_to_a_seat_that_is_out():
    out, small, large = chances(RULES, view_of((0, 90, 100)))
    assert out == 0 < small < large
    assert small + large == pytest.approx(1)


def test_a_lead_counts_for_more_near_the_end_at_a_larger_table():
    assert chances(RULES, view_of((110, 100, 90), round=12))[0] > chances(RULES, view_of((110, 100, 90)))[0]
