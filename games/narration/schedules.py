"""A schedule of fixed deadlines in words."""

from django.utils import timezone
from django.utils.dates import WEEKDAYS_ABBR
from django.utils.translation import gettext as _

from core.translation import listing
from games.schedules import DAYS, WEEKDAYS, WEEKEND, Schedule, as_seen_in

# Fewer days than this are listed one by one.
SHORTEST_RUN = 4


def for_reader(schedule: Schedule) -> str:
    """In the current time zone: "Weekdays at 12:00"."""
    return _days_and_time(_in_current_zone(schedule))


def for_reader_with_zone(schedule: Schedule) -> str:
    """In the current time zone, for a message: "Weekdays at 12:00 (America/New York)"."""
    return as_set(_in_current_zone(schedule))


def as_set(schedule: Schedule) -> str:
    """In its own zone, and so the same for every reader: "Weekdays at 18:00 (Europe/Paris)"."""
    return _("%(time)s (%(zone)s)") % {
        "time": _days_and_time(schedule),
        "zone": schedule.zone.replace("_", " "),
    }


def _in_current_zone(schedule: Schedule) -> Schedule:
    return as_seen_in(schedule, timezone.get_current_timezone_name(), timezone.now())


def _days_and_time(schedule: Schedule) -> str:
    values = {"time": schedule.time}
    if schedule.days == DAYS:
        return _("Every day at %(time)s") % values
    if schedule.days == WEEKDAYS:
        return _("Weekdays at %(time)s") % values
    if schedule.days == WEEKEND:
        return _("Weekends at %(time)s") % values
    if run := _as_a_run(schedule.days):
        # Translators: These are days of the week, as in "Tue to Sat at 02:00".
        return _("%(first)s to %(last)s at %(time)s") % (
            values | {"first": _name(run[0]), "last": _name(run[-1])}
        )
    # Translators: These are days of the week, as in "Mon, Wed and Fri at 18:00".
    return _("%(days)s at %(time)s") % (values | {"days": listing(map(_name, schedule.days))})


def _as_a_run(days: tuple[str, ...]) -> tuple[str, ...] | None:
    """The days from first to last, if they follow one another, perhaps through Sunday."""
    if len(days) < SHORTEST_RUN:
        return None
    runs = ((DAYS * 2)[first : first + len(days)] for first in range(len(DAYS)))
    return next((run for run in runs if set(run) == set(days)), None)


def _name(day: str) -> str:
    return str(WEEKDAYS_ABBR[DAYS.index(day)])
