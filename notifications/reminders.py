"""When to remind a player of a deadline."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from games.models import Seat
from notifications.models import Preferences

BEFORE_BED = timedelta(minutes=30)


@dataclass(frozen=True, slots=True)
class Lead:
    """A share of any clock, or a fixed time on a long one."""

    label: StrOrPromise
    share: float = 0
    fixed: timedelta = timedelta()


LEADS = {
    "half": Lead(_("Half the clock left"), share=0.5),
    "quarter": Lead(_("A quarter left"), share=0.25),
    "day": Lead(_("1 day before"), fixed=timedelta(days=1)),
    "6_hours": Lead(_("6 hours before"), fixed=timedelta(hours=6)),
    "3_hours": Lead(_("3 hours before"), fixed=timedelta(hours=3)),
    "hour": Lead(_("1 hour before"), fixed=timedelta(hours=1)),
    "15_minutes": Lead(_("15 minutes before"), fixed=timedelta(minutes=15)),
}
USUAL_LEADS = ["quarter", "hour"]


def chosen_leads(preferences: Preferences) -> list[str]:
    return USUAL_LEADS if preferences.leads is None else list(preferences.leads)


def schedule(seat: Seat, preferences: Preferences) -> dict[str, datetime]:
    """The reminders for the running clock, under names that stay the same when its deadline moves."""
    assert seat.deadline_at
    times, allowance = {}, seat.allowance
    for name in chosen_leads(preferences):
        lead = allowance * LEADS[name].share or (None if seat.match.is_live else LEADS[name].fixed)
        if lead and lead < allowance:
            at = _when_free(seat, preferences, seat.deadline_at - lead)
            if at < seat.deadline_at:
                times[f"reserve {name}" if seat.is_on_reserve else name] = at
    return times


def _when_free(seat: Seat, preferences: Preferences, at: datetime) -> datetime:
    """Moves a reminder out of time away, a pause and sleep: to before bed if the clock ran by then."""
    assert seat.clock_started_at
    user, earliest = preferences.user, seat.clock_started_at
    if seat.match.stops_when_away and user.away_until:
        earliest = max(earliest, user.away_until)
    earliest = max(earliest, seat.match.last_pause_end or earliest)
    at = max(at, earliest)
    if night := not seat.match.is_live and user.sleep and user.sleep.night_around(at):
        bedtime, waking = night
        return bedtime - BEFORE_BED if bedtime - BEFORE_BED > earliest else waking
    return at
