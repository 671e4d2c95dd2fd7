import uuid

from django.db import models
from django.utils import timezone

from accounts.models import User


class Upload(models.Model):
    """A verified file, kept to be watched. It is no `Match`, so it can never count for anything."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    user = models.ForeignKey(User, models.CASCADE, related_name="uploads")
    text = models.TextField()
    uploaded_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return str(self.id)
