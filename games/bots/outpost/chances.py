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


# Printed by `python -m benchmarks.arena_outpost fit`. The opening book rests on the first, so a change to it
# means solving the book again.
IN_A_DUEL = Model(cushion=10, power=10, urgency=0)
IN_A_CROWD = Model(cushion=40, power=8, urgency=20)
# An earlier fit for all tables. The captain plays by it, so its strength stays the same through a refit.
FITTED = Model(cushion=40, power=8, urgency=40)


def model_for(view: View) -> Model:
    return IN_A_DUEL if np.count_nonzero(view.armies) == 2 else IN_A_CROWD


def rounds_left(view: View) -> int:
    """The round being played counts."""
    return HORIZON if view.round_limit is None else min(HORIZON, view.round_limit - view.round + 1)


def chances(rules: Outpost, view: View) -> list[float]:
    return [chance_of(view, seat) for seat in range(len(view.armies))]


def chance_of(view: View, seat: int) -> float:
    return float(model_for(view).chances(np.array(view.armies, dtype=float), rounds_left(view))[seat])


def chances_after(view: View, armies: Array, model: Model | None = None) -> Array:
    """The chances if this round leaves these armies. The first axis is the seat."""
    if view.round != view.round_limit:
        return (model or model_for(view)).chances(armies, rounds_left(view) - 1)
    leaders = armies == armies.max(axis=0)
    shares: Array = leaders / leaders.sum(axis=0)
    return shares
