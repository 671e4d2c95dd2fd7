"""A review in words, as its page shows it and the API gives it."""

from dataclasses import dataclass, field, fields
from typing import Any, Literal

from coach.findings import Analysis, Figures, Finding, Grade, SeatAnalysis
from core.translation import translate
from games.bots import BRAINS
from games.narration import NARRATORS
from games.rules.base import AnyRules
from games.rules.codec import Codec


@dataclass(frozen=True, slots=True)
class Moment:
    """A decision that the coach has judged. `step` is the replay's step just before it."""

    step: int
    round: int
    seat: int
    played: str
    played_chance: float
    better: str
    better_actions: list[Any]
    better_chance: float
    reason: str
    grade: Grade = "mistake"
    # The chance that a good decision gained over an ordinary one, or that bad luck took after a sound one.
    swing: float = 0.0

    @property
    def cost(self) -> float:
        return self.better_chance - self.played_chance

    @property
    def instead(self) -> list[Any] | None:
        """The actions to show beside the played ones, if those were a mistake."""
        return self.better_actions if self.grade == "mistake" else None


@dataclass(frozen=True, slots=True, kw_only=True)
class SeatReport(Figures):
    """How a seat got from its chance at the start to its result, and the decisions worth a look."""

    # The mistakes, costliest first.
    moments: list[Moment]
    # The best decision and the unluckiest, where the seat has such.
    highlights: list[Moment] = field(default_factory=list)


@dataclass(frozen=True, slots=True)
class Report:
    # Each seat's chance to win at the start, and after each round.
    chances: list[list[float]]
    seats: list[SeatReport]
    format: Literal[1] = 1


ANALYSES: Codec[Analysis] = Codec(Analysis, "report")
REPORTS: Codec[Report] = Codec(Report, "report")


def from_stored(stored: dict[str, Any], rules: AnyRules) -> Report:
    """In the current language. Version 1.0 stored the report itself, so its reviews stay in English."""
    if stored["format"] == 1:
        return REPORTS.load(stored)
    analysis = ANALYSES.load(stored)
    return Report(analysis.chances, [_seat_report(seat, rules) for seat in analysis.seats])


def _seat_report(seat: SeatAnalysis, rules: AnyRules) -> SeatReport:
    return SeatReport(
        **{figure.name: getattr(seat, figure.name) for figure in fields(Figures)},
        moments=[_moment(finding, rules) for finding in seat.moments],
        highlights=[_moment(finding, rules) for finding in seat.highlights],
    )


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
        grade=finding.grade,
        swing=finding.swing,
    )
