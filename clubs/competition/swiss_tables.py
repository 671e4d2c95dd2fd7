"""A Swiss stage at tables of three or more.

No quick method is sure to find the best seating, so this is a tabu search. It starts with the players in
order of score, and keeps making the best swap of two, even a bad one, without undoing a recent swap.
"""

import math
import random
from collections import Counter
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from .ranking import Standing
from .values import Player

# These bound the time where repeats cannot be avoided: the swaps in all, and those since the last gain.
MOST_SWAPS = 1500
PATIENCE = 200
REPEAT = 10**12  # One repeat outweighs all gaps in score.
SCORE_UNIT = 840  # Every score is a whole number of these parts of a point, at tables of up to eight.
FORBIDDEN = np.iinfo(np.int64).max

Numbers = NDArray[np.int64]


def table_sizes(players: int, seats: int) -> list[int]:
    """The fewest tables, differing in size by at most one, with the larger first."""
    tables = math.ceil(players / seats)
    size, larger = divmod(players, tables)
    return [size + 1] * larger + [size] * (tables - larger)


def seat(
    rows: Sequence[Standing], meetings: Counter[tuple[Player, Player]], seats: int
) -> list[tuple[Player, ...]]:
    """The tables of players who are given best first, from the top table down."""
    players = [row.player for row in rows]
    sizes = table_sizes(len(players), seats)
    if meetings:
        met = np.array([[meetings[one, other] for other in players] for one in players], dtype=np.int64)
        scores = np.array([int(row.points * SCORE_UNIT) for row in rows], dtype=np.int64)
        costs = REPEAT * met + (scores[:, None] - scores) ** 2
        table_of = _search(costs, np.repeat(np.arange(len(sizes)), sizes)).tolist()
    else:
        # The opening stage deals the seeds out, so that the best do not meet at once.
        table_of = [rank % len(sizes) for rank in range(len(players))]
    tables: dict[int, list[Player]] = {}
    for player, table in zip(players, table_of, strict=True):
        tables.setdefault(table, []).append(player)
    return [tuple(table) for table in tables.values()]


def _search(costs: Numbers, table_of: Numbers) -> Numbers:
    """The cheapest seating found, as each player's table. `costs` is what each two cost at one table."""
    everyone = np.arange(len(table_of))
    # What each player would cost with those who now sit at each table.
    cost_at = np.stack([costs[:, table_of == table].sum(axis=1) for table in np.unique(table_of)], axis=1)
    barred_until = np.zeros_like(cost_at)  # A player does not go straight back to a table that they left.
    dice = random.Random(0)
    best, best_cost, best_swap = table_of.copy(), FORBIDDEN, 0

    for swap in range(MOST_SWAPS):
        own = cost_at[everyone, table_of]
        total = int(own.sum()) // 2
        if total < best_cost:
            best, best_cost, best_swap = table_of.copy(), total, swap
        if swap > best_swap + PATIENCE:
            break
        has_repeats = total >= REPEAT
        movers = everyone[own >= REPEAT] if has_repeats else everyone

        # Each row is a mover, and each column is the player with whom they would change places.
        going = cost_at[movers][:, table_of] - own[movers, None]
        coming = cost_at[:, table_of[movers]].T - own
        change = going + coming - 2 * costs[movers]
        barred = (barred_until[movers][:, table_of] > swap) | (swap < barred_until[:, table_of[movers]].T)
        change[barred & (change >= best_cost - total)] = FORBIDDEN
        change[table_of[movers, None] == table_of] = FORBIDDEN
        row, other = divmod(int(change.argmin()), len(everyone))
        if not has_repeats and change[row, other] >= 0:
            break
        if change[row, other] == FORBIDDEN:
            continue

        mover = int(movers[row])
        left, joined = table_of[mover], table_of[other]
        cost_at[:, left] += costs[:, other] - costs[:, mover]
        cost_at[:, joined] += costs[:, mover] - costs[:, other]
        table_of[mover], table_of[other] = joined, left
        barred_until[mover, left] = barred_until[other, joined] = swap + dice.randint(3, 12)
    return best
