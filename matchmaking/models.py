import uuid

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from accounts.models import User
from games.models import Match
from matchmaking.pools import Pool


class Ticket(models.Model):
    """A player's place in the queue. It is closed once, and then says what became of it."""

    class Status(models.TextChoices):
        WAITING = "waiting"
        MATCHED = "matched"
        CANCELLED = "cancelled"
        # Its owner was no longer there, or a daily ticket found nobody in time.
        EXPIRED = "expired"
        # Another of its owner's live tickets became a match.
        REPLACED = "replaced"

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    user = models.ForeignKey(User, models.CASCADE, related_name="tickets", db_index=False)
    game = models.CharField(max_length=20)
    pace = models.CharField(max_length=10)
    seats = models.PositiveSmallIntegerField()
    rated = models.BooleanField()
    accepts_unrated = models.BooleanField(default=False)

    status = models.CharField(max_length=10, choices=Status, default=Status.WAITING)
    match = models.ForeignKey(Match, models.CASCADE, null=True, related_name="+")
    # Whether its owner is the reason that the match was not played: see `matchmaking.no_shows`.
    is_no_show = models.BooleanField(default=False)

    created_at = models.DateTimeField(default=timezone.now)
    # It is not paired before this, which is later than `created_at` only after repeated no-shows.
    ready_at = models.DateTimeField()
    # Until this its owner counts as being there, even with no tab or socket open.
    here_until = models.DateTimeField()
    # When the job must next look at it. It is null once the ticket is closed.
    due_at = models.DateTimeField(null=True)
    closed_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["user", "game", "pace", "seats"],
                condition=Q(status="waiting"),
                name="one_ticket_a_pool",
            ),
            models.CheckConstraint(
                condition=Q(status="matched", match__isnull=False) | ~Q(status="matched") & Q(match=None),
                name="matched_ticket_has_a_match",
            ),
        ]
        indexes = [
            models.Index(fields=["user", "-closed_at"], name="ticket_by_user"),
            models.Index(fields=["due_at"], condition=Q(due_at__isnull=False), name="ticket_due"),
        ]

    def __str__(self) -> str:
        return f"Ticket {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("ticket", args=[self.pk])

    @property
    def pool(self) -> Pool:
        return Pool(self.game, self.pace, self.seats)

    @property
    def is_waiting(self) -> bool:
        return self.status == Ticket.Status.WAITING
