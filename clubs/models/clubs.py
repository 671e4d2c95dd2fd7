import uuid

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from accounts.models import User
from core import codes
from core.translation import offered
from games.models.match import InClub
from notifications.reasons import Reason

# This is longer than a room's code, because a club's stays in use for years.
CODE_LENGTH = 8
LONGEST_NAME = 60
LONGEST_DESCRIPTION = 500


def new_code() -> str:
    return codes.new_code(CODE_LENGTH)


class ClubQuerySet(models.QuerySet["Club"]):
    def visible_to(self, reader: User | None) -> "ClubQuerySet":
        """The listed clubs, and the private ones that the reader is a member of."""
        own = Q(pk__in=reader.memberships.values("club")) if reader else Q(pk__in=[])
        return self.filter(Q(is_private=False) | own)


class Club(models.Model):
    """`clubs.membership` keeps an organiser in every club that is not closed."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    name = models.CharField(max_length=LONGEST_NAME)
    description = models.TextField(blank=True)
    code = models.CharField(max_length=CODE_LENGTH, unique=True, default=new_code)
    # This never changes, because each match copies it and its players have relied on it.
    is_private = models.BooleanField(default=False)
    # Those whom an organiser removed. They cannot join again until an organiser allows it.
    removed = models.ManyToManyField(User, related_name="+", blank=True)
    created_at = models.DateTimeField(default=timezone.now)
    # A closed club has no members. Its row stays, so that its tournaments keep their privacy.
    closed_at = models.DateTimeField(null=True, blank=True)

    # The address is a secret: it appears in no page and no log.
    webhook_url = models.CharField(max_length=500, blank=True)
    # The language of the channel's posts. A blank is the site's default.
    language = models.CharField(max_length=10, blank=True, default="", db_default="")
    # The channel has been told who is still to move for every deadline up to this time.
    reminded_until = models.DateTimeField(default=timezone.now)

    objects = ClubQuerySet.as_manager()

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("club", args=[self.pk])

    @property
    def for_matches(self) -> InClub:
        """What the starter and the lobby take as `club`."""
        return InClub(self.pk, members_only=self.is_private)

    @property
    def language_of_posts(self) -> str:
        return offered(self.language) or settings.LANGUAGE_CODE

    def has_member(self, user: User | None) -> bool:
        return user is not None and self.memberships.filter(user=user).exists()

    def has_organiser(self, user: User | None) -> bool:
        return user is not None and self.memberships.filter(user=user, is_organiser=True).exists()


class Membership(models.Model):
    club = models.ForeignKey(Club, models.CASCADE, related_name="memberships", db_index=False)
    user = models.ForeignKey(User, models.CASCADE, related_name="memberships")
    is_organiser = models.BooleanField(default=False)
    joined_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["club", "user"], name="member_once")]

    def __str__(self) -> str:
        return f"{self.user} in {self.club}"


class ChannelPost(models.Model):
    """One message on its way to a club's channel, and what became of it. It is worded when it is sent."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="posts")
    # The name of a `clubs.channel.Topic`, and what it is about. Only the topic can read the subject.
    topic = models.CharField(max_length=30)
    subject = models.CharField(max_length=100, blank=True)
    created_at = models.DateTimeField(default=timezone.now)
    # This is null once the post has been sent or given up.
    due_at = models.DateTimeField(null=True, default=timezone.now)
    attempts = models.PositiveSmallIntegerField(default=0)
    # Why the last attempt failed, as a `Reason` and the values for its sentence.
    reason_code = models.CharField(max_length=30, blank=True)
    reason_values = models.JSONField(default=dict)

    class Meta:
        indexes = [models.Index(fields=["due_at"], condition=Q(due_at__isnull=False), name="post_due")]

    def __str__(self) -> str:
        return f"{self.topic} {self.pk}"

    @property
    def explanation(self) -> str:
        return str(Reason(self.reason_code).label) % self.reason_values if self.reason_code else ""
