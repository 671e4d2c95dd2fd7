"""Each seat's chance to win, from the armies and the rounds left."""

from typing import NamedTuple

import numpy as np

from games.bots.outpost.plans import Array
from games.rules.outpost.game import Outpost
from games.rules.outpost.values import View

# A match with no limit, or a distant one, is judged as if this many rounds were left.
HORIZON = 12


class Model(NamedTuple):
    """A seat's chance is in proportion to (army + cushion) ** (power + urgency / rounds left)."""

    cushion: float
    power: float
    urgency: float

    def chances(self, armies: Array, rounds: Array | int) -> Array:
        """The first axis of `armies` is the seat."""
        relative = (armies + self.cushion) / (armies.max(axis=0) + self.cushion)
        strengths = (armies > 0) * relative ** (self.power + self.urgency / rounds)
        shares: Array = strengths / strengths.sum(axis=0)
        return shares


# Printed by `python -m benchmarks.arena_outpost --fit`.
FITTED = Model(cushion=40, power=8, urgency=40)


def rounds_left(view: View) -> int:
    """The round being played counts."""
    return HORIZON if view.round_limit is None else min(HORIZON, view.round_limit - view.round + 1)


def chances(rules: Outpost, view: View) -> list[float]:
    return list(map(float, FITTED.chances(np.array(view.armies, dtype=float), rounds_left(view))))


def chances_after(view: View, armies: Array) -> Array:
    """The chances if this round leaves these armies. The first axis is the seat."""
    if view.round != view.round_limit:
        return FITTED.chances(armies, rounds_left(view) - 1)
    leaders = armies == armies.max(axis=0)
    shares: Array = leaders / leaders.sum(axis=0)
    return shares
