"""The two sides of the table, with what the reader can do to each card, or why they cannot."""

from dataclasses import dataclass, replace

from games.reading.seen import SeenSeat
from games.rules.outpost18 import figures
from games.rules.outpost18.actions import Attack, Destroy
from games.rules.outpost18.cards import CORE, Cards
from games.rules.outpost18.position import Ship, View, size
from games.web.boards.outpost18.faces import Amounts, Face, amounts


@dataclass(frozen=True, slots=True)
class Module:
    """The core, which has no face, or an upgrade."""

    id: str
    face: Face | None
    shields: int
    can_destroy: bool
    why_not: str


@dataclass(frozen=True, slots=True)
class ShownShip:
    face: Face
    is_ready: bool
    can_attack: bool
    targets: list[str]
    discards: list[str]


@dataclass(frozen=True, slots=True)
class ShownSide:
    seat: SeenSeat
    resources: Amounts
    damage_to_fall: int
    draws: int
    station: list[Module]
    fleet: list[ShownShip]
    hand: list[Face]
    hand_size: int


def show_side(cards: Cards, view: View, seat: SeenSeat) -> ShownSide:
    side, rival = view.players[seat.number], view.players[1 - seat.number]
    is_active = seat.number == view.active
    bonus = view.bonus if is_active else 0

    def face(card: str) -> Face:
        return Face(cards[card], figures.forecast(cards, cards[card], side, rival, bonus))

    def in_hand(card: str) -> Face:
        """Judged as if just launched, when its own passive would count."""
        launched = replace(side, hand=size(side.hand) - 1, fleet=(*side.fleet, Ship(card, ready=False)))
        return Face(cards[card], figures.forecast(cards, cards[card], launched, rival, bonus))

    def ship(ship: Ship) -> ShownShip:
        attacks = [action for action in view.legal if isinstance(action, Attack) and action.card == ship.card]
        return ShownShip(
            face(ship.card),
            # The waiting player's ships will all be ready when their turn begins.
            is_ready=ship.ready or not is_active,
            can_attack=bool(attacks),
            targets=list(dict.fromkeys(attack.target for attack in attacks if attack.target)),
            discards=list(dict.fromkeys(card for attack in attacks for card in attack.discard)),
        )

    def module(card: str) -> Module:
        shields = figures.shields(cards, card)
        can_destroy = not is_active and Destroy(card) in view.legal
        why_not = ""
        if view.legal and view.phase == "main" and not is_active and not can_destroy:
            why_not = (
                f"It takes {shields} damage, and you have {view.damage}. Attack with a ready ship first."
            )
            if card not in figures.exposed(cards, side):
                why_not = "Defenders (DEF) must fall first."
        return Module(card, None if card == CORE else Face(cards[card]), shields, can_destroy, why_not)

    return ShownSide(
        seat=seat,
        resources=amounts(figures.resources(cards, side), with_zeros=True),
        damage_to_fall=figures.damage_to_fall(cards, side),
        draws=figures.draws(cards, side),
        station=[module(card) for card in (CORE, *side.upgrades)],
        fleet=[ship(one) for one in side.fleet],
        hand=[] if isinstance(side.hand, int) else [in_hand(card) for card in side.hand],
        hand_size=size(side.hand),
    )
