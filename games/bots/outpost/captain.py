"""Outpost's captain."""

from random import Random

from games.bots.base import Sight
from games.bots.outpost.chances import FITTED
from games.bots.outpost.outcomes import payoffs
from games.bots.outpost.plans import as_decision, generator, sample
from games.bots.outpost.rivals import guess
from games.rules.outpost.game import Outpost
from games.rules.outpost.values import Allocate, View

PLANS = 4
GUESSES = 8


def captain(sight: Sight[Outpost, View], random: Random) -> list[Allocate]:
    """Tries a few plans against a few guesses and plays the best. It remembers nothing."""
    view, seat, rng = sight.view, sight.seat, generator(random)
    plans = sample(view, seat, PLANS, rng)
    guesses = guess(view, seat, (), GUESSES, rng)
    return as_decision(plans[payoffs(view, seat, plans, guesses, FITTED).mean(axis=0).argmax()])
