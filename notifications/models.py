import secrets
from collections.abc import Collection

from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import pgettext_lazy

from accounts.models import User
from games.models import ChatMessage, Match
from notifications import kinds
from notifications.reasons import Reason

TURN_KINDS = ("your_move", "reminder")


def new_key() -> str:
    return secrets.token_urlsafe(24)


class NoticeQuerySet(models.QuerySet["Notice"]):
    def current(self) -> "NoticeQuerySet":
        """Without those that the player has acted on or that events have overtaken.

        This is worked out from the match each time, so a move never has to cancel a notice.
        """
        return self.filter(kinds.is_current())


class Notice(models.Model):
    user = models.ForeignKey(User, models.CASCADE, related_name="notices", db_index=False)
    kind = models.CharField(max_length=30)
    # The id of what it is about, such as a report. Only its kind knows which table that is in.
    subject = models.CharField(max_length=40, blank=True)
    match = models.ForeignKey(Match, models.CASCADE, null=True, related_name="+")
    round = models.PositiveIntegerField(default=0)
    message = models.ForeignKey(ChatMessage, models.CASCADE, null=True, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)
    is_read = models.BooleanField(default=False)

    # When `dispatch` must next look at it: first to plan its deliveries, and then to send a turn's reminders.
    check_at = models.DateTimeField(null=True, default=timezone.now)
    # Whether its deliveries have been planned.
    is_routed = models.BooleanField(default=False)
    # The names of the reminders that have been sent for it.
    reminded = models.JSONField(default=list)

    objects = NoticeQuerySet.as_manager()

    class Meta:
        indexes = [
            models.Index(fields=["user", "-id"], name="notice_by_user"),
            models.Index(fields=["user"], condition=Q(is_read=False), name="notice_unread"),
            models.Index(fields=["check_at"], condition=Q(check_at__isnull=False), name="notice_to_check"),
        ]

    def __str__(self) -> str:
        return f"{self.kind} {self.pk}"


class Delivery(models.Model):
    """One notice on its way to one address, and what became of it."""

    class Status(models.TextChoices):
        WAITING = "waiting", pgettext_lazy("a delivery", "Waiting")
        HELD = "held", pgettext_lazy("a delivery", "Held back")
        RETRYING = "retrying", pgettext_lazy("a delivery", "Retrying")
        SENT = "sent", pgettext_lazy("a delivery", "Sent")
        DROPPED = "dropped", pgettext_lazy("a delivery", "Not sent")
        FAILED = "failed", pgettext_lazy("a delivery", "Failed")

    notice = models.ForeignKey(Notice, models.CASCADE, related_name="deliveries")
    transport = models.CharField(max_length=10)
    # Which of the player's devices, for a transport that has several.
    address = models.CharField(max_length=20, blank=True)
    status = models.CharField(max_length=10, choices=Status, default=Status.WAITING)
    # A `Reason`, and the values for its sentence.
    reason_code = models.CharField(max_length=30, blank=True)
    reason_values = models.JSONField(default=dict)
    # The English sentence that a row from before there were codes has instead.
    reason = models.CharField(max_length=200, blank=True)
    attempts = models.PositiveSmallIntegerField(default=0)
    due_at = models.DateTimeField(null=True)
    changed_at = models.DateTimeField(default=timezone.now)

    class Meta:
        indexes = [
            models.Index(
                fields=["transport", "due_at"], condition=Q(due_at__isnull=False), name="delivery_due"
            )
        ]

    def __str__(self) -> str:
        return f"{self.notice_id} by {self.transport}"

    @property
    def explanation(self) -> str:
        """Why it has its status, in the current language. It is empty if there is nothing to explain."""
        return str(Reason(self.reason_code).label) % self.reason_values if self.reason_code else self.reason


class Preferences(models.Model):
    user = models.OneToOneField(User, models.CASCADE, primary_key=True, related_name="+")
    # By transport, the kinds that the player turned off and on. Any other kind follows its own default.
    muted = models.JSONField(default=dict)
    chosen = models.JSONField(default=dict)
    # The transports that the player turned off altogether, which holds for kinds added later too.
    unsubscribed = models.JSONField(default=list)
    # Names from `reminders.LEADS`, or null for the default.
    leads = models.JSONField(null=True)
    webhook_url = models.CharField(max_length=500, blank=True)
    calendar_key = models.CharField(max_length=40, unique=True, default=new_key)
    unsubscribe_key = models.CharField(max_length=40, unique=True, default=new_key)

    def __str__(self) -> str:
        return f"Preferences of {self.user_id}"

    @classmethod
    def of(cls, user: User) -> "Preferences":
        preferences, _ = cls.objects.get_or_create(user=user)
        preferences.user = user
        return preferences

    @classmethod
    def of_each(cls, users: Collection[User]) -> dict[int, "Preferences"]:
        """By user id, for reading only. A user who has no stored preferences gets unsaved defaults."""
        stored = cls.objects.in_bulk([user.pk for user in users])
        found = {user.pk: stored.get(user.pk) or cls() for user in users}
        for user in users:
            found[user.pk].user = user
        return found

    def wants(self, transport: str, kind: str) -> bool:
        if transport in self.unsubscribed or kind in self.muted.get(transport, ()):
            return False
        return transport in kinds.KINDS[kind].transports or kind in self.chosen.get(transport, ())


class Device(models.Model):
    """A browser's Web Push subscription."""

    user = models.ForeignKey(User, models.CASCADE, related_name="devices")
    endpoint = models.CharField(max_length=2000, unique=True)
    keys = models.JSONField()
    added_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Device {self.pk}"


class SiteValue(models.Model):
    """Something that every process must agree on, whichever machine it runs on."""

    name = models.CharField(primary_key=True, max_length=20)
    value = models.TextField()

    def __str__(self) -> str:
        return self.name
