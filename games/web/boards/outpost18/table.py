"""The two sides of the table, with what the reader can do to each card, or why they cannot."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, cast

from django.utils.translation import gettext as _

from games.bots.outpost18.forecasts import Forecaster
from games.reading.values import SeenMatch, SeenSeat
from games.rules.outpost18 import figures
from games.rules.outpost18.actions import Attack, Destroy, Play
from games.rules.outpost18.cards import CORE, Card, Cards, Resources, Strike
from games.rules.outpost18.game import Outpost18
from games.rules.outpost18.position import SeenPlayer, Ship, View, size
from games.web.boards.outpost18.faces import Face


@dataclass(frozen=True, slots=True)
class Choices:
    """What an attack lets its player choose."""

    strike: Strike | None
    targets: tuple[str, ...]
    discards: tuple[str, ...]
    may_discard: int


@dataclass(frozen=True, slots=True)
class Piece:
    """A card that the reader can see."""

    id: str
    place: Literal["hand", "ship", "upgrade", "discards"]
    face: Face
    # Whether the reader can play it from their hand, attack with the ship, or destroy the upgrade.
    can_act: bool = False
    why_not: str = ""
    # A ship that has only just arrived, in the fleet of the player whose turn it is.
    is_arriving: bool = False
    choices: Choices | None = None

    @property
    def action(self) -> str:
        """The type of the action that `can_act` allows."""
        return {"hand": "play", "ship": "attack", "upgrade": "destroy"}[self.place]


@dataclass(frozen=True, slots=True)
class Core:
    damage_to_fall: int
    defenders: tuple[Card, ...]
    can_destroy: bool
    why_not: str
    has_fallen: bool


@dataclass(frozen=True, slots=True)
class ShownSide:
    seat: SeenSeat
    resources: Resources
    core: Core
    station: list[Piece]
    fleet: list[Piece]
    hand: list[Piece]
    hand_size: int


def station_order(cards: Cards, upgrades: Iterable[str]) -> list[str]:
    """Defenders come first. Cards lie in a fixed order, so that an earlier table can be laid out again."""
    return sorted(upgrades, key=lambda card: (not cards[card].defender, card))


def fleet_order(fleet: Iterable[Ship]) -> list[Ship]:
    return sorted(fleet, key=lambda ship: ship.card)


def fallen_core(match: SeenMatch) -> int | None:
    """The seat whose core was destroyed, if that is how the duel ended."""
    if match.result is None or match.result.reason != "core_destroyed":
        return None
    return match.result.places.index(2)


def show_side(match: SeenMatch, view: View, number: int, forecaster: Forecaster) -> ShownSide:
    """The view is the match's own, or that of the reader's plan so far."""
    cards = cast(Outpost18, match.rules).cards
    seat, side = match.seats[number], view.players[number]
    is_active = number == view.active
    # Only the player who is deciding has legal actions in their view.
    is_under_attack = bool(view.legal) and view.phase == "main" and not is_active

    def held(card: str) -> Piece:
        can_play = Play(card, "ship") in view.legal
        why_not = _why_it_is_held(view, is_active) if seat.is_you and not can_play else ""
        return Piece(card, "hand", Face(cards[card], forecaster.launch(number, card)), can_play, why_not)

    def ship(ship: Ship) -> Piece:
        attacks = [action for action in view.legal if isinstance(action, Attack) and action.card == ship.card]
        return Piece(
            ship.card,
            "ship",
            Face(cards[ship.card], forecaster.attack(number, ship)),
            can_act=bool(attacks),
            is_arriving=is_active and not ship.ready,
            choices=_choices(cards, ship.card, attacks) if len(attacks) > 1 else None,
        )

    def why_it_stands(card: str) -> str:
        is_safe = is_under_attack and Destroy(card) not in view.legal
        return _why_it_stands(cards, view, side, card) if is_safe else ""

    def upgrade(card: str) -> Piece:
        return Piece(card, "upgrade", Face(cards[card]), Destroy(card) in view.legal, why_it_stands(card))

    return ShownSide(
        seat=seat,
        resources=figures.resources(cards, side),
        core=Core(
            damage_to_fall=figures.damage_to_fall(cards, side),
            defenders=tuple(cards[card] for card in sorted(figures.defenders(cards, side))),
            can_destroy=is_under_attack and Destroy(CORE) in view.legal,
            why_not=why_it_stands(CORE),
            has_fallen=fallen_core(match) == number,
        ),
        station=[upgrade(card) for card in station_order(cards, side.upgrades)],
        fleet=[ship(one) for one in fleet_order(side.fleet)],
        hand=[] if isinstance(side.hand, int) else [held(card) for card in side.hand],
        hand_size=size(side.hand),
    )


def _choices(cards: Cards, card: str, attacks: list[Attack]) -> Choices:
    return Choices(
        strike=next((ability.strike for ability in cards[card].abilities if ability.strike), None),
        targets=tuple(dict.fromkeys(attack.target for attack in attacks if attack.target)),
        discards=tuple(dict.fromkeys(card for attack in attacks for card in attack.discard)),
        may_discard=max(len(attack.discard) for attack in attacks),
    )


def _why_it_is_held(view: View, is_active: bool) -> str:
    if view.phase == "over":
        return ""
    if is_active and not view.plays:
        return _("You have no plays left this turn.")
    return _("You can play it on your turn.")


def _why_it_stands(cards: Cards, view: View, side: SeenPlayer, card: str) -> str:
    if card not in figures.exposed(cards, side):
        return _("Defenders (DEF) must fall first.")
    text = _("It takes %(shields)s damage, and you have %(damage)s. Attack with a ready ship first.")
    return text % {"shields": figures.shields(cards, card), "damage": view.damage}
