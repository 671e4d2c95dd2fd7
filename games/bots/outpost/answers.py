"""The search for good answers to what the rivals are expected to send."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from games.bots.outpost.plans import Array, concentrated, sample, shuffled, split, vary
from games.rules.outpost.values import View

# Gives each of some plans its value.
Judge = Callable[[Array], Array]

# The chance that a plan is changed, in any one region, to just beat a rival's force there.
OUTBID = 0.4


class Search(NamedTuple):
    """How many plans are tried, how many of them are kept, and how often as many variations follow."""

    tries: int
    kept: int
    climbs: int


def best_answers(
    view: View, seat: int, judge: Judge, known: Array, to_beat: Array, search: Search, rng: Generator
) -> tuple[Array, Array]:
    """Plans and their values. It starts from `known` plans, random ones, and the forces in `to_beat`."""
    quarter = search.tries // 4
    parents = shuffled(known[rng.integers(len(known), size=3 * quarter)], view.regions, rng)
    targets = to_beat[rng.integers(len(to_beat), size=2 * quarter)]
    plans = np.concatenate(
        [
            sample(view, seat, quarter // 2, rng),
            concentrated(view, seat, quarter // 2, rng),
            vary(parents[:quarter], view, seat, rng),
            _outbid(parents[quarter:], targets, rng),
        ]
    )
    values = judge(plans)
    best = values.argsort()[-search.kept :]
    plans, values = plans[best], values[best]

    rows, each = np.arange(len(plans)), search.tries // search.kept
    for _ in range(search.climbs):
        variations = vary(plans.repeat(each, axis=0), view, seat, rng)
        results = judge(variations)
        fittest = rows * each + results.reshape(-1, each).argmax(axis=1)
        improved = results[fittest] > values
        plans[improved], values[improved] = variations[fittest[improved]], results[fittest[improved]]
    return plans, values


def _outbid(plans: Array, targets: Array, rng: Generator) -> Array:
    """Each plan sends one soldier more than its target to some regions. One region pays for that."""
    sent = plans.sum(axis=1, keepdims=True)
    bids = np.where(rng.random(plans.shape) < OUTBID, targets + 1, plans)
    rows, payer = np.arange(len(plans)), rng.integers(plans.shape[1], size=len(plans))
    bids[rows, payer] = np.maximum(0, bids[rows, payer] + sent[:, 0] - bids.sum(axis=1))
    # Where that region could not pay it all, every force shrinks. The small constant avoids dividing by zero.
    return split(sent, bids + 1e-9)
