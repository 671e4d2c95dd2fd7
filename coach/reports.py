"""A review in words, as its page shows it and the API gives it."""

from dataclasses import dataclass, fields
from typing import Any, Literal

from coach.analysis import Analysis, Figures, Finding, SeatAnalysis
from core.translation import translate
from games.bots import BRAINS
from games.narration import NARRATORS
from games.rules.base import AnyRules
from games.rules.codec import Codec


@dataclass(frozen=True, slots=True)
class Moment:
    """A decision that could have been better. `step` is the replay's step just before it."""

    step: int
    round: int
    seat: int
    played: str
    played_chance: float
    better: str
    better_actions: list[Any]
    better_chance: float
    reason: str

    @property
    def cost(self) -> float:
        return self.better_chance - self.played_chance


@dataclass(frozen=True, slots=True, kw_only=True)
class Account(Figures):
    """How a seat got from its chance at the start to its result, and its costliest decisions."""

    moments: list[Moment]


@dataclass(frozen=True, slots=True)
class Report:
    # Each seat's chance to win at the start, and after each round.
    chances: list[list[float]]
    seats: list[Account]
    format: Literal[1] = 1


ANALYSES: Codec[Analysis] = Codec(Analysis, "report")
REPORTS: Codec[Report] = Codec(Report, "report")


def from_stored(stored: dict[str, Any], rules: AnyRules) -> Report:
    """In the current language. Version 1.0 stored the report itself, so its reviews stay in English."""
    if stored["format"] == 1:
        return REPORTS.load(stored)
    analysis = ANALYSES.load(stored)
    return Report(analysis.chances, [_account(seat, rules) for seat in analysis.seats])


def _account(seat: SeatAnalysis, rules: AnyRules) -> Account:
    figures = {field.name: getattr(seat, field.name) for field in fields(Figures)}
    return Account(**figures, moments=[_moment(finding, rules) for finding in seat.moments])


def _moment(finding: Finding, rules: AnyRules) -> Moment:
    narrator, word = NARRATORS[rules.game], BRAINS[rules.game].word
    view = rules.views.load(finding.view)
    return Moment(
        step=finding.step,
        round=finding.round,
        seat=finding.seat,
        played=narrator.describe_move(view, rules.actions.load(finding.played_actions)),
        played_chance=finding.played_chance,
        better=narrator.describe_move(view, rules.actions.load(finding.better_actions)),
        better_actions=finding.better_actions,
        better_chance=finding.better_chance,
        reason=" ".join(translate(word(reason)) for reason in finding.reasons),
    )
