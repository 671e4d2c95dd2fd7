"""Walks the puzzles' pages in the pseudo-language."""

import pytest

from puzzles import serving
from tests.support.puzzles import GAMES, WRONG, form_for, todays
from tests.translations.walk import Walk

pytestmark = [pytest.mark.slow, pytest.mark.sqlite, pytest.mark.usefixtures("pseudo_language", "clock")]


@pytest.mark.parametrize("game", GAMES)
def test_puzzles(ann, game):
    walk, puzzle = Walk(), todays(game)
    url, hard = puzzle.get_absolute_url(), serving.find(game, "hard", ann).get_absolute_url()
    walk.get(None, f"{url}?result=2-1-3", f"/puzzles/{game}/2027-01-01/", f"/puzzles/{game}/2027-01-09/")
    walk.post(ann, f"{url}draft/", **form_for(puzzle.data["solution"][:1]))
    walk.post(ann, f"{url}move/", **form_for(WRONG[game]))
    walk.post(ann, f"{url}hint/")
    walk.post(ann, f"{url}move/", **form_for(puzzle.data["solution"]))
    walk.post(ann, f"{hard}hint/")
    walk.post(ann, f"{hard}give-up/")
    walk.get(ann, "/", "/puzzles/")
    assert walk.english == {}
