"""The log of a match, and the rows derived from it."""

from django.db import models
from django.utils import timezone

from games.models.match import Match


class Move(models.Model):
    """One entry of the log, never changed. `entry` and `events` hold secrets until the match ends."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="moves", db_index=False)
    number = models.PositiveIntegerField()
    round = models.PositiveIntegerField()
    # The token that this move answered, if it is a seat's decision.
    decision = models.CharField(max_length=16, blank=True)
    entry = models.JSONField()
    events = models.JSONField()
    made_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["match", "number"], name="move_number_unique"),
            models.UniqueConstraint(
                fields=["match", "decision"], condition=~models.Q(decision=""), name="one_move_a_decision"
            ),
        ]

    def __str__(self) -> str:
        return f"Move {self.number} of {self.match_id}"


class Round(models.Model):
    """A round or turn that is over, as a spectator saw it end."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="rounds", db_index=False)
    number = models.PositiveIntegerField()
    # The number of the move that closed it.
    step = models.PositiveIntegerField()
    scores = models.JSONField()
    events = models.JSONField()

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["match", "number"], name="round_resolved_once")]

    def __str__(self) -> str:
        return f"Round {self.number} of {self.match_id}"


class CardState(models.Model):
    """Where one card is. Hands and the deck are secret until the match ends."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="cards", db_index=False)
    card = models.CharField(max_length=20)
    zone = models.CharField(max_length=10)
    seat = models.PositiveSmallIntegerField(null=True)
    position = models.PositiveSmallIntegerField()
    ready = models.BooleanField(default=False)

    class Meta:
        ordering = ["zone", "seat", "position"]
        constraints = [models.UniqueConstraint(fields=["match", "card"], name="card_in_one_place")]

    def __str__(self) -> str:
        return f"{self.card} in {self.match_id}"
