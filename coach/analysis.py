"""Reviewing a finished match: each decision is judged by what its seat could know then."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain, pairwise
from random import Random
from typing import Any

from coach.findings import Analysis, Finding, Mark, SeatAnalysis
from games.bots import BRAINS
from games.bots.base import Sight
from games.rules import log
from games.rules.base import EVERYTHING, AnyRules, Viewer
from games.rules.record import Record

SHOWN = 3
# A sound decision was unlucky if its seat had lost this much chance by the round of its next one.
BAD_LUCK = 0.15


def review(record: Record) -> Iterator[float | Analysis]:
    """Yields the share that is done after each move, so that the caller can pause it, and then the result."""
    rules, seats = record.rules, range(len(record.seats))
    entries = [move.entry for move in record.moves]
    steps = log.fold(rules, rules.options.load(record.options), record.table, entries)
    opening = next(steps)
    seen: list[list[Any]] = [[] for _ in seats]
    findings: list[list[Finding]] = [[] for _ in seats]
    rivals, leaving = [0.0] * len(seats), [0.0] * len(seats)
    chances = [_chances(rules, opening.state)]
    # The chances as each round began and at the end, without what resignations and forfeits did to them.
    from_play = {rules.round(opening.state): chances[0]}
    for number, (step, next_step) in enumerate(pairwise(chain([opening], steps))):
        entry, before, after = entries[number], step.state, next_step.state
        for seat in seats:
            seen[seat] += rules.view_events(step.events, Viewer(seat))
        if isinstance(entry, log.Left):
            for seat, (was, now) in enumerate(
                zip(_chances(rules, before), _chances(rules, after), strict=True)
            ):
                leaving[seat] += now - was
        elif isinstance(entry, log.Decided) and (
            finding := _judge(rules, before, number, entry, seen[entry.seat])
        ):
            findings[entry.seat].append(finding)
            others = [seat for seat in rules.still_in(before) if seat != entry.seat]
            for seat in others:
                rivals[seat] += finding.cost / len(others)
        if log.closes_round(rules, before, after):
            chances.append(_chances(rules, after))
            from_play[rules.round(before) + 1] = [chances[-1][seat] - leaving[seat] for seat in seats]
        yield (number + 1) / len(entries)

    accounts = []
    for seat, start, end in zip(seats, chances[0], chances[-1], strict=True):
        graded = _with_bad_luck(findings[seat], {number: row[seat] for number, row in from_play.items()})
        own = -sum(finding.cost for finding in graded)
        accounts.append(
            SeatAnalysis(
                start=start,
                own_decisions=own,
                rivals_decisions=rivals[seat],
                leaving=leaving[seat],
                luck=end - start - own - rivals[seat] - leaving[seat],
                end=end,
                decisions=sum(isinstance(entry, log.Decided) and entry.seat == seat for entry in entries),
                marks=[Mark(finding.step, finding.round, finding.grade) for finding in graded],
                moments=_costliest(graded),
                highlights=_highlights(graded),
            )
        )
    yield Analysis(chances, accounts)


def _chances(rules: AnyRules, state: Any) -> list[float]:
    if result := rules.result(state):
        share = 1 / result.places.count(1)
        return [share if place == 1 else 0.0 for place in result.places]
    return [float(chance) for chance in BRAINS[rules.game].chances(rules, rules.view(state, EVERYTHING))]


def _judge(rules: AnyRules, state: Any, step: int, entry: log.Decided, seen: list[Any]) -> Finding | None:
    view, played = rules.view(state, Viewer(entry.seat)), rules.actions.load(entry.actions)
    found = BRAINS[rules.game].assess(Sight(rules, entry.seat, view, seen), played, Random(step))
    if found is None:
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
        grade=found.verdict,
        swing=float(found.edge),
    )


def _with_bad_luck(findings: Sequence[Finding], chance_at: Mapping[int, float]) -> list[Finding]:
    """Regrades one seat's decisions. `chance_at` is its chance as each round began, and at the end.

    A fall is put down to the seat's last decision of a round, and only if it made no mistake in that round.
    """
    graded = list(findings)
    spoiled = {finding.round for finding in findings if finding.grade == "mistake"}
    last_in_round = {finding.round: at for at, finding in enumerate(findings)}
    for this_round, next_round in pairwise([*last_in_round, max(chance_at)]):
        fall = chance_at[this_round] - chance_at[next_round]
        if fall >= BAD_LUCK and this_round not in spoiled:
            at = last_in_round[this_round]
            graded[at] = replace(graded[at], grade="unlucky", swing=fall)
    return graded


def _costliest(findings: Sequence[Finding]) -> list[Finding]:
    mistakes = [finding for finding in findings if finding.grade == "mistake"]
    return sorted(mistakes, key=lambda finding: -finding.cost)[:SHOWN]


def _highlights(findings: Sequence[Finding]) -> list[Finding]:
    by_grade = ([each for each in findings if each.grade == grade] for grade in ("good", "unlucky"))
    return [max(group, key=lambda finding: finding.swing) for group in by_grade if group]
