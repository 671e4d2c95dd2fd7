from django.db import models
from django.utils import timezone

from accounts.models import LONGEST_NAME, User


class Report(models.Model):
    """It outlives both accounts, so that deleting one hides nothing from the operator."""

    reporter = models.ForeignKey(User, models.SET_NULL, null=True, related_name="reports")
    player = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    player_name = models.CharField("their name when reported", max_length=LONGEST_NAME, blank=True)
    # A copy of the chat message, which stays when the message is removed.
    quoted = models.TextField(blank=True)
    text = models.TextField("what happened", max_length=2000)
    made_at = models.DateTimeField(default=timezone.now)
    answer = models.TextField(blank=True, max_length=2000, help_text="The reporter is told, and sees this.")

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return f"Report {self.pk}"
