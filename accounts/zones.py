"""Time zones: the player's own setting, or else the browser's guess, which a script keeps in a cookie."""

import zoneinfo
from functools import cache
from urllib.parse import unquote

from django.http import HttpRequest
from django.utils import timezone
from django.utils.deprecation import MiddlewareMixin


@cache
def zone_names() -> frozenset[str]:
    return frozenset(zoneinfo.available_timezones())


def find_zone(name: str) -> zoneinfo.ZoneInfo | None:
    return zoneinfo.ZoneInfo(name) if name in zone_names() else None


def guessed_zone(request: HttpRequest) -> str:
    name = unquote(request.COOKIES.get("zone", ""))
    return name if name in zone_names() else ""


class ZoneMiddleware(MiddlewareMixin):
    def process_request(self, request: HttpRequest) -> None:
        user, guess = request.user, guessed_zone(request)
        if user.is_authenticated and guess and not user.time_zone:
            user.time_zone = guess
            user.save(update_fields=["time_zone"])
        timezone.activate(user.zone if user.is_authenticated else guess or "UTC")
