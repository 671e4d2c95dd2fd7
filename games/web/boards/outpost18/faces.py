"""A card's face. Its text is made from the rules' own data, so the two cannot disagree."""

from dataclasses import dataclass, replace

from django.utils.translation import ngettext

from core.sentences import Sentence, plural_sentence, sentence
from core.translation import listing, translate
from games.bots.outpost18.forecasts import Promise
from games.rules.outpost18.cards import RESOURCE_NAMES, Ability, Card, Resources

# An ability in brief for a small card and in full for a large one, by what it does and by what that costs or
# depends on. A card that pairs them in a new way needs a new entry here.
ABILITIES: dict[tuple[str, str], tuple[Sentence, Sentence]] = {
    ("power", "always"): (sentence("+%(count)s power"), sentence("It hits for %(count)s more.")),
    ("power", "ion"): (
        sentence("+%(count)s power per ion"),
        sentence("It hits for %(count)s more for each ion that you have."),
    ),
    ("power", "rival_upgrade"): (
        sentence("+%(count)s power per rival upgrade"),
        sentence("It hits for %(count)s more for each upgrade that your rival has."),
    ),
    ("power", "empty_hand"): (
        sentence("+%(count)s power if your hand is empty"),
        sentence("It hits for %(count)s more if your hand is empty as it attacks."),
    ),
    ("power", "discard"): (
        sentence("May discard 1: +%(count)s power"),
        sentence("You may discard a card to hit for %(count)s more."),
    ),
    ("power", "discards"): (
        sentence("May discard up to %(most)s: +%(count)s power each"),
        sentence("You may discard up to %(most)s cards, and it hits for %(count)s more for each."),
    ),
    ("plays", "always"): (
        plural_sentence("+%(count)s play", "+%(count)s plays", count=0),
        plural_sentence(
            "Its attack lets you play %(count)s more card.",
            "Its attack lets you play %(count)s more cards.",
            count=0,
        ),
    ),
    ("plays", "discard"): (
        plural_sentence("May discard 1: +%(count)s play", "May discard 1: +%(count)s plays", count=0),
        plural_sentence(
            "As it attacks, you may discard a card to play %(count)s more card.",
            "As it attacks, you may discard a card to play %(count)s more cards.",
            count=0,
        ),
    ),
    ("bonus", "always"): (
        sentence("+%(count)s power to this and later attackers"),
        sentence("It hits for %(count)s more, and so does each ship after it in that turn."),
    ),
    ("return_upgrade", "always"): (
        sentence("May send a rival upgrade back to hand"),
        sentence("As it attacks, you may send one of your rival’s upgrades back to their hand."),
    ),
    ("return_ship", "always"): (
        sentence("May send a rival ship back to hand"),
        sentence("As it attacks, you may send one of your rival’s ships back to their hand."),
    ),
    ("wreck_ship", "discard"): (
        sentence("May discard 1: wreck a rival ship"),
        sentence("As it attacks, you may discard a card to wreck one of your rival’s ships."),
    ),
    ("take_ship", "always"): (
        sentence("May take over a rival ship"),
        sentence("As it attacks, you may move one of your rival’s ships to your own fleet."),
    ),
}


def pips(resources: Resources) -> list[str]:
    """One entry for each unit. A resource's name is also that of its icon and its CSS class."""
    return [kind for kind in RESOURCE_NAMES for _ in range(getattr(resources, kind))]


def in_words(resources: Resources) -> str:
    """As in "1 ore and 2 labour". It is empty for no resources."""
    amounts = (
        (ngettext("%(count)s ore", "%(count)s ore", resources.ore), resources.ore),
        (ngettext("%(count)s ion", "%(count)s ion", resources.ion), resources.ion),
        (ngettext("%(count)s labour", "%(count)s labour", resources.labour), resources.labour),
    )
    told = [text % {"count": count} for text, count in amounts if count]
    return listing(told) if told else ""


@dataclass(frozen=True, slots=True)
class AbilityLine:
    needs: Resources
    brief: str
    full: str
    # It is False too where there is no position to judge it by, as in the gallery.
    works: bool


@dataclass(frozen=True, slots=True)
class Face:
    """All that is printed on a card. Equal faces look the same, so `tags.py` draws each only once."""

    card: Card
    promise: Promise | None = None

    def __hash__(self) -> int:
        """The card's id stands for the card, which is slow to hash."""
        return hash((self.card.id, self.promise))

    @property
    def hits_for(self) -> int:
        return self.promise.damage if self.promise else self.card.power

    @property
    def lines(self) -> list[AbilityLine]:
        works = self.promise.works if self.promise else ()
        return [_line(ability, at in works) for at, ability in enumerate(self.card.abilities)]

    @property
    def accent(self) -> str:
        """The resource that matters most to the ship, which colours its drawing."""
        units = pips(self.card.passive)
        for ability in self.card.abilities:
            units += ["ion"] if ability.per == "ion" else pips(ability.needs)
        units = units or pips(self.card.gives)
        return max(units, key=units.count)


def _line(ability: Ability, works: bool) -> AbilityLine:
    gains = {"bonus": ability.bonus, "power": ability.power, "plays": ability.plays}
    effect: str = ability.strike or max(gains, key=lambda kind: gains[kind])
    condition: str = ability.per or "always"
    if ability.discard:
        condition = "discard" if ability.discard == 1 else "discards"
    values = {"count": gains.get(effect, 0), "most": ability.discard}
    brief, full = (translate(replace(text, values=values)) for text in ABILITIES[effect, condition])
    return AbilityLine(ability.needs, brief, full, works)
