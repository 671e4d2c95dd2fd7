import json
from random import Random

import numpy as np
import pytest

from benchmarks.arena_outpost_coach import blunders, explained
from games.bots.base import Reason
from games.bots.outpost import assess, general
from games.bots.outpost.plans import as_decision
from games.bots.outpost.reasons import explain, word
from games.bots.outpost.yardstick import duel_yardstick
from games.rules.outpost.battle import MAX_ARMY, check_orders
from games.rules.outpost.values import allocate
from tests.support.outpost_positions import sight_of, view_of

pytestmark = pytest.mark.once
FIVE = ("plus50", "plus20", "refund", "plus50", "times1_5")


@pytest.mark.parametrize(
    "sight",
    [
        sight_of((100, 100)),
        sight_of((100, 100), all_in=True),
        sight_of((95, 100), round=12),
        sight_of((100, 100, 100), regions=FIVE),
    ],
)
def test_a_blunder_is_caught_and_explained_and_the_better_plan_is_no_mistake(sight):
    view = sight.view
    played = as_decision(blunders(view, 0)["the whole army goes to the poorest region"])
    found = assess(sight, played, Random(1))
    assert (found.verdict, found.best > found.played >= 0) == ("mistake", True)
    check_orders(found.better[0].soldiers, army=view.armies[0], regions=len(view.regions))
    assert not view.all_in or sum(found.better[0].soldiers) == view.armies[0]
    assert explained((sight, played), found, len(found.reasons), Random(2)) > 0.6
    assert assess(sight, found.better, Random(2)).verdict != "mistake"
    assert json.loads(json.dumps([each.values for each in found.reasons])) == [
        each.values for each in found.reasons
    ]


@pytest.mark.parametrize("armies", [(1, 1), (1, MAX_ARMY), (MAX_ARMY, MAX_ARMY), (MAX_ARMY, 2, MAX_ARMY)])
def test_any_armies_can_be_judged(armies):
    regions = FIVE[: len(armies) + 2]
    found = assess(sight_of(armies, regions=regions), [allocate((0,) * len(regions))], Random(1))
    assert 0 <= found.played <= found.best <= 1
    check_orders(found.better[0].soldiers, army=armies[0], regions=len(regions))


def test_the_generals_openings_cost_nothing():
    sight = sight_of((100, 100))
    for seed in range(30):
        played = general(sight, Random(seed))
        found = assess(sight, played, Random(seed))
        assert (found.played, found.better) == (found.best, played)


def test_the_one_safe_plan_is_praised_for_the_region_that_makes_it_so():
    sight = sight_of((80, 80), regions=("times1_5", "plus50", "times1_5", "times1_5"))
    found = assess(sight, [allocate((0, 80, 0, 0))], Random(1))
    assert (found.verdict, found.played, found.edge > 0.1) == ("good", found.best, True)
    assert found.reason.startswith("Sending 80 soldiers to the +50 region matters most here.")


def test_nothing_is_praised_or_blamed_in_a_match_that_is_decided():
    for armies in ((900, 20), (20, 900)):
        assert assess(sight_of(armies), [allocate((5, 5, 5, 5))], Random(1)).verdict == "sound"


def test_the_coach_ignores_the_orders_that_rivals_really_gave():
    played = [allocate((25, 25, 25, 0))]
    revealed = sight_of((100, 100), orders=(None, (26, 26, 26, 22)))
    assert assess(revealed, played, Random(1)) == assess(sight_of((100, 100)), played, Random(1))


def test_the_two_seats_of_a_duel_are_measured_against_one_equilibrium():
    view = view_of((100, 0, 92))
    assert duel_yardstick(view, 0).par + duel_yardstick(view, 2).par == pytest.approx(1, abs=1e-4)


@pytest.mark.parametrize(
    ("played", "better", "words"),
    [
        # The larger change, in the +20 region, makes no difference and so is not named.
        (
            (29, 61, 0, 0),
            (31, 11, 0, 0),
            "It sends 31 soldiers to the +50 region instead of 29, which lifts the chance of taking it "
            "from about 0% to 100%.",
        ),
        ((29, 11, 0, 0), (30, 11, 0, 0), "to match a force that a rival is likely to send"),
        ((31, 0, 5, 0), (31, 0, 45, 0), "where every extra survivor is multiplied"),
        ((31, 0, 0, 65), (31, 0, 0, 5), "since one in five survivors there does not come back"),
        (
            (25, 0, 0, 0),
            (0, 0, 0, 0),
            "nobody to the +50 region instead of 25, since the larger force seldom",
        ),
    ],
)
def test_a_reason_names_the_change_that_moved_the_chance(played, better, words):
    view = view_of((100, 100), ("plus50", "plus20", "times1_5", "times0_8_plus20"))
    reason = explain(view, np.array(played, float), np.array(better, float), np.array([[[30.0, 10, 1, 1]]]))
    assert words in reason
    assert reason.count("It sends") == 1


@pytest.mark.parametrize(
    "code",
    [
        *(f"{more}_{why}" for more in ("more", "some") for why in ("likelier", "multiplied", "dearer")),
        *(f"{fewer}_{why}" for fewer in ("fewer", "nobody") for why in ("hopeless", "spared")),
        *("fewer_enough", "fewer_risked", "fewer_shrunk", "more_tied", "more_at_home"),
        *("good_likelier", "good_fewer", "good_nobody", "good_force"),
    ],
)
def test_every_code_that_a_review_may_hold_is_worded(code):
    values = {"reward": "plus50", "ordinal": 2, "count": 7, "instead": 3, "usual": 3, "took": 10, "takes": 60}
    assert ("7 more" if code == "more_at_home" else "the second +50 region") in str(
        word(Reason(code, values))
    )
