from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, Generic, TypeVar

R = TypeVar("R")
V = TypeVar("V")


@dataclass(frozen=True, slots=True)
class Sight(Generic[R, V]):
    """All that a bot is told."""

    rules: R
    seat: int
    view: V


# Returns one whole decision.
Bot = Callable[[Sight[Any, Any], Random], Sequence[Any]]
