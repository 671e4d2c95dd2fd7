"""What the network is told about positions in which the active player stops.

It is told only what that player knows. The deck and the part of the rival's hand that was never shown are
one pile of unseen cards here, each of which is as likely as the next to be in that hand.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from games.bots.outpost18.batch import Batch
from games.bots.outpost18.tables import Floats, Numbers, Tables
from games.rules.outpost18.cards import CORE_SHIELDS
from games.rules.outpost18.figures import HAND_LIMIT

# The first inputs say, for each of this many places, how likely each card is to be there.
PLACES = 8
# Each of these is an input that says whether a fleet's power exceeds the damage that would win by so much.
MARGINS = np.array([-6, -4, -3, -2, -1, 0, 2])[:, None]
# Each of these is an input that says whether a side has so much of a resource, or so many of something.
AMOUNTS = np.array([1, 2, 3])[:, None]
# Figures such as power are multiplied by this, so that all inputs are of a similar size.
SCALE = np.float32(0.25)


def inputs(tables: Tables, batch: Batch) -> Floats:
    """A row for each input, and a column for each position."""
    hidden = batch.rival_hand & ~batch.shown
    unseen, fleet = batch.deck | hidden, batch.fleet
    mine = [batch.hand, batch.station, fleet]
    theirs = [batch.rival_hand & batch.shown, batch.rival_station, batch.rival_fleet]
    piles = np.array([*mine, *theirs, batch.discard, unseen], np.int32)
    places = ((piles[:, None] & tables.bits.astype(np.int32)[:, None]) != 0).astype(np.float32)
    in_hand, in_rival_hand, in_deck = places[0], places[3], places[7]
    share_held = tables.size[hidden] / np.maximum(tables.size[unseen], 1).astype(np.float32)
    in_rival_hand += in_deck * share_held
    in_deck *= 1 - share_held

    deck_size, rival_hand_size = tables.size[batch.deck], tables.size[batch.rival_hand]
    to_draw = tables.draws[batch.station] * (batch.has_drawn == 0)
    hand_size = tables.size[batch.hand] + to_draw
    in_next_hand = in_hand + in_deck * np.minimum(to_draw / np.maximum(deck_size, 1).astype(np.float32), 1)
    rows = [
        places.reshape(-1, len(batch)),
        *_side(tables, batch.station, fleet, in_next_hand, hand_size, batch.rival_station),
        *_side(tables, batch.rival_station, batch.rival_fleet, in_rival_hand, rival_hand_size, batch.station),
        [batch.has_drawn, to_draw > deck_size, to_draw + tables.draws[batch.rival_station] > deck_size],
        SCALE * np.array([to_draw, deck_size, tables.size[hidden], tables.size[batch.discard]]),
    ]
    return np.concatenate(rows, dtype=np.float32)


def fleet_power(tables: Tables, fleet: Numbers, level: Numbers, rival_station: Numbers) -> Numbers:
    """About how much damage these ships would deal with no card played or discarded."""
    raiders = tables.power_per_rival_upgrade[fleet] * tables.size[rival_station]
    power: Numbers = tables.fleet_power[fleet, level] + raiders
    return power


def _side(
    tables: Tables, station: Numbers, fleet: Numbers, held: Floats, hand_size: Any, rival_station: Numbers
) -> list[NDArray[Any]]:
    """What one side has for its next turn. `held` is how likely each card is to be in its hand by then."""
    resources = tables.resources(station, fleet)
    level = tables.level(resources)
    power = fleet_power(tables, fleet, level, rival_station)
    power += tables.power_per_discard[fleet] * np.minimum(hand_size, HAND_LIMIT)
    margin = power - tables.damage_to_fall[rival_station]

    # How much more damage each card would bring, if it were built or launched before the attack.
    as_ship = tables.ship_power.astype(np.int8).take(level, axis=1)
    once_built = tables.fleet_power.take(fleet * len(tables.levels) + tables.level_with.take(level, axis=1))
    has_hyperdrive = (tables.bits & tables.hyperdrives != 0)[:, None]
    boost = np.maximum(once_built - tables.fleet_power[fleet, level], as_ship * has_hyperdrive)
    is_defender = (tables.bits & tables.defenders != 0).astype(np.float32)

    walls, extra_plays = tables.damage_to_fall[station] - CORE_SHIELDS, tables.fleet_plays[fleet, level]
    figures = [power, walls, tables.size[station], tables.size[fleet], hand_size, resources[:, 1]]
    figures += [(held * boost).max(axis=0), (held * as_ship).max(axis=0), (held * as_ship).sum(axis=0) / 2]
    winning_cards = (held * (boost + margin >= 0)).sum(axis=0)
    counts = [*resources.T, hand_size, extra_plays, tables.draws[station] - 1]
    return [
        SCALE * np.array(figures, np.float32),
        np.minimum([winning_cards, is_defender @ held], 1),
        margin >= MARGINS,
        (np.array(counts)[:, None] >= AMOUNTS).reshape(-1, len(fleet)),
        np.array([power >= 2, power >= 3, power >= tables.damage_to_fall[rival_station] - CORE_SHIELDS + 2]),
    ]
