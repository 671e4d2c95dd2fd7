from django.db import models
from django.db.models import F, Q
from django.db.models.functions import Greatest, Least
from django.utils import timezone

from accounts.models import User


class FriendshipQuerySet(models.QuerySet["Friendship"]):
    def of(self, user: User) -> "FriendshipQuerySet":
        return self.filter(Q(asker=user) | Q(asked=user))

    def unbanned(self) -> "FriendshipQuerySet":
        return self.filter(asker__is_active=True, asked__is_active=True)

    def between(self, one: User, other: User) -> "FriendshipQuerySet":
        return self.filter(Q(asker=one, asked=other) | Q(asker=other, asked=one))


class Friendship(models.Model):
    """How two players stand. An ended row is kept for a while, so that neither can pester the other."""

    class Status(models.TextChoices):
        ASKED = "asked"
        FRIENDS = "friends"
        # The asker took the request back, or a block ended it.
        WITHDRAWN = "withdrawn"
        # The player in `asked` said no, or removed the asker from their friends.
        DECLINED = "declined"

    asker = models.ForeignKey(User, models.CASCADE, related_name="+")
    asked = models.ForeignKey(User, models.CASCADE, related_name="+")
    status = models.CharField(max_length=10, choices=Status, default=Status.ASKED)
    changed_at = models.DateTimeField(default=timezone.now)

    objects = FriendshipQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                Least("asker", "asked"), Greatest("asker", "asked"), name="one_row_a_pair"
            ),
            models.CheckConstraint(condition=~Q(asker=F("asked")), name="friends_are_two"),
        ]

    def __str__(self) -> str:
        return f"{self.asker} and {self.asked}"
