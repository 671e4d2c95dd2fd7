"""What a game must bring for its bots and its coach."""

from collections.abc import Callable, Mapping, Sequence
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
    # What has happened so far, oldest first, as this seat saw it. It may lack the opening deal.
    events: Sequence[Any] = ()


@dataclass(frozen=True, slots=True)
class Assessment:
    """One decision, judged by what its seat could know. Both figures are that seat's chance to win."""

    played: float
    best: float
    # A whole decision worth `best`, and a plain sentence or two on why it is better than the one played.
    better: Sequence[Any]
    reason: str


# Returns one whole decision.
Bot = Callable[[Sight[Any, Any], Random], Sequence[Any]]


@dataclass(frozen=True, slots=True)
class Brains:
    # Weakest first.
    levels: Mapping[str, Bot]
    # Each seat's chance to win, from the rules and the all-seeing view of a running game. They sum to 1.
    chances: Callable[[Any, Any], Sequence[float]]
    # Takes the decision that was played. None if there was nothing to choose.
    assess: Callable[[Sight[Any, Any], Sequence[Any], Random], Assessment | None]
