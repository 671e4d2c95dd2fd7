"""What follows from signing in or out, and from a change to an account or its tokens."""

from typing import Any

from allauth.account import signals
from allauth.account.models import EmailAddress
from django.contrib import messages
from django.contrib.auth.signals import user_logged_in, user_logged_out
from django.db.models.signals import post_delete, post_save
from django.dispatch import receiver
from django.http import HttpRequest
from django.utils.translation import gettext as _

from accounts import languages, mail, security
from accounts.models import Token, User
from accounts.providers import links
from core import live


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


@receiver(user_logged_out)
def signed_out(request: HttpRequest, user: User | None, **kwargs: Any) -> None:
    if user:
        # Django deletes the session's row only after this signal, which is too late for the sockets' check.
        # The apps above come earlier in INSTALLED_APPS, so their receivers have already read the session.
        request.session.delete()
        _recheck(user.pk)


@receiver([post_save, post_delete], sender=User)
def password_or_standing_changed(instance: User, **kwargs: Any) -> None:
    _recheck(instance.pk)


@receiver(post_delete, sender=Token)
def token_revoked(instance: Token, **kwargs: Any) -> None:
    _recheck(instance.user_id)


def _recheck(user_id: int) -> None:
    """Left alone, a socket whose credentials are gone stays signed in for ever."""
    live.publish(live.Hint(live.credentials_group(user_id), "credentials"))
