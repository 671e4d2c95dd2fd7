"""Regret matching against rivals who keep to their habits some of the time, and otherwise play their best."""

import numpy as np

from games.bots.outpost.plans import Array

ITERATIONS = 40


def match_regrets(payoffs: Array, habitual: Array, trust: float) -> tuple[Array, Array]:
    """How often to play each plan (a column of `payoffs`), and how often cunning rivals play each row.

    With probability `trust` the rivals keep to their habits instead, and a plan earns its `habitual` payoff.
    """
    blended = trust * habitual + (1 - trust) * payoffs
    ours, theirs = _Learner(blended.shape[1]), _Learner(blended.shape[0])
    for iteration in range(1, ITERATIONS + 1):
        ours.learn(theirs.mix @ blended, iteration)
        theirs.learn(-(blended @ ours.mix), iteration)
    return ours.average(), theirs.average()


class _Learner:
    """Regret matching+: regrets never go below zero, and later iterations count for more."""

    def __init__(self, choices: int) -> None:
        self.mix: Array = np.full(choices, 1 / choices)
        self.regrets: Array = np.zeros(choices)
        self.total: Array = np.zeros(choices)

    def learn(self, gains: Array, iteration: int) -> None:
        self.regrets = np.maximum(self.regrets + gains - gains @ self.mix, 0)
        if regret := self.regrets.sum():
            self.mix = self.regrets / regret
        self.total += iteration**2 * self.mix

    def average(self) -> Array:
        mix: Array = self.total / self.total.sum()
        return mix
