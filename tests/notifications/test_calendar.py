from datetime import timedelta

from icalendar import Calendar

from games.terms import DAY
from notifications.models import Preferences
from tests.support.matches import allocate, browser_of, seat, start


def address(user):
    return f"/calendar/{Preferences.of(user).calendar_key}.ics"


def events(client, user):
    calendar = Calendar.from_ical(client.get(address(user)).content)
    assert {"VERSION", "PRODID"} <= set(calendar)
    return calendar.events


def test_the_feed_has_each_open_deadline_with_its_alarms(client, ann, bob):
    waiting, done = start(ann, bob, turn_seconds=DAY), start(ann, bob)
    allocate(done, ann, 1)
    [event] = events(client, ann)
    assert event.start == seat(waiting, ann).deadline_at.replace(microsecond=0)
    assert ({"UID", "DTSTAMP"} <= set(event), event["SUMMARY"]) == (
        True,
        "Deadline: Outpost with Bob, round 1",
    )
    assert sorted(alarm.TRIGGER for alarm in event.subcomponents) == [
        timedelta(hours=-6),
        timedelta(hours=-1),
    ]


def test_a_test_shows_in_the_feed_and_a_reset_ends_the_old_address(client, ann):
    old, browser = address(ann), browser_of(ann)
    browser.post("/settings/notices/", {"do": "test", "transport": "calendar"})
    browser.post("/settings/notices/", {"do": "reset_calendar"})
    assert (client.get(old).status_code, len(events(client, ann))) == (404, 1)
