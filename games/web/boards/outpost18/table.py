"""The two sides of the table, with what the reader can do to each card, or why they cannot."""

from dataclasses import dataclass, replace

from django.utils.translation import gettext as _

from games.reading.seen import SeenSeat
from games.rules.outpost18 import figures
from games.rules.outpost18.actions import Attack, Destroy
from games.rules.outpost18.cards import CORE, Cards, Resources
from games.rules.outpost18.position import SeenPlayer, Ship, View, size
from games.web.boards.outpost18.faces import Face


@dataclass(frozen=True, slots=True)
class Module:
    """The core, which has no face, or an upgrade."""

    id: str
    face: Face | None
    can_destroy: bool
    why_not: str


@dataclass(frozen=True, slots=True)
class ShownShip:
    face: Face
    hits_for: int
    is_ready: bool
    can_attack: bool
    targets: list[str]
    discards: list[str]
    may_discard: int


@dataclass(frozen=True, slots=True)
class HeldCard:
    face: Face
    hits_for: int


@dataclass(frozen=True, slots=True)
class ShownSide:
    seat: SeenSeat
    resources: Resources
    damage_to_fall: int
    draws: int
    station: list[Module]
    fleet: list[ShownShip]
    hand: list[HeldCard]
    hand_size: int


def show_side(cards: Cards, view: View, seat: SeenSeat) -> ShownSide:
    side, rival = view.players[seat.number], view.players[1 - seat.number]
    is_active = seat.number == view.active
    bonus = view.bonus if is_active else 0
    # Only the player who is deciding has legal actions in their view.
    is_under_attack = bool(view.legal) and view.phase == "main" and not is_active

    def in_hand(card: str) -> HeldCard:
        """The card is judged as if it had just been launched, when its own passive resources would count."""
        launched = replace(side, hand=size(side.hand) - 1, fleet=(*side.fleet, Ship(card, ready=False)))
        forecast = figures.forecast(cards, cards[card], launched, rival, bonus)
        return HeldCard(Face.judged(cards[card], forecast), sum(forecast.power))

    def ship(ship: Ship) -> ShownShip:
        attacks = [action for action in view.legal if isinstance(action, Attack) and action.card == ship.card]
        forecast = figures.forecast(cards, cards[ship.card], side, rival, bonus)
        return ShownShip(
            Face.judged(cards[ship.card], forecast),
            hits_for=sum(forecast.power),
            # The waiting player's ships will all be ready when their turn begins.
            is_ready=ship.ready or not is_active,
            can_attack=bool(attacks),
            targets=list(dict.fromkeys(attack.target for attack in attacks if attack.target)),
            discards=list(dict.fromkeys(card for attack in attacks for card in attack.discard)),
            may_discard=forecast.may_discard,
        )

    def module(card: str) -> Module:
        can_destroy = is_under_attack and Destroy(card) in view.legal
        why_not = _why_it_stands(cards, view, side, card) if is_under_attack and not can_destroy else ""
        return Module(card, None if card == CORE else Face(cards[card]), can_destroy, why_not)

    return ShownSide(
        seat=seat,
        resources=figures.resources(cards, side),
        damage_to_fall=figures.damage_to_fall(cards, side),
        draws=figures.draws(cards, side),
        station=[module(card) for card in (CORE, *side.upgrades)],
        fleet=[ship(one) for one in side.fleet],
        hand=[] if isinstance(side.hand, int) else [in_hand(card) for card in side.hand],
        hand_size=size(side.hand),
    )


def _why_it_stands(cards: Cards, view: View, side: SeenPlayer, card: str) -> str:
    if card not in figures.exposed(cards, side):
        return _("Defenders (DEF) must fall first.")
    text = _("It takes %(shields)s damage, and you have %(damage)s. Attack with a ready ship first.")
    return text % {"shields": figures.shields(cards, card), "damage": view.damage}
