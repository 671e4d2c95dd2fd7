"""A puzzle as JSON, and the ready-made ones with which a new site starts.

`python -m puzzles.setters.stored` finds those afresh, and writes them to starters.jsonl.
"""

import json
from collections import Counter
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from pathlib import Path
from random import Random
from typing import Any

from games.rules import rules_for
from games.rules.base import AnyRules
from puzzles.setters import SETTERS
from puzzles.setters.base import DIFFICULTIES, Goal, Hint, Problem

STARTERS = Path(__file__).with_name("starters.jsonl")
STARTERS_OF_EACH_DIFFICULTY = 12


@dataclass(frozen=True, slots=True)
class Stored:
    game: str
    rules_version: int
    difficulty: str
    data: dict[str, Any]


def dump(rules: AnyRules, problem: Problem) -> dict[str, Any]:
    return {
        "state": rules.states.dump(problem.state),
        "goal": asdict(problem.goal),
        "solution": rules.actions.dump(problem.solution),
        "hint": asdict(problem.hint),
        "guesses": problem.guesses,
    }


def load(rules: AnyRules, data: dict[str, Any]) -> Problem:
    return Problem(
        rules.states.load(data["state"]),
        Goal(**data["goal"]),
        rules.actions.load(data["solution"]),
        Hint(**data["hint"]),
        data["guesses"],
    )


def from_one_match(game: str, random: Random) -> list[Stored]:
    """At most one of each difficulty, because the positions of one match are much alike."""
    rules = rules_for(game)
    found = dict(SETTERS[game].search_a_match(random))
    return [Stored(game, rules.version, name, dump(rules, problem)) for name, problem in found.items()]


def starters(game: str) -> list[Stored]:
    every = (Stored(**json.loads(line)) for line in STARTERS.read_text().splitlines())
    return [one for one in every if one.game == game]


def _find_starters(game: str) -> Iterator[Stored]:
    random, counts = Random(game), Counter[str]()
    while counts.total() < STARTERS_OF_EACH_DIFFICULTY * len(DIFFICULTIES):
        for one in from_one_match(game, random):
            if counts[one.difficulty] < STARTERS_OF_EACH_DIFFICULTY:
                counts[one.difficulty] += 1
                yield one


if __name__ == "__main__":
    fresh = [one for game in SETTERS for one in _find_starters(game)]
    STARTERS.write_text("".join(json.dumps(asdict(one), separators=(",", ":")) + "\n" for one in fresh))
