"""Where things lie in the small picture of a duel, which reaches 50 units each way from its middle."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import cast

from games.reading.values import SeenMatch
from games.rules.outpost18.game import Outpost18
from games.rules.outpost18.position import Player, Side, View
from games.web.boards.outpost18.table import fallen_core, fleet_order, station_order

SEAT_COLOURS = ("#ffb547", "#56b4e9")
MOST_SHIPS = 4
SHIP_WIDTH = 22
# Upgrades lie on alternate sides of the core, and any beyond these are left out.
UPGRADE_PLACES = (21, -28, 30, -37, 39, -46)


@dataclass(frozen=True, slots=True)
class MiniatureSide:
    colour: str
    is_far: bool
    has_lost: bool
    # The left edge of each, with the ship's card or whether the upgrade is a defender.
    ships: list[tuple[int, str]]
    upgrades: list[tuple[int, bool]]


def sides(match: SeenMatch) -> list[MiniatureSide]:
    """A room has no table yet, and shows two bare cores."""
    view = cast(View | None, match.view)
    players: Sequence[Side] = view.players if view else (Player(), Player())
    return [_side(match, seat, side) for seat, side in enumerate(players)]


def _side(match: SeenMatch, seat: int, side: Side) -> MiniatureSide:
    cards = cast(Outpost18, match.rules).cards
    fleet = fleet_order(side.fleet)[:MOST_SHIPS]
    left = -SHIP_WIDTH * len(fleet) // 2
    defends = [cards[card].defender for card in station_order(cards, side.upgrades)]
    return MiniatureSide(
        colour=SEAT_COLOURS[seat],
        is_far=seat != (match.viewer.seat or 0),
        has_lost=seat == fallen_core(match),
        ships=[(left + SHIP_WIDTH * at, ship.card) for at, ship in enumerate(fleet)],
        upgrades=list(zip(UPGRADE_PLACES, defends, strict=False)),
    )
