"""All that a player does to a puzzle. Each act may be repeated, or come from two devices at once."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from accounts.refusals import banned
from core import limits
from puzzles import days
from puzzles.models import Attempt, Puzzle
from puzzles.setters.base import Verdict


def answer(*, user: User, puzzle: Puzzle, actions: Any) -> Verdict:
    """An answer that the rules refuse is no try, and nor is one that repeats the last."""
    with _changing(user, puzzle) as attempt:
        loaded = puzzle.rules.actions.load(actions)
        verdict, tried = puzzle.judge(loaded), puzzle.rules.actions.dump(loaded)
        if not attempt.is_finished and tried != attempt.last_try:
            attempt.tries += 1
            if verdict.is_right:
                attempt.answer = tried
                _finish(attempt, Attempt.Status.SOLVED)
        attempt.last_try = tried
    return verdict


def take_hint(*, user: User, puzzle: Puzzle) -> None:
    with _changing(user, puzzle) as attempt:
        if not attempt.is_finished:
            attempt.used_hint = True


def give_up(*, user: User, puzzle: Puzzle) -> None:
    with _changing(user, puzzle) as attempt:
        if not attempt.is_finished:
            _finish(attempt, Attempt.Status.GAVE_UP)


def hand_over(*, guest: User, account: User) -> None:
    """The caller holds both players' locks. Where both tried a puzzle, the better attempt is kept."""
    shared = account.puzzle_attempts.filter(puzzle__attempts__user=guest)
    own = {attempt.puzzle_id: attempt for attempt in shared}
    for brought in guest.puzzle_attempts.filter(puzzle__in=own):
        min(brought, own[brought.puzzle_id], key=_merit).delete()
    guest.puzzle_attempts.update(user=account)


def _merit(attempt: Attempt) -> tuple[bool, ...]:
    return attempt.streak_day is not None, attempt.is_solved, attempt.is_finished, attempt.used_hint


@contextmanager
def _changing(user: User, puzzle: Puzzle) -> Iterator[Attempt]:
    """The player's lock puts their devices in order, and keeps a ban or a deletion from coming between."""
    limits.PUZZLE_TRIES.spend(user.pk)
    with transaction.atomic():
        if not User.objects.locking().filter(pk=user.pk, is_active=True).first():
            raise banned()
        attempt = user.puzzle_attempts.filter(puzzle=puzzle).first() or Attempt(user=user, puzzle=puzzle)
        yield attempt
        attempt.save()


def _finish(attempt: Attempt, status: Attempt.Status) -> None:
    attempt.status, attempt.finished_at = status, timezone.now()
    day = attempt.puzzle.day
    if attempt.is_solved and day and days.is_in_time(day, attempt.finished_at):
        attempt.streak_day = day
