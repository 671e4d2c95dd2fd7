"""Fixed deadlines: a time of day in a zone, on some days of the week. The functions here read no clock."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from datetime import UTC, datetime, time, timedelta
from itertools import count
from zoneinfo import ZoneInfo

from pydantic import BaseModel, ConfigDict, Field, field_validator

from accounts.sleep import Sleep
from accounts.zones import zone_names
from core.json_text import quoted
from core.refusals import Illegal

DAYS = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")
WEEKDAYS, WEEKEND = DAYS[:5], DAYS[5:]
# Every turn lasts at least this long. An outage is given back only from this last part of a turn.
SHORTEST_TURN = timedelta(hours=12)
# Some systems list these among their zones, but they name no place.
NOT_ZONES = ("localtime", "Factory")
# A player is warned of a deadline in their sleep this far ahead, since the clocks may be about to change.
SLEEP_WARNING = timedelta(weeks=2)


class Schedule(BaseModel):
    """A time of day in a zone, on some days of the week."""

    model_config = ConfigDict(frozen=True, strict=True, extra="forbid")

    time: str = Field(examples=["18:00"])
    zone: str = Field(examples=["Europe/Paris"])
    days: tuple[str, ...] = Field(strict=False, fail_fast=True, examples=[WEEKDAYS])

    @field_validator("time")
    @classmethod
    def _check_time(cls, text: str) -> str:
        if not re.fullmatch(r"([01]?[0-9]|2[0-3]):[0-5][0-9]", text):
            raise Illegal(
                "A schedule’s time must be from 00:00 to 23:59, not %(given)s.",
                code="wrong_schedule",
                given=quoted(text),
            )
        return text.zfill(len("00:00"))

    @field_validator("zone")
    @classmethod
    def _check_zone(cls, name: str) -> str:
        if name not in zone_names() or name in NOT_ZONES:
            raise Illegal(
                "A schedule’s zone must be a name such as Europe/Paris, not %(given)s.",
                code="wrong_schedule",
                given=quoted(name),
            )
        return name

    @field_validator("days")
    @classmethod
    def _check_days(cls, days: tuple[str, ...]) -> tuple[str, ...]:
        if not days:
            raise Illegal("A schedule needs at least one day.", code="wrong_schedule")
        for day in days:
            if day not in DAYS:
                raise Illegal(
                    "A schedule’s days must be among %(days)s, not %(given)s.",
                    code="wrong_schedule",
                    days=", ".join(DAYS),
                    given=quoted(day),
                )
        return tuple(day for day in DAYS if day in days)


def next_due(schedule: Schedule, began: datetime) -> datetime:
    """When a turn that began at this instant is due, in UTC."""
    return first_moment(schedule, began.astimezone(UTC) + SHORTEST_TURN)


def first_moment(schedule: Schedule, earliest: datetime) -> datetime:
    """The first moment of the schedule at or after this instant, in UTC."""
    return next(moments(schedule, earliest))


def moments(schedule: Schedule, earliest: datetime) -> Iterator[datetime]:
    """Every moment of the schedule at or after this instant, in UTC and without end."""
    zone, of_day = ZoneInfo(schedule.zone), time.fromisoformat(schedule.time)
    earliest = earliest.astimezone(UTC)
    today = earliest.astimezone(zone).date()
    # Yesterday's moment falls today if the clocks skipped from before it to midnight.
    for days_ahead in count(-1):
        day = today + timedelta(days=days_ahead)
        if DAYS[day.weekday()] in schedule.days:
            moment = _instant(datetime.combine(day, of_day, zone))
            if moment >= earliest:
                yield moment


def as_seen_in(schedule: Schedule, zone: str, now: datetime) -> Schedule:
    """The time and the days that the next moment has in another zone. They last until clocks change."""
    if zone == schedule.zone:
        return schedule
    moment = first_moment(schedule, now)
    there, here = moment.astimezone(ZoneInfo(schedule.zone)), moment.astimezone(ZoneInfo(zone))
    shift = (here.date() - there.date()).days
    days = {DAYS[(DAYS.index(day) + shift) % len(DAYS)] for day in schedule.days}
    # A reader's zone was checked when they chose it.
    seen = {"time": f"{here:%H:%M}", "zone": zone, "days": tuple(sorted(days, key=DAYS.index))}
    return schedule.model_copy(update=seen)


def falls_in_sleep(schedule: Schedule, sleep: Sleep | None, now: datetime) -> bool:
    """Whether one of the coming deadlines is in these sleep hours."""
    for moment in moments(schedule, now):
        if sleep is None or moment > now + SLEEP_WARNING:
            break
        if sleep.night_around(moment):
            return True
    return False


def _instant(local: datetime) -> datetime:
    """A time that comes twice falls the second time, and one that the clocks skip falls as the gap ends."""
    by_old_clocks, by_new_clocks = (local.replace(fold=fold).astimezone(UTC) for fold in (0, 1))
    if by_new_clocks >= by_old_clocks:
        return by_new_clocks
    # The time was skipped. zoneinfo does not say when clocks change, but it is between these two instants.
    new_offset = local.replace(fold=1).utcoffset()

    def has_changed(seconds: int) -> bool:
        at = by_new_clocks + timedelta(seconds=seconds)
        return at.astimezone(local.tzinfo).utcoffset() == new_offset

    gap = int((by_old_clocks - by_new_clocks).total_seconds())
    return by_new_clocks + timedelta(seconds=bisect_left(range(gap), True, key=has_changed))
