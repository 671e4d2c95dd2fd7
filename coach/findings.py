"""What a review stores. It holds no words: `reports.py` adds them, in the reader's language."""

from dataclasses import dataclass, field
from typing import Any, Literal

from games.bots.base import Reason, Verdict

# A game's verdict on a decision, or "unlucky" for a sound one after which the seat's chance fell far.
Grade = Verdict | Literal["unlucky"]


@dataclass(frozen=True, slots=True)
class Finding:
    """One decision that the coach has judged. Only for a mistake do the played and the better one differ."""

    # The replay's step just before the decision.
    step: int
    round: int
    seat: int
    # What the seat saw, and the two decisions, as the rules write them in JSON.
    view: dict[str, Any]
    played_actions: list[Any]
    played_chance: float
    better_actions: list[Any]
    better_chance: float
    reasons: list[Reason]
    grade: Grade = "mistake"
    # The chance that a good decision gained over an ordinary one, or that bad luck took after a sound one.
    swing: float = 0.0

    @property
    def cost(self) -> float:
        return self.better_chance - self.played_chance


@dataclass(frozen=True, slots=True)
class Mark:
    """The grade of one decision, without its details."""

    step: int
    round: int
    grade: Grade


@dataclass(frozen=True, slots=True, kw_only=True)
class Figures:
    """How a seat got from its chance at the start to its result. The first five add up to `end`."""

    start: float
    own_decisions: float
    rivals_decisions: float
    leaving: float
    luck: float
    end: float
    decisions: int = 0
    # One for each decision in which there was a choice. Reviews from before there were grades have none.
    marks: list[Mark] = field(default_factory=list)

    @property
    def skill(self) -> float:
        return self.own_decisions + self.rivals_decisions

    @property
    def mean_cost(self) -> float | None:
        return abs(self.own_decisions) / self.decisions if self.decisions else None


@dataclass(frozen=True, slots=True, kw_only=True)
class SeatAnalysis(Figures):
    # The mistakes, costliest first.
    moments: list[Finding]
    # The best decision and the unluckiest, where the seat has such.
    highlights: list[Finding] = field(default_factory=list)


@dataclass(frozen=True, slots=True)
class Analysis:
    # Each seat's chance to win at the start, and after each round.
    chances: list[list[float]]
    seats: list[SeatAnalysis]
    format: Literal[2] = 2
