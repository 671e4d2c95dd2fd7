"""What becomes of the positions in which a turn could stop, once the cards are dealt and play goes on."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from games.bots.outpost18.batch import Batch
from games.bots.outpost18.beam import search_discards, search_turns
from games.bots.outpost18.luck import draw, hand_over, redeal
from games.bots.outpost18.network import Network
from games.bots.outpost18.tables import Floats, Numbers

WIDTH = 16
# An ordinary turn is searched in about 50 positions, so this holds back only the crowded ones.
BUDGET_OF_A_TURN = 250


@dataclass(frozen=True, slots=True)
class Futures:
    # The chance of the player who stopped, with a row for each stop and a column for each deal.
    chances: Floats
    # Where each of those futures ended, row after row, seen by whoever moved last in it.
    ends: Batch


def look_ahead(network: Network, stops: Batch, luck: Sequence[Numbers]) -> Futures:
    """Plays one more turn for each item of `luck`, which has a row for each deal.

    Each player chooses by what they would know. Only the last position is scored with both hands in sight.
    """
    tables, deals = network.tables, len(luck[0])
    stop_of, deal_of = np.divmod(np.arange(len(stops) * deals), deals)
    ends = redeal(tables, stops.take(stop_of), luck[0][deal_of])
    # Damage is lost when its owner stops, even if it was enough for the core.
    ends.damage = 0
    for this_turn in luck:
        running = np.flatnonzero(~ends.is_won(tables) & ~ends.is_drawn(tables))
        if len(running):
            drawn = draw(tables, ends.take(running), this_turn[deal_of[running]])
            ends.array[:, running] = next_stops(network, drawn).array
    chances = network.chance(ends.revealed())
    moved_last = (ends.turn - stops.turn[stop_of]) % 2 == 0
    return Futures(np.where(moved_last, chances, 1 - chances).reshape(-1, deals), ends)


def next_stops(network: Network, drawn: Batch) -> Batch:
    """The active player discards if they must, and then the rival plays their best turn."""
    return best_stops(network, hand_over(search_discards(network, drawn).best()))


def best_stops(network: Network, starts: Batch) -> Batch:
    return search_turns(network, starts, width=WIDTH, budget=BUDGET_OF_A_TURN * len(starts)).best()
