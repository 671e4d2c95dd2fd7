"""The pictures on Outpost 18's page of rules."""

from typing import Any, cast

from games.bots.outpost18.forecasts import Promise
from games.rules import rules_for
from games.rules.outpost18 import figures
from games.rules.outpost18.game import Outpost18
from games.rules.outpost18.position import Player, Ship
from games.web.boards.outpost18.faces import Face


def context() -> dict[str, Any]:
    """The examples' figures come from the rules: Falcon's ore strengthens Helix, and Magnet guards a core."""
    cards = cast(Outpost18, rules_for("outpost18")).cards
    attacker = Player(upgrades=("falcon",), fleet=(Ship("helix", ready=True),))
    defender = Player(upgrades=("magnet",))
    damage = sum(figures.forecast(cards, cards["helix"], attacker, defender, bonus=0).power)
    return {
        "faces": {card.id: Face(card) for card in cards.values()},
        "strong_helix": Face(cards["helix"], Promise(damage, turns_away=0, works=())),
        "to_beat": figures.damage_to_fall(cards, defender),
    }
