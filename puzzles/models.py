from collections.abc import Sequence
from functools import cached_property
from typing import Any

from django.db import models
from django.db.models import Q
from django.utils import timezone

from accounts.models import User
from core.urls import url_of
from games.rules import GAMES, rules_for
from games.rules.base import AnyRules
from puzzles.setters import SETTERS, stored
from puzzles.setters.base import Problem, Verdict


class Puzzle(models.Model):
    """It waits in stock, where no address reaches it, until it gets a day or a number for good."""

    game = models.CharField(max_length=20)
    rules_version = models.PositiveSmallIntegerField()
    difficulty = models.CharField(max_length=10)
    day = models.DateField(null=True, blank=True)
    # Its place in the endless supply of its game and difficulty.
    number = models.PositiveIntegerField(null=True, blank=True)
    # As `setters.stored` writes it. It holds the solution, and any hidden cards.
    data = models.JSONField()
    # A hash of the position, so that none is stored twice.
    fingerprint = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["day", "game"], name="one_puzzle_a_day"),
            models.UniqueConstraint(fields=["game", "difficulty", "number"], name="one_puzzle_a_number"),
            models.CheckConstraint(condition=Q(day=None) | Q(number=None), name="puzzle_has_one_address"),
        ]

    def __str__(self) -> str:
        return f"{GAMES[self.game]} puzzle {self.slug if self.day or self.number else 'in reserve'}"

    def get_absolute_url(self) -> str:
        return url_of("puzzle", self.game, self.slug)

    @property
    def slug(self) -> str:
        return self.day.isoformat() if self.day else f"{self.difficulty}-{self.number}"

    @property
    def rules(self) -> AnyRules:
        return rules_for(self.game, self.rules_version)

    @cached_property
    def problem(self) -> Problem:
        return stored.load(self.rules, self.data)

    @property
    def view(self) -> Any:
        """The position as the player sees it."""
        return self.rules.view(self.problem.state, SETTERS[self.game].viewer)

    def judge(self, actions: Sequence[Any]) -> Verdict:
        return SETTERS[self.game].judge(self.rules, self.problem.state, self.problem.goal, actions)


class Attempt(models.Model):
    """How one player has got on with one puzzle. Once it is finished, only `last_try` changes."""

    class Status(models.TextChoices):
        OPEN = "open"
        SOLVED = "solved"
        GAVE_UP = "gave_up"

    user = models.ForeignKey(User, models.CASCADE, related_name="puzzle_attempts")
    puzzle = models.ForeignKey(Puzzle, models.PROTECT, related_name="attempts")
    status = models.CharField(max_length=10, choices=Status, default=Status.OPEN)
    tries = models.PositiveIntegerField(default=0)
    used_hint = models.BooleanField(default=False)
    # The actions that were last judged, and those that solved it.
    last_try = models.JSONField(null=True, blank=True)
    answer = models.JSONField(null=True, blank=True)
    # The day for which it counts in the streak. Only a daily puzzle that was solved in time has one.
    streak_day = models.DateField(null=True, blank=True)
    started_at = models.DateTimeField(default=timezone.now)
    finished_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "puzzle"], name="one_attempt_at_a_puzzle")]

    def __str__(self) -> str:
        return f"Puzzle attempt {self.pk}"

    @property
    def is_finished(self) -> bool:
        return self.status != Attempt.Status.OPEN

    @property
    def is_solved(self) -> bool:
        return self.status == Attempt.Status.SOLVED
