"""Matches with fixed deadlines. The `clock` fixture starts on Monday 4 January 2027, at 13:00 in Paris."""

from datetime import UTC, datetime
from zoneinfo import ZoneInfo

from games.schedules import WEEKDAYS, Schedule
from games.terms import DAY
from tests.support.matches import seat

PARIS = ZoneInfo("Europe/Paris")
WEEKDAYS_AT_SIX = Schedule(time="18:00", zone="Europe/Paris", days=WEEKDAYS)
ON_SCHEDULE = {"turn_seconds": DAY, "schedule": WEEKDAYS_AT_SIX}


def paris(text):
    """The instant of "01-04 18:00" in Paris, in 2027."""
    return datetime.fromisoformat(f"2027-{text}").replace(tzinfo=PARIS).astimezone(UTC)


def due(match, user):
    """The player's deadline in Paris, as "Mon 4 18:00"."""
    local = seat(match, user).deadline_at.astimezone(PARIS)
    return f"{local:%a} {local.day} {local:%H:%M}"
