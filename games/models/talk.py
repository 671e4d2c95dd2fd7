from django.db import models
from django.utils import timezone

from accounts.models import User
from games.models.match import Match


class ChatMessage(models.Model):
    match = models.ForeignKey(Match, models.CASCADE, related_name="chat")
    author = models.ForeignKey(User, models.CASCADE, related_name="chat_messages")
    text = models.TextField()
    sent_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Message {self.pk}"


class Note(models.Model):
    """What a player has written down about a match, for their own eyes."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="+")
    user = models.ForeignKey(User, models.CASCADE, related_name="notes")
    text = models.TextField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "match"], name="one_note_a_match")]

    def __str__(self) -> str:
        return f"Note {self.pk}"
