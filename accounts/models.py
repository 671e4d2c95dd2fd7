import secrets
from datetime import UTC, datetime, tzinfo

from django.contrib.auth.base_user import AbstractBaseUser
from django.contrib.auth.models import PermissionsMixin
from django.contrib.auth.models import UserManager as BaseUserManager
from django.core.validators import RegexValidator
from django.db import models
from django.db.models.functions import Lower
from django.utils import timezone

from accounts.sleep import Sleep
from accounts.zones import find_zone

# ASCII only: SQLite folds no other letters, and look-alike letters would let one player pose as another.
NAME_RULE = RegexValidator(
    r"\A[A-Za-z0-9][A-Za-z0-9_.-]{1,29}\Z",
    "A name is 2 to 30 letters (A to Z), digits, dots, hyphens or underscores, "
    "and starts with a letter or digit.",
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

    def get_by_natural_key(self, username: str | None) -> "User":
        """In any case, so that `createsuperuser` sees that a name is taken."""
        return self.get(username__iexact=username)


class User(AbstractBaseUser, PermissionsMixin):
    username = models.CharField("name", max_length=30, unique=True, validators=NAME_VALIDATORS)
    email = models.EmailField("e-mail", blank=True)
    time_zone = models.CharField(max_length=64, blank=True)
    sleep_start = models.TimeField(null=True, blank=True)
    sleep_end = models.TimeField(null=True, blank=True)
    # The end of the latest absence, kept here so that most clocks need not look for any.
    away_until = models.DateTimeField(null=True, blank=True)
    blocked = models.ManyToManyField("self", symmetrical=False, related_name="+", blank=True)
    is_active = models.BooleanField(default=True)
    is_staff = models.BooleanField(default=False)
    date_joined = models.DateTimeField(default=timezone.now)

    USERNAME_FIELD = "username"
    EMAIL_FIELD = "email"

    objects = UserManager()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                Lower("username"),
                name="name_unique_in_any_case",
                violation_error_message="That name is taken.",
            )
        ]

    @property
    def is_sample(self) -> bool:
        return self.username.startswith(SAMPLE_PREFIX) and not self.has_usable_password()

    @property
    def zone(self) -> tzinfo:
        return find_zone(self.time_zone) or UTC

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


class Token(models.Model):
    """An API token. Only its hash is kept."""

    user = models.ForeignKey(User, models.CASCADE, related_name="tokens")
    label = models.CharField(max_length=60)
    digest = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.label


class SignupLink(models.Model):
    """Lets people in when sign-up is by invitation."""

    key = models.CharField(max_length=43, unique=True, default=secrets.token_urlsafe)
    note = models.CharField("who it is for", max_length=100)
    uses_left = models.PositiveIntegerField(default=1)

    def __str__(self) -> str:
        return self.note
