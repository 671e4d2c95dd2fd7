"""The puzzles that wait to be served, and the job that keeps enough of them."""

import hashlib
import json
import time
from collections import Counter
from collections.abc import Iterable
from dataclasses import asdict
from random import Random

from django.db.models import QuerySet
from django.utils import timezone

from puzzles.days import DAY
from puzzles.models import Puzzle
from puzzles.setters import SETTERS, stored
from puzzles.setters.base import DIFFICULTIES
from puzzles.setters.stored import Stored

# Both are for each game and difficulty.
KEPT = 6
MOST_NEW_IN_A_DAY = 200
# A search begins no further match after this long.
SEARCH_SECONDS = 1.5


def waiting(game: str) -> QuerySet[Puzzle]:
    return Puzzle.objects.filter(game=game, day=None, number=None).order_by("pk")


def open_with_starters(game: str) -> None:
    """A new site has puzzles at once, and searches for none."""
    if not Puzzle.objects.filter(game=game).exists():
        _store(stored.starters(game))


def top_up() -> None:
    """The job. It leaves a game alone until someone has asked for one of its puzzles."""
    for game in SETTERS:
        if Puzzle.objects.filter(game=game).exists():
            _search(game, _wanted(game))


def find_one_now(game: str) -> None:
    """For a day that begins with the stock empty. Any difficulty will do."""
    deadline, random = time.monotonic() + SEARCH_SECONDS, Random()
    while not (found := stored.from_one_match(game, random)) and time.monotonic() < deadline:
        pass
    _store(found)


def _wanted(game: str) -> Counter[str]:
    kept = Counter(waiting(game).values_list("difficulty", flat=True))
    lately = Puzzle.objects.filter(game=game, created_at__gt=timezone.now() - DAY)
    made = Counter(lately.values_list("difficulty", flat=True))
    return +Counter({name: min(KEPT - kept[name], MOST_NEW_IN_A_DAY - made[name]) for name in DIFFICULTIES})


def _search(game: str, wanted: Counter[str]) -> None:
    """The random numbers are seeded by the system and never kept, so nobody can foresee a puzzle."""
    deadline, random = time.monotonic() + SEARCH_SECONDS, Random()
    while wanted and time.monotonic() < deadline:
        found = [one for one in stored.from_one_match(game, random) if wanted[one.difficulty]]
        _store(found)
        wanted -= Counter(one.difficulty for one in found)


def _store(found: Iterable[Stored]) -> None:
    rows = [Puzzle(**asdict(one), fingerprint=_fingerprint(one)) for one in found]
    Puzzle.objects.bulk_create(rows, ignore_conflicts=True)


def _fingerprint(one: Stored) -> str:
    return hashlib.sha256(json.dumps([one.game, one.data["state"]], sort_keys=True).encode()).hexdigest()
