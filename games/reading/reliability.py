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
    lapses: list[datetime] = []
    for at in _times_of_misses(user.pk):
        if not lapses or at - lapses[-1] >= ONE_LAPSE:
            lapses.append(at)
    return Reliability(sum(_rounds_on_time(user.pk)), len(lapses))


@compiled
def _times_of_misses(user_id: int) -> QuerySet[Miss, datetime]:
    return Miss.objects.filter(user=user_id).order_by("at").values_list("at", flat=True)


@compiled
def _rounds_on_time(user_id: int) -> QuerySet[Any, int]:
    seats = Seat.objects.filter(user=user_id).values("user")
    return seats.annotate(total=Sum("rounds_on_time")).values_list("total", flat=True)
