"""Whether a sound plan is also clearly better than an ordinary player's, and what is right about it."""

import numpy as np
from numpy.random import Generator

from games.bots.base import Reason
from games.bots.outpost.causes import chance_to_take, naming
from games.bots.outpost.habits import like_the_captain
from games.bots.outpost.plans import Array, split
from games.bots.outpost.reasons import NOTICEABLE
from games.bots.outpost.yardstick import NEGLIGIBLE, Yardstick

ORDINARY_PLANS = 48
# A good plan has this much more chance than the captain's average one.
SMALLEST_EDGE = 0.1
# A match is open for a seat whose chance is at least this far from none and from certainty.
OPEN = 0.05


def find_praise(yardstick: Yardstick, played: Array, rng: Generator) -> tuple[float, Reason] | None:
    """The plan's edge over an ordinary one, and the reason. None if the plan is merely sound."""
    cost = yardstick.cost(played)
    if not OPEN <= yardstick.standing <= 1 - OPEN or cost >= NEGLIGIBLE * yardstick.bar:
        return None
    ordinary = like_the_captain(yardstick.view, yardstick.seat, ORDINARY_PLANS, rng)
    edge = float(yardstick.costs(ordinary).mean()) - cost
    return (edge, _reason(yardstick, played, ordinary)) if edge >= SMALLEST_EDGE else None


def _reason(yardstick: Yardstick, played: Array, ordinary: Array) -> Reason:
    """Names the region in which the plan would lose most by sending what ordinary players do."""
    region = min(
        range(len(played)),
        key=lambda region: yardstick.values(
            _with_forces(yardstick, played, region, ordinary[:, region])
        ).mean(),
    )
    count, usual = int(played[region]), round(float(ordinary[:, region].mean()))
    takes = chance_to_take(yardstick, region, played[[region]])
    took = chance_to_take(yardstick, region, ordinary[:, region])
    if takes - took >= NOTICEABLE:
        code = "good_likelier"
    elif count < usual:
        code = "good_fewer" if count else "good_nobody"
    else:
        code = "good_force"
    figures = {"count": count, "usual": usual, "took": round(100 * took), "takes": round(100 * takes)}
    return Reason(code, naming(yardstick.view, region) | figures)


def _with_forces(yardstick: Yardstick, plan: Array, region: int, forces: Array) -> Array:
    """The plan with each of these forces in the region. The other places, and home, keep their shares."""
    army = yardstick.view.armies[yardstick.seat]
    # The small constant spreads the rest evenly if the plan had the whole army in this region.
    others = np.append(plan + 1e-9, army - plan.sum())
    others[region] = 0
    plans = split(army - forces[:, None], np.tile(others, (len(forces), 1)))[:, :-1]
    plans[:, region] = forces
    return plans
