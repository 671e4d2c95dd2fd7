"""What matters in a position where the active player stops, as far as that player can see."""

from functools import lru_cache
from typing import NamedTuple

from games.rules.outpost18 import figures
from games.rules.outpost18.figures import HAND_LIMIT
from games.rules.outpost18.game import Outpost18
from games.rules.outpost18.position import Player, Position, Ship

# No ability asks for more of a resource than this.
PLENTY = 3
# By how much a fleet's power exceeds the damage that would win. A play often adds 2 or 3.
MARGINS = (-4, -3, -2, -1, 0, 3)


class Forces(NamedTuple):
    power: int
    damage_to_fall: int
    weakest_target: int
    ships: int
    upgrades: int
    draws: int
    extra_plays: int
    strikes: int
    ore: int
    ion: int
    labour: int
    scarcest: int


class Hand(NamedTuple):
    best_ship: int
    all_ships: int
    best_hyperdrive: int
    best_defender: int
    extra_plays: int
    draws: int


def forces(rules: Outpost18, side: Player, rival: Player) -> Forces:
    """A side's station, and its fleet as it would attack next turn."""
    return _forces(rules, side.upgrades, side.fleet, rival.upgrades)


def features(rules: Outpost18, position: Position) -> list[float]:
    me, rival = position.me, position.rival
    mine, theirs = forces(rules, me, rival), forces(rules, rival, me)
    return [
        1,
        *mine,
        *theirs,
        *_threats(mine, theirs),
        *_threats(theirs, mine),
        *_hand(rules, me, rival),
        min(HAND_LIMIT, len(me.hand) + mine.draws),
        len(rival.hand),
    ]


def _threats(attacker: Forces, defender: Forces) -> list[float]:
    margin = attacker.power - defender.damage_to_fall
    raid = attacker.power >= defender.weakest_target
    return [raid, *[margin >= step for step in MARGINS]]


@lru_cache(maxsize=4096)
def _forces(
    rules: Outpost18, upgrades: tuple[str, ...], fleet: tuple[Ship, ...], rival_upgrades: tuple[str, ...]
) -> Forces:
    cards, side = rules.cards, Player((), upgrades, fleet)
    attacks = [_attack(rules, ship.card, upgrades, fleet, rival_upgrades) for ship in fleet]
    have = figures.resources(cards, side)
    ore, ion, labour = (min(PLENTY, amount) for amount in (have.ore, have.ion, have.labour))
    return Forces(
        power=sum(sum(attack.power) for attack in attacks),
        damage_to_fall=figures.damage_to_fall(cards, side),
        weakest_target=min(figures.shields(cards, card) for card in figures.exposed(cards, side)),
        ships=len(fleet),
        upgrades=len(upgrades),
        draws=figures.draws(cards, side),
        extra_plays=sum(attack.plays for attack in attacks),
        strikes=sum(attack.strike is not None for attack in attacks),
        ore=ore,
        ion=ion,
        labour=labour,
        scarcest=min(ore, ion, labour),
    )


def _hand(rules: Outpost18, me: Player, rival: Player) -> Hand:
    held = [rules.cards[card] for card in me.hand]
    attacks = [_attack(rules, card, me.upgrades, me.fleet, rival.upgrades) for card in me.hand]
    powers = [sum(attack.power) for attack in attacks]
    return Hand(
        best_ship=max(powers, default=0),
        all_ships=sum(sorted(powers)[-HAND_LIMIT:]),
        best_hyperdrive=max((p for card, p in zip(held, powers, strict=True) if card.hyperdrive), default=0),
        best_defender=max((card.shields for card in held if card.defender), default=0),
        extra_plays=max((attack.plays for attack in attacks), default=0),
        draws=max((card.draw for card in held), default=0),
    )


@lru_cache(maxsize=4096)
def _attack(
    rules: Outpost18,
    card: str,
    upgrades: tuple[str, ...],
    fleet: tuple[Ship, ...],
    rival_upgrades: tuple[str, ...],
) -> figures.Forecast:
    # Any card stands for the hand, which the draw will not leave empty.
    me, rival = Player((card,), upgrades, fleet), Player(upgrades=rival_upgrades)
    return figures.forecast(rules.cards, rules.cards[card], me, rival, bonus=0)
