"""Fixed strategies for Outpost's arena."""

from collections.abc import Callable
from random import Random

import numpy as np

from games.bots.base import Bot, Sight
from games.bots.outpost.plans import Array, as_decision, split, worth
from games.rules.outpost.game import Outpost
from games.rules.outpost.values import Allocate, View

RULES = Outpost(version=1)


def splitting(weigh: Callable[[Array, Random], Array]) -> Bot:
    """A bot that sends its whole army, by weights that it derives from the regions' worth."""

    def bot(sight: Sight[Outpost, View], random: Random) -> list[Allocate]:
        army = sight.view.armies[sight.seat]
        return as_decision(split(army, weigh(worth(sight.view.regions, army), random)[None])[0])

    return bot


def one_everywhere(sight: Sight[Outpost, View], random: Random) -> list[Allocate]:
    return as_decision((np.arange(len(sight.view.regions)) < sight.view.armies[sight.seat]).astype(float))


SIMPLE: dict[str, Bot] = {
    "an even split": splitting(lambda gains, _: np.ones_like(gains)),
    "a split by reward value": splitting(lambda gains, _: gains),
    "everything on the best region": splitting(lambda gains, _: np.eye(len(gains))[gains.argmax()]),
    "one soldier everywhere": one_everywhere,
    "a random split": splitting(lambda gains, random: np.array([random.expovariate(1) for _ in gains])),
}
