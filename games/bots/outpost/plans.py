"""Allocations worth considering. An array of plans has a row for each plan and a column for each region."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from games.rules.outpost.rewards import REWARDS, RewardId
from games.rules.outpost.values import Allocate, View, allocate

# Soldiers are floats too, which numpy multiplies faster and which hold the largest army exactly.
Array = NDArray[np.float64]


class Mix(NamedTuple):
    """Plans, or guesses at the rivals' plans, and how often each is played."""

    plans: Array
    odds: Array

    @classmethod
    def evenly(cls, plans: Array) -> "Mix":
        return cls(plans, np.full(len(plans), 1 / len(plans)))

    def draw(self, count: int, rng: Generator) -> Array:
        return rng.choice(self.plans, size=count, p=self.odds)

    def without_the_rare(self) -> "Mix":
        """Leaves out what is played less than a tenth as often as the average plan."""
        kept = self.odds > 0.1 / len(self.odds)
        return Mix(self.plans[kept], self.odds[kept] / self.odds[kept].sum())

    def blended(self, other: "Mix", share: float) -> "Mix":
        """The mix that plays as `other` does for this share of the time."""
        odds = np.concatenate([(1 - share) * self.odds, share * other.odds])
        return Mix(np.concatenate([self.plans, other.plans]), odds)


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


def concentrated(view: View, seat: int, count: int, rng: Generator) -> Array:
    """Random plans that send the whole army to one region, but for a few scouts or none."""
    army, regions = view.armies[seat], len(view.regions)
    most = np.floor((army / regions) ** rng.random((count, 1)) ** 2)
    plans: Array = np.floor(rng.random((count, regions)) * (np.minimum(most, army // regions) + 1))
    plans[np.arange(count), rng.integers(regions, size=count)] += army - plans.sum(axis=1)
    return plans


def vary(plans: Array, view: View, seat: int, rng: Generator) -> Array:
    """Each plan with some soldiers moved from one place to another, home included where the rules allow."""
    places = np.column_stack([plans, view.armies[seat] - plans.sum(axis=1)])
    rows = np.arange(len(plans))
    source = (rng.random(places.shape) * (places > 0)).argmax(axis=1)
    allowed_places = len(view.regions) if view.all_in else len(view.regions) + 1
    target = rng.integers(allowed_places, size=len(plans))
    force, (size, kind) = places[rows, source], rng.random((2, len(plans)))
    # A few soldiers can decide a region however large the armies are, and so can the whole force.
    moved = np.where(kind < 0.4, np.floor(force**size), np.where(kind < 0.9, np.ceil(force * size**2), force))
    places[rows, source] -= moved
    places[rows, target] += moved
    return places[:, :-1]


def scaled(plans: Array, old_army: int, view: View, seat: int) -> Array:
    """Plans that were made for another army, with the same shares of the seat's."""
    army = view.armies[seat]
    # The small constant keeps a plan that sends nobody from dividing by zero.
    weights = plans + 1e-9
    sent = army if view.all_in else np.rint(plans.sum(axis=1, keepdims=True) * army / old_army)
    return split(sent, weights)


def shuffled(plans: Array, regions: Sequence[RewardId], rng: Generator) -> Array:
    """Each plan with its forces dealt out afresh among regions that have the same reward."""
    dealt = plans.copy()
    for reward in REWARDS:
        alike = [at for at, region in enumerate(regions) if region == reward]
        if len(alike) > 1:
            dealt[:, alike] = rng.permuted(plans[:, alike], axis=1)
    return dealt
