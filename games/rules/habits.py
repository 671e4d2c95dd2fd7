"""How a match was played, as counts that add up over many matches."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

from games.rules.base import AnyRules, Result


def count(rules: AnyRules, events: Iterable[Any], result: Result) -> list[Counter[str]]:
    """For each seat: the game's own counts, and how the match ended for it."""
    counts: list[Counter[str]] = [Counter() for _ in result.places]
    for event in events:
        for seat, key, amount in rules.habits(event):
            counts[seat][key] += amount
    is_draw = set(result.places) == {1}
    for seat, (own, place) in enumerate(zip(counts, result.places, strict=True)):
        outcome = "won" if place == 1 else "lost"
        if is_draw:
            outcome = "drawn"
        # Each card that the seat used counts once a match, which gives the win rate of those who used it.
        own.update([f"{outcome} with {key}" for key in own if key.startswith("used ")])
        own.update([outcome, f"{outcome} from seat {seat}"])
    return counts
