"""Many positions in one array, each seen from the side of its active player."""

from collections.abc import Collection, Iterable
from typing import Any

import numpy as np

from games.bots.outpost18.tables import Flags, Numbers, Tables
from games.rules.outpost18.figures import TURN_LIMIT
from games.rules.outpost18.position import Position


class _Field:
    """One row of a batch's array, which holds the same figure for every position."""

    def __init__(self, row: int) -> None:
        self._row = row

    def __get__(self, batch: "Batch", owner: type) -> Numbers:
        values: Numbers = batch.array[self._row]
        return values

    def __set__(self, batch: "Batch", values: Any) -> None:
        batch.array[self._row] = values


class Batch:
    # Every card is in one of these piles. The deck has no order here: `luck.py` decides what is drawn.
    hand, station, ready, resting = _Field(0), _Field(1), _Field(2), _Field(3)
    rival_hand, rival_station, rival_fleet = _Field(4), _Field(5), _Field(6)
    discard, deck = _Field(7), _Field(8)
    PILES = slice(0, 9)

    plays, damage, bonus = _Field(9), _Field(10), _Field(11)
    # Which of a search's first positions this one came from.
    origin = _Field(12)
    # Two positions of one search are the same if they agree in all of the fields above.
    IDENTITY = slice(0, 13)

    # The cards that both players know to be out of the deck.
    shown = _Field(13)
    turn = _Field(14)
    # 1 once the active player has drawn at the end of their turn.
    has_drawn = _Field(15)
    # The position one action earlier, as its place among all that the search has found.
    parent = _Field(16)
    FIELDS = 17

    def __init__(self, array: Numbers) -> None:
        self.array = array

    @classmethod
    def of(cls, tables: Tables, positions: Iterable[Position], shown: Collection[str] = ()) -> "Batch":
        rows = []
        for position in positions:
            me, rival = position.me, position.rival
            ready, resting = ([ship.card for ship in me.fleet if ship.ready is is_] for is_ in (True, False))
            mine = (me.hand, me.upgrades, ready, resting)
            theirs = (rival.hand, rival.upgrades, [ship.card for ship in rival.fleet])
            piles = map(tables.pile, (*mine, *theirs, position.discard, position.deck))
            to_spend = (position.plays, position.damage, position.bonus)
            has_drawn = position.phase == "discard"
            rows.append((*piles, *to_spend, 0, tables.pile(shown), position.turn, has_drawn, 0))
        batch = cls(np.array(rows, np.int64).T.copy())
        batch.shown |= tables.every_card & ~(batch.hand | batch.rival_hand | batch.deck)
        return batch

    @classmethod
    def joined(cls, batches: Iterable["Batch"]) -> "Batch":
        return cls(np.concatenate([batch.array for batch in batches], axis=1))

    def __len__(self) -> int:
        return int(self.array.shape[1])

    @property
    def fleet(self) -> Numbers:
        return self.ready | self.resting

    def take(self, rows: Numbers | list[int]) -> "Batch":
        return Batch(self.array.take(rows, axis=1))

    def where(self, chosen: Flags) -> "Batch":
        return self.take(np.flatnonzero(chosen))

    def copy(self) -> "Batch":
        return Batch(self.array.copy())

    def revealed(self) -> "Batch":
        """The same positions for someone who sees both hands."""
        batch = self.copy()
        batch.shown |= batch.rival_hand
        return batch

    def is_won(self, tables: Tables) -> Flags:
        """Whether the active player has the damage for the rival's defenders and core."""
        return self.damage >= tables.damage_to_fall[self.rival_station]

    def is_drawn(self, tables: Tables) -> Flags:
        """Whether stopping here ends the duel with no winner."""
        is_all_built: Flags = (self.station | self.rival_station) == tables.every_card
        return (is_all_built | (self.turn >= TURN_LIMIT)) & ~self.is_won(tables)
