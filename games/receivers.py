"""Closing sockets whose credentials are gone. Left alone, a socket stays signed in for ever."""

from typing import Any

from django.contrib.auth.signals import user_logged_out
from django.db.models.signals import post_delete, post_save
from django.dispatch import receiver
from django.http import HttpRequest

from accounts.models import Token, User
from games import live


@receiver(user_logged_out)
def signed_out(request: HttpRequest, user: User | None, **kwargs: Any) -> None:
    if user:
        request.session.flush()  # Django does this only after the signal, too late for the sockets' check.
        _recheck(user.pk)


@receiver(post_save, sender=User)
def password_or_standing_changed(instance: User, **kwargs: Any) -> None:
    _recheck(instance.pk)


@receiver(post_delete, sender=Token)
def token_revoked(instance: Token, **kwargs: Any) -> None:
    _recheck(instance.user_id)


def _recheck(user_id: int) -> None:
    live.publish(live.Hint(live.credentials_group(user_id), "credentials"))
