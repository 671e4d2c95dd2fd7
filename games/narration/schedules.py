"""A schedule of fixed deadlines in words."""

from django.utils import timezone
from django.utils.dates import WEEKDAYS_ABBR
from django.utils.translation import gettext as _

from core.translation import listing
from games.schedules import DAYS, WEEKDAYS, WEEKEND, Schedule, as_seen_in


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
    if schedule.days == DAYS:
        pattern = _("Every day at %(time)s")
    elif schedule.days == WEEKDAYS:
        pattern = _("Weekdays at %(time)s")
    elif schedule.days == WEEKEND:
        pattern = _("Weekends at %(time)s")
    else:
        # Translators: These are days of the week, as in "Mon, Wed and Fri at 18:00".
        pattern = _("%(days)s at %(time)s")
    days = listing(str(WEEKDAYS_ABBR[DAYS.index(day)]) for day in schedule.days)
    return pattern % {"days": days, "time": schedule.time}
