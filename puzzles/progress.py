"""How a player has got on. It is shown to nobody else."""

from collections import Counter
from dataclasses import dataclass
from datetime import date
from typing import Any

from django.db.models import Count, F
from django.utils import timezone

from accounts.models import User
from puzzles import days
from puzzles.models import Attempt, Puzzle


@dataclass(frozen=True, slots=True)
class Calendar:
    """A player's daily puzzles."""

    today: date
    # The days that count for the streak.
    counted: frozenset[date]
    statuses: dict[tuple[str, date], str]

    @property
    def streak(self) -> days.Streak:
        return days.streak(self.counted, timezone.now())

    @property
    def week(self) -> list[date]:
        """The last seven days, ending with today."""
        return [self.today - back * days.DAY for back in reversed(range(len(days.WEEK)))]

    def status(self, game: str, day: date) -> str:
        return self.statuses.get((game, day), Attempt.Status.OPEN)


def calendar(reader: User | None) -> Calendar:
    daily = reader.puzzle_attempts.filter(puzzle__day__isnull=False) if reader else Attempt.objects.none()
    rows = list(daily.values_list("puzzle__game", "puzzle__day", "status", "streak_day"))
    return Calendar(
        days.day_of(timezone.now()),
        frozenset(counted for *_, counted in rows if counted),
        {(game, day): status for game, day, status, _ in rows if day},
    )


def attempt_at(puzzle: Puzzle, reader: User | None) -> Attempt:
    """Someone who has not begun gets a blank attempt, which is not stored."""
    found = reader.puzzle_attempts.filter(puzzle=puzzle).first() if reader else None
    return found or Attempt(puzzle=puzzle)


def solved_counts(reader: User | None) -> Counter[tuple[str, str]]:
    """By game and difficulty."""
    solved = reader.puzzle_attempts.filter(status=Attempt.Status.SOLVED) if reader else Attempt.objects.none()
    rows = solved.values_list("puzzle__game", "puzzle__difficulty").annotate(count=Count("pk"))
    return Counter({(game, difficulty): count for game, difficulty, count in rows})


def solvers(puzzle: Puzzle) -> int:
    """How many people have solved it. Programs and banned players are left out."""
    solved = puzzle.attempts.filter(status=Attempt.Status.SOLVED, user__is_active=True)
    return solved.exclude(user__kind=User.Kind.BOT).count()


def for_download(user: User) -> list[Any]:
    own = ("status", "tries", "used_hint", "last_try", "answer", "streak_day", "started_at", "finished_at")
    of_puzzle = {name: F(f"puzzle__{name}") for name in ("game", "day", "difficulty", "number")}
    return list(user.puzzle_attempts.order_by("pk").values(*own, **of_puzzle))
