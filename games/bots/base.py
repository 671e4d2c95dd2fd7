"""What a game must bring for its bots and its coach."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any, Generic, Literal, TypeVar

from core.sentences import Sentence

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
class Reason:
    """One point that the coach makes. Reviews store it, so its values are JSON. `Brains.word` words it."""

    code: str
    values: dict[str, Any] = field(default_factory=dict)


# A good decision is a sound one that is clearly better than an ordinary player's would be.
Verdict = Literal["mistake", "sound", "good"]


@dataclass(frozen=True, slots=True)
class Assessment:
    """One decision, judged by what its seat could know. Both figures are that seat's chance to win."""

    played: float
    best: float
    # A whole decision that is worth `best`.
    better: Sequence[Any]
    # Why a mistake is one, or what is right about any other decision: in English, and as codes that can be
    # stored and translated.
    reason: str
    reasons: Sequence[Reason] = ()
    # Only a mistake costs anything: for the other two, `played` equals `best`.
    verdict: Verdict = "sound"
    # How much more chance a good decision has than an ordinary one.
    edge: float = 0.0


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
    # The whole sentence for one of the reasons that `assess` gives.
    word: Callable[[Reason], Sentence] = lambda reason: Sentence(reason.code)
    # The levels that play more gently in a lesson, so that its first advice is seen to work.
    lesson_levels: Mapping[str, Bot] = field(default_factory=dict)
