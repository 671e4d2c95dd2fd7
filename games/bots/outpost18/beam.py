"""A beam search through one turn, from every position of a batch at once."""

from dataclasses import dataclass

import numpy as np

from games.bots.outpost18.batch import Batch
from games.bots.outpost18.inputs import fleet_power
from games.bots.outpost18.moves import discards, successors
from games.bots.outpost18.network import WON, Network
from games.bots.outpost18.tables import Floats, Numbers, Tables

# What is still to be spent counts in choosing which half-played turns to follow, but not in their score.
PROMISE_OF_DAMAGE = 0.3
PROMISE_OF_A_PLAY = 1.0
PROMISE_OF_A_WIN = 10
# Once a search has used up its budget, it finishes only this many lines from each first position.
NARROW = 2

# Multiplying a position's fields by these and adding them up gives a number that tells it from all others.
_FINGERPRINT = np.array([pow(0x9E3779B97F4A7C15, at + 1, 2**63) for at in range(Batch.FIELDS)])


@dataclass(frozen=True, slots=True)
class Stops:
    """Positions in which a turn could stop, and the network's score for each."""

    positions: Batch
    scores: Floats

    def best(self) -> Batch:
        """The best position for each origin, in the order of the origins."""
        return self.positions.take(leaders(self.positions.origin, self.scores, 1))


def search_turns(network: Network, starts: Batch, *, width: int, budget: int) -> Stops:
    """Follows `width` lines from each start, until it has scored about `budget` positions in all."""
    tables, latest = network.tables, starts.copy()
    latest.origin, latest.parent = np.arange(len(starts)), -1
    found: list[Batch] = []
    scores: list[Floats] = []
    is_settled = np.zeros(len(starts), bool)
    while len(latest):
        first = sum(map(len, found))
        found.append(latest)
        scores.append(network.score(latest))
        is_settled[latest.origin[scores[-1] == WON]] = True
        promise = scores[-1] + _promise(tables, latest)
        rows = leaders(latest.origin, promise, width if first < budget else NARROW)
        rows = rows[~is_settled[latest.origin[rows]]]
        beam = latest.take(rows)
        beam.parent = first + rows
        latest = successors(tables, beam)
        latest = latest.take(distinct(latest.array[Batch.IDENTITY]))
    return Stops(Batch.joined(found), np.concatenate(scores))


def search_discards(network: Network, starts: Batch) -> Stops:
    numbered = starts.copy()
    numbered.origin, numbered.parent = np.arange(len(starts)), -1
    choices = discards(network.tables, numbered)
    return Stops(choices, network.score(choices))


def leaders(groups: Numbers, scores: Floats, most: int) -> Numbers:
    """The places of each group's highest scores, by group and then from the best down."""
    order = np.argsort(groups * (10 * WON) - scores, kind="stable")
    sizes = np.bincount(groups)
    ranks = np.arange(len(order)) - np.repeat(np.cumsum(sizes) - sizes, sizes)
    return order[ranks < most]


def distinct(fields: Numbers) -> Numbers:
    """The place of the first of each set of equal columns."""
    return np.unique(_FINGERPRINT[: len(fields)] @ fields, return_index=True)[1]


def _promise(tables: Tables, batch: Batch) -> Floats:
    level = tables.level(tables.resources(batch.station, batch.fleet))
    in_reach = batch.damage + fleet_power(tables, batch.ready, level, batch.rival_station)
    promise: Floats = (
        PROMISE_OF_DAMAGE * batch.damage
        + PROMISE_OF_A_PLAY * np.minimum(batch.plays, tables.size[batch.hand])
        + PROMISE_OF_A_WIN * (in_reach >= tables.damage_to_fall[batch.rival_station])
    )
    return promise
