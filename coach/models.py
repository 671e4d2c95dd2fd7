from django.db import models
from django.utils import timezone

from accounts.models import User
from games.models import Match


class Review(models.Model):
    match = models.OneToOneField(Match, models.CASCADE, primary_key=True, related_name="+")
    # Null once the report is written. A worker moves it into the future, so that no other takes the review.
    due_at = models.DateTimeField(null=True, default=timezone.now, db_index=True)
    # Reviews are written one at a time for each player who asked. This is cleared when the report is written.
    asked_by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    percent = models.PositiveSmallIntegerField(default=0)
    # A `findings.Analysis`, or from version 1.0 a `reports.Report`.
    report = models.JSONField(null=True)

    def __str__(self) -> str:
        return f"Review of {self.match_id}"
