"""Signs of life from the web processes and the sweep. A silence of either is an outage."""

import logging
from datetime import datetime, timedelta
from typing import Literal

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from games.models import Heartbeat, Outage
from games.timekeeping import Pause

logger = logging.getLogger(__name__)

SILENCE = timedelta(seconds=10)

Part = Literal["web", "sweep"]


@transaction.atomic
def beat(part: Part) -> None:
    """The first beat after a silence records it, so nobody sees the part alive but not the gap."""
    last, _ = Heartbeat.objects.select_for_update().get_or_create(part=part, defaults={"at": timezone.now()})
    now = timezone.now()
    if now - last.at > SILENCE:
        logger.warning("The %s was silent for %s. Running clocks get that back.", part, now - last.at)
        Outage.objects.create(start=last.at, end=now)
    Heartbeat.objects.filter(part=part).update(at=max(now, last.at))


def is_alive(part: Part) -> bool:
    return Heartbeat.objects.filter(part=part, at__gte=timezone.now() - SILENCE).exists()


def is_time_owed() -> bool:
    """Whether an outage is going on or not yet given back, so that stored deadlines may be too early."""
    return _silent(timezone.now()).exists() or Outage.objects.filter(is_given_back=False).exists()


def outages_since(since: datetime) -> list[Pause]:
    """With any that is still going on, up to now."""
    now = timezone.now()
    # In this order, a gap that is recorded between the two queries is seen twice rather than never.
    gaps = [(beat.at, now) for beat in _silent(now)]
    gaps += Outage.objects.filter(end__gt=since).values_list("start", "end")
    return [Pause(start, end, "outage") for start, end in gaps]


def _silent(now: datetime) -> QuerySet[Heartbeat]:
    return Heartbeat.objects.filter(at__lt=now - SILENCE)
