"""When a clock runs out.

A deadline is always worked out afresh from the clock's start and the pauses on record. That is why a pause
is given back exactly once, however often this runs and however pauses overlap.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Literal

from accounts.sleep import Sleep
from games.schedules import SHORTEST_TURN, Schedule, first_moment

AFTER_WAKING = timedelta(hours=1)

Reason = Literal["sleep", "away", "outage", "extension", "pause"]


@dataclass(frozen=True, slots=True, order=True)
class Pause:
    start: datetime
    end: datetime
    reason: Reason


def deadline(
    started: datetime, length: timedelta, pauses: Iterable[Pause], sleep: Sleep | None, extension: timedelta
) -> tuple[datetime, list[Reason]]:
    """The deadline, and why it is later than `started + length`."""
    reasons: set[Reason] = {"extension"} if extension else set()

    def past_the_night(at: datetime) -> datetime:
        if night := sleep and sleep.night_around(at):
            reasons.add("sleep")
            return night[1] + AFTER_WAKING
        return at

    # Time is always added to the deadline as the player was shown it, so nothing can bring that forward.
    due = past_the_night(started + length)
    for pause in _without_overlaps(pauses, started):
        if extension and pause.start >= due:
            due, extension = past_the_night(due + extension), timedelta()
        if pause.start < due:
            due = past_the_night(due + (pause.end - pause.start))
            reasons.add(pause.reason)
    return past_the_night(due + extension), sorted(reasons)


def scheduled_deadline(
    started: datetime, length: timedelta, pauses: Iterable[Pause], schedule: Schedule, extension: timedelta
) -> tuple[datetime, list[Reason]]:
    """As `deadline`, but at a moment of the schedule. Only an outage leads to any other time."""
    reasons: set[Reason] = {"extension"} if extension else set()
    due = moment = first_moment(schedule, started + length + extension)
    for pause in _without_overlaps(pauses, started):
        if pause.start >= due:
            break
        if pause.reason != "outage":
            due = moment = first_moment(schedule, due + (pause.end - pause.start))
            reasons.add(pause.reason)
        elif pause.end > (last_hours_begin := moment - SHORTEST_TURN):
            due += pause.end - max(pause.start, last_hours_begin)
            reasons.add("outage")
    return due, sorted(reasons)


def time_used(started: datetime, until: datetime, pauses: Iterable[Pause]) -> timedelta:
    paused = (
        min(pause.end, until) - pause.start
        for pause in _without_overlaps(pauses, started)
        if pause.start < until
    )
    return until - started - sum(paused, timedelta())


def _without_overlaps(pauses: Iterable[Pause], since: datetime) -> Iterable[Pause]:
    """The pauses in order, trimmed so that none starts before `since` and no two overlap."""
    for pause in sorted(pauses):
        if pause.end > max(pause.start, since):
            yield Pause(max(pause.start, since), pause.end, pause.reason)
            since = pause.end
