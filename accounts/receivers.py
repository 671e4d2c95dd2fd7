"""What follows allauth's changes to an account."""

from typing import Any

from allauth.account import signals
from allauth.account.models import EmailAddress
from django.contrib import messages
from django.contrib.auth.signals import user_logged_in
from django.dispatch import receiver
from django.http import HttpRequest
from django.utils.translation import gettext as _

from accounts import languages, mail, security
from accounts.models import User
from accounts.providers import links


@receiver(user_logged_in)
def keep_the_visitors_language(request: HttpRequest, user: User, **kwargs: Any) -> None:
    """A choice that the account already has stands."""
    if not user.language and (chosen := languages.in_cookie(request)):
        languages.choose(user, chosen)


@receiver(signals.password_reset)
def end_all_access(request: HttpRequest, user: User, **kwargs: Any) -> None:
    if links.remove_all(user):
        news = _(
            "Your linked accounts are unlinked, in case one was not yours. Link yours again in Settings."
        )
        messages.warning(request, news)
    security.end_all_access(user=user)
    mail.warn(user, "password_reset")
    messages.warning(request, str(mail.KINDS["password_reset"].text))


@receiver([signals.password_changed, signals.password_set])
def warn_of_a_new_password(user: User, **kwargs: Any) -> None:
    mail.warn(user, "password_changed")


@receiver(signals.email_added)
def warn_of_a_new_address(user: User, email_address: EmailAddress, **kwargs: Any) -> None:
    mail.warn(user, "address_added", email_address.email)


@receiver(signals.email_changed)
def warn_the_old_address(
    user: User, from_email_address: EmailAddress | None, to_email_address: EmailAddress, **kwargs: Any
) -> None:
    old, new = from_email_address, to_email_address
    if old and old.verified and old.email != new.email:
        mail.queue(user, "address_changed", to=old.email, detail=new.email)


@receiver(signals.email_removed)
def warn_the_removed_address(user: User, email_address: EmailAddress, **kwargs: Any) -> None:
    if email_address.verified:
        mail.queue(user, "address_removed", to=email_address.email)
