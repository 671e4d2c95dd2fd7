"""Remembering that a player has just shown again, through a provider, that they own the account."""

import time

from allauth.account import app_settings
from django.http import HttpRequest

KEY = "confirmed_by_provider_at"


def note(request: HttpRequest) -> None:
    request.session[KEY] = time.time()


def is_recent(request: HttpRequest) -> bool:
    return is_fresh(request.session.get(KEY, 0))


def is_fresh(timestamp: float) -> bool:
    return bool(time.time() - timestamp < app_settings.REAUTHENTICATION_TIMEOUT)
