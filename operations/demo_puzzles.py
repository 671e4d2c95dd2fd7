"""The demo's puzzles: a week of them, and sample players who have really tried today's."""

from collections.abc import Sequence

from accounts.models import User
from puzzles import attempts, progress, serving
from puzzles.setters import SETTERS

MOST_PLAYERS = 8


def add_puzzles(players: Sequence[User]) -> None:
    """The players take turns to solve it, to solve it with the hint, and to give up."""
    for game in SETTERS:
        *_, puzzle = (serving.daily(game, day) for day in progress.calendar(None).week)
        for number, user in enumerate(players[:MOST_PLAYERS]):
            if number % 3:
                attempts.take_hint(user=user, puzzle=puzzle)
            if number % 3 == 2:
                attempts.give_up(user=user, puzzle=puzzle)
            else:
                attempts.answer(user=user, puzzle=puzzle, actions=puzzle.data["solution"])
