"""What it costs to find puzzles of each difficulty: `python -m benchmarks.puzzles`."""

import time
from collections import Counter
from random import Random
from statistics import median
from typing import Any

from games.rules import rules_for
from puzzles.setters import SETTERS
from puzzles.setters.base import DIFFICULTIES

MATCHES = {"outpost": 600, "outpost18": 200}


def measure(game: str) -> None:
    random, rules = Random(f"measuring {game}"), rules_for(game)
    found: dict[str, list[Any]] = {name: [] for name in DIFFICULTIES}
    costs = []
    for _ in range(MATCHES[game]):
        began = time.process_time()
        for name, problem in dict(SETTERS[game].search_a_match(random)).items():
            found[name].append(problem)
        costs.append(time.process_time() - began)
    print(
        f"{rules.name}: {len(costs)} matches, {1000 * sum(costs) / len(costs):.0f} ms of CPU each, {1000 * max(costs):.0f} at worst"
    )
    for name, problems in found.items():
        print(
            f"  {name}: {len(problems)} puzzles, one for each {sum(costs) / len(problems):.2f} s, "
            f"median {median(one.guesses for one in problems)} guesses, "
            f"goals {dict(Counter(one.goal.code for one in problems))}"
        )


if __name__ == "__main__":
    for one_game in SETTERS:
        measure(one_game)
