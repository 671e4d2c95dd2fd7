from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from django.conf import settings
from django.contrib.auth.base_user import AbstractBaseUser
from django.core.exceptions import PermissionDenied, ValidationError
from django.db import transaction
from django.db.models import F, QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from accounts import guests, languages, verification
from accounts.models import SignupLink, User
from accounts.providers import confirmation, links
from accounts.zones import guessed_zone

LONGEST_ADDRESS = 254
NEEDLESS_MESSAGES = (
    # The page itself shows who is signed in.
    "account/messages/logged_in.txt",
    "account/messages/logged_out.txt",
    # `accounts.verification` says what really happened.
    "account/messages/email_confirmation_sent.txt",
)


class Adapter(DefaultAccountAdapter):
    error_messages = {
        **DefaultAccountAdapter.error_messages,
        "username_taken": _("That name is taken."),
        "username_password_mismatch": _("That name and password do not match."),
        "email_password_mismatch": _("That address and password do not match."),
    }

    def is_open_for_signup(self, request: HttpRequest) -> bool:
        return settings.SIGNUP == "open" or _links(request).exists()

    @transaction.atomic
    def save_user(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        if settings.SIGNUP != "open" and not _links(request).update(uses_left=F("uses_left") - 1):
            raise PermissionDenied  # Someone else took the last use a moment ago.
        return super().save_user(request, *args, **kwargs)

    def login(self, request: HttpRequest, user: Any) -> None:
        guests.make_way_for(request, user)
        super().login(request, user)

    def clean_username(self, username: str, shallow: bool = False) -> str:
        super().clean_username(username, shallow=True)
        if not shallow:
            guests.take_name_from_idle_guest(username)
        return super().clean_username(username, shallow)

    def clean_email(self, email: str) -> str:
        if len(email) > LONGEST_ADDRESS:
            raise ValidationError(
                _("An address has at most %(most)s characters."), params={"most": LONGEST_ADDRESS}
            )
        return email

    def new_user(self, request: HttpRequest) -> User:
        return User(time_zone=guessed_zone(request), **languages.of_newcomer(request))

    def set_password(self, user: AbstractBaseUser, password: str) -> None:
        """Allauth saves every field, which would undo a ban that came a moment ago."""
        user.set_password(password)
        user.save(update_fields=["password"])

    def is_reauthentication_required(self, **kwargs: Any) -> bool:
        """An account that a command made has no password and no provider to ask."""
        user = self.request.user
        can_be_asked = user.has_usable_password() or bool(links.of(user))
        return can_be_asked and not confirmation.is_recent(self.request)

    def get_reauthentication_methods(self, user: Any) -> list[dict[str, Any]]:
        """Allauth sends the player to the first of these, so a provider is first if there is no password."""
        methods = super().get_reauthentication_methods(user)
        if user.is_authenticated and links.are_the_only_way_in(user):
            description, url = _("Use a linked account"), reverse("provider_confirm")
            methods.insert(0, {"id": "provider", "description": description, "url": url})
        return methods

    def send_confirmation_mail(self, request: HttpRequest, emailconfirmation: Any, signup: bool) -> None:
        verification.send_link(request, emailconfirmation.email_address)

    def add_message(
        self, request: HttpRequest, level: int, message_template: str | None = None, *args: Any, **kwargs: Any
    ) -> None:
        if message_template not in NEEDLESS_MESSAGES:
            super().add_message(request, level, message_template, *args, **kwargs)


def _links(request: HttpRequest) -> QuerySet[SignupLink]:
    return SignupLink.objects.filter(key=request.session.get("signup_link", ""), uses_left__gt=0)
