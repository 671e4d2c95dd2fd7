from dataclasses import replace
from random import Random

import numpy as np
import pytest

from benchmarks.arena import duel
from games.bots.base import Sight
from games.bots.outpost import BRAINS, assess, captain, chances, general, recruit
from games.bots.outpost.outcomes import armies_after
from games.bots.outpost.reasons import explain
from games.bots.outpost.regret import match_regrets
from games.rules.outpost.battle import MAX_ARMY, check_orders, fight, spread
from games.rules.outpost.game import Outpost
from games.rules.outpost.rewards import REWARDS
from games.rules.outpost.values import Fought, View, allocate

pytestmark = pytest.mark.once

RULES = Outpost(version=1)
REGIONS = ("plus50", "plus20", "refund", "plus50")


def view_of(armies, regions=REGIONS, **changes):
    seats = len(armies)
    return replace(View(2, 12, False, armies, regions, (False,) * seats, (None,) * seats), **changes)


def sight_of(armies, **changes):
    return Sight(RULES, 0, view_of(armies, **changes))


def fought(armies, regions, orders):
    return Fought(1, *fight(armies, regions, orders))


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
        orders = [general(sight, Random(seed))[0].soldiers for seed in range(20)]
        tallies = [fight((100, 100), REGIONS, [each, habit])[1] for each in orders]
        return sum(own.after - rival.after for own, rival in tallies)

    assert lead(informed) > lead(fresh)


def test_chances_follow_the_armies_and_give_nothing_to_a_seat_that_is_out():
    out, small, large = chances(RULES, view_of((0, 90, 100)))
    assert out == 0 < small < large
    assert small + large == pytest.approx(1)


def test_a_lead_counts_for_more_near_the_end():
    assert chances(RULES, view_of((110, 100), round=12))[0] > chances(RULES, view_of((110, 100)))[0]


def test_the_coach_improves_on_a_blunder_and_names_the_region():
    verdict = assess(sight_of((100, 100)), [allocate((0, 100, 0, 0))], Random(1))
    assert verdict.best > verdict.played + 0.1
    assert "+50 region" in verdict.reason
    check_orders(verdict.better[0].soldiers, army=100, regions=4)


def test_the_coach_finds_little_wrong_with_its_own_advice():
    sight = sight_of((100, 100))
    advice = assess(sight, [allocate((0, 0, 0, 0))], Random(1)).better
    verdict = assess(sight, advice, Random(2))
    assert 0 <= verdict.best - verdict.played < 0.03


def test_the_coach_ignores_the_orders_that_rivals_really_gave():
    played = [allocate((25, 25, 25, 25))]
    revealed = sight_of((100, 100), orders=(None, (26, 26, 26, 22)))
    assert assess(revealed, played, Random(1)) == assess(sight_of((100, 100)), played, Random(1))


def test_a_reason_says_where_soldiers_go_and_where_they_come_from():
    played, better, rival = np.array([[5, 60, 0, 35], [45, 20, 0, 35], [30, 10, 0, 30]], dtype=float)
    assert explain(view_of((100, 100)), played, better, rival[None, None]) == (
        "It sends 45 soldiers to the first +50 region instead of 5, which lifts the chance of taking it "
        "from about 0% to 100%. "
        "It sends 20 soldiers to the +20 region instead of 60, and still takes it about 100% of the time."
    )
