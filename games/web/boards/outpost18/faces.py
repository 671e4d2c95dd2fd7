"""A card's face. Its text is made from the rules' own data, so the two cannot disagree."""

from dataclasses import dataclass, replace

from django.utils.translation import npgettext

from core.sentences import plural_sentence, sentence
from core.translation import translate
from games.rules.outpost18.cards import NOTHING, RESOURCE_NAMES, Ability, Card, Resources
from games.rules.outpost18.figures import Forecast

# An ability's text, by what it does and by what that costs or depends on. A card that pairs
# them in a new way needs a new line here.
ABILITIES = {
    ("power", "always"): sentence("+%(count)s power"),
    ("power", "ion"): sentence("+%(count)s power per ion"),
    ("power", "rival_upgrade"): sentence("+%(count)s power per rival upgrade"),
    ("power", "empty_hand"): sentence("+%(count)s power if your hand is empty"),
    ("power", "discard"): sentence("May discard 1: +%(count)s power"),
    ("power", "discards"): sentence("May discard up to %(most)s: +%(count)s power each"),
    ("plays", "always"): plural_sentence("+%(count)s play", "+%(count)s plays", count=0),
    ("plays", "discard"): plural_sentence(
        "May discard 1: +%(count)s play", "May discard 1: +%(count)s plays", count=0
    ),
    ("bonus", "always"): sentence("+%(count)s power to this and later attackers"),
    ("return_upgrade", "always"): sentence("May send a rival upgrade back to hand"),
    ("return_ship", "always"): sentence("May send a rival ship back to hand"),
    ("wreck_ship", "discard"): sentence("May discard 1: wreck a rival ship"),
    ("take_ship", "always"): sentence("May take over a rival ship"),
}


@dataclass(frozen=True, slots=True)
class Amount:
    # A resource, which is also the name of its icon and its CSS class.
    kind: str
    count: int

    @property
    def unit(self) -> str:
        if self.kind == "ore":
            return npgettext("the unit after a number", "ore", "ore", self.count)
        if self.kind == "ion":
            return npgettext("the unit after a number", "ion", "ion", self.count)
        return npgettext("the unit after a number", "labour", "labour", self.count)


def amounts(resources: Resources, *, with_zeros: bool = False) -> list[Amount]:
    every = [Amount(kind, getattr(resources, kind)) for kind in RESOURCE_NAMES]
    return [amount for amount in every if amount.count or with_zeros]


@dataclass(frozen=True, slots=True)
class AbilityLine:
    needs: Resources
    text: str
    # None where there is no position to judge it by, as in the gallery.
    is_met: bool | None


@dataclass(frozen=True, slots=True)
class Face:
    """All that is printed on a card. Equal faces look the same, so `tags.py` draws each only once."""

    card: Card
    # Whether each ability would work now. It is empty where there is no position to judge by.
    met: tuple[bool, ...] = ()

    @classmethod
    def judged(cls, card: Card, forecast: Forecast) -> "Face":
        return cls(card, tuple(map(_is_met, card.abilities, forecast.times)))

    @property
    def lines(self) -> list[AbilityLine]:
        return [
            AbilityLine(ability.needs, _text(ability), self.met[at] if self.met else None)
            for at, ability in enumerate(self.card.abilities)
        ]

    @property
    def has_passive(self) -> bool:
        return self.card.passive != NOTHING

    @property
    def accent(self) -> str:
        """The resource that the ship needs most, which colours its drawing."""
        needs = sum((ability.needs for ability in self.card.abilities), self.card.passive)
        return max(amounts(needs) or amounts(self.card.gives), key=lambda amount: amount.count).kind


def _is_met(ability: Ability, times: int | None) -> bool:
    """An ability that is paid for by discarding is on offer before anything has been discarded."""
    return times is not None and bool(times or ability.discard)


def _text(ability: Ability) -> str:
    gains = {"bonus": ability.bonus, "power": ability.power, "plays": ability.plays}
    effect: str = ability.strike or max(gains, key=lambda kind: gains[kind])
    condition: str = ability.per or "always"
    if ability.discard:
        condition = "discard" if ability.discard == 1 else "discards"
    values = {"count": gains.get(effect, 0), "most": ability.discard}
    return translate(replace(ABILITIES[effect, condition], values=values))
