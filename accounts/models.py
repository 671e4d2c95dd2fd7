import secrets
from datetime import UTC, datetime, tzinfo

from django.conf import settings
from django.contrib.auth.base_user import AbstractBaseUser
from django.contrib.auth.models import PermissionsMixin
from django.contrib.auth.models import UserManager as BaseUserManager
from django.core.exceptions import ValidationError
from django.core.validators import RegexValidator
from django.db import models
from django.db.models.functions import Lower
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts import names
from accounts.sleep import Sleep
from accounts.zones import find_zone
from core.translation import offered

# The sentence below states this number too.
LONGEST_NAME = 30
# ASCII only: SQLite folds no other letters, and look-alike letters would let one player pose as another.
NAME_RULE = RegexValidator(
    rf"\A[A-Za-z0-9][A-Za-z0-9_.-]{{1,{LONGEST_NAME - 1}}}\Z",
    _(
        "A name is 2 to 30 letters (A to Z), digits, dots, hyphens or underscores, "
        "and starts with a letter or digit."
    ),
)
NAME_VALIDATORS = [NAME_RULE]
# How `outpost demo` labels its players.
SAMPLE_PREFIX = "sample-"


class UserManager(BaseUserManager["User"]):
    def named(self, name: str) -> "User | None":
        """The player with this name, however it was typed."""
        name = name.strip().removeprefix("@").lower()
        if not NAME_RULE.regex.match(name):  # type: ignore[union-attr]
            return None
        return self.alias(folded=Lower("username")).filter(folded=name).first()

    def locking(self) -> "models.QuerySet[User]":
        """Each player that this reads is locked until the transaction ends.

        With NO KEY, others can still add rows that refer to the player.
        """
        return self.select_for_update(no_key=True)

    def check_new_name(self, name: str, *, owner: "User | None" = None) -> None:
        """Refuses a name that poses as someone else. The operator's commands do not ask."""
        if names.is_reserved(name):
            raise ValidationError(
                _("That name is reserved: it could be taken for the site or one of its bots.")
            )
        alike = self.looking_like(name)
        if (alike.exclude(pk=owner.pk) if owner else alike).exists():
            raise ValidationError(_("That name looks too much like another player’s."))

    def looking_like(self, name: str) -> "models.QuerySet[User]":
        return self.alias(as_read=names.as_read_in_sql("username")).filter(as_read=names.as_read(name))

    def get_by_natural_key(self, username: str | None) -> "User":
        """In any case, so that `createsuperuser` sees that a name is taken."""
        return self.get(username__iexact=username)


