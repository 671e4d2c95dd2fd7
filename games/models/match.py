"""A match's row, with its code, its seeds and the words for its status, source and company."""

import secrets
import uuid
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from django.db import models
from django.urls import reverse
from django.utils import timezone
from pydantic import AwareDatetime

from accounts.models import User
from core import codes
from games.rules import rules_for
from games.rules.base import AnyRules
from games.rules.codec import Codec
from games.rules.series import SCORES, Score, seed_of_game
from games.schedules import Schedule

# This was released under this module's name.
CODE_ALPHABET = codes.ALPHABET

CODE_LENGTH = 6
LONG_CLOCK = timedelta(hours=8)
# The shape of the JSON in a match's options, state, moves and rounds.
FORMAT = 1
PAUSES: Codec[list[tuple[datetime, datetime]]] = Codec(list[tuple[AwareDatetime, AwareDatetime]], "pauses")


def is_live(turn_seconds: int) -> bool:
    return turn_seconds < LONG_CLOCK.total_seconds()


def new_code() -> str:
    return codes.new_code(CODE_LENGTH)


def unused_code() -> str:
    [code] = unused_codes(1)
    return code


def unused_codes(count: int) -> set[str]:
    unused: set[str] = set()
    while len(unused) < count:
        drawn = {new_code() for _ in range(count - len(unused))}
        unused |= drawn - set(Match.objects.filter(code__in=drawn).values_list("code", flat=True))
    return unused


def new_seed() -> str:
    return secrets.token_hex(32)


def new_seeds() -> dict[str, str]:
    """The columns for a new match's seed. Every match gets a root, since a room may yet become a series."""
    root = new_seed()
    return {"seed_root": root, "seed": seed_of_game(root, 1)}


class Status(models.TextChoices):
    OPEN = "open"
    RUNNING = "running"
    FINISHED = "finished"
    ABANDONED = "abandoned"
    CANCELLED = "cancelled"


class Source(models.TextChoices):
    """What brought a match about."""

    ROOM = "room"
    REMATCH = "rematch"
    BOT = "bot"
    LESSON = "lesson"
    PLAYING_ON = "playing_on"
    QUEUE = "queue"
    TOURNAMENT = "tournament"


# The sources of the matches that one player has against built-in bots.
PRACTICE = (Source.BOT, Source.LESSON, Source.PLAYING_ON)


class Company(models.TextChoices):
    """The kinds of account that play a match. Built-in bots have no accounts, and do not count here."""

    PEOPLE = "people"
    BOTS = "bots"
    # People, of whom at least one is a guest.
    GUESTS = "guests"
    # Bot accounts together with people or guests.
    MIXED = "mixed"

    @classmethod
    def of(cls, users: Iterable[User | None]) -> "Company":
        kinds = {user.kind for user in users if user}
        if User.Kind.BOT in kinds:
            return cls.BOTS if len(kinds) == 1 else cls.MIXED
        return cls.GUESTS if User.Kind.GUEST in kinds else cls.PEOPLE


# Each of these has its own ratings. A match in any other company is unrated, whatever its terms say.
RATED_COMPANIES = (Company.PEOPLE, Company.BOTS)


@dataclass(frozen=True, slots=True)
class InClub:
    """The club that a match belongs to. A private club's matches are for its members only."""

    id: uuid.UUID
    members_only: bool


def club_columns(club: InClub | None) -> dict[str, Any]:
    """The columns for a new match's club. They follow those of its terms, as they can make it private."""
    if club and club.members_only:
        return {"club_id": club.id, "members_only": True, "private": True}
    return {"club_id": club.id} if club else {}


