"""Times and deadlines in the reader's language, the same on every page and in every message."""

from datetime import datetime, timedelta
from itertools import pairwise

from django.utils import timezone
from django.utils.dateformat import format as format_date
from django.utils.translation import gettext, pgettext

from core.sentences import Sentence, plural_sentence, sentence
from core.translation import translate

MINUTE, HOUR, DAY = 60, 3600, 86400
UNITS = (DAY, HOUR, MINUTE, 1)


def duration(seconds: int) -> str:
    """In the largest unit that is exact: "3 days", "90 seconds"."""
    return translate(duration_phrase(seconds))


def duration_phrase(seconds: int) -> Sentence:
    """`duration` as a refusal's value, which is English in the API and translated on a page."""
    unit = next(unit for unit in UNITS if seconds % unit == 0)
    return _amount(seconds // unit, unit)


def span(seconds: float) -> str:
    """Roughly, in its two largest units: "1 day 3 hours"."""
    return translate(span_phrase(seconds))


def span_phrase(seconds: float) -> Sentence:
    """`span` as a refusal's value, which is English in the API and translated on a page."""
    whole = int(seconds)
    if whole < 1:
        # Translators: This is a length of time, as in "with nothing left".
        return sentence("nothing")
    if whole < MINUTE:
        return _amount(whole, 1)
    large, small = next(pair for pair in pairwise(UNITS) if whole >= pair[0])
    larger, rest = _amount(whole // large, large), whole % large // small
    if not rest:
        return larger
    # Translators: This is a length of time in two units, as in "1 day 3 hours".
    return sentence("%(larger)s %(smaller)s", larger=larger, smaller=_amount(rest, small))


def _amount(count: int, unit: int) -> Sentence:
    number = str(count)  # As text, it is not grouped in thousands.
    if unit == DAY:
        return plural_sentence("%(number)s day", "%(number)s days", count=count, number=number)
    if unit == HOUR:
        return plural_sentence("%(number)s hour", "%(number)s hours", count=count, number=number)
    if unit == MINUTE:
        return plural_sentence("%(number)s minute", "%(number)s minutes", count=count, number=number)
    return plural_sentence("%(number)s second", "%(number)s seconds", count=count, number=number)


def countdown_patterns() -> dict[str, str]:
    """By the larger unit shown. countdown.js is given the same patterns."""
    return {"days": gettext("%(days)s d %(hours)s h"), "hours": gettext("%(hours)s h %(minutes)s min")}


def time_left(left: timedelta) -> str:
    """As countdown.js goes on to show it."""
    minutes, seconds = divmod(max(0, int(left.total_seconds())), 60)
    hours, minutes = divmod(minutes, 60)
    days, hours = divmod(hours, 24)
    if not days and not hours:
        return f"{minutes}:{seconds:02}"
    pattern = countdown_patterns()["days" if days else "hours"]
    return pattern % {"days": days, "hours": hours, "minutes": minutes}


def moment(at: datetime) -> str:
    """In the current time zone: "today 21:00", "Mon 4 Jan 08:40"."""
    local, today = timezone.localtime(at), timezone.localdate()
    days_ahead = (local.date() - today).days
    if days_ahead == -1:
        pattern = gettext("yesterday %(time)s")
    elif days_ahead == 0:
        pattern = gettext("today %(time)s")
    elif days_ahead == 1:
        pattern = gettext("tomorrow %(time)s")
    else:
        return _date_and_time(local, with_year=local.year < today.year)
    # Translators: The letters are those of Django's `date` filter.
    return pattern % {"time": format_date(local, pgettext("date format", "H:i"))}


def instant(at: datetime) -> str:
    """In the current time zone, and unmistakable whenever it is read: "Mon 4 Jan 08:40 (Europe/Paris)"."""
    return gettext("%(time)s (%(zone)s)") % {
        "time": _date_and_time(timezone.localtime(at), with_year=False),
        "zone": timezone.get_current_timezone_name().replace("_", " "),
    }


def month(at: datetime) -> str:
    """In the current time zone: "Jan 2027"."""
    return format_date(timezone.localtime(at), pgettext("date format", "M Y"))


def _date_and_time(local: datetime, *, with_year: bool) -> str:
    if with_year:
        return format_date(local, pgettext("date format", "D j M Y H:i"))
    return format_date(local, pgettext("date format", "D j M H:i"))
