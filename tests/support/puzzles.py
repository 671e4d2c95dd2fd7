"""Playing puzzles, through the services and through their pages' forms."""

import json

from puzzles import attempts, progress, serving

GAMES = ("outpost", "outpost18")
WRONG = {"outpost": [{"type": "allocate", "soldiers": [0, 0, 0, 0]}], "outpost18": [{"type": "end_turn"}]}


def todays(game="outpost"):
    return serving.find(game, "today", None)


def solve(user, puzzle):
    assert attempts.answer(user=user, puzzle=puzzle, actions=puzzle.data["solution"]).is_right


def miss(user, puzzle):
    assert not attempts.answer(user=user, puzzle=puzzle, actions=WRONG[puzzle.game]).is_right


def streak(user):
    found = progress.calendar(user).streak
    return found.current, found.best


def form_for(actions):
    """The fields in which a board sends these actions."""
    if actions[0]["type"] == "allocate":
        return {"decision": "puzzle", "soldiers": actions[0]["soldiers"]}
    return {"decision": "puzzle", "plan": json.dumps(actions[:-1]), **actions[-1]}


def press(browser, puzzle, button, actions=None, **fields):
    form = form_for(actions) if actions else {}
    return browser.post(f"{puzzle.get_absolute_url()}{button}/", form | fields, follow=True)
