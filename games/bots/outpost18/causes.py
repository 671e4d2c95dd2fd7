"""Sharing out the gap between two plans among the ways in which they leave the cards differently.

Each card is in one place after the worse plan and in one after the better, so any mixture of the two is a
position too. Playing on from every mixture shows what each difference is worth.
"""

from math import comb
from typing import Literal, NamedTuple

import numpy as np

from games.bots.outpost18.batch import Batch
from games.bots.outpost18.planner import Planner
from games.bots.outpost18.search import Plan

# The better plan takes cards from the rival's station or fleet, or has others in its own station, fleet or
# hand. The rest is mostly what it pays for that, such as the ships that attacked.
Kind = Literal["rival_station", "rival_fleet", "station", "fleet", "hand", "rest"]

DEALS = 36


class Cause(NamedTuple):
    kind: Kind
    cards: list[str]
    # How much of the gap in the chance to win it accounts for.
    share: float


def causes(planner: Planner, worse: Plan, better: Plan, deals: int = DEALS, turns: int = 1) -> list[Cause]:
    """The largest first. A share is the difference's Shapley value, so the shares add up to the gap."""
    was, now = planner.stops_of(worse), planner.stops_of(better)
    differences = _differences(was, now)
    piles = list(differences.values())
    # Mixture number n has those differences whose bits are set in n.
    mixtures = range(2 ** len(piles))
    moved = np.array([sum(pile for at, pile in enumerate(piles) if n >> at & 1) for n in mixtures])
    stops = was.take([0] * len(mixtures))
    stops.array[Batch.PILES] = was.array[Batch.PILES] & ~moved | now.array[Batch.PILES] & moved
    worth = planner.futures(stops, deals, turns).chances.mean(axis=1).tolist()

    def share(bit: int) -> float:
        gains = ((worth[n | bit] - worth[n], n.bit_count()) for n in mixtures if not n & bit)
        return float(sum(gain / comb(len(piles) - 1, others) for gain, others in gains) / len(piles))

    cards_in = planner.network.tables.cards_in
    found = [
        Cause(kind, cards_in(pile), share(1 << at)) for at, (kind, pile) in enumerate(differences.items())
    ]
    return sorted(found, key=lambda cause: -cause.share)


def _differences(was: Batch, now: Batch) -> dict[Kind, int]:
    """Each card that the plans leave in different places belongs to the first kind that fits it."""
    changes: dict[Kind, int] = {
        "rival_station": int(was.rival_station[0] & ~now.rival_station[0]),
        "rival_fleet": int(was.rival_fleet[0] & ~now.rival_fleet[0]),
        "station": int(now.station[0] & ~was.station[0]),
        "fleet": int(now.fleet[0] & ~was.fleet[0]),
        "hand": int(now.hand[0] & ~was.hand[0]),
        "rest": int(np.bitwise_or.reduce(was.array[Batch.PILES, 0] ^ now.array[Batch.PILES, 0])),
    }
    differences, counted = {}, 0
    for kind, pile in changes.items():
        if pile & ~counted:
            differences[kind] = pile & ~counted
        counted |= pile
    return differences
