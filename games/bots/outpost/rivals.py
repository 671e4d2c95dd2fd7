"""What a seat can expect of its rivals. An array of guesses is indexed by guess, rival and region."""

from collections.abc import Sequence

import numpy as np
from numpy.random import Generator

from games.bots.base import Sight
from games.bots.outpost.plans import Array, sample, split, worth
from games.rules.outpost.game import Outpost
from games.rules.outpost.values import Fought, View

ROUNDS_REMEMBERED = 6
# How far, as a fraction, a rival is expected to stray from a force that it sent before.
DRIFT = 0.08


def rivals_of(view: View, seat: int) -> list[int]:
    return [rival for rival, army in enumerate(view.armies) if army and rival != seat]


def remembered(sight: Sight[Outpost, View]) -> list[Fought]:
    return [event for event in sight.events if isinstance(event, Fought)][-ROUNDS_REMEMBERED:]


def guess(view: View, seat: int, past: Sequence[Fought], count: int, rng: Generator) -> Array:
    """Each rival repeats a past round or plays at random. The more rounds are known, the more it repeats."""
    guesses = []
    for rival in rivals_of(view, seat):
        plans = sample(view, rival, count, rng)
        if past:
            repeats = rng.random((count, 1)) < len(past) / (len(past) + 0.5)
            plans = np.where(repeats, repeated(view, rival, past, count, rng), plans)
        guesses.append(plans)
    return np.stack(guesses, axis=1)


def repeated(view: View, rival: int, past: Sequence[Fought], count: int, rng: Generator) -> Array:
    """Plans in which the rival repeats one of the past rounds, with the regions matched by their worth."""
    army = view.armies[rival]
    recalled = rng.integers(len(past), size=count)
    ranks = (-worth(view.regions, army)).argsort(kind="stable").argsort()
    forces = np.array([_forces_by_rank(fought, rival)[ranks] for fought in past])[recalled]
    shares_sent = np.array(
        [[1 - fought.tallies[rival].home / fought.tallies[rival].before] for fought in past]
    )
    # The small constant keeps a round spent at home from dividing by zero.
    weights = forces * rng.lognormal(0, DRIFT, forces.shape) + 1e-9
    return split(np.rint(army * shares_sent[recalled]), weights)


def _forces_by_rank(fought: Fought, rival: int) -> Array:
    """The regions change every round, so a habit is what went to the best one, the second best and so on."""
    gains = worth([battle.reward for battle in fought.battles], fought.tallies[rival].before)
    forces = np.array([battle.forces[rival] for battle in fought.battles], dtype=float)
    return forces[(-gains).argsort(kind="stable")]
