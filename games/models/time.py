"""Outages and times away, which stop clocks, and misses, which record clocks that ran out."""

from django.db import models

from accounts.models import User


class Heartbeat(models.Model):
    """When a part of the site last showed that it was working."""

    part = models.CharField(primary_key=True, max_length=10)
    at = models.DateTimeField()
    # Set on the web's row while moves cannot be stored: since when, and the earliest that this may be over.
    # They are kept here because a full disk may take a change to this row but no new row.
    refused_since = models.DateTimeField(null=True)
    refused_until = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return self.part


class Outage(models.Model):
    """A gap between two heartbeats of one part, or a time in which moves could not be stored."""

    start = models.DateTimeField()
    end = models.DateTimeField(db_index=True)
    is_given_back = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"{self.start} to {self.end}"


class Absence(models.Model):
    """A time away. Coming back early moves its end."""

    user = models.ForeignKey(User, models.CASCADE, related_name="absences")
    start = models.DateTimeField()
    end = models.DateTimeField()
    # Whether it moved a fixed deadline, and so takes at least a day from the player's allowance.
    has_moved_a_schedule = models.BooleanField(default=False, db_default=False)

    def __str__(self) -> str:
        return f"{self.start} to {self.end}"


class Miss(models.Model):
    user = models.ForeignKey(User, models.CASCADE, related_name="misses")
    at = models.DateTimeField()

    def __str__(self) -> str:
        return str(self.at)
