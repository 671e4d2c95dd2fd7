"""Reviewing a finished match: each decision is judged by what its seat could know then."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, pairwise
from random import Random
from typing import Any, Literal

from games.bots import BRAINS
from games.bots.base import Reason, Sight
from games.rules import log
from games.rules.base import EVERYTHING, AnyRules, Viewer
from games.rules.record import Record

SHOWN = 3
# Below this, the coach cannot tell two moves apart.
NOISE = 0.005


@dataclass(frozen=True, slots=True)
class Finding:
    """A decision that could have been better. It is stored, so it holds no words: `reports.py` adds them."""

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

    @property
    def cost(self) -> float:
        return self.better_chance - self.played_chance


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

    @property
    def skill(self) -> float:
        return self.own_decisions + self.rivals_decisions

    @property
    def mean_cost(self) -> float | None:
        return abs(self.own_decisions) / self.decisions if self.decisions else None


@dataclass(frozen=True, slots=True, kw_only=True)
class SeatAnalysis(Figures):
    # The costliest first.
    moments: list[Finding]


@dataclass(frozen=True, slots=True)
class Analysis:
    # Each seat's chance to win at the start, and after each round.
    chances: list[list[float]]
    seats: list[SeatAnalysis]
    format: Literal[2] = 2


def review(record: Record) -> Iterator[float | Analysis]:
    """Yields the share that is done after each move, so that the caller can pause it, and then the result."""
    rules, seats = record.rules, range(len(record.seats))
    entries = [move.entry for move in record.moves]
    steps = log.fold(rules, rules.options.load(record.options), record.table, entries)
    opening = next(steps)
    seen: list[list[Any]] = [[] for _ in seats]
    own, rivals, leaving = ([0.0] * len(seats) for _ in range(3))
    chances, moments = [_chances(rules, opening.state)], []
    for number, (step, next_step) in enumerate(pairwise(chain([opening], steps))):
        entry, before, after = entries[number], step.state, next_step.state
        for seat in seats:
            seen[seat] += rules.view_events(step.events, Viewer(seat))
        if isinstance(entry, log.Left):
            for seat, (was, now) in enumerate(
                zip(_chances(rules, before), _chances(rules, after), strict=True)
            ):
                leaving[seat] += now - was
        elif isinstance(entry, log.Decided):
            moment = _judge(rules, before, number, entry, seen[entry.seat])
            if moment:
                moments.append(moment)
                own[entry.seat] -= moment.cost
                others = [seat for seat in rules.still_in(before) if seat != entry.seat]
                for seat in others:
                    rivals[seat] += moment.cost / len(others)
        if log.closes_round(rules, before, after):
            chances.append(_chances(rules, after))
        yield (number + 1) / len(entries)

    moments.sort(key=lambda moment: -moment.cost)
    accounts = [
        SeatAnalysis(
            start=start,
            own_decisions=own[seat],
            rivals_decisions=rivals[seat],
            leaving=leaving[seat],
            luck=end - start - own[seat] - rivals[seat] - leaving[seat],
            end=end,
            moments=[moment for moment in moments if moment.seat == seat][:SHOWN],
            decisions=sum(isinstance(entry, log.Decided) and entry.seat == seat for entry in entries),
        )
        for seat, start, end in zip(seats, chances[0], chances[-1], strict=True)
    ]
    yield Analysis(chances, accounts)


def _chances(rules: AnyRules, state: Any) -> list[float]:
    if result := rules.result(state):
        share = 1 / result.places.count(1)
        return [share if place == 1 else 0.0 for place in result.places]
    return [float(chance) for chance in BRAINS[rules.game].chances(rules, rules.view(state, EVERYTHING))]


def _judge(rules: AnyRules, state: Any, step: int, entry: log.Decided, seen: list[Any]) -> Finding | None:
    view, played = rules.view(state, Viewer(entry.seat)), rules.actions.load(entry.actions)
    found = BRAINS[rules.game].assess(Sight(rules, entry.seat, view, seen), played, Random(step))
    if found is None or found.best - found.played < NOISE:
        return None
    return Finding(
        step=step,
        round=rules.round(state),
        seat=entry.seat,
        view=rules.views.dump(view),
        played_actions=rules.actions.dump(played),
        played_chance=float(found.played),
        better_actions=rules.actions.dump(tuple(found.better)),
        better_chance=float(found.best),
        reasons=list(found.reasons),
    )
