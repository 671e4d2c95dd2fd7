"""Which differences between two plans move the chance, and how. Each is made alone and measured."""

from typing import Any

import numpy as np

from games.bots.base import Reason
from games.bots.outpost.plans import Array
from games.bots.outpost.yardstick import Yardstick
from games.rules.outpost.values import View

MOST_REASONS = 3
# No more reasons are given once they make up this share of all that the helpful changes gain.
ENOUGH = 0.8
# A force that takes its region less often than this is said to do so seldom.
SELDOM = 0.35


def find_reasons(yardstick: Yardstick, played: Array, better: Array) -> list[Reason]:
    """Names the regions in which the better plan gains most, weightiest first."""
    by_guess = {
        int(region): _gains(yardstick, played, better, region) for region in np.flatnonzero(played != better)
    }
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
    rival = _strongest(yardstick, region)
    took, takes = (chance_to_take(yardstick, region, np.array([force])) for force in (old, new))
    if new > old:
        more = "more" if old else "some"
        kinds = {
            f"{more}_likelier": (old <= rival) & (rival < new),
            f"{more}_dearer": new < rival,
            "more_tied": new == rival,
        }
        if yardstick.view.regions[region] == "times1_5":
            kinds[f"{more}_multiplied"] = rival < old
    else:
        fewer = "fewer" if new else "nobody"
        if took < SELDOM:
            kinds = {f"{fewer}_hopeless": old <= rival}
        else:
            kinds = {"fewer_risked" if new else "nobody_spared": old < rival}
        # Where both kinds have one sentence, they count together.
        given_up = (new <= rival) & (rival <= old)
        kinds[f"{fewer}_spared"] = given_up | kinds.get(f"{fewer}_spared", False)
        if yardstick.view.regions[region] == "times0_8_plus20" and new:
            kinds["fewer_shrunk"] = rival < new
    figures = {"count": int(new), "instead": int(old), "took": round(100 * took), "takes": round(100 * takes)}
    return Reason(
        max(kinds, key=lambda code: gains[kinds[code]].sum()), naming(yardstick.view, region) | figures
    )
