"""Players' ratings as they stand, for whatever shows or compares them outside a leaderboard."""

from collections.abc import Collection
from typing import Any

from django.db.models import QuerySet

from core.compiled import compiled
from leaderboards import seasons
from leaderboards.models import Rating


def ratings_of(game: str, user_ids: Collection[int]) -> dict[int, int]:
    """By user id, in one query. A player with no rated match of this game is left out."""
    return dict(_points(game, list(user_ids)))


@compiled
def _points(game: str, user_ids: list[int]) -> QuerySet[Rating, Any]:
    ratings = Rating.objects.filter(user__in=user_ids, game=game, season=seasons.ALL_TIME)
    return ratings.values_list("user", "points")
