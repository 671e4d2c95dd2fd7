"""Seeded games between bots, with no database, and the sums that report on them."""

import math
import statistics
import time
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any

from games.bots.base import Bot, Sight
from games.rules.base import AnyRules, Result, Table, Viewer
from games.rules.dice import Dice

GAMES = 400


@dataclass
class Game:
    result: Result
    # The state before each decision, and the longest that each seat thought, in seconds of CPU.
    states: list[Any] = field(repr=False)
    slowest: list[float]

    def share(self, seat: int) -> float:
        """1 for a sole win, split evenly among those who share first place."""
        return (self.result.places[seat] == 1) / self.result.places.count(1)


def play(rules: AnyRules, bots: Sequence[Bot], seed: str, **options: Any) -> Game:
    table = Table(len(bots), Dice(seed))
    randoms = [Random(f"{seed} {seat}") for seat in range(len(bots))]
    step = rules.start(rules.options.load(options), table)
    seen: list[list[Any]] = [[] for _ in bots]
    states, slowest = [], [0.0] * len(bots)
    while not (result := rules.result(step.state)):
        for seat, events in enumerate(seen):
            events += rules.view_events(step.events, Viewer(seat))
        states.append(step.state)
        seat, began = rules.waiting(step.state)[0], time.process_time()
        actions = bots[seat](
            Sight(rules, seat, rules.view(step.state, Viewer(seat)), seen[seat]), randoms[seat]
        )
        slowest[seat] = max(slowest[seat], time.process_time() - began)
        step = rules.play(step.state, seat, actions, table)
    return Game(result, states, slowest)


def duel(
    rules: AnyRules, bot: Bot, rival: Bot, games: int = GAMES, label: str = "arena", **options: Any
) -> list[tuple[Game, int]]:
    """Each game with the seat that `bot` had. Seats alternate."""
    return [
        (play(rules, [rival, bot] if n % 2 else [bot, rival], f"{label} {n}", **options), n % 2)
        for n in range(games)
    ]


def score(played: Sequence[tuple[Game, int]]) -> str:
    """The mean share of wins."""
    return share_of(sum(game.share(seat) for game, seat in played), len(played))


def share_of(part: float, count: int) -> str:
    """A share, with Wilson's 95% interval."""
    mean, z = part / count, 1.96
    middle, reach = (
        mean + z * z / (2 * count),
        z * math.sqrt(mean * (1 - mean) / count + z * z / (4 * count**2)),
    )
    low, high = ((middle + sign * reach) / (1 + z * z / count) for sign in (-1, 1))
    return f"{mean:.1%} ({abs(low):.1%} to {high:.1%})"


def calibration(forecasts: Iterable[tuple[float, float]]) -> str:
    """A table of (chance given, share of the win then taken) pairs, in five bands."""
    pairs = list(forecasts)
    lines = ["| Chance given | Forecasts | Mean chance | Won |", "|---|---|---|---|"]
    for band in range(5):
        if inside := [pair for pair in pairs if min(4, int(pair[0] * 5)) == band]:
            given, won = map(statistics.fmean, zip(*inside, strict=True))
            lines.append(f"| {20 * band} to {20 * band + 20}% | {len(inside):,} | {given:.1%} | {won:.1%} |")
    return "\n".join([*lines, "", f"Brier score: {statistics.fmean((a - b) ** 2 for a, b in pairs):.3f}"])
