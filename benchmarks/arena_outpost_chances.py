"""Fits the model of Outpost's chances, and checks it on other games."""

from collections.abc import Iterator, Sequence
from itertools import product
from random import Random

import numpy as np

from benchmarks.arena import Game, calibration, play
from benchmarks.arena_outpost_players import RULES
from games.bots.outpost import BRAINS
from games.bots.outpost.chances import Model, chances, rounds_left
from games.rules.base import EVERYTHING
from games.rules.outpost.values import View

# Games of each table size.
FOR_FITTING = {2: 700, 3: 160, 5: 80, 8: 60}
FOR_CHECKING = {2: 800, 3: 240, 5: 80, 8: 40}
# Three games in four have the default options.
OPTIONS = [{}] * 12 + [{"soldiers": 40}, {"soldiers": 250}, {"round_limit": 3}, {"round_limit": 5}]

Position = tuple[View, list[float]]


def mixed_games(seats: int, count: int, label: str) -> list[Game]:
    """Each seat's level is drawn at random."""
    random, levels = Random(f"{label} {seats}"), list(BRAINS.levels.values())
    return [
        play(RULES, random.choices(levels, k=seats), f"{label} {seats} {n}", **random.choice(OPTIONS))
        for n in range(count)
    ]


def positions(games: Sequence[Game]) -> Iterator[Position]:
    """The view as each round opens, with the share of the win that each seat went on to take."""
    for game in games:
        for state in game.states:
            if not any(state.orders):
                yield RULES.view(state, EVERYTHING), [game.share(seat) for seat in range(len(state.armies))]


def fit(known: Sequence[Position]) -> Model:
    """The model on a grid that makes the winners likeliest."""

    def padded(rows: Sequence[Sequence[float]]) -> np.ndarray:
        return np.array([[*row, *[0] * (8 - len(row))] for row in rows], dtype=float).T

    armies, won = padded([view.armies for view, _ in known]), padded([shares for _, shares in known])
    rounds = np.array([rounds_left(view) for view, _ in known])

    def likelihood(model: Model) -> float:
        return float((won * np.log(model.chances(armies, rounds) + 1e-6)).sum())

    grid = product(
        (0, 10, 20, 40, 80, 160, 320),
        (2, 3, 4, 5, 6, 7, 8, 10, 12, 14, 16, 20, 24, 28),
        (0, 5, 10, 20, 40, 80),
    )
    return max(map(Model._make, grid), key=likelihood)


def report_fit() -> None:
    known = [
        each for seats, count in FOR_FITTING.items() for each in positions(mixed_games(seats, count, "fit"))
    ]
    print("IN_A_DUEL =", fit([each for each in known if np.count_nonzero(each[0].armies) == 2]))
    print("IN_A_CROWD =", fit([each for each in known if np.count_nonzero(each[0].armies) > 2]))


def report_calibration() -> None:
    forecasts: dict[str, list[tuple[float, float]]] = {"2 seats": [], "3, 5 and 8 seats": []}
    for seats, count in FOR_CHECKING.items():
        forecasts["2 seats" if seats == 2 else "3, 5 and 8 seats"] += [
            (chance, share)
            for view, shares in positions(mixed_games(seats, count, "held out"))
            for chance, share, army in zip(chances(RULES, view), shares, view.armies, strict=True)
            if army
        ]
    for tables, pairs in forecasts.items():
        print(f"{tables}\n\n{calibration(pairs)}\n")
