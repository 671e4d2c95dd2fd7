"""A card's face. Its text is made from the rules' own data, so the two cannot disagree."""

from dataclasses import asdict, dataclass

from games.rules.outpost18.cards import Ability, Card, Resources
from games.rules.outpost18.figures import Forecast

STRIKES = {
    "return_upgrade": "send a rival upgrade back to hand",
    "return_ship": "send a rival ship back to hand",
    "wreck_ship": "wreck a rival ship",
    "take_ship": "take over a rival ship",
}
COUNTED = {"ion": " per ion", "rival_upgrade": " per rival upgrade", "empty_hand": " if your hand is empty"}

Amounts = list[tuple[str, int]]


def amounts(resources: Resources, *, with_zeros: bool = False) -> Amounts:
    return [(kind, amount) for kind, amount in asdict(resources).items() if amount or with_zeros]


@dataclass(frozen=True, slots=True)
class AbilityLine:
    needs: Amounts
    text: str
    # None where there is no position to judge it by, as in the gallery.
    is_met: bool | None


@dataclass(frozen=True, slots=True)
class Face:
    card: Card
    # What the card would do as a ship, given its owner's resources.
    forecast: Forecast | None = None

    @property
    def lines(self) -> list[AbilityLine]:
        times = self.forecast.times if self.forecast else [None] * len(self.card.abilities)
        return [
            AbilityLine(
                amounts(ability.needs), _text(ability), _is_met(ability, count) if self.forecast else None
            )
            for ability, count in zip(self.card.abilities, times, strict=True)
        ]

    @property
    def hits_for(self) -> int:
        return sum(self.forecast.power) if self.forecast else self.card.power

    @property
    def passive(self) -> Amounts:
        return amounts(self.card.passive)

    @property
    def gives(self) -> Amounts:
        return amounts(self.card.gives)

    @property
    def accent(self) -> str:
        """The resource that the ship leans on most."""
        needs = sum((ability.needs for ability in self.card.abilities), self.card.passive)
        return max(amounts(needs) or self.gives, key=lambda pair: pair[1])[0]


def _is_met(ability: Ability, times: int | None) -> bool:
    return times is not None and bool(times or ability.discard)


def _text(ability: Ability) -> str:
    if ability.strike:
        effect = STRIKES[ability.strike]
    elif ability.bonus:
        effect = f"+{ability.bonus} power to this and later attackers"
    else:
        effect = f"+{ability.power} power" if ability.power else f"+{ability.plays} play"
    if ability.discard > 1:
        return f"May discard up to {ability.discard}: {effect} each"
    if ability.discard:
        return f"May discard 1: {effect}"
    return f"May {effect}" if ability.strike else effect + COUNTED.get(ability.per or "", "")
