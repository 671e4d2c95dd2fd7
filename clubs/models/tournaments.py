"""A tournament's rows. Only `clubs.tournaments` writes them, and always under the tournament's lock.

No standings are stored: they are worked out from the tables' results. Within a tournament, a player is
known by their entrant's `number`, which outlives their account.
"""

import uuid
from collections.abc import Collection, Iterable
from datetime import timedelta
from functools import cached_property

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from clubs import competition
from clubs.models.clubs import Club
from games.models import Match
from games.rules import rules_for
from games.terms import Terms

LONGEST_NAME = 60


class Tournament(models.Model):
    class Format(models.TextChoices):
        SWISS = "swiss", _("Swiss")
        ROUND_ROBIN = "round_robin", _("Round robin")
        KNOCKOUT = "knockout", _("Knockout")

    class Status(models.TextChoices):
        OPEN = "open"
        RUNNING = "running"
        FINISHED = "finished"
        CANCELLED = "cancelled"

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    name = models.CharField(max_length=LONGEST_NAME)
    club = models.ForeignKey(Club, models.CASCADE, null=True, related_name="tournaments")
    organiser = models.ForeignKey(User, models.SET_NULL, null=True, related_name="organised_tournaments")
    status = models.CharField(max_length=10, choices=Status, default=Status.OPEN)
    # Goes up with every change, for the stamps of live regions.
    version = models.PositiveIntegerField(default=1)
    # The tournament that runs this one again.
    successor = models.OneToOneField("self", models.SET_NULL, null=True, related_name="+")

    # What the organiser chose, with the defaults filled in. `clubs.tournaments.plans` checks it.
    format = models.CharField(max_length=12, choices=Format)
    game = models.CharField(max_length=20)
    # The terms of its matches as JSON, which `terms` reads. Their `seats` is the size of a full table.
    match_terms = models.JSONField()
    most_players = models.PositiveSmallIntegerField()
    # The stages before any final, as they were announced for a full field.
    planned_stages = models.PositiveSmallIntegerField()
    # Whether a Swiss runs fewer of them if its field is small, because the organiser chose no number.
    fits_stages_to_field = models.BooleanField(default=False, db_default=False)
    # How many go through to the final. With 0 there is none.
    final = models.PositiveSmallIntegerField(default=0)
    # Whether a round robin plays all its games in one stage.
    all_at_once = models.BooleanField(default=False)
    # Whether each stage waits for the set end of the one before, even when all its matches are over.
    set_times = models.BooleanField(default=False)
    stage_seconds = models.PositiveIntegerField()

    # All the stages, with the final's. At the start and at the final, it falls to what the field needs.
    stage_count = models.PositiveSmallIntegerField()
    # How many of them come first as a Swiss or a round robin. A knockout has 0.
    league_stages = models.PositiveSmallIntegerField()
    # The number of the latest stage that has begun, or 0.
    stage = models.PositiveSmallIntegerField(default=0)
    # The number of the latest entrant. None is given twice, because a form may still hold it.
    last_number = models.PositiveIntegerField(default=0, db_default=0)

    created_at = models.DateTimeField(default=timezone.now)
    # When the first stage is to begin, and afterwards when it did.
    starts_at = models.DateTimeField()
    # The last possible moment. Only an extension, a pause or an outage moves it later, and the log says so.
    ends_by = models.DateTimeField()
    ended_at = models.DateTimeField(null=True)
    # Set while no stage is being played: the latest time at which the next one begins.
    next_stage_at = models.DateTimeField(null=True)
    # Set while the check-in for the next stage is open. It closes at `next_stage_at`.
    check_in_opened_at = models.DateTimeField(null=True)
    # When the job must next look, if no `Nudge` comes first.
    due_at = models.DateTimeField(null=True)

    class Meta:
        indexes = [
            models.Index(fields=["due_at"], condition=Q(due_at__isnull=False), name="tournament_due"),
            models.Index(fields=["status", "starts_at"], name="tournament_by_status"),
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("tournament", args=[self.id])

    @cached_property
    def terms(self) -> Terms:
        return Terms.model_validate(self.match_terms, strict=False)

    @property
    def plan(self) -> competition.Plan:
        return competition.Plan(
            format=competition.Format(self.format),
            seats=self.terms.seats,
            stages=self.league_stages if self.format == self.Format.SWISS else None,
            final=self.final,
            all_at_once=self.all_at_once,
            first_move_matters=rules_for(self.game).has_first_player,
        )

    @property
    def stage_length(self) -> timedelta:
        return timedelta(seconds=self.stage_seconds)

    @property
    def has_ended(self) -> bool:
        return self.status in (self.Status.FINISHED, self.Status.CANCELLED)

    @property
    def live_group(self) -> str:
        """The group that is hinted at every change. As a region's place, it checks in whoever is there."""
        return f"t.{self.id.hex}"


class Entrant(models.Model):
    class Leaving(models.TextChoices):
        OWN_WISH = "own_wish", _("Withdrew")
        ORGANISER = "organiser", _("Withdrawn by an organiser")
        NEVER_MOVED = "never_moved", _("Withdrawn after making no move in a whole stage")
        ABSENT = "absent", _("Withdrawn after missing a check-in")
        LEFT_CLUB = "left_club", _("No longer in the club")
        GONE = "gone", _("No longer plays on this site")

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="entrants", db_index=False)
    user = models.ForeignKey(User, models.SET_NULL, null=True, related_name="tournament_entries")
    # The place in the order of joining, from 1. It may have gaps.
    number = models.PositiveIntegerField()
    # 1 is the best. It goes by rating at the start, and late entrants follow. One who left before has none.
    seed = models.PositiveIntegerField(null=True)
    joined_at = models.DateTimeField(default=timezone.now)
    # The last time that the player joined or checked in, or moved in a live stage.
    here_at = models.DateTimeField(default=timezone.now)
    # It is empty while the player takes part.
    left_because = models.CharField(max_length=12, choices=Leaving, blank=True)
    # In a round robin, the games that the player had finished when they left. It decides if they are struck.
    games_at_leaving = models.PositiveSmallIntegerField(default=0)
    # Set when the tournament finishes, and again after a void or a correction. The winners have 1.
    place = models.PositiveSmallIntegerField(null=True)

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["tournament", "number"], name="entrant_number_unique"),
            models.UniqueConstraint(fields=["tournament", "user"], name="entered_once"),
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def name(self) -> str:
        return self.user.username if self.user else gettext("Former player")

    @property
    def is_in(self) -> bool:
        return not self.left_because


