"""Invitations, reminders and the calendar, for matches with fixed deadlines or paused clocks."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games.services import lobby, pauses
from games.terms import DAY
from notifications.models import Preferences
from tests.notifications.test_calendar import events
from tests.support.mail import text
from tests.support.matches import Api, open_room, sleeps, start
from tests.support.schedules import ON_SCHEDULE, paris

pytestmark = pytest.mark.once


def reminders(user):
    return user.notices.filter(kind="reminder").count()


def alarms(client, user):
    [event] = events(client, user)
    return event.start, sorted(event.start + alarm.TRIGGER for alarm in event.subcomponents)


def test_an_invitation_gives_the_readers_own_hour_and_warns_a_sleeper(clock, ann, bob, cat):
    sleeps(bob, "America/New_York")
    sleeps(cat, "Asia/Tokyo")
    room = open_room(ann, seats=3, **ON_SCHEDULE)
    for name in ("Bob", "Cat"):
        lobby.invite(match_id=room.id, host=ann, name=name)
    to_bob, to_cat = (Api(user).get("/notifications").json()["items"][0]["text"] for user in (bob, cat))
    assert "with fixed deadlines: Weekdays at 12:00 (America/New York)." in to_bob
    assert "sleep" not in to_bob
    assert "Sat at 02:00 (Asia/Tokyo). They fall in your sleep hours." in to_cat


def test_a_deadline_in_sleep_is_reminded_of_before_bed_in_the_readers_zone(clock, wait, smtp, ann, bob):
    sleeps(ann, "Asia/Tokyo")
    start(ann, bob, **ON_SCHEDULE)
    found = []
    for at in ("10:44", "10:45", "14:29", "14:30", "17:30"):  # Bedtime in Tokyo is 15:00 in Paris.
        wait(seconds=(paris(f"01-05 {at}") - timezone.now()).total_seconds())
        found.append(reminders(ann))
    assert found == [0, 1, 1, 2, 2]
    assert "Your deadline is Wed 6 Jan 02:00 (Asia/Tokyo)." in text(smtp.messages[-1])


def test_the_calendar_has_the_moment_and_a_long_wait_allows_a_days_warning(clock, client, ann, bob):
    Preferences.objects.update_or_create(user=ann, defaults={"leads": ["day", "quarter"]})
    clock.set(paris("01-08 18:00"))
    start(ann, bob, **ON_SCHEDULE)
    assert alarms(client, ann) == (paris("01-11 18:00"), [paris("01-10 18:00"), paris("01-11 00:00")])


def test_no_reminder_comes_during_a_pause(clock, wait, client, ann, bob):
    match = start(ann, bob, turn_seconds=DAY)
    clock.advance(hours=17)
    Preferences.objects.update_or_create(user=ann, defaults={"leads": ["half"]})
    until = timezone.now() + timedelta(days=2)
    pauses.pause(match_id=match.id, until=until)
    wait(hours=47)
    assert (reminders(ann), alarms(client, ann)) == (0, (until + timedelta(hours=7), [until]))
    wait(hours=1)
    assert reminders(ann) == 1
