"""Fits Outpost 18's network by self-play, from nothing: `python -m benchmarks.arena_outpost18_fit`.

Each generation plays a batch of duels with the network as it stands, and then trains it on the latest duels.
"""

import argparse
import time
from collections import deque
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

import numpy as np
from numpy.random import Generator

from games.bots.outpost18.batch import Batch
from games.bots.outpost18.beam import leaders, search_discards, search_turns
from games.bots.outpost18.inputs import inputs
from games.bots.outpost18.luck import any_luck, draw, first_cards, hand_over
from games.bots.outpost18.network import NETWORK_FILE, WON, Network, as_chance
from games.bots.outpost18.tables import Flags, Floats, Numbers, Tables, tables_for
from games.rules import rules_for

GENERATIONS = 150
DUELS = 1000
LONGEST_DUEL = 40
WIDTH = 24
# In this share of turns the player picks among its plans with noise, so that the network meets bad ones too.
EXPLORATION = 0.2
NOISE = 0.7
# How much of a position's target comes from later turns rather than from the next one: TD(lambda).
HINDSIGHT = 0.6

HIDDEN_UNITS = (128, 32)
REMEMBERED_GENERATIONS = 20
STEPS = 400
STEP_SIZE = 512
FIRST_RATE, LAST_RATE = 2e-3, 5e-5
WEIGHT_DECAY = 0.02


@dataclass(frozen=True)
class Turn:
    """One turn of all the duels that are still running."""

    duels: Numbers
    # The positions in which the players stopped, and the same after their draw and discard.
    stopped: Batch
    finished: Batch
    # The chance of the plan that each player liked best, for someone who sees both hands.
    chances: Floats
    explored: Flags


def fit(generations: int, duels: int, path: Path) -> None:
    random, tables = np.random.default_rng(18), tables_for(rules_for("outpost18"))
    trainer = Trainer(untrained(tables, random))
    memory: deque[tuple[Batch, Floats]] = deque(maxlen=REMEMBERED_GENERATIONS)
    for generation, rate in enumerate(np.geomspace(FIRST_RATE, LAST_RATE, generations), 1):
        turns = self_play(trainer.network, duels, random)
        memory.append(examples(turns))
        positions = Batch.joined(batch for batch, _ in memory)
        targets = np.concatenate([wanted for _, wanted in memory])
        error = np.mean((trainer.network.chance(memory[-1][0]) - memory[-1][1]) ** 2) ** 0.5
        for _ in range(STEPS):
            rows = random.integers(len(targets), size=STEP_SIZE)
            chosen = positions.take(rows)
            # Half of the examples show the rival's hand, so that one network serves players and spectators.
            chosen.shown |= chosen.rival_hand * random.integers(2, size=STEP_SIZE)
            trainer.step(inputs(tables, chosen), targets[rows], float(rate))
        trainer.network.save(path)
        length = sum(len(turn.duels) for turn in turns) / duels
        print(
            f"{generation}: {length:.1f} turns a duel, error {error:.4f}, {time.process_time():.0f} s",
            flush=True,
        )


def untrained(tables: Tables, random: Generator) -> Network:
    sizes = [len(inputs(tables, openings(tables, 1, random))), *HIDDEN_UNITS, 1]
    weights = [random.normal(0, before**-0.5, (after, before)) for before, after in pairwise(sizes)]
    biases = [np.zeros((size, 1), np.float32) for size in sizes[1:]]
    return Network(tables, [layer.astype(np.float32) for layer in weights], biases)


def openings(tables: Tables, count: int, random: Generator) -> Batch:
    batch, luck = Batch(np.zeros((Batch.FIELDS, count), np.int64)), any_luck(tables, random, count)
    batch.deck, batch.turn, batch.plays = tables.every_card, 1, 1
    batch.hand = first_cards(batch.deck, np.full(count, 2), luck)
    batch.rival_hand = first_cards(batch.deck ^ batch.hand, np.full(count, 3), luck)
    batch.deck ^= batch.hand | batch.rival_hand
    return batch