class TournamentInvitation(models.Model):
    """It holds no place, and lets its player pass the limits on rating and reliability."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="invitations", db_index=False)
    user = models.ForeignKey(User, models.CASCADE, related_name="tournament_invitations")
    sender = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    # Whether it also lets them in after late entry has closed, or after an organiser withdrew them.
    admits_late = models.BooleanField(default=False)

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["tournament", "user"], name="invited_once")]

    def __str__(self) -> str:
        return f"{self.user} to {self.tournament}"


class Stage(models.Model):
    """A stage that has begun. Those past the tournament's `league_stages` are its final or knockout."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="stages", db_index=False)
    number = models.PositiveSmallIntegerField()
    started_at = models.DateTimeField()
    # The end as it was set at the start, and what extensions and pauses have added to it.
    planned_end = models.DateTimeField()
    extension = models.DurationField(default=timedelta)
    # This follows from those two and the outages on record.
    ends_at = models.DateTimeField()
    paused_until = models.DateTimeField(null=True)
    # Set once every table has its result.
    ended_at = models.DateTimeField(null=True)
    # Whether the stage has gone on past its first end, for the replays of drawn ties.
    is_replaying = models.BooleanField(default=False)

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["tournament", "number"], name="stage_paired_once")]

    def __str__(self) -> str:
        return f"Stage {self.number} of {self.tournament_id}"


