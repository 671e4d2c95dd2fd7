"""Each player's share of moves made on time."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from django.db.models import QuerySet, Sum

from accounts.models import User
from core.compiled import compiled
from games.models import Miss, Seat

# One bad day can cost a deadline in each of ten matches. That is one lapse, not ten.
ONE_LAPSE = timedelta(hours=24)


@dataclass(frozen=True, slots=True)
class Reliability:
    on_time: int
    lapses: int

    @property
    def percent(self) -> int | None:
        """Rounded down, so that only a player who never missed a deadline has 100."""
        return 100 * self.on_time // total if (total := self.on_time + self.lapses) else None


def reliability(user: User) -> Reliability:
    return reliabilities([user.pk])[user.pk]


def reliabilities(user_ids: Collection[int]) -> dict[int, Reliability]:
    lapses: dict[int, list[datetime]] = {user_id: [] for user_id in user_ids}
    for user_id, at in _times_of_misses(list(user_ids)):
        if not lapses[user_id] or at - lapses[user_id][-1] >= ONE_LAPSE:
            lapses[user_id].append(at)
    on_time = dict(_rounds_on_time(list(user_ids)))
    return {user_id: Reliability(on_time.get(user_id, 0), len(lapses[user_id])) for user_id in user_ids}


@compiled
def _times_of_misses(user_ids: list[int]) -> QuerySet[Miss, Any]:
    return Miss.objects.filter(user__in=user_ids).order_by("at").values_list("user", "at")


@compiled
def _rounds_on_time(user_ids: list[int]) -> QuerySet[Seat, Any]:
    seats = Seat.objects.filter(user__in=user_ids).order_by()
    return seats.values_list("user").annotate(Sum("rounds_on_time"))
