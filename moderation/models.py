from django.db import models
from django.utils import timezone

from accounts.models import User


class Report(models.Model):
    reporter = models.ForeignKey(User, models.CASCADE, related_name="reports")
    player = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    # A copy of the chat message, which stays when the message is removed.
    quoted = models.TextField(blank=True)
    text = models.TextField("what happened", max_length=2000)
    made_at = models.DateTimeField(default=timezone.now)
    answer = models.TextField(blank=True, max_length=2000, help_text="The reporter is told, and sees this.")

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return f"Report {self.pk}"
