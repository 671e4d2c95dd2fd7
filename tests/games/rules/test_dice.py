import hashlib
import hmac
from collections import Counter

import pytest

from games.rules import rules_for
from games.rules.base import Table
from games.rules.dice import Dice
from games.rules.outpost.values import Options

pytestmark = pytest.mark.once


def test_a_draw_is_the_documented_hmac():
    digest = hmac.new(b"seed", b'[["a","b"],"rewards",3,0]', hashlib.sha256).hexdigest()
    assert Dice("seed", ("a", "b")).roll("rewards", 3).below(10**9) == int(digest, 16) % 10**9


def test_every_input_changes_the_draws():
    rolls = [
        Dice("seed", ("a", "b")).roll("deck", 1),
        Dice("Seed", ("a", "b")).roll("deck", 1),
        Dice("seed", ("ab", "")).roll("deck", 1),
        Dice("seed", ("a", "b")).roll("seats", 1),
        Dice("seed", ("a", "b")).roll("deck", 2),
    ]
    assert len({roll.below(2**64) for roll in rolls}) == len(rolls)


def test_rewards_come_up_by_their_weights():
    openings = (rules_for("outpost").start(Options(), Table(8, Dice(str(n)))) for n in range(1300))
    counts = Counter(region for opening in openings for region in opening.state.regions)
    weights = {"plus20": 4, "plus50": 3, "times1_5": 2, "times0_8_plus20": 2, "refund": 2}
    assert counts == pytest.approx({reward: 1000 * weight for reward, weight in weights.items()}, rel=0.06)


def test_every_seating_is_as_likely_as_any_other():
    counts = Counter(tuple(Dice(str(n), ("", "", "")).seating()) for n in range(6000))
    assert list(counts.values()) == pytest.approx([1000] * 6, rel=0.1)
