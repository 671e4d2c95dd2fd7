"""Allocations worth considering. An array of plans has a row for each plan and a column for each region."""

from collections.abc import Sequence
from random import Random

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from games.rules.outpost.rewards import REWARDS, RewardId
from games.rules.outpost.values import Allocate, View, allocate

# Soldiers are floats too, which numpy multiplies faster and which hold the largest army exactly.
Array = NDArray[np.float64]


def generator(random: Random) -> Generator:
    return np.random.default_rng(random.getrandbits(128))


def as_decision(plan: Array) -> list[Allocate]:
    return [allocate(tuple(map(int, plan)))]


def worth(regions: Sequence[RewardId], army: int) -> Array:
    """Roughly how many soldiers each region would gain an army of this size. At least 1."""
    force = army // len(regions)
    rewards = [REWARDS[region] for region in regions]
    gains = [force if reward.refund else reward.applied_to(force) - force for reward in rewards]
    return np.maximum(gains, 1.0)


def split(soldiers: Array | int, weights: Array) -> Array:
    """Whole soldiers in proportion to each row of weights, with none left over."""
    running = weights.cumsum(axis=1)
    plans: Array = np.rint(running / running[:, -1:] * soldiers)
    plans[:, 1:] -= plans[:, :-1].copy()
    return plans


def sample(view: View, seat: int, count: int, rng: Generator) -> Array:
    """Random plans. They vary in how much they favour good regions, how even they are and what they send."""
    army, regions = view.armies[seat], len(view.regions)
    greed, unevenness, boldness, scouting = rng.random((4, count, 1))
    weights = worth(view.regions, army) ** (2 * greed) * rng.random((count, regions)) ** (4 * unevenness**2)
    sent = np.full((count, 1), army) if view.all_in else np.ceil(army * np.minimum(1, 2.5 * boldness))
    # One soldier is enough to take a region that everyone else ignores.
    scouts = (scouting < 0.7) & (sent >= regions)
    plans: Array = split(sent - scouts * regions, weights) + scouts
    return plans


def vary(plans: Array, view: View, seat: int, rng: Generator) -> Array:
    """Each plan with some soldiers moved from one place to another, home included where the rules allow."""
    places = np.column_stack([plans, view.armies[seat] - plans.sum(axis=1)])
    rows = np.arange(len(plans))
    source = (rng.random(places.shape) * (places > 0)).argmax(axis=1)
    allowed_places = len(view.regions) if view.all_in else len(view.regions) + 1
    target = rng.integers(allowed_places, size=len(plans))
    moved = np.ceil(places[rows, source] * rng.random(len(plans)) ** 2)
    places[rows, source] -= moved
    places[rows, target] += moved
    return places[:, :-1]
