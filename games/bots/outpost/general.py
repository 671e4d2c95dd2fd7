"""Outpost's general."""

from dataclasses import dataclass
from random import Random

import numpy as np
from numpy.random import Generator

from games.bots.base import Sight
from games.bots.outpost.outcomes import payoffs
from games.bots.outpost.plans import Array, as_decision, generator, sample, vary
from games.bots.outpost.regret import match_regrets
from games.bots.outpost.rivals import guess, remembered, rivals_of
from games.rules.outpost.game import Outpost
from games.rules.outpost.values import Allocate, View

PLANS = 64
GUESSES = 64
REFINEMENTS = 1
# The chance that a lone rival plays as guessed, rather than in the way that hurts most.
TRUST = 0.7
# Several rivals have each other to worry about, and do not conspire.
TRUST_IN_A_CROWD = 0.9


@dataclass(frozen=True, slots=True)
class Strategy:
    """Plans and guesses at the rivals' orders, each with its probability."""

    plans: Array
    plan_odds: Array
    guesses: Array
    guess_odds: Array


def general(sight: Sight[Outpost, View], random: Random) -> list[Allocate]:
    """Draws a plan from a mix that punishes the rivals' habits and is itself hard to punish."""
    rng = generator(random)
    strategy = solve(sight, rng)
    return as_decision(rng.choice(strategy.plans, p=strategy.plan_odds))


def solve(sight: Sight[Outpost, View], rng: Generator) -> Strategy:
    view, seat, past = sight.view, sight.seat, remembered(sight)
    rivals = rivals_of(view, seat)
    trust = TRUST_IN_A_CROWD if len(rivals) > 1 else TRUST
    habits = guess(view, seat, past, GUESSES, rng)

    def weigh(plans: Array, threats: Array) -> tuple[Array, Array]:
        table = payoffs(view, seat, plans, np.concatenate([habits, threats]))
        return match_regrets(table[GUESSES:], table[:GUESSES].mean(axis=0), trust)

    plans, threats = sample(view, seat, PLANS, rng), guess(view, seat, (), PLANS, rng)
    plan_odds, threat_odds = weigh(plans, threats)
    for _ in range(REFINEMENTS):
        plans = _refine(plans, plan_odds, view, seat, rng)
        if len(rivals) == 1:
            threats = _refine(threats[:, 0], threat_odds, view, rivals[0], rng)[:, None]
        plan_odds, threat_odds = weigh(plans, threats)
    guess_odds = np.concatenate([np.full(GUESSES, trust / GUESSES), (1 - trust) * threat_odds])
    return Strategy(plans, plan_odds, np.concatenate([habits, threats]), guess_odds)


def _refine(plans: Array, odds: Array, view: View, seat: int, rng: Generator) -> Array:
    """Keeps the likeliest quarter, and replaces the rest with variations on the likely ones."""
    kept = plans[odds.argsort()[-len(plans) // 4 :]]
    parents = rng.choice(plans, size=len(plans) - len(kept), p=odds)
    return np.concatenate([kept, vary(parents, view, seat, rng)])
