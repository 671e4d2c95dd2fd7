"""A duellist who studies the general: it watches the general solve a position, and plays the best answer.

Its search shares no plans and no code with the general's own, apart from the table of payoffs.
"""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from itertools import permutations
from random import Random

import numpy as np
from numpy.random import Generator

from games.bots.base import Bot, Sight
from games.bots.outpost.chances import chances
from games.bots.outpost.duel_outcomes import duel_payoffs
from games.bots.outpost.general import general, solve
from games.bots.outpost.plans import Array, Mix, as_decision, generator, scaled
from games.rules.outpost.game import Outpost
from games.rules.outpost.values import Allocate, View

# Gives the orders that the seat in the sight is likely to send.
Spy = Callable[[Sight[Outpost, View], Generator], Mix]

# With a smaller chance than this for either side, studying is not worth its time.
DECIDED = 0.02


def watching(solves: int) -> Spy:
    """A spy who sees the general's whole mix, which is as good as any number of orders drawn from it.

    No two of the general's solutions are the same, so it pools several. It never sees the one that is played.
    """

    def spy(sight: Sight[Outpost, View], rng: Generator) -> Mix:
        strategies = [solve(sight, rng) for _ in range(solves)]
        plans, which = np.unique(
            np.concatenate([each.plans for each in strategies]), axis=0, return_inverse=True
        )
        odds = np.concatenate([each.plan_odds for each in strategies]) / solves
        return Mix(plans, np.bincount(which.ravel(), odds))

    return spy


def best_answer(view: View, seat: int, seen: Mix, starts: int, rng: Generator) -> tuple[Array, float]:
    """The best plan found and its chance: `starts` random plans, of which the best climb as far as they can."""
    army, regions = view.armies[seat], len(view.regions)

    def judge(places: Array) -> Array:
        return seen.odds @ duel_payoffs(view, seat, places[:, :regions], seen.plans)

    # The last place is home, which most of the random plans leave empty.
    shares = rng.gamma(rng.choice([0.4, 1, 3], size=(starts, 1)), size=(starts, regions + 1)) + 1e-9
    shares[:, -1] *= (rng.random(starts) < 0.25) & (not view.all_in)
    tried = rng.multinomial(army, shares / shares.sum(axis=1, keepdims=True)).astype(float)
    # Copying the general is a fair start too, and finds the answers that rest on an exact tie.
    copies = scaled(seen.draw(starts // 10, rng), view.armies[1 - seat], view, seat)
    tried = np.concatenate([tried, np.column_stack([copies, army - copies.sum(axis=1)])])
    summits = [_climb(view, start, judge) for start in tried[judge(tried).argsort()[-(starts // 200) :]]]
    places, chance = max(summits, key=lambda summit: summit[1])
    return places[:regions], chance


def _climb(view: View, places: Array, judge: Callable[[Array], Array]) -> tuple[Array, float]:
    """Moves soldiers from one place to another for as long as that helps."""
    unit = np.eye(len(places))
    routes = np.array(
        [unit[to] - unit[away] for away, to in permutations(range(len(places) - view.all_in), 2)]
    )
    steps = np.rint(np.geomspace(1, places.sum(), 12))
    while True:
        amounts = np.unique([*steps, *places[places > 0]])
        near = np.concatenate([[places], *(places + amount * routes for amount in amounts)])
        near = near[(near >= 0).all(axis=1)]
        values = judge(near)
        if values.max() <= values[0] + 1e-6:
            return places, float(values[0])
        places = near[values.argmax()]


@dataclass
class Attacker:
    """It studies each opening once, and at length. Without a spy for later rounds it plays those as `otherwise`."""

    in_the_opening: Spy
    later: Spy | None = None
    otherwise: Bot = general
    openings: dict[View, Array] = field(default_factory=dict)

    def __call__(self, sight: Sight[Outpost, View], random: Random) -> list[Allocate]:
        view, rng = sight.view, generator(random)
        if view.round == 1:
            return as_decision(self._opening(sight, rng))
        if not self.later or min(chances(sight.rules, view)) < DECIDED:
            return list(self.otherwise(sight, random))
        # The rounds already fought are public, so the general's sight is the attacker's but for the seat.
        seen = self.later(replace(sight, seat=1 - sight.seat), rng)
        return as_decision(best_answer(view, sight.seat, seen, 800, rng)[0])

    def _opening(self, sight: Sight[Outpost, View], rng: Generator) -> Array:
        """The armies are equal, so the answer depends only on the set of regions."""
        view = replace(sight.view, regions=tuple(sorted(sight.view.regions)), locked=(), orders=())
        if view not in self.openings:
            seen = self.in_the_opening(Sight(sight.rules, 1, view), rng)
            self.openings[view] = best_answer(view, 0, seen, 4000, rng)[0]
        return self.openings[view][np.argsort(sight.view.regions, kind="stable").argsort()]
