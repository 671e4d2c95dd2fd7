"""Duels between today's general and the released one, which runs from its own code in another process."""

import json
import os
import pickle
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import Any

from benchmarks import arena
from benchmarks.arena_outpost18_positions import RULES
from benchmarks.released import released_code
from games.bots.base import Bot, Sight
from games.bots.outpost18.general import general
from games.rules.outpost18.actions import Action
from games.rules.outpost18.game import Outpost18
from games.rules.outpost18.position import Position, View

# This answers each line that it reads with the released general's decision.
RELEASED_GENERAL = """
import json, pathlib, random, sys
import games.bots, games.bots.base, games.rules

assert pathlib.Path(games.__file__).resolve().is_relative_to(pathlib.Path.cwd().resolve())
rules, general = games.rules.rules_for("outpost18"), games.bots.BOTS["outpost18"]["general"]
for line in sys.stdin:
    seat, view, events, seed = json.loads(line)
    sight = games.bots.base.Sight(rules, seat, rules.views.load(view), rules.events.load(events))
    print(json.dumps(rules.actions.dump(tuple(general(sight, random.Random(seed))))), flush=True)
"""


@dataclass(frozen=True)
class Decision:
    view: View
    events: Sequence[Any]
    actions: Sequence[Action]
    # The CPU time that it took in this process.
    seconds: float

    @property
    def sight(self) -> Sight[Outpost18, View]:
        return Sight(RULES, self.view.active, self.view, self.events)


@dataclass(frozen=True)
class Duel:
    game: arena.Game
    # The seat of today's general.
    seat: int
    # One for each of the game's states.
    decisions: list[Decision]

    def decisions_of(self, seat: int) -> list[Decision]:
        return [decision for decision in self.decisions if decision.view.active == seat]

    def turns_of(self, seat: int) -> list[tuple[Position, Decision]]:
        """The true position at the start of each of the seat's turns, and what it did there."""
        pairs = zip(self.game.states, self.decisions, strict=True)
        return [(state, made) for state, made in pairs if state.active == seat and state.phase == "main"]


def duels_against_released(count: int, seeds: str, kept: Path | None = None) -> list[Duel]:
    """Each deal is played twice, with the seats swapped."""
    if kept and kept.exists():
        duels: list[Duel] = pickle.loads(kept.read_bytes())
        return duels[:count]
    with released_general() as rival:
        duels = [play(rival, number % 2, f"{seeds} released {number // 2}") for number in range(count)]
    if kept:
        kept.write_bytes(pickle.dumps(duels))
    return duels


def play(rival: Bot, seat: int, seed: str) -> Duel:
    decisions = []

    def either(sight: Sight[Outpost18, View], random: Random) -> Sequence[Action]:
        began = time.process_time()
        actions = (general if sight.seat == seat else rival)(sight, random)
        decisions.append(Decision(sight.view, tuple(sight.events), actions, time.process_time() - began))
        return actions

    return Duel(arena.play(RULES, [either, either], seed), seat, decisions)


@contextmanager
def released_general() -> Iterator[Bot]:
    with (
        released_code() as code,
        subprocess.Popen(
            [sys.executable, "-c", RELEASED_GENERAL],
            cwd=code,
            env=os.environ | {"PYTHONPATH": str(code)},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        ) as process,
    ):

        def ask(sight: Sight[Outpost18, View], random: Random) -> Sequence[Action]:
            assert process.stdin
            assert process.stdout
            seen = RULES.views.dump(sight.view), RULES.events.dump(tuple(sight.events))
            print(json.dumps([sight.seat, *seen, random.getrandbits(64)]), file=process.stdin, flush=True)
            return RULES.actions.load(json.loads(process.stdout.readline()))

        yield ask
