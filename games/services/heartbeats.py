"""Signs of life from the web processes and the sweep.

A silence of either is an outage, and so is a time in which moves cannot be stored.
"""

import logging
from datetime import datetime, timedelta
from typing import Literal

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from core import rows
from core.compiled import compiled
from games.models import Heartbeat, Outage
from games.services import clock_steps, storage
from games.services.timekeeping import Pause

logger = logging.getLogger(__name__)

SILENCE = timedelta(seconds=10)

Part = Literal["web", "sweep"]

SILENT: dict[Part, str] = {
    "sweep": "The deadline sweep has not run lately.",
    "web": "The web processes' heartbeat is silent, so no deadline is being settled.",
}
NOT_STORING = "The database refuses to store moves, so no deadline is being settled. Its disk may be full."


def beat(part: Part) -> None:
    """Show that this part is working.

    A silence is recorded in the same transaction, so whoever sees the new heartbeat sees the outage too.
    """
    can_store = part == "web" and storage.try_a_move()
    with transaction.atomic():
        last, now = _lock_heartbeat(part)
        if now - last.at > SILENCE:
            logger.warning("The %s was silent for %s. Running clocks get that back.", part, now - last.at)
            Outage.objects.create(start=last.at, end=now)
        if can_store:
            _end_refusal(last, now)
        last.at = max(now, last.at)
        rows.write([rows.update(last, Heartbeat._meta.concrete_fields)])


def is_alive(part: Part) -> bool:
    return any(_is_recent(last) for last in Heartbeat.objects.filter(part=part))


def why_nothing_is_settled() -> str:
    """The cause, for the operator, or "" while deadlines are being settled."""
    heartbeats = _heartbeats()
    if any(last.refused_since for last in heartbeats):
        return NOT_STORING
    alive = {last.part for last in heartbeats if _is_recent(last)}
    return " ".join(cause for part, cause in SILENT.items() if part not in alive)


def is_time_owed() -> bool:
    """Whether an outage is going on or not yet given back, so that stored deadlines may be too early."""
    return bool(_outages_going_on(timezone.now())) or Outage.objects.filter(is_given_back=False).exists()


def outages_since(since: datetime) -> list[Pause]:
    """The outages that ended after this time, and any that is still going on, counted up to now."""
    # In this order, a gap that is recorded between the two queries is seen twice rather than never.
    gaps = _outages_going_on(timezone.now())
    gaps += Outage.objects.filter(end__gt=since).values_list("start", "end")
    return [Pause(start, end, "outage") for start, end in gaps]


@compiled
def _heartbeats() -> QuerySet[Heartbeat]:
    return Heartbeat.objects.all()


@compiled
def _lock_heartbeats() -> QuerySet[Heartbeat]:
    return Heartbeat.objects.select_for_update().order_by("part")


def _lock_heartbeat(part: Part) -> tuple[Heartbeat, datetime]:
    """The part's row and the time. A heartbeat in the future shows that the clock has been put back."""
    heartbeats = {last.part: last for last in _lock_heartbeats()}
    now = timezone.now()
    step = max((last.at for last in heartbeats.values()), default=now) - now
    if step > SILENCE:
        clock_steps.follow_step_back(now, step, shortest_outage=SILENCE)
    elif part in heartbeats:
        return heartbeats[part], now
    return Heartbeat.objects.get_or_create(part=part, defaults={"at": now})[0], now


def _end_refusal(web: Heartbeat, now: datetime) -> None:
    if web.refused_since and web.refused_until and web.refused_until <= now:
        logger.warning("Moves can be stored again. Running clocks get %s back.", now - web.refused_since)
        Outage.objects.create(start=web.refused_since, end=now)
        web.refused_since = web.refused_until = None


def _is_recent(last: Heartbeat) -> bool:
    """One that lies in the future is from before the clock was put back, and says nothing about now."""
    return abs(timezone.now() - last.at) <= SILENCE


def _outages_going_on(now: datetime) -> list[tuple[datetime, datetime]]:
    gaps = []
    for last in _heartbeats():
        if now - last.at > SILENCE:
            gaps.append((last.at, now))
        if last.refused_since:
            gaps.append((last.refused_since, now))
    return gaps