class Table(models.Model):
    """The players who meet in a stage, and their result. A bye is a table of one."""

    class Rule(models.TextChoices):
        """How a table came by its result. The label is shown beside it."""

        PLAYED = "played", _("Played to the end.")
        RESIGNATION = "resignation", _("Ended by resignation.")
        FORFEIT = "forfeit", _("Ended by forfeit.")
        LEFT_SERIES = "left_series", _("Decided when a player gave up or forfeited the series.")
        BYE = "bye", _("A bye: there was nobody to play.")
        WALKOVER = "walkover", _("Not played: whoever had withdrawn or not checked in loses.")
        ARMIES = "armies", _("Unfinished when the stage ended, and scored by armies.")
        CLOCK = "clock", _("Unfinished when the stage ended, and scored by who had used less time.")
        WINS = "wins", _("Unfinished when the stage ended, and scored by games won.")
        LEVEL = "level", _("Unfinished when the stage ended, with nothing between the players.")
        ABANDONED = "abandoned", _("Abandoned, so it scores nothing.")
        VOIDED = "voided", _("Voided by whoever runs this site, so it scores nothing.")
        DAMAGED = "damaged", _("Its match could not be loaded when the stage ended, so it scores nothing.")
        CORRECTED = "corrected", _("Set by an organiser.")

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="tables", db_index=False)
    # Both count from 1. In a knockout, `number` is the position in the bracket.
    stage = models.PositiveSmallIntegerField()
    number = models.PositiveSmallIntegerField()
    # The second match of a drawn tie has the stage and the number of the first.
    is_replay = models.BooleanField(default=False)
    # The entrants' numbers. Each seat's `joined` is an index into this, and in Outpost 18 the first opens.
    players = models.JSONField()
    # The match, or the first game of the series. A bye and a walkover have none.
    match = models.OneToOneField(Match, models.SET_NULL, null=True, related_name="+")

    # The rule is empty until there is a result.
    rule = models.CharField(max_length=12, choices=Rule, blank=True)
    # In the order of `players`, shared as in sport (1, 1, 3). It is None if the table scores nothing.
    places = models.JSONField(null=True)
    # What an unfinished match was scored by: "wins", "armies" and "seconds", each in the order of `players`.
    figures = models.JSONField(default=dict)
    decided_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["stage", "number", "is_replay"]
        constraints = [
            models.UniqueConstraint(
                fields=["tournament", "stage", "number", "is_replay"], name="table_seated_once"
            )
        ]

    def __str__(self) -> str:
        return f"Table {self.number} of stage {self.stage}"

    @property
    def value(self) -> competition.Table:
        return competition.Table(
            stage=self.stage,
            number=self.number,
            players=tuple(self.players),
            places=tuple(self.places) if self.places else None,
            over=bool(self.rule),
            walkover=self.rule == self.Rule.WALKOVER,
            replay=self.is_replay,
        )


class LogEntry(models.Model):
    """One thing that happened, for the entrants to read. `clubs.tournaments.wording` puts it into words."""

    class Act(models.TextChoices):
        CREATED = "created"
        INVITED = "invited"
        ADMITTED = "admitted"
        JOINED_LATE = "joined_late"
        WITHDREW = "withdrew"
        CAME_BACK = "came_back"
        STARTED_EARLY = "started_early"
        STAGE_BEGAN = "stage_began"
        EXTENDED = "extended"
        PAUSED = "paused"
        RESUMED = "resumed"
        POSTPONED = "postponed"
        OUTAGE = "outage"
        CORRECTED = "corrected"
        VOIDED = "voided"
        ANNOUNCED = "announced"
        FINISHED = "finished"
        CANCELLED = "cancelled"
        TOO_FEW = "too_few"
        CLUB_CLOSED = "club_closed"
        RUN_AGAIN = "run_again"

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="log")
    act = models.CharField(max_length=16, choices=Act)
    at = models.DateTimeField(default=timezone.now)
    # The organiser who did it, and the player whom it is about. Neither name outlives its account.
    actor = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    player = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    # The numbers and codes that its sentence needs.
    values = models.JSONField(default=dict)
    # What the organiser wrote: an announcement, or a reason.
    text = models.TextField(blank=True)

    class Meta:
        ordering = ["id"]
        verbose_name_plural = "log entries"

    def __str__(self) -> str:
        return f"{self.act} in {self.tournament_id}"


class Nudge(models.Model):
    """Tells the job that something outside a tournament has changed, such as a match or an account.

    Whoever holds a match or a player only adds one of these, and so never waits for the tournament's lock.
    """

    # With a constraint, deleting a club could fail the move that ends one of its matches.
    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="nudges", db_constraint=False)
    # The match that was voided, if that is what changed.
    voided = models.ForeignKey(Match, models.CASCADE, null=True, related_name="+")
    due_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Nudge {self.pk}"


def competition_of(
    tournament: Tournament, entrants: Collection[Entrant], tables: Iterable[Table]
) -> competition.Competition:
    """The rows as the pure functions take them. Before the start, the field is in the order of joining."""
    if tournament.stage:
        field = sorted((one for one in entrants if one.seed), key=lambda one: one.seed or 0)
    else:
        field = [one for one in entrants if one.is_in]
    return competition.Competition(
        plan=tournament.plan,
        entrants=tuple(one.number for one in field),
        tables=tuple(table.value for table in tables),
        withdrawn=frozenset(one.number for one in field if not one.is_in),
        games_at_leaving={one.number: one.games_at_leaving for one in field if not one.is_in},
    )