class User(AbstractBaseUser, PermissionsMixin):
    class Kind(models.TextChoices):
        PERSON = "person"
        # Someone who plays without having signed up.
        GUEST = "guest"
        # An account that a program plays. The built-in bots have no accounts.
        BOT = "bot"

    kind = models.CharField(max_length=10, choices=Kind, default=Kind.PERSON, db_default=Kind.PERSON)
    username = models.CharField("name", max_length=LONGEST_NAME, unique=True, validators=NAME_VALIDATORS)
    email = models.EmailField("e-mail", blank=True)
    time_zone = models.CharField(max_length=64, blank=True)
    # The player's choice, and what their browser last asked for. `accounts.languages` keeps both.
    language = models.CharField(max_length=10, blank=True, default="", db_default="")
    browser_language = models.CharField(max_length=10, blank=True, default="", db_default="")
    sleep_start = models.TimeField(null=True, blank=True)
    sleep_end = models.TimeField(null=True, blank=True)
    # The end of the latest absence, kept here so that most clocks need not look for any.
    away_until = models.DateTimeField(null=True, blank=True)
    # Whether friends are shown that the player is online, and which match they are playing.
    shows_online = models.BooleanField(default=True, db_default=True)
    # These two are for `notifications.offer`. They are kept here so that a board needs no query for them.
    was_offered_reminders = models.BooleanField(default=False, db_default=False)
    reminders_checked_at = models.DateTimeField(null=True, blank=True)
    blocked = models.ManyToManyField("self", symmetrical=False, related_name="+", blank=True)
    is_active = models.BooleanField(default=True)
    is_staff = models.BooleanField(default=False)
    date_joined = models.DateTimeField(default=timezone.now)
    # A session is good only for the count that it began with.
    times_signed_out_everywhere = models.PositiveIntegerField(default=0, db_default=0)

    USERNAME_FIELD = "username"
    EMAIL_FIELD = "email"

    objects = UserManager()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                Lower("username"),
                name="name_unique_in_any_case",
                violation_error_message=_("That name is taken."),
            )
        ]
        indexes = [
            models.Index(names.as_read_in_sql("username"), name="name_as_read"),
            models.Index(fields=["last_login"], condition=models.Q(kind="guest"), name="guest_last_here"),
        ]

    def get_session_auth_hash(self) -> str:
        count = self.times_signed_out_everywhere
        return super().get_session_auth_hash() + (f":{count}" if count else "")

    @property
    def verified_address(self) -> str | None:
        return next((address.email for address in self.emailaddress_set.all() if address.verified), None)

    @property
    def is_guest(self) -> bool:
        return self.kind == User.Kind.GUEST

    @property
    def is_bot_account(self) -> bool:
        return self.kind == User.Kind.BOT

    @property
    def is_sample(self) -> bool:
        """Guests and players who sign in through a provider also lack a password, and may take any name."""
        if not self.username.startswith(SAMPLE_PREFIX) or self.is_guest:
            return False
        return not self.has_usable_password() and not self.socialaccount_set.exists()

    @property
    def zone(self) -> tzinfo:
        return find_zone(self.time_zone) or UTC

    @property
    def language_of_notices(self) -> str:
        return offered(self.language) or offered(self.browser_language) or settings.LANGUAGE_CODE

    @property
    def sleep(self) -> Sleep | None:
        if self.sleep_start is None or self.sleep_end is None:
            return None
        return Sleep(self.sleep_start, self.sleep_end, self.time_zone)

    def is_away(self, at: datetime) -> bool:
        """Whether an absence lasts beyond this instant."""
        return self.away_until is not None and self.away_until > at

    def has_blocked(self, other: "User") -> bool:
        return self.blocked.contains(other)


class Presence(models.Model):
    """When a visitor was last seen at a place. `accounts.presence` writes and reads it."""

    place = models.CharField(max_length=40, blank=True)
    visitor = models.CharField(max_length=20)
    # A socket can outlive its account for a moment. With a constraint, its row would fail a whole batch.
    user = models.ForeignKey(User, models.CASCADE, null=True, related_name="+", db_constraint=False)
    seen_at = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["place", "visitor"], name="present_once")]

    def __str__(self) -> str:
        return f"Presence {self.pk}"


class FirstPress(models.Model):
    """The press that made a guest. Its key is unique, so a double press makes only one."""

    key = models.CharField(max_length=64, primary_key=True)
    user = models.OneToOneField(User, models.CASCADE, related_name="first_press")

    def __str__(self) -> str:
        return f"First press of {self.user_id}"


class Token(models.Model):
    """An API token. Only its hash is kept."""

    user = models.ForeignKey(User, models.CASCADE, related_name="tokens")
    label = models.CharField(max_length=60)
    digest = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.label


class AccountMail(models.Model):
    """A mail about the account itself. Its link is made as it is sent, so no row ever holds one."""

    class Status(models.TextChoices):
        WAITING = "waiting"
        RETRYING = "retrying"
        SENT = "sent"
        FAILED = "failed"

    user = models.ForeignKey(User, models.CASCADE, related_name="account_mails")
    # A key of `accounts.mail.KINDS`, and the one value that its sentence needs, such as a token's label.
    kind = models.CharField(max_length=20)
    detail = models.CharField(max_length=254, blank=True)
    to = models.EmailField(db_index=True)
    # The address by which the player reached the site. Without SITE_URL, a job cannot know it.
    site = models.CharField(max_length=300, blank=True)
    status = models.CharField(max_length=10, choices=Status, default=Status.WAITING)
    attempts = models.PositiveSmallIntegerField(default=0)
    created_at = models.DateTimeField(default=timezone.now)
    due_at = models.DateTimeField(null=True, default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return f"{self.kind} {self.pk}"


class SignupLink(models.Model):
    """Lets people in when sign-up is by invitation."""

    key = models.CharField(max_length=43, unique=True, default=secrets.token_urlsafe)
    note = models.CharField("who it is for", max_length=100)
    uses_left = models.PositiveIntegerField(default=1)

    def __str__(self) -> str:
        return self.note
