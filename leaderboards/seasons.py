"""Seasons are the quarters of the year in UTC, named like 2027-Q1."""

import re
from datetime import UTC, datetime

from django.utils import timezone

from core.refusals import NotFound

ALL_TIME = ""


def season_of(at: datetime) -> str:
    at = at.astimezone(UTC)
    return f"{at.year}-Q{(at.month + 2) // 3}"


def find(typed: str) -> str:
    season = typed.strip().upper()
    if season == "CURRENT":
        return season_of(timezone.now())
    if season != ALL_TIME and not re.fullmatch(r"2[0-9]{3}-Q[1-4]", season):
        raise NotFound("A season is written like 2027-Q1, or as current.", code="unknown_season")
    return season


def since(start: datetime) -> list[str]:
    """The seasons from that of `start` to the current one, newest first."""
    first, now = season_of(start), season_of(timezone.now())
    seasons = (
        f"{year}-Q{quarter}" for year in range(int(first[:4]), int(now[:4]) + 1) for quarter in range(1, 5)
    )
    return [season for season in seasons if first <= season <= now][::-1]


def bounds(season: str) -> tuple[datetime, datetime]:
    year, quarter = int(season[:4]), int(season[-1])
    following = datetime(year + quarter // 4, quarter % 4 * 3 + 1, 1, tzinfo=UTC)
    return datetime(year, quarter * 3 - 2, 1, tzinfo=UTC), following - datetime.resolution
