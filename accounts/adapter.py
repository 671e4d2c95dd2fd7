import logging
from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from allauth.core import context
from django.conf import settings
from django.contrib import messages
from django.core.exceptions import PermissionDenied, ValidationError
from django.db import transaction
from django.db.models import F, QuerySet
from django.http import HttpRequest

from accounts.models import SignupLink, User
from accounts.zones import guessed_zone

logger = logging.getLogger(__name__)

LONGEST_ADDRESS = 254
# The page itself shows who is signed in.
NEEDLESS_MESSAGES = ("account/messages/logged_in.txt", "account/messages/logged_out.txt")


class Adapter(DefaultAccountAdapter):
    error_messages = {
        **DefaultAccountAdapter.error_messages,
        "username_taken": "That name is taken.",
        "username_blacklisted": "That name is reserved.",
        "username_password_mismatch": "That name and password do not match.",
        "email_password_mismatch": "That address and password do not match.",
    }

    def is_open_for_signup(self, request: HttpRequest) -> bool:
        return settings.SIGNUP == "open" or _links(request).exists()

    @transaction.atomic
    def save_user(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        if settings.SIGNUP != "open" and not _links(request).update(uses_left=F("uses_left") - 1):
            raise PermissionDenied  # Someone else took the last use a moment ago.
        return super().save_user(request, *args, **kwargs)

    def clean_email(self, email: str) -> str:
        if len(email) > LONGEST_ADDRESS:
            raise ValidationError(f"An address has at most {LONGEST_ADDRESS} characters.")
        return email

    def new_user(self, request: HttpRequest) -> User:
        return User(time_zone=guessed_zone(request))

    def send_mail(self, template_prefix: str, email: str, context_: dict[str, Any]) -> None:
        """A mail server that is down must not cost anyone their sign-up."""
        try:
            super().send_mail(template_prefix, email, context_)
        except OSError as error:
            logger.error("Could not send %s: %s", template_prefix, error)
            context.request.mail_failed = True
            messages.error(context.request, "The e-mail could not be sent: the mail server is not answering.")

    def add_message(
        self, request: HttpRequest, level: int, message_template: str | None = None, *args: Any, **kwargs: Any
    ) -> None:
        if message_template not in NEEDLESS_MESSAGES and not hasattr(request, "mail_failed"):
            super().add_message(request, level, message_template, *args, **kwargs)


def _links(request: HttpRequest) -> QuerySet[SignupLink]:
    return SignupLink.objects.filter(key=request.session.get("signup_link", ""), uses_left__gt=0)
