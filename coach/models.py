from django.db import models
from django.utils import timezone

from accounts.models import User
from games.models import Match


class Review(models.Model):
    match = models.OneToOneField(Match, models.CASCADE, primary_key=True, related_name="+")
    # Set until the report is written. A worker that takes it up moves this on, as a lease.
    due_at = models.DateTimeField(null=True, default=timezone.now, db_index=True)
    # Whose share of the work this is. It is cleared when the report is written.
    asked_by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    percent = models.PositiveSmallIntegerField(default=0)
    report = models.JSONField(null=True)

    def __str__(self) -> str:
        return f"Review of {self.match_id}"
