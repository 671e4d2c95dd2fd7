"""Which differences between two plans move the chance, and how. Each is made alone and measured."""

from collections import defaultdict
from typing import Any

import numpy as np

from games.bots.base import Reason
from games.bots.outpost.plans import Array
from games.bots.outpost.yardstick import Yardstick
from games.rules.outpost.rewards import RewardId
from games.rules.outpost.values import View

MOST_REASONS = 3
# No more reasons are given once they make up this share of all that the helpful changes gain.
ENOUGH = 0.8
# A force that takes its region less often than this is said to do so seldom.
SELDOM = 0.35


def find_reasons(yardstick: Yardstick, played: Array, better: Array) -> list[Reason]:
    """Names the regions in which the better plan gains most, weightiest first."""
    changed = [region for region in range(len(played)) if played[region] != better[region]]
    by_guess = {region: _gains(yardstick, played, better, region) for region in changed}
    gains = {region: max(0, each.sum()) for region, each in by_guess.items()}
    reasons, unexplained = [], sum(gains.values())
    for region in sorted(gains, key=lambda region: -gains[region])[:MOST_REASONS]:
        reasons.append(_reason(yardstick, region, played[region], better[region], by_guess[region]))
        unexplained -= gains[region]
        if unexplained <= (1 - ENOUGH) * sum(gains.values()):
            break
    return reasons


def naming(view: View, region: int) -> dict[str, Any]:
    """The values by which a reason names a region. The ordinal is 0 if no other region has its reward."""
    reward = view.regions[region]
    ordinal = view.regions[: region + 1].count(reward) if view.regions.count(reward) > 1 else 0
    return {"reward": reward, "ordinal": ordinal}


def chance_to_take(yardstick: Yardstick, region: int, forces: Array) -> float:
    """How often a force, drawn from these, takes the region."""
    return float(yardstick.expected.odds @ (forces > _strongest(yardstick, region)[:, None]).mean(axis=1))


def _strongest(yardstick: Yardstick, region: int) -> Array:
    forces: Array = yardstick.expected.plans[:, :, region].max(axis=1)
    return forces


def _gains(yardstick: Yardstick, played: Array, better: Array, region: int) -> Array:
    """What changing this region's force alone gains against each guess, weighted by the guess's odds.

    The soldiers come from home or go there. Changes help or hinder each other, so each is measured twice: in
    the plan that has the larger force there, and in one with the smaller force everywhere.
    """
    larger = better if better[region] > played[region] else played
    before = np.array([larger, np.minimum(played, better)])
    after = before.copy()
    before[:, region], after[:, region] = played[region], better[region]
    gains: Array = yardstick.expected.odds * (yardstick.table(after) - yardstick.table(before)).mean(axis=1)
    return gains


def _reason(yardstick: Yardstick, region: int, old: float, new: float, gains: Array) -> Reason:
    """Sorts the guesses by how the battle goes with either force, and names the kind that gains most."""
    reward = yardstick.view.regions[region]
    took, takes = (chance_to_take(yardstick, region, np.array([force])) for force in (old, new))
    by_code: dict[str, float] = defaultdict(float)
    for rival, gain in zip(_strongest(yardstick, region), gains, strict=True):
        code = _why_more(reward, old, new, rival) if new > old else _why_fewer(reward, old, new, rival, took)
        by_code[code] += gain
    figures = {"count": int(new), "instead": int(old), "took": round(100 * took), "takes": round(100 * takes)}
    return Reason(max(by_code, key=lambda code: by_code[code]), naming(yardstick.view, region) | figures)


def _why_more(reward: RewardId, old: float, new: float, rival: float) -> str:
    """The code for what the larger force does better against this rival force."""
    more = "more" if old else "some"
    if new == rival:
        return "more_tied"
    if old <= rival < new:
        return f"{more}_likelier"
    return f"{more}_multiplied" if rival < old and reward == "times1_5" else f"{more}_dearer"


def _why_fewer(reward: RewardId, old: float, new: float, rival: float, took: float) -> str:
    """The code for what the smaller force does better. `took` is how often the larger one took the region."""
    fewer = "fewer" if new else "nobody"
    if rival < new:
        return "fewer_shrunk" if reward == "times0_8_plus20" else "fewer_enough"
    if old <= rival and took < SELDOM:
        return f"{fewer}_hopeless"
    return "fewer_risked" if old < rival and new else f"{fewer}_spared"
