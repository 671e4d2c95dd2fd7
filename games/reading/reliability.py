from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db.models import Sum

from accounts.models import User

# One bad day can cost a deadline in each of ten matches. That is one lapse, not ten.
ONE_LAPSE = timedelta(hours=24)


@dataclass(frozen=True, slots=True)
class Reliability:
    on_time: int
    lapses: int

    @property
    def percent(self) -> int | None:
        """Rounded down, so that 100 means never."""
        return 100 * self.on_time // total if (total := self.on_time + self.lapses) else None


def reliability(user: User) -> Reliability:
    lapses: list[datetime] = []
    for at in user.misses.order_by("at").values_list("at", flat=True):
        if not lapses or at - lapses[-1] >= ONE_LAPSE:
            lapses.append(at)
    return Reliability(user.seats.aggregate(total=Sum("rounds_on_time", default=0))["total"], len(lapses))
