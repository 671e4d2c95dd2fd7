"""Outpost's recruit."""

from random import Random

from games.bots.base import Sight
from games.rules.outpost.game import Outpost
from games.rules.outpost.rewards import REWARDS
from games.rules.outpost.values import Allocate, View, allocate


def recruit(sight: Sight[Outpost, View], random: Random) -> list[Allocate]:
    """Sends most of its army, favouring the better rewards, with enough noise to be hard to predict."""
    view = sight.view
    army = view.armies[sight.seat]
    sent = army if view.all_in else max(1, round(army * random.uniform(0.5, 0.9)))
    typical = sent // len(view.regions)
    gains = [
        typical // 2 if REWARDS[region].refund else REWARDS[region].applied_to(typical) - typical
        for region in view.regions
    ]
    weights = [max(gain, 1) * random.uniform(0.2, 1.8) for gain in gains]
    orders = [int(sent * weight / sum(weights)) for weight in weights]
    orders[weights.index(max(weights))] += sent - sum(orders)
    return [allocate(tuple(orders))]


def gentle_recruit(sight: Sight[Outpost, View], random: Random) -> list[Allocate]:
    """The lesson's rival. After the first round it is an ordinary recruit.

    Its opening loses the first region to the 40 soldiers that the lesson asks for, leaves the second to a
    single one, and fights for the other two.
    """
    if sight.view.round > 1:
        return recruit(sight, random)
    return [allocate((random.randint(12, 20), 0, random.randint(8, 16), random.randint(8, 16)))]
