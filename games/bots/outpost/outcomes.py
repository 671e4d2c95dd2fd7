"""The round fought for every plan against every guess at once: `battle.fight`, in numpy."""

import numpy as np

from games.bots.outpost.chances import Model, chances_after
from games.bots.outpost.plans import Array
from games.bots.outpost.rivals import rivals_of
from games.rules.outpost.battle import MAX_ARMY
from games.rules.outpost.rewards import REWARDS
from games.rules.outpost.values import View


def payoffs(view: View, seat: int, plans: Array, guesses: Array, model: Model | None = None) -> Array:
    """The seat's chance to win the match, by guess and plan."""
    chances: Array = chances_after(view, armies_after(view, seat, plans, guesses), model)[0]
    return chances


def armies_after(view: View, seat: int, plans: Array, guesses: Array) -> Array:
    """The new armies by commander (the seat, then its rivals), guess and plan."""
    rewards = [REWARDS[region] for region in view.regions]
    terms = [(each.times.numerator, each.times.denominator, each.plus, each.refund) for each in rewards]
    numerator, denominator, plus, refund = np.array(terms, dtype=float).T[:, :, None]

    # The battles, by guess, region and plan. Only the two largest rival forces bear on each.
    own = np.ascontiguousarray(plans.T)
    ranked = np.sort(guesses, axis=1)[..., None]
    largest, second = ranked[:, -1], ranked[:, -2] if guesses.shape[1] > 1 else 0
    survivors = np.maximum(own, largest) - np.maximum(np.minimum(own, largest), second)
    decided = survivors > 0
    rewarded = np.floor(survivors * numerator / denominator) + plus
    won, lost = own > largest, decided & (own < largest)
    is_largest = (guesses == ranked[:, -1:, :, 0]).astype(float)

    def by_commander(spoils: Array) -> Array:
        """The sum over the regions that each commander won."""
        return np.concatenate([[(won * spoils).sum(axis=1)], (is_largest @ (lost * spoils)).swapaxes(0, 1)])

    engaged = np.concatenate([[(own * decided).sum(axis=1)], (guesses @ decided).swapaxes(0, 1)])
    losses = engaged - by_commander(survivors)
    refunded = np.floor(losses * np.minimum(2, by_commander(refund)) / 2)
    before = np.array([view.armies[each] for each in (seat, *rivals_of(view, seat))])[:, None, None]
    after: Array = np.minimum(MAX_ARMY, before - engaged + by_commander(rewarded) + refunded)
    return after
