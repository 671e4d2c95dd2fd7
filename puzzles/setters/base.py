"""What a game must bring to have puzzles."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, ClassVar

from games.bots import BOTS
from games.bots.base import Sight
from games.rules import rules_for
from games.rules.base import AnyRules, Preview, Result, Table, Viewer
from games.rules.dice import Dice

DIFFICULTIES = ("easy", "medium", "hard")
# The player's seat in every puzzle, and the rival's.
YOU, RIVAL = 0, 1
# No verdict depends on a draw, so every answer is played out with the same dice.
ANY_TABLE = Table(seats=2, dice=Dice("puzzle"))
CHEAP_BOTS = ("recruit", "captain")


@dataclass(frozen=True, slots=True)
class Goal:
    """What counts as solved. Puzzles store the code, so it never changes."""

    code: str
    target: int | None = None


@dataclass(frozen=True, slots=True)
class Hint:
    """One true thing about the solution. Its subject is a card, or a region counted from 0."""

    code: str
    subject: str | int


@dataclass(frozen=True, slots=True)
class Problem:
    """A position that has been proved to make a puzzle."""

    state: Any
    goal: Goal
    solution: tuple[Any, ...]
    hint: Hint
    # How many tries someone who only guesses would need on average. The difficulty follows from it.
    guesses: int


@dataclass(frozen=True, slots=True)
class Verdict:
    """What the rules make of an answer. Neither the view nor the events go as far as a draw."""

    is_right: bool
    view: Any
    events: tuple[Any, ...]
    # Set if the view is that of a match which the answer has ended.
    result: Result | None = None


class Setter(ABC):
    game: ClassVar[str]
    # Whose eyes the player has.
    viewer: ClassVar[Viewer]
    # The fewest guesses that make a puzzle easy, medium and hard. With fewer still, it is no puzzle.
    least_guesses: ClassVar[tuple[int, int, int]]
    # How many rounds of a match are searched.
    rounds_searched: ClassVar[int]

    @abstractmethod
    def pose(self, rules: Any, state: Any) -> Problem | None:
        """The puzzle in a state of the bots' match, if there is one."""

    @abstractmethod
    def judge(self, rules: Any, state: Any, goal: Goal, actions: Sequence[Any]) -> Verdict:
        """Plays an answer by the real rules, which raise `Illegal` to refuse it."""

    def preview(self, rules: Any, state: Any, plan: Sequence[Any]) -> Preview[Any, Any]:
        """Where part of an answer leads, as the player sees it. The rules raise `Illegal` to refuse it."""
        preview: Preview[Any, Any] = rules.preview(state, YOU, plan)
        return preview

    def difficulty(self, problem: Problem) -> str | None:
        grades = zip(DIFFICULTIES, self.least_guesses, strict=True)
        return next((name for name, least in reversed(list(grades)) if problem.guesses >= least), None)

    def search_a_match(self, random: Random) -> Iterator[tuple[str, Problem]]:
        """Has two bots play, and gives the puzzles that come up, each with its difficulty."""
        rules = rules_for(self.game)
        for state in bots_states(rules, random, self.rounds_searched):
            problem = self.pose(rules, state)
            if problem and (difficulty := self.difficulty(problem)):
                yield difficulty, problem


def bots_states(rules: AnyRules, random: Random, rounds: int) -> Iterator[Any]:
    """The state before each decision of a new match between two of the cheap bots."""
    table = Table(seats=2, dice=Dice(random.randbytes(16).hex()))
    bots = [BOTS[rules.game][random.choice(CHEAP_BOTS)] for _ in range(table.seats)]
    state = rules.start(rules.options.load({}), table).state
    while rules.result(state) is None and rules.round(state) <= rounds:
        yield state
        seat = random.choice(rules.waiting(state))
        actions = bots[seat](Sight(rules, seat, rules.view(state, Viewer(seat))), random)
        state = rules.play(state, seat, actions, table).state
