"""The judgement of one allocation, by what its seat could know."""

from collections.abc import Sequence
from random import Random

import numpy as np
from numpy.random import Generator

from games.bots.base import Assessment, Reason, Sight
from games.bots.outpost.chances import chances
from games.bots.outpost.general import solve
from games.bots.outpost.outcomes import payoffs
from games.bots.outpost.plans import Array, as_decision, generator
from games.bots.outpost.reasons import find_reasons, in_english
from games.bots.outpost.rivals import rivals_of
from games.rules.outpost.game import Outpost
from games.rules.outpost.values import Allocate, View

# How many times the general thinks the round over, first to choose a better plan and again to judge it.
OPINIONS = 8
CANDIDATES_PER_OPINION = 8
STANDARD_ERRORS = 2
SMALLEST_GAIN = 0.005
SOUND = in_english([Reason("sound")])


def assess(sight: Sight[Outpost, View], played: Sequence[Allocate], random: Random) -> Assessment | None:
    view, seat, rng = sight.view, sight.seat, generator(random)
    if not view.armies[seat] or not rivals_of(view, seat):
        return None
    plans = np.array([played[0].soldiers, _best_plan(sight, rng)], dtype=float)

    # The guesses that chose the best plan would flatter it, so both plans are judged against fresh ones.
    opinions = [solve(sight, rng) for _ in range(OPINIONS)]
    verdicts = np.array([each.guess_odds @ payoffs(view, seat, plans, each.guesses) for each in opinions])
    as_played, at_best = map(float, verdicts.mean(axis=0))
    noise = np.diff(verdicts).std(ddof=1) / OPINIONS**0.5
    standing = chances(sight.rules, view)[seat]
    if at_best - as_played < max(SMALLEST_GAIN, STANDARD_ERRORS * noise):
        return Assessment(standing, standing, played, SOUND, [Reason("sound")])

    guesses = np.concatenate([rng.choice(each.guesses, size=64, p=each.guess_odds) for each in opinions])
    reasons = find_reasons(view, plans[0], plans[1], guesses)
    # Guessed rivals play worse than real ones, so only the ratio of the two figures is trusted.
    chance = standing * as_played / at_best
    return Assessment(chance, standing, as_decision(plans[1]), in_english(reasons), reasons, "mistake")


def _best_plan(sight: Sight[Outpost, View], rng: Generator) -> Array:
    opinions = [solve(sight, rng) for _ in range(OPINIONS)]
    plans = np.concatenate(
        [each.plans[each.plan_odds.argsort()[-CANDIDATES_PER_OPINION:]] for each in opinions]
    )
    totals = [each.guess_odds @ payoffs(sight.view, sight.seat, plans, each.guesses) for each in opinions]
    best: Array = plans[np.sum(totals, axis=0).argmax()]
    return best
