"""Times and deadlines in words, the same on every page and in every message."""

from datetime import datetime, timedelta

from django.template.defaultfilters import pluralize
from django.utils import timezone

UNITS = (("day", 86400), ("hour", 3600), ("minute", 60), ("second", 1))


def duration(seconds: int) -> str:
    """In the largest unit that is exact: "3 days", "90 seconds"."""
    unit, size = next((unit, size) for unit, size in UNITS if seconds % size == 0)
    return f"{seconds // size} {unit}{pluralize(seconds // size)}"


def time_left(left: timedelta) -> str:
    """As countdown.js goes on to show it."""
    minutes, seconds = divmod(max(0, int(left.total_seconds())), 60)
    hours, minutes = divmod(minutes, 60)
    days, hours = divmod(hours, 24)
    if days:
        return f"{days} d {hours} h"
    return f"{hours} h {minutes} min" if hours else f"{minutes}:{seconds:02}"


def moment(at: datetime) -> str:
    """In the current time zone: "today 21:00", "Mon 4 Jan 08:40"."""
    local, today = timezone.localtime(at), timezone.localdate()
    near = {-1: "yesterday", 0: "today", 1: "tomorrow"}.get((local.date() - today).days)
    year = "" if local.year == today.year or local > timezone.now() else f" {local.year}"
    return f"{near or f'{local:%a} {local.day} {local:%b}{year}'} {local:%H:%M}"


def instant(at: datetime) -> str:
    """In the current time zone, and unmistakable whenever it is read: "Mon 4 Jan 08:40 (Europe/Paris)"."""
    local = timezone.localtime(at)
    return (
        f"{local:%a} {local.day} {local:%b %H:%M} ({timezone.get_current_timezone_name().replace('_', ' ')})"
    )


def span(seconds: float) -> str:
    """Roughly, in its two largest units: "1 day 3 hours"."""
    parts: list[str] = []
    for unit, size in UNITS:
        count, seconds = divmod(seconds, size)
        if count or parts:
            parts.append(f"{count:.0f} {unit}{pluralize(count)}" if count else "")
    return " ".join(filter(None, parts[:2])) or "nothing"
