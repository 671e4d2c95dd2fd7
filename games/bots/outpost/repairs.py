"""A better plan that stays close to the one that was played, so that the difference can be explained."""

from itertools import permutations

import numpy as np

from games.bots.outpost.plans import Array
from games.bots.outpost.yardstick import NEGLIGIBLE, Yardstick

MOST_TRANSFERS = 4
# A transfer moves one soldier, or one of these shares of a force.
SHARES = np.array([0.15, 0.3, 0.5, 0.75, 1])


def repair(yardstick: Yardstick, played: Array) -> Array:
    """Makes the best transfer until nothing is left to fault. Failing that, takes the nearest good plan."""
    plan: Array = played
    for _ in range(MOST_TRANSFERS):
        options = _transfers(yardstick, plan)
        plan = np.array(options[yardstick.values(options).argmax()])
        if yardstick.cost(plan) < NEGLIGIBLE * yardstick.bar:
            return plan
    return nearest(played, yardstick.faultless(yardstick.mix.plans))


def nearest(plan: Array, others: Array) -> Array:
    closest: Array = others[np.abs(others - plan).sum(axis=1).argmin()]
    return closest


def _transfers(yardstick: Yardstick, plan: Array) -> Array:
    """The plan with soldiers moved from one place to another. Home is a place, if the rules allow."""
    view = yardstick.view
    places = plan if view.all_in else np.append(plan, view.armies[yardstick.seat] - plan.sum())
    unit = np.eye(len(places))
    options = [
        places + moved * (unit[target] - unit[source])
        for source, target in permutations(range(len(places)), 2)
        if places[source]
        for moved in sorted({1, *np.ceil(SHARES * places[source])})
    ]
    return np.array([places, *options])[:, : len(plan)]