def self_play(network: Network, count: int, random: Generator) -> list[Turn]:
    tables, turns = network.tables, []
    batch, duels = openings(tables, count, random), np.arange(count)
    while len(batch) and len(turns) < LONGEST_DUEL:
        stops = search_turns(network, batch, width=WIDTH, budget=1000 * count)
        origins = stops.positions.origin
        noise = NOISE * (random.random(len(batch)) < EXPLORATION)[origins] * random.gumbel(size=len(origins))
        best, chosen = (leaders(origins, scores, 1) for scores in (stops.scores, stops.scores + noise))
        stopped = stops.positions.take(chosen)
        finished = search_discards(
            network, draw(tables, stopped, any_luck(tables, random, len(batch)))
        ).best()
        chances = network.chance(stops.positions.take(best).revealed())
        turns.append(Turn(duels, stopped, finished, chances, stops.scores[chosen] < stops.scores[best]))
        goes_on = (stops.scores[chosen] < WON) & ~stopped.is_drawn(tables)
        batch, duels = hand_over(finished.where(goes_on)), duels[goes_on]
    return turns


def examples(turns: list[Turn]) -> tuple[Batch, Floats]:
    """Positions, and the chance that each should have been given, worked out from the last turn back."""
    positions, targets = [], []
    worth = turns[-1].chances
    for later, turn in pairwise(reversed(turns)):
        went_on = np.isin(turn.duels, later.duels)
        target = 1 - worth
        positions += [turn.stopped.where(went_on), turn.finished.where(went_on)]
        targets += [target, target]
        # What came after an experiment says nothing about the best plan, so hindsight stops there.
        worth = turn.chances.copy()
        worth[went_on] += HINDSIGHT * ~turn.explored[went_on] * (target - worth[went_on])
    return Batch.joined(positions), np.concatenate(targets)


class Trainer:
    """Lowers the network's cross-entropy by Adam, with weight decay."""

    def __init__(self, network: Network) -> None:
        self.network = network
        self._parameters = [*network.weights, *network.biases]
        self._means = [np.zeros_like(values) for values in self._parameters]
        self._squares = [np.zeros_like(values) for values in self._parameters]
        self._steps = 0

    def step(self, given: Floats, targets: Floats, rate: float) -> None:
        self._steps += 1
        rate *= (1 - 0.999**self._steps) ** 0.5 / (1 - 0.9**self._steps)
        slopes = self.slopes(given, targets)
        for values, slope, mean, square in zip(
            self._parameters, slopes, self._means, self._squares, strict=True
        ):
            # The tiny amounts keep an idle unit's figures out of the range where floats are slow.
            mean += 0.1 * (slope - mean) + 1e-20
            square += 0.001 * (slope**2 - square) + 1e-20
            values -= rate * (mean / (np.sqrt(square) + 1e-8) + WEIGHT_DECAY * values)

    def slopes(self, given: Floats, targets: Floats) -> list[Floats]:
        """The slope of the mean cross-entropy for each layer's weights, and then for each layer's biases."""
        *layers, scores = self.network.layers(given)
        error = (as_chance(scores) - targets) / len(targets)
        of_weights, of_biases = [], []
        for weights, values in zip(reversed(self.network.weights), reversed(layers), strict=True):
            of_weights.insert(0, error @ values.T)
            of_biases.insert(0, error.sum(axis=1, keepdims=True))
            if values is not given:
                error = (weights.T @ error) * (values > 0)
        return [*of_weights, *of_biases]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--generations", type=int, default=GENERATIONS)
    parser.add_argument("--duels", type=int, default=DUELS, help="duels in each generation")
    parser.add_argument("--to", type=Path, default=NETWORK_FILE, help="where to write the network")
    arguments = parser.parse_args()
    fit(arguments.generations, arguments.duels, arguments.to)
