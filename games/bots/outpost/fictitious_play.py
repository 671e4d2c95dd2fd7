"""What to expect at a table of three or more, by a few passes of fictitious play.

The seat and its strongest rivals take turns to answer all that the others have played so far. Everyone else
is taken to keep to their habits.
"""

from collections.abc import Sequence

import numpy as np
from numpy.random import Generator

from games.bots.outpost.answers import Search, best_answers
from games.bots.outpost.chances import chance_of
from games.bots.outpost.outcomes import payoffs
from games.bots.outpost.plans import Array, sample
from games.bots.outpost.rivals import guess, rivals_of
from games.rules.outpost.values import Fought, View

THINKING_RIVALS = 2
PASSES = 4
# One pass is enough for a seat whose chance is this close to none or to certainty.
DECIDED = 0.005
# How many tables of rival orders each answer is tried against.
TABLES = 32
SEARCH = Search(tries=48, kept=8, climbs=1)
# The chance that a thinking seat keeps to its habits after all.
HABITUAL = 0.5


class FictitiousPlay:
    def __init__(self, view: View, seat: int, past: Sequence[Fought], habits: int, rng: Generator) -> None:
        """`habits` is how many guesses at each rival's habits are made."""
        self.view, self.rng = view, rng
        rivals = rivals_of(view, seat)
        self.habits = dict(zip(rivals, guess(view, seat, past, habits, rng).swapaxes(0, 1), strict=True))
        self.habits[seat] = sample(view, seat, habits, rng)
        self.answers: dict[int, Array] = {}
        strongest = sorted(rivals, key=lambda rival: -view.armies[rival])[:THINKING_RIVALS]
        for _ in range(PASSES if DECIDED < chance_of(view, seat) < 1 - DECIDED else 1):
            for thinker in (*strongest, seat):
                self._think(thinker)

    def guesses(self, seat: int, count: int) -> Array:
        """Fresh tables of what the seat's rivals may send."""
        return np.stack([self._orders(rival, count) for rival in rivals_of(self.view, seat)], axis=1)

    def answer(self, seat: int, known: Array, guesses: Array, search: Search) -> Array:
        def judge(plans: Array) -> Array:
            values: Array = payoffs(self.view, seat, plans, guesses).mean(axis=0)
            return values

        return best_answers(self.view, seat, judge, known, guesses.max(axis=1), search, self.rng)[0]

    def _think(self, seat: int) -> None:
        known = self.answers.get(seat, self.habits[seat])
        found = self.answer(seat, known, self.guesses(seat, TABLES), SEARCH)
        self.answers[seat] = np.concatenate([known, found]) if seat in self.answers else found

    def _orders(self, seat: int, count: int) -> Array:
        habitual = self.rng.choice(self.habits[seat], size=count)
        if seat not in self.answers:
            return habitual
        is_habitual = self.rng.random((count, 1)) < HABITUAL
        return np.where(is_habitual, habitual, self.rng.choice(self.answers[seat], size=count))
