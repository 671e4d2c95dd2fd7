"""What the coach measures a plan against: the rivals' good play, and what the seat's own would earn."""

from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

import numpy as np
from numpy.random import Generator

from games.bots.base import Sight
from games.bots.outpost import book
from games.bots.outpost.chances import chance_of
from games.bots.outpost.duel import IN_A_REVIEW, solve_duel
from games.bots.outpost.duel_outcomes import duel_payoffs
from games.bots.outpost.fictitious_play import FictitiousPlay
from games.bots.outpost.general import solve
from games.bots.outpost.outcomes import payoffs
from games.bots.outpost.plans import Array, Mix
from games.bots.outpost.rivals import remembered, rivals_of
from games.rules.outpost.game import Outpost
from games.rules.outpost.values import View

FIRST_POOL = 128
# At a larger table the round is thought over this many times, and each time gives this many guesses.
RUNS, GUESSES_PER_RUN = 3, 128
PLANS_AT_ONCE = 16
# A mistake costs at least this much of an even chance. The bar falls as the match is decided, to a floor.
MISTAKE = 0.06
SMALLEST_MISTAKE = 0.02
# A plan that costs less than this share of a mistake is as good as any.
NEGLIGIBLE = 0.3


@dataclass(frozen=True)
class Yardstick:
    view: View
    seat: int
    # The seat's own good mix, and the guesses at the rivals' orders.
    mix: Mix
    expected: Mix

    def table(self, plans: Array) -> Array:
        """The seat's chance, by guess and plan."""
        guesses = self.expected.plans
        if guesses.shape[1] == 1:
            return duel_payoffs(self.view, self.seat, plans, guesses[:, 0])
        pieces = np.split(plans, range(PLANS_AT_ONCE, len(plans), PLANS_AT_ONCE))
        return np.hstack([payoffs(self.view, self.seat, piece, guesses) for piece in pieces])

    def values(self, plans: Array) -> Array:
        return self.expected.odds @ self.table(plans)

    @cached_property
    def par(self) -> float:
        """What the good mix earns. A plan that earns more has only guessed luckily."""
        return float(self.values(self.mix.plans) @ self.mix.odds)

    @cached_property
    def standing(self) -> float:
        return chance_of(self.view, self.seat)

    @property
    def bar(self) -> float:
        """The cost from which a plan is a mistake."""
        return max(SMALLEST_MISTAKE, 2 * MISTAKE * float(np.sqrt(self.standing * (1 - self.standing))))

    def costs(self, plans: Array) -> Array:
        """The chance that each plan gives away. That is never more than the seat is said to have."""
        scale = self.standing / self.par if self.par > self.standing else 1
        return np.maximum(self.par - self.values(plans), 0) * scale

    def cost(self, plan: Array) -> float:
        return float(self.costs(plan[None])[0])

    def is_mistake(self, plan: Array) -> bool:
        return self.cost(plan) >= self.bar

    def faultless(self, plans: Array) -> Array:
        """Those of the plans that are as good as any. Of the good mix, there is always at least one."""
        kept: Array = plans[self.costs(plans) < NEGLIGIBLE * self.bar]
        return kept


def yardstick_for(sight: Sight[Outpost, View], rng: Generator) -> Yardstick:
    view, seat = sight.view, sight.seat
    if len(rivals_of(view, seat)) == 1:
        return duel_yardstick(view, seat)
    # The guesses that chose the general's plans would flatter them, so they are measured against fresh ones.
    strategy = solve(sight, rng)
    runs = [FictitiousPlay(view, seat, remembered(sight), GUESSES_PER_RUN, rng) for _ in range(RUNS)]
    guesses = np.concatenate([run.guesses(seat, GUESSES_PER_RUN) for run in runs])
    return Yardstick(
        view, seat, Mix(strategy.plans, strategy.plan_odds).without_the_rare(), Mix.evenly(guesses)
    )


def duel_yardstick(view: View, seat: int) -> Yardstick:
    """It depends on the position alone, so a lesson can tell beforehand what a review will say."""
    [rival] = rivals_of(view, seat)
    mixes = _equilibrium(replace(view, locked=(), orders=()))
    return Yardstick(view, seat, mixes[seat], Mix(mixes[rival].plans[:, None], mixes[rival].odds))


@lru_cache(maxsize=256)
def _equilibrium(view: View) -> dict[int, Mix]:
    rng = np.random.default_rng(0)
    first, second = (seat for seat, army in enumerate(view.armies) if army)
    pools = book.first_pool(view, first, FIRST_POOL, rng), book.first_pool(view, second, FIRST_POOL, rng)
    return dict(zip((first, second), solve_duel(view, first, pools, None, IN_A_REVIEW, rng), strict=True))
