from datetime import timedelta

from django.db import models
from django.db.models import Q
from django.utils import timezone

from accounts.models import User
from games.models import Match
from leaderboards.skill import Skill

MATCHES_TO_RANK = 5
RIVALS_TO_RANK = 3
# A site may have only two bots, and they should have a board all the same.
RIVALS_TO_RANK_A_BOT = 1
ACTIVE_FOR = timedelta(days=90)


class Ladder(models.TextChoices):
    """People and bot accounts have separate ratings, which never meet. Each value is a `Company` too."""

    PEOPLE = "people"
    BOTS = "bots"

    @classmethod
    def of(cls, user: User) -> "Ladder":
        return cls.BOTS if user.is_bot_account else cls.PEOPLE


def _ladder_field() -> "models.CharField[str, str]":
    return models.CharField(max_length=10, choices=Ladder, default=Ladder.PEOPLE, db_default=Ladder.PEOPLE)


class Ledger(models.Model):
    """There is only one row. Whoever counts a match locks it, which puts all matches in a single order."""

    count = models.PositiveBigIntegerField(default=0)
    needs_rebuild = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"{self.count} results"


class Entry(models.Model):
    """A finished match, with its place in the ledger once it has been counted."""

    match = models.OneToOneField(Match, models.CASCADE, primary_key=True, related_name="+")
    number = models.PositiveBigIntegerField(null=True, unique=True)
    # When the match is due to be counted. It is null once counted, and set again during a rebuild.
    due_at = models.DateTimeField(null=True, default=timezone.now)

    class Meta:
        verbose_name_plural = "entries"
        indexes = [models.Index(fields=["number"], condition=Q(due_at__isnull=False), name="entry_due")]

    def __str__(self) -> str:
        return f"Entry {self.number}"


class Competitor(models.Model):
    """A player of one game on one ladder. An account that is marked as a bot begins again as a new one.

    It outlives a deleted account, so that rivals' ratings rebuild the same.
    """

    user = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+", db_index=False)
    game = models.CharField(max_length=20)
    ladder = _ladder_field()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["user", "game", "ladder"], name="one_competitor_a_ladder")
        ]

    def __str__(self) -> str:
        return f"Competitor {self.pk}"

    @property
    def listed_user(self) -> User | None:
        """Its account, unless that is deleted, is banned, or has left this ladder to become a bot."""
        user = self.user
        return user if user and user.is_active and Ladder.of(user) == self.ladder else None


class Change(models.Model):
    """How a rated match changed one seat's rating. The figures are filled in when the match is counted."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="+", db_index=False)
    seat = models.PositiveSmallIntegerField()
    competitor = models.ForeignKey(Competitor, models.CASCADE, related_name="changes", db_index=False)
    number = models.PositiveBigIntegerField(null=True)
    at = models.DateTimeField(null=True)
    points = models.IntegerField(null=True)
    gain = models.IntegerField(default=0)
    season_gain = models.IntegerField(default=0)
    # Copied from the match when it is counted, so that a board can leave it out without a join.
    is_private = models.BooleanField(default=False, db_default=False)
    # A ban or a deletion put this seat out, so its rating may fall but not rise.
    was_removed = models.BooleanField(default=False, db_default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["match", "seat"], name="seat_rated_once")]
        indexes = [models.Index(fields=["competitor", "-number"], name="change_by_competitor")]

    def __str__(self) -> str:
        return f"{self.gain:+}"


class Rating(models.Model):
    """Where a competitor stands, over all time or in one season."""

    competitor = models.ForeignKey(Competitor, models.CASCADE, related_name="+", db_index=False)
    # Copied from the competitor, so that a board is read from one index. `user` is its `listed_user`, so an
    # account has at most one rating for each game and season.
    user = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    game = models.CharField(max_length=20)
    ladder = _ladder_field()
    season = models.CharField(max_length=7, blank=True)

    mu = models.FloatField(default=Skill().mu)
    sigma = models.FloatField(default=Skill().sigma)
    points = models.IntegerField(default=Skill().points)
    matches = models.PositiveIntegerField(default=0)
    # How many of `matches` were private. Only the player is shown a count that includes them.
    private_matches = models.PositiveIntegerField(default=0, db_default=0)
    # The ids of the first competitors that this one met, up to RIVALS_TO_RANK of them.
    rivals = models.JSONField(default=list)
    played_at = models.DateTimeField()
    # Changed only under the ledger's lock, together with `RatingCount`.
    is_ranked = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["competitor", "season"], name="one_rating_a_season")]
        indexes = [
            models.Index(
                fields=["game", "ladder", "season", "is_ranked", "-points", "id"], name="rating_board"
            ),
            models.Index(fields=["played_at"], condition=Q(is_ranked=True, season=""), name="rating_lapses"),
        ]

    def __str__(self) -> str:
        return str(self.points)

    @property
    def skill(self) -> Skill:
        return Skill(self.mu, self.sigma)

    @property
    def rivals_to_rank(self) -> int:
        return RIVALS_TO_RANK_A_BOT if self.ladder == Ladder.BOTS else RIVALS_TO_RANK

    @property
    def is_established(self) -> bool:
        return self.matches >= MATCHES_TO_RANK and len(self.rivals) >= self.rivals_to_rank


class RatingCount(models.Model):
    """How many ranked players have exactly these points. Places are found by adding these up."""

    game = models.CharField(max_length=20)
    ladder = _ladder_field()
    season = models.CharField(max_length=7, blank=True)
    points = models.IntegerField()
    players = models.IntegerField(default=0)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["game", "ladder", "season", "points"], name="one_count_a_rating")
        ]

    def __str__(self) -> str:
        return f"{self.players} at {self.points}"


class Streak(models.Model):
    """How many of a player's latest matches of one game had the same outcome."""

    user = models.ForeignKey(User, models.CASCADE, related_name="+", db_index=False)
    game = models.CharField(max_length=20)
    # The player is shown the streak that counts private matches, and everyone else the one that does not.
    with_private = models.BooleanField()
    outcome = models.CharField(max_length=5)  # won, drawn or lost
    length = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["user", "game", "with_private"], name="one_streak_a_view")
        ]

    def __str__(self) -> str:
        return f"{self.length} {self.outcome}"


class Habits(models.Model):
    """The sum of `games.rules.habits` over one player's public or private matches, or over the site's."""

    user = models.ForeignKey(User, models.CASCADE, null=True, related_name="+")
    game = models.CharField(max_length=20)
    private = models.BooleanField()
    counts = models.JSONField(default=dict)

    class Meta:
        verbose_name_plural = "habits"

    def __str__(self) -> str:
        return f"Habits {self.pk}"
