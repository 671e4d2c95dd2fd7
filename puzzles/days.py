"""The puzzles' calendar, as pure functions. A day runs from midnight to midnight in UTC, for everyone."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta

DAY = timedelta(days=1)
# A day's puzzle counts for the streak this long into the next day, so that midnight spoils no attempt.
GRACE = timedelta(hours=2)
# Monday first.
WEEK = ("easy", "easy", "medium", "medium", "medium", "hard", "hard")


@dataclass(frozen=True, slots=True)
class Streak:
    current: int
    best: int


def day_of(instant: datetime) -> date:
    return instant.astimezone(UTC).date()


def end_of(day: date) -> datetime:
    return datetime.combine(day + DAY, time(), UTC)


def difficulty_on(day: date) -> str:
    return WEEK[day.weekday()]


def is_in_time(day: date, now: datetime) -> bool:
    """Whether solving that day's puzzle now would count for the streak."""
    return now < end_of(day) + GRACE


def run_up_to(day: date, solved: Collection[date]) -> int:
    """The number of days in a row that end with this one."""
    length = 0
    while day - length * DAY in solved:
        length += 1
    return length


def streak(solved: Collection[date], now: datetime) -> Streak:
    """A streak lasts for as long as the first day that it lacks can still be solved in time."""
    last = day_of(now)
    while last not in solved and is_in_time(last, now):
        last -= DAY
    best = max((run_up_to(day, solved) for day in solved if day + DAY not in solved), default=0)
    return Streak(run_up_to(last, solved), best)
