"""Randomness that anyone can check once the seed is revealed. docs/architecture.md specifies it.

Python does not promise that `random` gives the same draws in every version, and matches must refold for ever.
"""

import hashlib
import hmac
import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import TypeVar

T = TypeVar("T")

_COMPACT = json.JSONEncoder(separators=(",", ":"))


def hash_seed(seed: str) -> str:
    """What a room publishes: SHA-256 of the seed as it is later shown, in 64 hex digits."""
    return hashlib.sha256(seed.encode()).hexdigest()


@dataclass(frozen=True, slots=True)
class Dice:
    """A match's seed, and its players' salts in the order in which they joined."""

    seed: str = field(repr=False)
    salts: tuple[str, ...] = ()

    def roll(self, purpose: str, number: int = 0) -> "Draws":
        """The draws for one purpose, such as ("rewards", 3). No roll depends on any other."""
        return Draws(self, purpose, number)

    def seating(self) -> list[int]:
        """For each seat in turn, its player's place in the order of joining."""
        return self.roll("seats").shuffled(range(len(self.salts)))


class Draws:
    def __init__(self, dice: Dice, purpose: str, number: int) -> None:
        self._key = dice.seed.encode()
        self._label = [list(dice.salts), purpose, number]
        self._count = 0

    def below(self, limit: int) -> int:
        """A whole number from 0 to limit − 1. Reducing 256 bits leaves no measurable bias."""
        message = _COMPACT.encode([*self._label, self._count])
        self._count += 1
        return int.from_bytes(hmac.digest(self._key, message.encode(), "sha256")) % limit

    def shuffled(self, items: Iterable[T]) -> list[T]:
        left = list(items)
        return [left.pop(self.below(size)) for size in range(len(left), 0, -1)]

    def weighted(self, weights: Mapping[T, int]) -> T:
        tickets = [item for item, weight in weights.items() for _ in range(weight)]
        return tickets[self.below(len(tickets))]
