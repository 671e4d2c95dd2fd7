"""The cards, with the figures of card set 2.4.4."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from core.sentences import Sentence, sentence

CORE = "core"
CORE_SHIELDS = 5


@dataclass(frozen=True, slots=True)
class Resources:
    ore: int = 0
    ion: int = 0
    labour: int = 0

    def __add__(self, other: "Resources") -> "Resources":
        return Resources(self.ore + other.ore, self.ion + other.ion, self.labour + other.labour)

    def meets(self, needs: "Resources") -> bool:
        return self.ore >= needs.ore and self.ion >= needs.ion and self.labour >= needs.labour


NOTHING, ORE, ION, LABOUR = Resources(), Resources(ore=1), Resources(ion=1), Resources(labour=1)
RESOURCE_NAMES = {"ore": sentence("ore"), "ion": sentence("ion"), "labour": sentence("labour")}

# What an ability may do to one of the rival's cards.
Strike = Literal["return_upgrade", "return_ship", "wreck_ship", "take_ship"]


@dataclass(frozen=True, slots=True)
class Ability:
    """What a ship does as it attacks, if its owner's resources meet `needs`."""

    needs: Resources = NOTHING
    power: int = 0
    plays: int = 0
    # Power for this attacker and every later one this turn.
    bonus: int = 0
    # The gain counts once for each of these.
    per: Literal["ion", "rival_upgrade", "empty_hand"] | None = None
    # The owner may discard up to this many cards: the gain counts once for each, and a strike costs one.
    discard: int = 0
    strike: Strike | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Card:
    id: str
    # As a ship
    power: int
    passive: Resources = NOTHING
    hyperdrive: bool = False
    abilities: tuple[Ability, ...]
    # As an upgrade
    shields: int
    defender: bool = False
    gives: Resources
    draw: int = 0

    @property
    def name(self) -> str:
        return name_of(self.id)


Cards = Mapping[str, Card]


def name_of(card: str) -> str:
    """The name in English."""
    return str(translatable_name(card))


def translatable_name(card: str) -> Sentence | str:
    """Only the core's name is translated. The others are the same in every language."""
    return sentence("Station Core") if card == CORE else card.capitalize()


# fmt: off
CARDS: Cards = {card.id: card for card in (
    Card(id="battlestar", power=2, shields=2, gives=ORE + ION + LABOUR,
         abilities=(Ability(discard=1, plays=1), Ability(Resources(ion=3), bonus=1))),
    Card(id="centurion", power=2, shields=2, gives=ORE + ION + LABOUR,
         abilities=(Ability(Resources(labour=2), plays=1), Ability(Resources(labour=3), plays=1))),
    Card(id="destroyer", power=1, shields=3, defender=True, gives=ORE + LABOUR,
         abilities=(Ability(Resources(ore=1, labour=2), power=2), Ability(Resources(ore=1, ion=2), power=2))),
    Card(id="dreadnought", power=1, shields=2, gives=ORE + ION + LABOUR,
         abilities=(Ability(discard=3, power=1),)),
    Card(id="epoch", power=1, shields=3, gives=ORE + ION + ION,
         abilities=(Ability(LABOUR, plays=1), Ability(Resources(labour=2), power=2))),
    Card(id="falcon", power=1, shields=2, gives=ORE + ORE + ION,
         abilities=(Ability(power=1, per="ion"),)),
    Card(id="freighter", power=1, passive=ORE, shields=3, defender=True, gives=ORE, draw=1,
         abilities=(Ability(ION + LABOUR, power=2),)),
    Card(id="helix", power=1, shields=3, defender=True, gives=ORE + ION,
         abilities=(Ability(Resources(ore=2), power=2), Ability(Resources(ore=3), strike="return_upgrade"))),
    Card(id="ionblazer", power=2, hyperdrive=True, shields=2, gives=ORE + ION + LABOUR,
         abilities=(Ability(Resources(ion=2), discard=1, strike="wreck_ship"),)),
    Card(id="jackhammer", power=1, shields=3, defender=True, gives=ION + LABOUR,
         abilities=(Ability(Resources(ore=2), power=2), Ability(Resources(ore=3), power=3))),
    Card(id="junkrig", power=1, shields=3, defender=True, gives=LABOUR, draw=1,
         abilities=(Ability(power=1, per="rival_upgrade"), Ability(Resources(labour=2), plays=1))),
    Card(id="lotus", power=0, passive=ORE + ION + LABOUR, shields=4, defender=True, gives=ION,
         abilities=(Ability(power=1, per="empty_hand"),)),
    Card(id="magnet", power=1, passive=ION, shields=3, defender=True, gives=ION, draw=1,
         abilities=(Ability(ORE + LABOUR, strike="return_ship"),)),
    Card(id="rockbreaker", power=2, shields=2, gives=ORE + ION + LABOUR,
         abilities=(Ability(Resources(ore=3), power=2), Ability(Resources(labour=2), plays=1))),
    Card(id="sparkwraith", power=1, hyperdrive=True, shields=2, gives=ORE + ORE + ION,
         abilities=(Ability(Resources(ion=2), power=2), Ability(Resources(labour=3), strike="take_ship"))),
    Card(id="vessel", power=1, passive=LABOUR, shields=2, gives=ION + LABOUR + LABOUR,
         abilities=(Ability(ORE + ION, plays=1),)),
)}
# fmt: on
