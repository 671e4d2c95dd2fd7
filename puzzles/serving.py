"""Which puzzle an address means. The first request for a day or a number takes one from the stock."""

import re
from contextlib import suppress
from datetime import date
from typing import Any

from django.db import IntegrityError, transaction
from django.db.models import Max
from django.utils import timezone

from accounts.models import User
from core.refusals import NotFound, NotNow
from puzzles import days, stock
from puzzles.models import Attempt, Puzzle
from puzzles.setters import SETTERS
from puzzles.setters.base import DIFFICULTIES

# A new site has this many earlier days too, so that its first visitor finds a whole week.
DAYS_BEFORE_THE_FIRST = 6
NUMBERED = re.compile(r"([a-z]+)-([1-9][0-9]{0,8})")
DATED = re.compile(r"[0-9]{4}-[0-9]{2}-[0-9]{2}")


def today() -> date:
    return days.day_of(timezone.now())


def first_day() -> date:
    opened = Puzzle.objects.order_by("pk").values_list("created_at", flat=True).first()
    return min(today(), days.day_of(opened or timezone.now())) - DAYS_BEFORE_THE_FIRST * days.DAY


def find(game: str, which: str, reader: User | None) -> Puzzle:
    """As `by_slug`, and also "today", or a difficulty for the first that the reader has not finished."""
    if game in SETTERS and which in DIFFICULTIES:
        return _next_of(game, which, reader)
    return by_slug(game, today().isoformat() if which == "today" else which)


def by_slug(game: str, slug: str) -> Puzzle:
    """A slug, such as 2027-01-04 or hard-3, means the same puzzle for ever."""
    if game in SETTERS and (day := _as_day(slug)):
        return daily(game, day)
    if game in SETTERS and (numbered := NUMBERED.fullmatch(slug)):
        place = {"difficulty": numbered[1], "number": int(numbered[2])}
        if puzzle := Puzzle.objects.filter(game=game, **place).first():
            return puzzle
    raise NotFound("There is no such puzzle.", code="no_such_puzzle")


def todays() -> list[Puzzle]:
    """One for each game. A page that only mentions them does without one that is not ready."""
    day = today()
    served = {puzzle.game: puzzle for puzzle in Puzzle.objects.filter(day=day)}
    found = []
    for game in SETTERS:
        with suppress(NotNow):
            found.append(served.get(game) or daily(game, day))
    return found


def daily(game: str, day: date) -> Puzzle:
    if day > today():
        raise NotFound("That day has not begun. A new puzzle comes at midnight UTC.", code="no_such_puzzle")
    if puzzle := Puzzle.objects.filter(game=game, day=day).first():
        return puzzle
    if day < first_day():
        raise NotFound("This site had no puzzles yet on that day.", code="no_such_puzzle")
    stock.open_with_starters(game)
    if day == today() and not stock.waiting(game).exists():
        stock.find_one_now(game)
    # If the weekday's own difficulty has run out, another stands in.
    spares = sorted(stock.waiting(game), key=lambda spare: spare.difficulty != days.difficulty_on(day))
    return _serve(game, spares, day=day)


def _next_of(game: str, difficulty: str, reader: User | None) -> Puzzle:
    """The supply grows only for someone who has finished all of it, which following links never does."""
    served = Puzzle.objects.filter(game=game, difficulty=difficulty, number__isnull=False).order_by("number")
    # This is read first. Otherwise two requests at once could each add a puzzle.
    last = served.aggregate(last=Max("number"))["last"] or 0
    finished = reader.puzzle_attempts.exclude(status=Attempt.Status.OPEN).values("puzzle") if reader else []
    if puzzle := served.exclude(pk__in=finished).first():
        return puzzle
    stock.open_with_starters(game)
    spares = list(stock.waiting(game).filter(difficulty=difficulty))
    return _serve(game, spares, difficulty=difficulty, number=last + 1)


def _serve(game: str, spares: list[Puzzle], **place: Any) -> Puzzle:
    """Gives the place to the first spare that is still free. If it was filled meanwhile, that stands."""
    with suppress(IntegrityError), transaction.atomic():
        for spare in spares:
            if stock.waiting(game).filter(pk=spare.pk).update(**place):
                break
    if puzzle := Puzzle.objects.filter(game=game, **place).first():
        return puzzle
    raise NotNow("That puzzle is not ready yet. Try again in a few minutes.", code="puzzle_not_ready")


def _as_day(slug: str) -> date | None:
    try:
        return date.fromisoformat(slug) if DATED.fullmatch(slug) else None
    except ValueError:
        return None
