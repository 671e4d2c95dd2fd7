"""Regret matching against rivals who keep to their habits some of the time, and otherwise play their best."""

import numpy as np

from games.bots.outpost.plans import Array

ITERATIONS = 40


def match_regrets(
    payoffs: Array, habitual: Array, trust: float, iterations: int = ITERATIONS
) -> tuple[Array, Array]:
    """How often to play each plan (a column of `payoffs`), and how often cunning rivals play each row.

    With probability `trust` the rivals keep to their habits instead, and a plan earns its `habitual` payoff.
    """
    blended = trust * habitual + (1 - trust) * payoffs
    # Single precision is twice as fast, and is enough once the payoffs are centred on zero.
    centred = (blended - blended.mean()).astype(np.float32)
    ours, theirs = _Learner(centred.shape[1]), _Learner(centred.shape[0])
    for iteration in range(1, iterations + 1):
        ours.learn(theirs.mix @ centred, iteration)
        theirs.learn(-(centred @ ours.mix), iteration)
    return ours.average(), theirs.average()


class _Learner:
    """Predictive regret matching+.

    Regrets never go below zero, the latest ones are expected to come again, and later iterations count for
    more.
    """

    def __init__(self, choices: int) -> None:
        self.mix = np.full(choices, 1 / choices, dtype=np.float32)
        self.regrets = np.zeros(choices, dtype=np.float32)
        self.total: Array = np.zeros(choices)

    def learn(self, gains: Array, iteration: int) -> None:
        latest = gains - gains @ self.mix
        self.regrets = np.maximum(self.regrets + latest, 0)
        expected = np.maximum(self.regrets + latest, 0)
        if regret := expected.sum():
            self.mix = expected / regret
        self.total += iteration**2 * self.mix

    def average(self) -> Array:
        mix: Array = self.total / self.total.sum()
        return mix
