"""Seats and invitations, and what the rules need to know of a match's seats."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import Any

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from core.sentences import Sentence, sentence
from core.translation import translate
from games.models.match import Match
from games.rules import log
from games.rules.base import Step, Table
from games.rules.dice import Dice
from games.schedules import first_moment, next_due

READY_FOR = timedelta(minutes=5)
MISSES_TO_FORFEIT = 2
# The seats of rooms, of running matches, and of games that the next one of a series is about to follow.
STILL_PLAYING = models.Q(match__ended_at=None) | models.Q(match__next_game_at__isnull=False)
# Why a deadline is later than its clock alone would make it.
DEADLINE_REASONS = {
    "sleep": _("It was moved past your sleep hours."),
    "away": _("Your clock is stopped while you are away."),
    "extension": _("It was extended by an organiser or by whoever runs this site."),
    "pause": _("It was moved by a pause of all the clocks."),
    "outage": _("It was extended by the time that the site was down."),
}
LEVEL_NAMES = {
    "recruit": sentence("Recruit"),
    "captain": sentence("Captain"),
    # Translators: This is the military rank, as the level of a bot.
    "general": sentence("General"),
    "tutor": sentence("Tutor"),
}


def level_name(level: str) -> str | Sentence:
    return LEVEL_NAMES.get(level, level.capitalize())


class Seat(models.Model):
    """A person or a built-in bot in a match. `draft` is secret."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="seats")
    user = models.ForeignKey(User, models.SET_NULL, null=True, related_name="seats")
    bot = models.CharField(max_length=20, blank=True)
    # The place in the order of joining, which may have gaps, and the seat number drawn at the start.
    # In a series a player has the same `joined` in every game, and the score knows them by it.
    joined = models.PositiveIntegerField()
    number = models.PositiveSmallIntegerField(null=True)
    salt = models.CharField(max_length=64, blank=True)
    ready_at = models.DateTimeField(default=timezone.now)
    # The player's record is noted here, so that showing it needs no query. Both are noted when a seat in a
    # room is taken, and the rating again at the start.
    rating = models.IntegerField(null=True)
    reliability = models.PositiveSmallIntegerField(null=True)

    # Set while the seat has something to decide.
    decision = models.CharField(max_length=16, blank=True)
    draft = models.JSONField(default=list)
    bot_due_at = models.DateTimeField(null=True)

    # The clock. `deadline_at` and its reasons follow from the rest: see `games.services.timekeeping`.
    clock_started_at = models.DateTimeField(null=True)
    is_on_reserve = models.BooleanField(default=False)
    reserve_seconds = models.PositiveIntegerField(default=0)
    extension = models.DurationField(default=timedelta)
    sleep = models.JSONField(null=True)
    deadline_at = models.DateTimeField(null=True)
    deadline_reasons = models.JSONField(default=list)

    # The last rounds in which the player moved and missed, and the misses in a row.
    last_moved = models.PositiveIntegerField(default=0)
    last_missed = models.PositiveIntegerField(default=0)
    misses = models.PositiveSmallIntegerField(default=0)
    rounds_on_time = models.PositiveIntegerField(default=0)
    is_out = models.BooleanField(default=False)
    place = models.PositiveSmallIntegerField(null=True)

    class Meta:
        ordering = ["number", "joined"]
        constraints = [
            models.UniqueConstraint(fields=["match", "number"], name="seat_number_unique"),
            models.UniqueConstraint(fields=["match", "user"], name="one_seat_a_player"),
            models.CheckConstraint(condition=models.Q(bot="") | models.Q(user=None), name="bot_or_person"),
        ]
        indexes = [
            models.Index(fields=["bot_due_at"], condition=models.Q(bot_due_at__isnull=False), name="bot_due")
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def name(self) -> str:
        return translate(self.called)

    @property
    def called(self) -> str | Sentence:
        """The name, not yet worded in any language."""
        if self.bot:
            return sentence("%(level)s (bot)", level=level_name(self.bot))
        return self.user.username if self.user else sentence("Former player")

    @property
    def index(self) -> int:
        """The seat number, in a match that has started."""
        assert self.number is not None
        return self.number

    @property
    def has_lapsed(self) -> bool:
        """Whether the player has missed too often in a row, and waits for `forfeits` to put them out."""
        return self.misses >= MISSES_TO_FORFEIT and not self.is_out

    @property
    def is_banned_or_deleted(self) -> bool:
        return not self.bot and (self.user is None or not self.user.is_active)

    @property
    def allowance(self) -> timedelta:
        """The length of the clock that is running. On a schedule, it lasts until one of its moments."""
        reserve = timedelta(seconds=self.reserve_seconds)
        schedule, started = self.match.fixed_schedule, self.clock_started_at
        if schedule and started:
            if self.is_on_reserve:
                return first_moment(schedule, started + reserve) - started
            return next_due(schedule, started) - started
        return reserve if self.is_on_reserve else self.match.clock

    def note_move(self, in_round: int) -> None:
        if self.last_moved != in_round:
            self.rounds_on_time += 1
        self.last_moved, self.misses = in_round, 0

    def is_ready(self, now: datetime) -> bool:
        return bool(self.bot) or now - self.ready_at <= READY_FOR


class Invitation(models.Model):
    """Holds a seat in an open room for one player."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="invitations")
    user = models.ForeignKey(User, models.CASCADE, related_name="invitations")

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["match", "user"], name="one_invitation_a_player")]

    def __str__(self) -> str:
        return f"{self.user} to {self.match}"


def table_of(match: Match, seats: Sequence[Seat]) -> Table:
    """What the rules need to know of a started match."""
    bots = frozenset(seat.index for seat in seats if seat.bot)
    return Table(len(seats), dice_of(match, seats), bots, match.origin)


def opening_of(match: Match, seats: Sequence[Seat]) -> Step[Any, Any]:
    """The deal of a started match, with its secrets."""
    return log.opening(match.rules, match.rules.options.load(match.options), table_of(match, seats))


def seating_of(match: Match, seats: Sequence[Seat]) -> list[int] | None:
    """For each seat, its player's place in the order of joining: as it was fixed, or else as it is drawn.

    A match that starts from a position has no draw, so this is None if no seating was stored for it.
    """
    if match.seating is not None:
        return list(match.seating)
    return dice_of(match, seats).seating() if match.origin is None else None


def sole_winner(seats: Sequence[Seat]) -> int | None:
    """The player, as the score of a series knows them, who came first alone."""
    first = [seat.joined for seat in seats if seat.place == 1]
    return first[0] if len(first) == 1 else None


def dice_of(match: Match, seats: Sequence[Seat]) -> Dice:
    return Dice(match.seed, tuple(seat.salt for seat in sorted(seats, key=lambda seat: seat.joined)))
