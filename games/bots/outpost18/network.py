"""The small neural network that scores positions. `python -m benchmarks.arena_outpost18_fit` fits it."""

from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import numpy as np

from games.bots.outpost18.batch import Batch
from games.bots.outpost18.inputs import PLACES, inputs
from games.bots.outpost18.tables import Floats, Tables, tables_for
from games.rules.outpost18.game import Outpost18

NETWORK_FILE = Path(__file__).with_name("network.npz")
# The log-odds of a position that is won. No other position is scored as high.
WON = 30.0
# So many positions' inputs fit in the processor's cache.
CHUNK = 1024


@dataclass(frozen=True, slots=True)
class Network:
    tables: Tables
    # One of each for every layer. A layer's weights have a row for each of its outputs.
    weights: list[Floats]
    biases: list[Floats]

    def score(self, batch: Batch) -> Floats:
        """The active player's log-odds of winning if they stop in each position, by what they know."""
        scores = np.empty(len(batch), np.float32)
        for start in range(0, len(batch), CHUNK):
            chunk = Batch(batch.array[:, start : start + CHUNK])
            scores[start : start + CHUNK] = self.layers(inputs(self.tables, chunk))[-1][0]
        scores = np.clip(scores, -WON / 2, WON / 2)
        scores[batch.is_drawn(self.tables)] = 0
        scores[batch.is_won(self.tables)] = WON
        return scores

    def chance(self, batch: Batch) -> Floats:
        return as_chance(self.score(batch))

    def layers(self, given: Floats) -> list[Floats]:
        """The inputs, and then what each layer makes of the one before."""
        values = [given]
        for weights, biases in zip(self.weights, self.biases, strict=True):
            sums = weights @ values[-1]
            sums += biases
            values.append(sums if weights is self.weights[-1] else np.maximum(sums, 0, out=sums))
        return values

    def save(self, path: Path) -> None:
        layers = enumerate(zip(self.weights, self.biases, strict=True))
        arrays = {f"layer_{at}": np.hstack(layer).astype(np.float16) for at, layer in layers}
        np.savez_compressed(path, allow_pickle=False, cards=self.tables.ids, **arrays)

    @classmethod
    def load(cls, tables: Tables, path: Path) -> "Network":
        with np.load(path) as stored:
            layers = [stored[f"layer_{at}"].astype(np.float32) for at in range(len(stored) - 1)]
            layers[0] = _for_cards(layers[0], list(stored["cards"]), tables.ids)
        return cls(tables, [layer[:, :-1].copy() for layer in layers], [layer[:, -1:] for layer in layers])


@lru_cache(maxsize=4)
def network_for(rules: Outpost18) -> Network:
    """Read on first use, so that a process that never plays or reviews a duel pays nothing."""
    return Network.load(tables_for(rules), NETWORK_FILE)


def as_chance(log_odds: Floats) -> Floats:
    chances: Floats = np.reciprocal(1 + np.exp(-log_odds))
    return chances


def _for_cards(layer: Floats, fitted: list[str], cards: list[str]) -> Floats:
    """The first layer for another table of cards. A card that is new to it starts as an average card."""
    by_place, others = np.hsplit(layer, [PLACES * len(fitted)])
    by_card = dict(zip(fitted, by_place.reshape(len(layer), PLACES, -1).T, strict=True))
    average = np.mean(list(by_card.values()), axis=0)
    chosen = np.array([by_card.get(card, average) for card in cards])
    return np.hstack([chosen.T.reshape(len(layer), -1), others])
