"""How ordinary players split an army, and how to tell that a rival keeps to a rule."""

from collections.abc import Sequence

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from games.bots.outpost.captain import GUESSES, PLANS
from games.bots.outpost.chances import FITTED
from games.bots.outpost.outcomes import payoffs
from games.bots.outpost.plans import Array, sample, split, worth
from games.bots.outpost.rivals import guess, repeated
from games.rules.outpost.values import Fought, View

# The chance that a lone rival of whom nothing is known plays an ordinary plan, rather than its best. More
# trust wins more against ordinary players, and loses more against one who has studied the general.
TRUST_IN_A_STRANGER = 0.22
# A simple split is in proportion to the regions' worth, raised to one of these. The first is the even split.
GREEDS = np.array([0, 0.5, 1])
# Of ordinary plans, the shares that are each of those splits.
SIMPLE_SHARES = np.array([0.2, 0.02, 0.04])
# Orders keep to a rule if they differ from it by no more than this share of the army.
SLACK = 0.03


def ordinary(view: View, seat: int, count: int, rng: Generator) -> Array:
    """Plans such as the captain picks, and some simple splits."""
    simple = _simple_splits(view, seat, GREEDS.repeat(np.rint(SIMPLE_SHARES * count).astype(int)), rng)
    return np.concatenate([like_the_captain(view, seat, count - len(simple), rng), simple])


def like_the_captain(view: View, seat: int, count: int, rng: Generator) -> Array:
    """Each plan is the best of a few random ones, against a few guesses out of a shared stock."""
    plans = sample(view, seat, count * PLANS, rng)
    guesses = guess(view, seat, (), 3 * GUESSES, rng)
    table = payoffs(view, seat, plans, guesses, FITTED).reshape(len(guesses), count, PLANS)
    considered = rng.integers(len(guesses), size=(GUESSES, count))
    best = table[considered, np.arange(count)].sum(axis=0).argmax(axis=1)
    chosen: Array = plans[np.arange(count) * PLANS + best]
    return chosen


def by_its_rule(view: View, rival: int, past: Sequence[Fought], count: int, rng: Generator) -> Array | None:
    """What the rival will send if it goes on as before. None unless its orders have kept to a rule."""
    if not past:
        return None
    fits = np.all([_fitting_greeds(fought, rival) for fought in past[-2:]], axis=0)
    if fits.any():
        return _simple_splits(view, rival, rng.choice(GREEDS[fits], size=count), rng)
    if len(past) > 1 and _repeats_itself(past[-2], past[-1], rival):
        return repeated(view, rival, past[-2:], count, rng)
    return None


def _simple_splits(view: View, seat: int, greeds: Array, rng: Generator) -> Array:
    army = view.armies[seat]
    weights = worth(view.regions, army) ** greeds[:, None]
    return split(army, weights * rng.lognormal(0, SLACK, weights.shape))


def _fitting_greeds(fought: Fought, rival: int) -> NDArray[np.bool_]:
    weights = (
        worth([battle.reward for battle in fought.battles], fought.tallies[rival].before) ** GREEDS[:, None]
    )
    differences = _shares(fought, rival) - weights / weights.sum(axis=1, keepdims=True)
    fits: NDArray[np.bool_] = np.abs(differences).max(axis=1) <= SLACK
    return fits


def _repeats_itself(earlier: Fought, later: Fought, rival: int) -> bool:
    first, second = (np.sort(_shares(fought, rival)) for fought in (earlier, later))
    return len(first) == len(second) and bool(np.abs(first - second).max() <= SLACK)


def _shares(fought: Fought, rival: int) -> Array:
    return np.array([battle.forces[rival] for battle in fought.battles]) / fought.tallies[rival].before
