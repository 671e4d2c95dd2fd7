"""The actions of `rules/outpost18/turn.py`, for a whole batch at once. A test holds the two together."""

import numpy as np

from games.bots.outpost18.batch import Batch
from games.bots.outpost18.tables import STRIKES, Numbers, Tables
from games.rules.outpost18.figures import HAND_LIMIT


def successors(tables: Tables, batch: Batch) -> Batch:
    """Every position that one play, attack or destroyed upgrade leads to."""
    return Batch.joined([*_plays(tables, batch), *_attacks(tables, batch), _destructions(tables, batch)])


def discards(tables: Tables, batch: Batch) -> Batch:
    """Every way to come down to the hand limit. A hand that is within it stays as it is."""
    extra = np.maximum(tables.size[batch.hand].astype(np.int64) - HAND_LIMIT, 0)
    rows, cards = _subsets(tables, batch.hand, extra)
    is_enough = tables.size[cards] == extra[rows]
    after = batch.take(rows[is_enough])
    after.hand ^= cards[is_enough]
    after.discard |= cards[is_enough]
    return after


def _plays(tables: Tables, batch: Batch) -> tuple[Batch, Batch]:
    rows, cards = tables.each_card(batch.hand * (batch.plays > 0))
    built, played = batch.take(rows), tables.bits[cards]
    built.hand ^= played
    built.plays -= 1
    launched = built.copy()
    built.station |= played
    _launch(tables, launched, played)
    return built, launched


def _attacks(tables: Tables, batch: Batch) -> tuple[Batch, Batch]:
    """The attacks that take no target, and those that take one."""
    rows, ships = tables.each_card(batch.ready)
    resources = tables.resources(batch.station[rows], batch.fleet[rows])
    levels = tables.level(resources)
    choices, paid = _subsets(tables, batch.hand[rows], tables.may_discard[ships, levels])
    after, ships, levels = batch.take(rows[choices]), ships[choices], levels[choices]

    ion, rival_upgrades = resources[choices, 1], tables.size[after.rival_station]
    counted = np.stack([np.ones_like(paid), ion, rival_upgrades, after.hand == 0, tables.size[paid]], axis=1)
    after.bonus += tables.bonus[ships, levels]
    after.damage += np.einsum("ij,ij->i", tables.power[ships, levels], counted) + after.bonus
    after.plays += np.einsum("ij,ij->i", tables.plays[ships, levels], counted)
    after.ready ^= tables.bits[ships]
    after.hand ^= paid
    after.discard |= tables.bits[ships] | paid

    strikes, is_free = tables.strike[ships, levels], tables.strike_costs[ships, levels] == 0
    may_strike = (strikes > 0) & (is_free | (tables.size[paid] == 1))
    return after.where(is_free | (paid == 0)), _strikes(tables, after.where(may_strike), strikes[may_strike])


def _strikes(tables: Tables, batch: Batch, strikes: Numbers) -> Batch:
    hits_station = strikes == STRIKES.index("return_upgrade")
    rows, cards = tables.each_card(np.where(hits_station, batch.rival_station, batch.rival_fleet))
    after, targets, strikes = batch.take(rows), tables.bits[cards], strikes[rows]
    wrecked = targets * (strikes == STRIKES.index("wreck_ship"))
    taken = targets * (strikes == STRIKES.index("take_ship"))
    after.rival_station &= ~targets
    after.rival_fleet &= ~targets
    after.rival_hand |= targets ^ wrecked ^ taken
    after.discard |= wrecked
    _launch(tables, after, taken)
    return after


def _destructions(tables: Tables, batch: Batch) -> Batch:
    defenders = batch.rival_station & tables.defenders
    rows, cards = tables.each_card(np.where(defenders, defenders, batch.rival_station) * (batch.damage > 0))
    can_pay = tables.shields[cards] <= batch.damage[rows]
    after, cards = batch.take(rows[can_pay]), cards[can_pay]
    after.damage -= tables.shields[cards]
    after.rival_station ^= tables.bits[cards]
    after.hand |= tables.bits[cards]
    return after


def _launch(tables: Tables, batch: Batch, ships: Numbers) -> None:
    batch.ready |= ships & tables.hyperdrives
    batch.resting |= ships & ~tables.hyperdrives


def _subsets(tables: Tables, piles: Numbers, most: Numbers) -> tuple[Numbers, Numbers]:
    """Every choice of up to `most` cards from each pile, as the pile's place in `piles` and the cards."""
    rows, chosen = [np.arange(len(piles))], [np.zeros_like(piles)]
    for size in range(most.max(initial=0)):
        smaller, cards = tables.each_card(piles[rows[-1]] * (most[rows[-1]] > size))
        # Cards are added in one order only, so that no choice comes twice.
        is_next = tables.bits[cards] > chosen[-1][smaller]
        rows.append(rows[-1][smaller[is_next]])
        chosen.append(chosen[-1][smaller[is_next]] | tables.bits[cards[is_next]])
    return np.concatenate(rows), np.concatenate(chosen)
