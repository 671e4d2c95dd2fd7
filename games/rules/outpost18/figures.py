"""Figures that follow from the public cards. The engine, the bots and the board all use these."""

from collections.abc import Sequence
from dataclasses import dataclass

from games.rules.outpost18.cards import CORE, CORE_SHIELDS, NOTHING, Ability, Card, Cards, Resources, Strike
from games.rules.outpost18.position import Side, size

HAND_LIMIT = 3
TURN_LIMIT = 200


def resources(cards: Cards, side: Side) -> Resources:
    built = sum((cards[card].gives for card in side.upgrades), NOTHING)
    return sum((cards[ship.card].passive for ship in side.fleet), built)


def draws(cards: Cards, side: Side) -> int:
    return 1 + sum(cards[card].draw for card in side.upgrades)


def shields(cards: Cards, card: str) -> int:
    return CORE_SHIELDS if card == CORE else cards[card].shields


def defenders(cards: Cards, side: Side) -> list[str]:
    return [card for card in side.upgrades if cards[card].defender]


def exposed(cards: Cards, side: Side) -> list[str]:
    """What can be destroyed next."""
    return defenders(cards, side) or [*side.upgrades, CORE]


def damage_to_fall(cards: Cards, side: Side) -> int:
    return CORE_SHIELDS + sum(cards[card].shields for card in defenders(cards, side))


def targets(strike: Strike | None, rival: Side) -> Sequence[str]:
    if strike is None:
        return ()
    return rival.upgrades if strike == "return_upgrade" else [ship.card for ship in rival.fleet]


@dataclass(frozen=True, slots=True)
class Forecast:
    """What an attack would give, and the choices that it offers."""

    # How often each of the card's abilities applies, or None where its threshold is not met.
    times: tuple[int | None, ...]
    # The ship's own power, then each gain.
    power: tuple[int, ...]
    plays: int
    bonus: int
    may_discard: int
    strike: Strike | None
    strike_costs_a_card: bool


def forecast(cards: Cards, card: Card, me: Side, rival: Side, bonus: int, discarded: int = 0) -> Forecast:
    """Thresholds are judged once, as the attack begins, with the attacker still in its fleet."""
    have = resources(cards, me)
    counts = {None: 1, "ion": have.ion, "rival_upgrade": len(rival.upgrades), "empty_hand": not size(me.hand)}

    def times(ability: Ability) -> int | None:
        if not have.meets(ability.needs):
            return None
        return discarded if ability.discard else int(counts[ability.per])

    each = tuple(map(times, card.abilities))
    met = [(ability, count) for ability, count in zip(card.abilities, each, strict=True) if count is not None]
    bonus += sum(ability.bonus for ability, _ in met)
    gains = (*(ability.power * count for ability, count in met), bonus)
    striker = next((ability for ability, _ in met if ability.strike), Ability())
    return Forecast(
        times=each,
        power=(card.power, *filter(None, gains)),
        plays=sum(ability.plays * count for ability, count in met),
        bonus=bonus,
        may_discard=sum(ability.discard for ability, _ in met),
        strike=striker.strike,
        strike_costs_a_card=bool(striker.discard),
    )
