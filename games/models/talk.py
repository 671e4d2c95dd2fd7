from django.db import models
from django.utils import timezone

from accounts.models import User
from games.models.match import Match


class ChatMessage(models.Model):
    match = models.ForeignKey(Match, models.CASCADE, related_name="chat")
    author = models.ForeignKey(User, models.CASCADE, related_name="chat_messages")
    text = models.TextField()
    # Chosen by the sender's page, so that a line which is sent again is stored once.
    key = models.CharField(max_length=30, blank=True)
    sent_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Message {self.pk}"


class Note(models.Model):
    """What a player has written down about a match, for their own eyes."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="+")
    user = models.ForeignKey(User, models.CASCADE, related_name="notes")
    text = models.TextField()
    revision = models.PositiveIntegerField(default=0)
    # The tab that made the last change, and that change's number among the tab's own.
    writer = models.CharField(max_length=30, blank=True)
    sequence = models.PositiveBigIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "match"], name="one_note_a_match")]

    def __str__(self) -> str:
        return f"Note {self.pk}"
