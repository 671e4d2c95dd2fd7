"""Solving a round between two commanders by double oracle.

Each side has a pool of plans. The game between the two pools is solved, each side adds its best answers to
the other's mix, and this repeats.
"""

from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from games.bots.outpost.answers import Judge, Search, best_answers
from games.bots.outpost.duel_outcomes import duel_payoffs
from games.bots.outpost.plans import Array, Mix
from games.bots.outpost.regret import match_regrets
from games.bots.outpost.rivals import rivals_of
from games.rules.outpost.values import View

# How much of a plan's use in earlier passes still counts when the pool is cut back.
FADING = 0.8
# A search looks at no more than this many of the rival's habitual plans.
HABITS_IN_A_SEARCH = 48
# Roughly how many times better the general's odds are against the captain than the armies alone suggest.
BETTER_ODDS = 3.5


class Effort(NamedTuple):
    passes: int
    # The most plans that a pool keeps from one pass to the next.
    pool: int
    search: Search
    # Of regret matching, in each pass. The last solution gets three times as many.
    iterations: int
    # The work ends early once the two sides' best answers together gain less chance than this.
    tolerance: float


AT_THE_TABLE = Effort(10, 96, Search(tries=128, kept=32, climbs=2), 30, tolerance=0.01)
IN_A_REVIEW = Effort(16, 192, Search(tries=192, kept=48, climbs=2), 50, tolerance=0.01)
FOR_THE_BOOK = Effort(36, 450, Search(tries=384, kept=96, climbs=2), 150, tolerance=0.002)


class Habits(NamedTuple):
    """Plans that the rival is expected to play, and the chance that it does so instead of its best."""

    plans: Array
    trust: float


def solve_duel(
    view: View, seat: int, pools: tuple[Array, Array], habits: Habits | None, effort: Effort, rng: Generator
) -> tuple[Mix, Mix]:
    """The seat's mix, and that of a rival at its best. With no habits, they are close to an equilibrium."""
    [rival] = rivals_of(view, seat)
    ours, theirs = (_Pool(plans) for plans in pools)

    def weigh(iterations: int) -> tuple[Mix, Mix]:
        table = duel_payoffs(view, seat, ours.plans, theirs.plans)
        habitual = _against_habits(view, seat, ours.plans, habits.plans) if habits else np.zeros(1)
        our_odds, their_odds = match_regrets(table, habitual, habits.trust if habits else 0, iterations)
        return ours.use(our_odds), theirs.use(their_odds)

    def answer(side: int, pool: _Pool, mix: Mix, met: Mix, habits: Habits | None) -> float:
        """Adds good answers to the pool, and returns how much the best one gains over the side's mix."""
        judge = _judge(view, side, met, habits, rng)
        answers, values = best_answers(view, side, judge, mix.plans, met.plans, effort.search, rng)
        pool.add(answers, effort.pool)
        return float(values.max() - judge(mix.plans) @ mix.odds)

    for _ in range(effort.passes):
        our_mix, their_mix = weigh(effort.iterations)
        our_gain = answer(seat, ours, our_mix, their_mix, habits)
        their_gain = answer(rival, theirs, their_mix, our_mix, None)
        if our_gain + their_gain < effort.tolerance:
            break
    return weigh(3 * effort.iterations)


def _judge(view: View, seat: int, met: Mix, habits: Habits | None, rng: Generator) -> Judge:
    def against_the_mix(plans: Array) -> Array:
        return met.odds @ duel_payoffs(view, seat, plans, met.plans)

    if not habits:
        return against_the_mix
    some, trust = rng.permutation(habits.plans)[:HABITS_IN_A_SEARCH], habits.trust
    return lambda plans: (
        (1 - trust) * against_the_mix(plans) + trust * _against_habits(view, seat, plans, some)
    )


def _against_habits(view: View, seat: int, plans: Array, habits: Array) -> Array:
    """A rival with habits will have them in later rounds too, so an army is worth more against it."""
    chances = duel_payoffs(view, seat, plans, habits)
    if view.round != view.round_limit:
        chances = BETTER_ODDS * chances / (BETTER_ODDS * chances + 1 - chances)
    values: Array = chances.mean(axis=0)
    return values


class _Pool:
    """One side's plans, and how much each has been used lately."""

    def __init__(self, plans: Array) -> None:
        self.plans = plans
        self.usage: Array = np.zeros(len(plans))

    def use(self, odds: Array) -> Mix:
        self.usage = FADING * self.usage + odds
        return Mix(self.plans, odds).without_the_rare()

    def add(self, answers: Array, most_kept: int) -> None:
        kept = self.usage.argsort()[-most_kept:]
        plans = np.concatenate([self.plans[kept], answers])
        usage = np.concatenate([self.usage[kept], np.zeros(len(answers))])
        # Each row is read as one string of bytes, which is much quicker to compare.
        _, distinct = np.unique(plans.view(f"V{plans.strides[0]}"), return_index=True)
        self.plans, self.usage = plans[distinct], usage[distinct]