class Match(models.Model):
    """A match, which is called a room while it is open. `seed` and `state` are secret until it ends."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    code = models.CharField(max_length=CODE_LENGTH, unique=True, default=new_code)
    status = models.CharField(max_length=10, choices=Status, default=Status.OPEN)
    # Goes up with every change that someone other than its author may see.
    version = models.PositiveIntegerField(default=1)

    source = models.CharField(max_length=20, choices=Source, default=Source.ROOM, db_default=Source.ROOM)
    host = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    # Set for a games night, whose host needs no seat: how many seats each of its rooms offers.
    night_seats = models.PositiveSmallIntegerField(null=True)
    removed = models.ManyToManyField(User, related_name="+")
    rematch = models.OneToOneField("self", models.SET_NULL, null=True, related_name="+")
    # Clubs are an app above this one, so this is no foreign key.
    club_id = models.UUIDField(null=True)
    # Such a match is also private, and its code opens it only to its players and to its club's members.
    members_only = models.BooleanField(default=False, db_default=False)
    # Nor is this. Every game of a series has it, also one that is played after its stage has ended.
    tournament_id = models.UUIDField(null=True)

    # The terms, which `games.terms` checks and writes.
    game = models.CharField(max_length=20)
    rules_version = models.PositiveSmallIntegerField()
    options = models.JSONField(default=dict)
    seat_count = models.PositiveSmallIntegerField()
    turn_seconds = models.PositiveIntegerField()
    schedule = models.JSONField(null=True)
    reserve_seconds = models.PositiveIntegerField(default=0)
    allow_away = models.BooleanField(default=True)
    rated = models.BooleanField(default=False)
    private = models.BooleanField(default=False)
    auto_start = models.BooleanField(default=False)
    first_to = models.PositiveSmallIntegerField(default=1, db_default=1)
    min_rating = models.PositiveSmallIntegerField(null=True)
    max_rating = models.PositiveSmallIntegerField(null=True)
    min_reliability = models.PositiveSmallIntegerField(null=True)

    # A series has the id of its first game. These are set once a game of it has started.
    series_id = models.UUIDField(null=True)
    series_number = models.PositiveSmallIntegerField(default=1, db_default=1)
    # The score as it stands in this game, which `score` reads. `games.services.series_score` writes it.
    series_score = models.JSONField(null=True)
    # Set from the end of this game until the next one starts, which then becomes `next_game`.
    next_game_at = models.DateTimeField(null=True)
    next_game = models.OneToOneField("self", models.SET_NULL, null=True, related_name="+")
    # Whether a player never moved in this later game, or in this match from the queue. It is then unrated.
    has_no_show = models.BooleanField(default=False, db_default=False)
    # It is fixed at the start, so an account that changes its kind later changes no match's rating.
    company = models.CharField(
        max_length=10, choices=Company, default=Company.PEOPLE, db_default=Company.PEOPLE
    )

    format = models.PositiveSmallIntegerField(default=FORMAT)
    seed = models.CharField(max_length=64, default=new_seed)
    # The seeds of all the games of a series follow from this, which is never shown.
    seed_root = models.CharField(max_length=64, blank=True, default="", db_default="")
    # For each seat, its player's place in the order of joining, if that was fixed and not drawn.
    seating = models.JSONField(null=True)
    # The state that a practice match starts from.
    origin = models.JSONField(null=True)
    is_lesson = models.BooleanField(default=False)
    # Derived from the log: its length, and what it folds to.
    steps = models.PositiveIntegerField(default=0)
    state = models.JSONField(null=True)
    round = models.PositiveIntegerField(default=0)
    ending = models.CharField(max_length=20, blank=True)
    # Whether its rows differed from its log when they were last compared: see `games.services.audit`.
    is_damaged = models.BooleanField(default=False, db_default=False)

    created_at = models.DateTimeField(default=timezone.now)
    started_at = models.DateTimeField(null=True)
    ended_at = models.DateTimeField(null=True)
    # The start and end of each time in which all its clocks were stopped: see `games.services.pauses`.
    pauses = models.JSONField(null=True)
    # When the sweep must next look: the first deadline, the room's expiry or the next game, unless set aside.
    due_at = models.DateTimeField(null=True)

    class Meta:
        verbose_name_plural = "matches"
        constraints = [
            models.UniqueConstraint(
                fields=["series_id", "series_number"],
                condition=models.Q(series_id__isnull=False),
                name="game_started_once",
            )
        ]
        indexes = [
            models.Index(fields=["due_at"], condition=models.Q(due_at__isnull=False), name="match_due"),
            models.Index(fields=["status", "-created_at"], name="match_by_status"),
            models.Index(fields=["status", "-ended_at"], name="match_by_end"),
            models.Index(fields=["-created_at", "id"], name="match_by_age"),
            models.Index(
                fields=["club_id", "status"], condition=models.Q(club_id__isnull=False), name="match_by_club"
            ),
            models.Index(
                fields=["tournament_id", "status"],
                condition=models.Q(tournament_id__isnull=False),
                name="match_by_tournament",
            ),
        ]

    def __str__(self) -> str:
        return f"Match {self.code}"

    def get_absolute_url(self) -> str:
        return reverse("match", args=[self.code])

    @property
    def rules(self) -> AnyRules:
        return rules_for(self.game, self.rules_version)

    @property
    def score(self) -> Score | None:
        """The score of its series, if it has started as a game of one."""
        return None if self.series_score is None else SCORES.load(self.series_score)

    @property
    def club(self) -> InClub | None:
        return InClub(self.club_id, self.members_only) if self.club_id else None

    @property
    def talk_id(self) -> uuid.UUID:
        """The match that holds the chat and the notes. All the games of a series share its first game's."""
        return self.series_id or self.id

    @property
    def clock(self) -> timedelta:
        return timedelta(seconds=self.turn_seconds)

    @property
    def fixed_schedule(self) -> Schedule | None:
        """The schedule of its deadlines, if it has one in place of a clock."""
        return None if self.schedule is None else Schedule.model_validate(self.schedule)

    @property
    def pause_times(self) -> list[tuple[datetime, datetime]]:
        return [] if self.pauses is None else PAUSES.load(self.pauses)

    @property
    def last_pause_end(self) -> datetime | None:
        return max((end for _, end in self.pause_times), default=None)

    @property
    def is_live(self) -> bool:
        return is_live(self.turn_seconds)

    @property
    def is_games_night(self) -> bool:
        return self.night_seats is not None

    @property
    def stops_when_away(self) -> bool:
        return self.allow_away and not self.is_live

    @property
    def room_life(self) -> timedelta:
        """How long the room stays open with nothing happening in it."""
        return timedelta(hours=2) if self.is_live else timedelta(days=7)

    @property
    def has_ended(self) -> bool:
        return self.status not in (Status.OPEN, Status.RUNNING)
