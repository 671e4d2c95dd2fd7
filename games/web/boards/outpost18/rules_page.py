"""The gallery on Outpost 18's page of rules."""

from typing import Any, cast

from games.rules import rules_for
from games.rules.outpost18.game import Outpost18
from games.web.boards.outpost18.faces import Face


def context() -> dict[str, Any]:
    cards = cast(Outpost18, rules_for("outpost18")).cards
    return {"faces": {card.id: Face(card) for card in cards.values()}}
