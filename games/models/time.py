from django.db import models


class Heartbeat(models.Model):
    """When a part of the site last showed that it was working."""

    part = models.CharField(primary_key=True, max_length=10)
    at = models.DateTimeField()

    def __str__(self) -> str:
        return self.part
