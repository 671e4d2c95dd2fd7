"""What a puzzle's page needs from each game, beside its board."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import ClassVar

from django_stubs_ext import StrOrPromise

from games.reading.values import SeenSeat
from puzzles.setters.base import Problem, Verdict


class Wording(ABC):
    game: ClassVar[str]
    # What all of the game's puzzles are called, and how they are played.
    title: ClassVar[StrOrPromise]
    how_to_play: ClassVar[StrOrPromise]
    # Whether the next try starts from the plan that missed, rather than from nothing.
    keeps_a_missed_plan: ClassVar[bool]

    @abstractmethod
    def goal(self, problem: Problem) -> str: ...

    @abstractmethod
    def hint(self, problem: Problem) -> str: ...

    @abstractmethod
    def hinted_control(self, problem: Problem) -> str:
        """A CSS selector for the part of the board that the hint is about."""

    @abstractmethod
    def outcome(self, problem: Problem, verdict: Verdict) -> str:
        """What an answer came to."""

    @abstractmethod
    def steps(self, problem: Problem, verdict: Verdict, seats: Sequence[SeenSeat]) -> list[str]:
        """An answer in words, line by line."""
