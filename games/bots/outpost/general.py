"""Outpost's general."""

from dataclasses import dataclass
from random import Random

import numpy as np
from numpy.random import Generator

from games.bots.base import Sight
from games.bots.outpost import book
from games.bots.outpost.answers import Search
from games.bots.outpost.duel import AT_THE_TABLE, Habits, solve_duel
from games.bots.outpost.fictitious_play import FictitiousPlay
from games.bots.outpost.habits import TRUST_IN_A_STRANGER, by_its_rule, ordinary
from games.bots.outpost.outcomes import payoffs
from games.bots.outpost.plans import Array, Mix, as_decision, generator
from games.bots.outpost.regret import match_regrets
from games.bots.outpost.rivals import remembered, rivals_of
from games.rules.outpost.game import Outpost
from games.rules.outpost.values import Allocate, View

PLANS = 64
GUESSES = 64
# How many more searches follow the fictitious play at a larger table.
REFINEMENTS = 1
REFINEMENT = Search(tries=PLANS, kept=16, climbs=3)
# The chance that a lone rival who has kept to a rule does so again, rather than play its best.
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
    """Draws a plan from a mix that is hard to punish, and that leans towards punishing ordinary play."""
    rng = generator(random)
    strategy = solve(sight, rng)
    return as_decision(rng.choice(strategy.plans, p=strategy.plan_odds))


def solve(sight: Sight[Outpost, View], rng: Generator) -> Strategy:
    is_duel = len(rivals_of(sight.view, sight.seat)) == 1
    mix, expected = _in_a_duel(sight, rng) if is_duel else _at_a_larger_table(sight, rng)
    return Strategy(*mix, *expected)


def _in_a_duel(sight: Sight[Outpost, View], rng: Generator) -> tuple[Mix, Mix]:
    view, seat = sight.view, sight.seat
    [rival] = rivals_of(view, seat)
    if (foreseen := by_its_rule(view, rival, remembered(sight), GUESSES, rng)) is not None:
        habits = Habits(foreseen, TRUST)
    elif book.is_in_book(view):
        # The position is the same for both seats, so the rival is expected to play the book too.
        mix = book.look_up(view, rng)
        return mix, Mix(mix.plans[:, None], mix.odds)
    else:
        habits = Habits(ordinary(view, rival, GUESSES, rng), TRUST_IN_A_STRANGER)
    pools = book.first_pool(view, seat, PLANS, rng), book.first_pool(view, rival, PLANS, rng)
    mix, threats = solve_duel(view, seat, pools, habits, AT_THE_TABLE, rng)
    expected = threats.blended(Mix.evenly(habits.plans), habits.trust)
    return mix, Mix(expected.plans[:, None], expected.odds)


def _at_a_larger_table(sight: Sight[Outpost, View], rng: Generator) -> tuple[Mix, Mix]:
    view, seat = sight.view, sight.seat
    play = FictitiousPlay(view, seat, remembered(sight), 4 * GUESSES, rng)
    plans = play.answers[seat]
    for _ in range(REFINEMENTS):
        plans = np.concatenate([plans, play.answer(seat, plans, play.guesses(seat, GUESSES), REFINEMENT)])
    # The guesses that found a plan would flatter it, so the mix is chosen against fresh ones.
    guesses = play.guesses(seat, 4 * GUESSES)
    table = payoffs(view, seat, plans, guesses)
    odds, _ = match_regrets(table, table.mean(axis=0), TRUST_IN_A_CROWD)
    return Mix(plans, odds), Mix.evenly(guesses)
