"""A reviewed decision on the table: the cards as its player saw them, each with what was done with it."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, cast

from django.utils.translation import pgettext

from games.bots.outpost18.forecasts import Forecaster
from games.reading.values import SeenMatch
from games.rules.outpost18.actions import Action, Attack, Destroy, Discard, Play
from games.rules.outpost18.cards import CORE
from games.rules.outpost18.game import Outpost18
from games.rules.outpost18.position import View
from games.web.boards.outpost18.table import Piece, ShownSide, show_side


@dataclass(frozen=True, slots=True)
class Uses:
    """What each of the two decisions does with one card."""

    played: list[str]
    better: list[str]


@dataclass(frozen=True, slots=True)
class Half:
    side: ShownSide
    core: Uses | None
    # Its rows of cards that are not empty, each with the name of its class.
    lanes: list[tuple[str, list[tuple[Piece, Uses]]]]


def decision(
    match: SeenMatch, seat: int, played: Sequence[Action], better: Sequence[Action]
) -> dict[str, Any]:
    rules, view = cast(Outpost18, match.rules), replace(cast(View, match.view), legal=())
    uses: defaultdict[str, Uses] = defaultdict(lambda: Uses([], []))
    for card, use in _uses(played):
        uses[card].played.append(use)
    for card, use in _uses(better):
        uses[card].better.append(use)
    forecaster = Forecaster(rules, view)

    def half(number: int) -> Half:
        side = show_side(match, view, number, forecaster)
        rows = [("hand", side.hand), ("station", side.station), ("fleet", side.fleet)]
        lanes = [(name, [(piece, uses[piece.id]) for piece in pieces]) for name, pieces in rows if pieces]
        return Half(side, None if number == seat else uses[CORE], lanes)

    return {"halves": [("far", half(1 - seat)), ("near", half(seat))]}


def _uses(actions: Sequence[Action]) -> Iterator[tuple[str, str]]:
    """Each card that these actions name, and a word for what they do with it."""
    discard = pgettext("what a move does with a card", "Discard")
    for action in actions:
        match action:
            case Play(card, "ship"):
                yield card, pgettext("what a move does with a card", "Launch")
            case Play(card):
                yield card, pgettext("what a move does with a card", "Build")
            case Attack():
                yield action.card, pgettext("what a move does with a card", "Attack")
                yield from ((card, discard) for card in action.discard)
                if action.target:
                    yield action.target, pgettext("what a move does with a card", "Target")
            case Destroy(card):
                yield card, pgettext("what a move does with a card", "Destroy")
            case Discard(cards):
                yield from ((card, discard) for card in cards)
