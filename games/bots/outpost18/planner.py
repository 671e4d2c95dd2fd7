"""Choosing a plan for one decision, by what its seat knows. The general and the coach both do it this way."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from random import Random
from typing import NamedTuple

import numpy as np

from games.bots.base import Sight
from games.bots.outpost18.batch import Batch
from games.bots.outpost18.beam import Stops, distinct, search_discards, search_turns
from games.bots.outpost18.deals import imagine, not_in_deck
from games.bots.outpost18.finish import winning_plan
from games.bots.outpost18.lookahead import Futures, look_ahead
from games.bots.outpost18.luck import luck_of_turns
from games.bots.outpost18.network import WON, Network, as_chance, network_for
from games.bots.outpost18.search import Plan
from games.bots.outpost18.tables import Numbers
from games.rules.outpost18.actions import Action
from games.rules.outpost18.game import Outpost18
from games.rules.outpost18.position import Position, View

WIDTH = 300
BUDGET = 30_000
# The exact search for a win is slow, and the beam search finds most wins too, so it gets fewer actions here.
WIN_BUDGET = 1500
# A plan this far behind the best at first sight, in log-odds, is not worth a closer look.
HOPELESS = 1.0
# The network's first sight of a plan averages over all deals, so it counts for as much as this many of them.
FIRST_SIGHT = 8


class Heat(NamedTuple):
    """So many of the leading plans are each tried in so many more deals."""

    plans: int
    deals: int


@dataclass(frozen=True, slots=True)
class Planner:
    rules: Outpost18
    # Any position that fits the seat's view. Nothing depends on where its unseen cards happen to lie.
    position: Position
    # The cards that the seat knows to be out of the deck.
    shown: Collection[str]
    random: Random

    @classmethod
    def of(cls, sight: Sight[Outpost18, View], random: Random) -> "Planner":
        known = not_in_deck(sight)
        position = imagine(sight.rules.cards, sight.view, random, known)
        return cls(sight.rules, position, (known - set(position.deck)) | face_up(position), random)

    @property
    def network(self) -> Network:
        return network_for(self.rules)

    def best_plan(self, heats: Sequence[Heat]) -> Plan:
        if win := winning_plan(self.rules, self.position, WIN_BUDGET):
            return win
        stops = self._search()
        rows = _shortlist(stops)
        totals = FIRST_SIGHT * as_chance(stops.scores[rows])
        for heat in heats:
            rows, totals = rows[: heat.plans], totals[: heat.plans]
            if len(rows) > 1:
                totals += self.futures(stops.positions.take(rows), heat.deals).chances.sum(axis=1)
                order = np.argsort(-totals, kind="stable")
                rows, totals = rows[order], totals[order]
        return self._plan_to(stops, int(rows[0]))

    def follow(self, actions: Sequence[Action]) -> Plan:
        plan = Plan((), self.position)
        for action in actions:
            plan = plan.then(self.rules, action)
        return plan

    def stops_of(self, *plans: Plan) -> Batch:
        return Batch.of(self.network.tables, [plan.after for plan in plans], self.shown)

    def futures(self, stops: Batch, deals: int, turns: int = 1) -> Futures:
        """Every stop meets the same deals, which are fresh for each call."""
        luck = luck_of_turns(self.network.tables, stops, self.random, deals, turns)
        return look_ahead(self.network, stops, luck)

    def _search(self) -> Stops:
        start = self.stops_of(self.follow(()))
        if self.position.phase == "discard":
            return search_discards(self.network, start)
        return search_turns(self.network, start, width=WIDTH, budget=BUDGET)

    def _plan_to(self, stops: Stops, row: int) -> Plan:
        """Finds the actions that lead to one of the stops. The real rules play them, so they are legal."""
        way = [row]
        while (parent := int(stops.positions.parent[way[0]])) >= 0:
            way.insert(0, parent)
        plan = self.follow(())
        # The way through a turn begins where the player already is. A discard is a single step.
        for waypoint in way if self.position.phase == "discard" else way[1:]:
            longer = list(plan.extensions(self.rules))
            wanted = stops.positions.array[Batch.IDENTITY, [waypoint]]
            [at, *_] = np.flatnonzero((self.stops_of(*longer).array[Batch.IDENTITY] == wanted).all(axis=0))
            plan = longer[at]
        if stops.scores[row] == WON and (last_blows := winning_plan(self.rules, plan.after)):
            return self.follow((*plan.steps, *last_blows.steps))
        return plan


def face_up(position: Position) -> set[str]:
    ships = (ship.card for player in position.players for ship in player.fleet)
    return {*position.discard, *position.me.upgrades, *position.rival.upgrades, *ships}


def _shortlist(stops: Stops) -> Numbers:
    """The stops that are worth a closer look, best first. No two of them leave the same cards."""
    if stops.scores.max() == WON:
        return np.array([stops.scores.argmax()])
    rows = distinct(stops.positions.array[Batch.PILES])
    rows = rows[np.argsort(-stops.scores[rows], kind="stable")]
    return np.extract(stops.scores[rows] >= stops.scores[rows[0]] - HOPELESS, rows)
