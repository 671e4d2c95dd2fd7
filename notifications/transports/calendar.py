"""A private calendar feed of a player's deadlines."""

from datetime import datetime, timedelta

from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from icalendar import Alarm, Calendar, Event

from games.reading import lists, seen
from games.reading.values import SeenMatch
from notifications import reminders, site_values
from notifications.match_kinds import describe
from notifications.models import TURN_KINDS, Delivery, Preferences
from notifications.transports.base import Transport

# "Your move" puts the deadlines in it, and "Reminder" gives them alarms.
CALENDAR = Transport("calendar", _("Calendar"), TURN_KINDS)


def feed(preferences: Preferences) -> bytes:
    user, site = preferences.user, site_values.address()
    calendar = Calendar()
    # The library adds none of the required properties by itself.
    for name, value in {
        "version": "2.0",
        "prodid": "-//Outpost//Deadlines//EN",
        "x-wr-calname": "Outpost",
    }.items():
        calendar.add(name, value)
    calendar.add("x-published-ttl", "PT1H")

    due = lists.decisions_due(user).select_related("match")
    seats = {seat.match_id: seat for seat in due} if preferences.wants("calendar", "your_move") else {}
    for match in seen.read_many(seats, user):
        seat = seats[match.id]
        assert seat.deadline_at
        summary = _summary(match)
        event = _event(f"{match.id}-{match.round}", summary, seat.deadline_at, site + match.url)
        event.add("sequence", match.version)
        if preferences.wants("calendar", "reminder"):
            for at in sorted(set(reminders.schedule(seat, preferences).values())):
                event.add_component(_alarm(summary, at - seat.deadline_at))
        calendar.add_component(event)

    # Calendars fetch seldom, so a test stays in the feed for days.
    since = timezone.now() - timedelta(days=2)
    if test := Delivery.objects.filter(notice__user=user, transport="calendar", changed_at__gt=since).last():
        calendar.add_component(
            _event(
                f"test-{test.pk}",
                str(_("A test from Outpost")),
                test.changed_at + timedelta(hours=1),
                f"{site}/",
            )
        )
    return bytes(calendar.to_ical())


def _summary(match: SeenMatch) -> str:
    values = {"match": describe(match), "number": match.round}
    if match.rules.round_name == "turn":
        return _("Deadline: %(match)s, turn %(number)s") % values
    return _("Deadline: %(match)s, round %(number)s") % values


def _event(key: str, summary: str, at: datetime, link: str) -> Event:
    event = Event()
    properties = {"uid": f"{key}@outpost", "dtstamp": timezone.now(), "dtstart": at, "summary": summary}
    for name, value in {**properties, "url": link, "description": link, "transp": "TRANSPARENT"}.items():
        event.add(name, value)
    return event


def _alarm(summary: str, offset: timedelta) -> Alarm:
    alarm = Alarm()
    for name, value in {"action": "DISPLAY", "description": summary, "trigger": offset}.items():
        alarm.add(name, value)
    return alarm
