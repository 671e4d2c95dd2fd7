"""The cards' figures as arrays, so that numpy can look them up for thousands of positions at once.

A pile of cards is one number, with a bit for each card. Tables that are indexed by a pile double in size with
every card in the game, and take about 12 MB for today's sixteen.
"""

from collections.abc import Iterable
from functools import lru_cache
from itertools import product
from typing import Any, get_args

import numpy as np
from numpy.typing import NDArray

from games.rules.outpost18.cards import CORE_SHIELDS, Card, Resources, Strike
from games.rules.outpost18.game import Outpost18

Numbers = NDArray[np.int64]
Floats = NDArray[np.float32]
Flags = NDArray[np.bool_]

STRIKES = (None, *get_args(Strike))
# What an ability's gain may count once for. None stands for a gain that counts just once.
COUNTED = (None, "ion", "rival_upgrade", "empty_hand", "discard")


class Tables:
    """A level is a side's three resources as one number, each cut off at the most that any ability needs."""

    def __init__(self, cards: list[Card]) -> None:
        self.ids = [card.id for card in cards]
        self.bits = 1 << np.arange(len(cards))
        self.every_card = self.pile(self.ids)
        self.defenders = self.pile(card.id for card in cards if card.defender)
        self.hyperdrives = self.pile(card.id for card in cards if card.hyperdrive)
        self.shields = np.array([card.shields for card in cards])

        # These are indexed by a pile.
        self.size = _totals([1] * len(cards))
        self.gives = _totals([_amounts(card.gives) for card in cards])
        self.passive = _totals([_amounts(card.passive) for card in cards])
        self.draws = 1 + _totals([card.draw for card in cards])
        self.damage_to_fall = CORE_SHIELDS + _totals([card.shields * card.defender for card in cards])

        self.plenty = max(max(_amounts(ability.needs)) for card in cards for ability in card.abilities)
        self.levels = np.array(list(product(range(self.plenty + 1), repeat=3)))
        self._tabulate_attacks(cards)
        self._tabulate_threats()

    def pile(self, cards: Iterable[str]) -> int:
        return sum(1 << self.ids.index(card) for card in cards)

    def cards_in(self, pile: int) -> list[str]:
        return [card for at, card in enumerate(self.ids) if pile >> at & 1]

    def each_card(self, piles: Numbers) -> tuple[Numbers, Numbers]:
        """Every card of every pile, as the pile's place in `piles` and the card's place in `ids`."""
        filled = np.flatnonzero(piles)
        rows, cards = np.divmod(np.flatnonzero((piles[filled, None] & self.bits) != 0), len(self.ids))
        return filled[rows], cards

    def resources(self, station: Numbers, fleet: Numbers) -> Numbers:
        """A row of ore, ion and labour for each side."""
        have: Numbers = self.gives.take(station, axis=0) + self.passive.take(fleet, axis=0)
        return have

    def level(self, resources: Numbers) -> Numbers:
        ore, ion, labour = np.minimum(resources, self.plenty).T
        steps = self.plenty + 1
        level: Numbers = (ore.astype(np.int64) * steps + ion) * steps + labour
        return level

    def _tabulate_attacks(self, cards: list[Card]) -> None:
        """These are indexed by a card and a level. Power and plays have a last index, for `COUNTED`."""
        shape = (len(cards), len(self.levels))
        self.power, self.plays = np.zeros((2, *shape, len(COUNTED)), np.int64)
        self.bonus, self.may_discard, self.strike, self.strike_costs = np.zeros((4, *shape), np.int64)
        for at, card in enumerate(cards):
            self.power[at, :, 0] = card.power
            for ability in card.abilities:
                met = (self.levels >= _amounts(ability.needs)).all(axis=1)
                counted = COUNTED.index("discard" if ability.discard else ability.per)
                self.power[at, met, counted] += ability.power
                self.plays[at, met, counted] += ability.plays
                self.bonus[at, met] += ability.bonus
                self.may_discard[at, met] += ability.discard
                if ability.strike:
                    self.strike[at, met] = STRIKES.index(ability.strike)
                    self.strike_costs[at, met] = ability.discard

    def _tabulate_threats(self) -> None:
        """Estimates of what ships could do next turn. They feed the network, and never decide a rule."""
        once, per_ion, per_rival_upgrade, _, per_discard = np.moveaxis(self.power, -1, 0)
        self.ship_power = once + per_ion * self.levels[:, 1] + self.bonus
        self.ship_plays = self.plays.sum(axis=-1)
        self.fleet_power = _totals(self.ship_power)
        self.fleet_plays = _totals(self.ship_plays)
        self.power_per_rival_upgrade = _totals(per_rival_upgrade[:, 0])
        self.power_per_discard = _totals(per_discard[:, 0])
        self.level_with = np.array([self.level(self.levels + self.gives[bit]) for bit in self.bits])


@lru_cache(maxsize=4)
def tables_for(rules: Outpost18) -> Tables:
    return Tables(list(rules.cards.values()))


def _amounts(resources: Resources) -> tuple[int, int, int]:
    return resources.ore, resources.ion, resources.labour


def _totals(of_each_card: Any) -> NDArray[np.int8]:
    """For every possible pile, the sum of its cards' figures."""
    figures = np.array(of_each_card, np.int8)
    totals = np.zeros_like(figures[:1])
    for figure in figures:
        totals = np.concatenate([totals, totals + figure])
    return totals
