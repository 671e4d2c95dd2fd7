"""The hidden cards of a batch: who holds them, and what is drawn.

The luck of one deal is an order of all the cards, as their bits. Whenever cards are taken from a face-down
pile, the first in that order come first. Plans that are tried with the same luck therefore meet the same
cards, and the difference between them is not drowned by chance.
"""

from random import Random

import numpy as np
from numpy.random import Generator

from games.bots.outpost18.batch import Batch
from games.bots.outpost18.tables import Numbers, Tables


def any_luck(tables: Tables, random: Generator, deals: int) -> Numbers:
    return random.permuted(np.tile(tables.bits, (deals, 1)), axis=1)


def luck_of_turns(
    tables: Tables, position: Batch, random: Random, deals: int, turns: int = 1
) -> list[Numbers]:
    generator = np.random.default_rng(random.getrandbits(64))
    later = [any_luck(tables, generator, deals) for _ in range(turns - 1)]
    return [_even_luck(tables, position, random, deals), *later]


def redeal(tables: Tables, batch: Batch, luck: Numbers) -> Batch:
    """Deals the part of the rival's hand that was never shown afresh, from all the unseen cards."""
    after, hidden = batch.copy(), batch.rival_hand & ~batch.shown
    dealt = first_cards(batch.deck | hidden, tables.size[hidden].astype(np.int64), luck)
    after.rival_hand ^= hidden ^ dealt
    after.deck ^= hidden ^ dealt
    return after


def draw(tables: Tables, batch: Batch, luck: Numbers) -> Batch:
    """The positions after the draw at the end of the turn. Those in which it has been made do not change."""
    after, due = batch.copy(), tables.draws[batch.station] * (1 - batch.has_drawn)
    from_deck = first_cards(batch.deck, due, luck)
    still_due = due - tables.size[from_deck]
    reshuffled = batch.discard * (still_due > 0)
    after.hand |= from_deck | first_cards(reshuffled, still_due, luck)
    after.deck = (batch.deck | reshuffled) & ~after.hand
    after.discard ^= reshuffled
    # After a reshuffle both players know exactly which cards the new deck was made of.
    after.shown = np.where(reshuffled, tables.every_card ^ reshuffled, batch.shown | _face_up(batch))
    after.has_drawn, after.plays, after.damage, after.bonus = 1, 0, 0, 0
    return after


def hand_over(batch: Batch) -> Batch:
    """The start of the rival's turn, seen from their side."""
    after = batch.copy()
    after.hand, after.rival_hand = batch.rival_hand, batch.hand
    after.station, after.rival_station = batch.rival_station, batch.station
    after.ready, after.resting, after.rival_fleet = batch.rival_fleet, 0, batch.fleet
    after.shown |= _face_up(batch)
    after.turn, after.has_drawn, after.plays = batch.turn + 1, 0, 1
    return after


def first_cards(piles: Numbers, counts: Numbers, luck: Numbers) -> Numbers:
    in_order = piles[:, None] & luck
    taken: Numbers = (in_order * (np.cumsum(in_order != 0, axis=1) <= counts[:, None])).sum(axis=1)
    return taken


def _even_luck(tables: Tables, position: Batch, random: Random, deals: int) -> Numbers:
    """A row for each deal. The unseen cards take turns at each place, so a few deals are a fair sample."""
    hidden = int(position.deck[0] | position.rival_hand[0] & ~position.shown[0])
    unseen = [bit for bit in tables.bits.tolist() if bit & hidden]
    others = [bit for bit in tables.bits.tolist() if not bit & hidden]
    orders = []
    for deal in range(deals):
        first = deal % max(len(unseen), 1)
        if first == 0:
            random.shuffle(unseen)
        random.shuffle(others)
        orders.append(unseen[first:] + unseen[:first] + others)
    return np.array(orders)


def _face_up(batch: Batch) -> Numbers:
    return batch.station | batch.fleet | batch.rival_station | batch.rival_fleet | batch.discard
