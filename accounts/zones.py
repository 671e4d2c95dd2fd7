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
        timezone.activate(getattr(request.user, "time_zone", "") or guessed_zone(request) or "UTC")
