"""Today's puzzles as cards, for the pages that lead to them."""

from dataclasses import dataclass

from games.reading.values import SeenMatch
from puzzles import serving
from puzzles.progress import Calendar
from puzzles.web import staging
from puzzles.web.wording import WORDINGS
from puzzles.web.wording.base import Wording


@dataclass(frozen=True, slots=True)
class Card:
    url: str
    # For the picture of its board.
    match: SeenMatch
    wording: Wording
    goal: str
    difficulty: str
    status: str


def todays(calendar: Calendar) -> list[Card]:
    return [
        Card(
            url=puzzle.get_absolute_url(),
            match=staging.as_match(puzzle, None),
            wording=WORDINGS[puzzle.game],
            goal=WORDINGS[puzzle.game].goal(puzzle.problem),
            difficulty=puzzle.difficulty,
            status=calendar.status(puzzle.game, calendar.today),
        )
        for puzzle in serving.todays()
    ]
