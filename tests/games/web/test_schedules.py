"""Setting fixed deadlines through the form and the API, and reading them in one's own zone."""

from datetime import time

import pytest
from django.utils import timezone, translation
from django.utils.html import strip_tags

from accounts.models import User
from games.models import Match
from games.narration.schedules import as_set
from games.schedules import DAYS, WEEKDAYS, WEEKEND
from games.terms import DAY
from games.web.schedule_form import ScheduleForm
from tests.games.web.test_pages import ROOM
from tests.support.matches import Api, browser_of, fresh, open_room, sleeps, start
from tests.support.schedules import ON_SCHEDULE

pytestmark = pytest.mark.once

SCHEDULE = {"time": "18:00", "zone": "Europe/Paris", "days": list(WEEKDAYS)}


def typed(**controls):
    form = ScheduleForm({"schedule": "18:00", **controls})
    assert form.is_valid(), form.errors
    return form.cleaned_data["schedule"]


def words(user, address):
    return " ".join(strip_tags(browser_of(user).get(address).text).split())


def lives_in(user, zone):
    user.time_zone = zone
    user.save()
    return user


@pytest.mark.parametrize(
    ("meant", "ways"),
    [
        ("18:00", ["18", "18h", "18 h 00", "1800", "18.00", " 18 : 00 ", "18:00:00", "at 6PM", "6 p.m."]),
        ("06:30", ["6:30", "630", "0630", "6h30", "6.30 am", "6 30"]),
        ("00:00", ["0", "12 am", "Midnight"]),
        ("12:15", ["12:15pm", "1215"]),
    ],
)
def test_a_time_is_read_as_people_type_it(meant, ways):
    assert {way: typed(schedule=way).time for way in ways} == dict.fromkeys(ways, meant)


@pytest.mark.parametrize(
    ("meant", "ways"),
    [
        (
            WEEKDAYS,
            ["Weekdays", "week days", "mon-fri", "Monday to Friday", "Mon. – Fri.", "on working days"],
        ),
        (WEEKEND, ["weekends", "Week-end", "sun, sat", "SAT/SUN", "Sa+Su"]),
        (DAYS, ["", "daily", "Every day", "all days", "Mon-Sun", "weekdays and weekends"]),
        (("tue", "thu"), ["Tuesdays & Thursdays", "tues thurs", "thu;tue;thu", "every Tu and Th"]),
        (("mon", "wed", "fri"), ["M/W/F", "mon-wed-fri", "Mon, Weds, and Fri."]),
        (("mon", "fri", "sat", "sun"), ["fri-mon", "from Friday through Monday"]),
    ],
)
def test_days_are_read_as_people_type_them(meant, ways):
    assert {way: typed(schedule_days=way).days for way in ways} == dict.fromkeys(ways, meant)


def test_days_are_read_in_the_readers_language_too():
    with translation.override("fr"):
        assert typed(schedule_days="lundi, mer, Fri").days == ("mon", "wed", "fri")


@pytest.mark.parametrize(
    ("meant", "ways"),
    [
        ("Europe/Paris", ["Europe/Paris", " europe / PARIS ", "paris", "Paris time", "CET"]),
        ("America/New_York", ["new york", "America/New York", "New_York", "EST", "Eastern Time"]),
        ("America/Sao_Paulo", ["São Paulo"]),
        ("America/Port-au-Prince", ["port au prince"]),
        ("Etc/GMT-2", ["UTC+2", "gmt +02:00", "+2", "Etc/GMT-2"]),
        ("Etc/GMT+5", ["UTC-5", "utc −5"]),
        ("UTC", ["utc", ""]),
    ],
)
def test_a_zone_is_read_as_people_type_it(meant, ways):
    with timezone.override("UTC"):
        assert {way: typed(schedule_zone=way).zone for way in ways} == dict.fromkeys(ways, meant)


@pytest.mark.parametrize(
    ("control", "ways", "message"),
    [
        (
            "schedule",
            ["24:00", "18:60", "13 pm", "0 am", "six", "18:0", "18:00 CET", "-1"],
            "from 00:00 to 23:59",
        ),
        (
            "schedule_days",
            ["t", "s", "Funday", "mon-", "not sun", "every", "1-5", ","],
            "does not name a day",
        ),
        ("schedule_zone", ["Pariss"], "Did you mean Europe/Paris?"),
        ("schedule_zone", ["Narnia", "localtime", "../zone", "UTC+5:30", "UTC+15"], "Give a large city"),
    ],
)
def test_what_cannot_be_read_is_refused_with_its_cause(control, ways, message):
    for way in ways:
        errors = ScheduleForm({"schedule": "18:00", control: way}).errors
        assert (list(errors), message in str(errors.get(control))) == ([control], True), (way, errors)


def test_the_form_opens_a_room_in_the_hosts_zone_and_takes_the_schedule_off_again(ann):
    browser = browser_of(lives_in(ann, "Europe/Paris"))
    browser.post("/play/new/", {**ROOM, "schedule": "6 pm", "schedule_days": "weekdays"})
    room = Match.objects.get()
    assert (room.schedule, room.turn_seconds, room.reserve_seconds) == (SCHEDULE, DAY, DAY)
    browser.post(f"{room.get_absolute_url()}settings/", ROOM)
    assert (fresh(room).schedule, fresh(room).turn_seconds) == (None, 60)


@pytest.mark.parametrize(
    ("controls", "message"),
    [
        ({"schedule_days": "Tue and Thu"}, "Give the time of day too"),
        ({"schedule_days": "Tue and Thu", "schedule": "18:00", "other_clock": "2 days"}, "but not both"),
    ],
)
def test_half_a_schedule_or_two_clocks_open_no_room_and_lose_nothing_typed(ann, controls, message):
    answer = browser_of(ann).post("/play/new/", {**ROOM, **controls}).text
    assert (message in answer, 'value="Tue and Thu"' in answer, Match.objects.count()) == (True, True, 0)


def test_the_api_takes_a_schedule_in_place_of_a_clock(clock, ann, bob):
    untidy = {**SCHEDULE, "days": ["fri", *WEEKDAYS]}
    room = Api(ann).post("/matches", {"game": "outpost", "schedule": untidy, "auto_start": True}).json()
    match = Api(bob).post("/matches/join", {"code": room["code"]}).json()
    assert (match["schedule"], match["turn_seconds"]) == (SCHEDULE, 86400)
    assert match["deadline_at"] == "2027-01-05T17:00:00Z"
    assert Api(ann).post("/matches", {"game": "outpost"}).json()["schedule"] is None


@pytest.mark.parametrize(
    ("body", "code", "cause"),
    [
        ({"schedule": {**SCHEDULE, "time": "24:00"}}, "wrong_schedule", '23:59, not "24:00"'),
        ({"schedule": {**SCHEDULE, "time": "18:00\n"}}, "wrong_schedule", "time must be"),
        ({"schedule": {**SCHEDULE, "zone": "Paris"}}, "wrong_schedule", 'Europe/Paris, not "Paris"'),
        ({"schedule": {**SCHEDULE, "zone": "localtime"}}, "wrong_schedule", "zone must be"),
        ({"schedule": {**SCHEDULE, "days": []}}, "wrong_schedule", "at least one day"),
        ({"schedule": {**SCHEDULE, "days": ["Monday"]}}, "wrong_schedule", 'sun, not "Monday"'),
        ({"schedule": SCHEDULE, "turn_seconds": 60}, "wrong_schedule", "not both"),
        ({"schedule": {**SCHEDULE, "days": "mon"}}, "malformed", "schedule.days must be a list"),
        ({"schedule": {**SCHEDULE, "days": [1]}}, "malformed", "schedule.days[0] must be text"),
        ({"schedule": {"time": "18:00", "days": ["mon"]}}, "malformed", "schedule.zone is missing"),
        ({"schedule": {**SCHEDULE, "hour": 6}}, "malformed", "schedule.hour is not a known field"),
        ({"schedule": "18:00"}, "malformed", "schedule must be an object"),
    ],
)
def test_the_api_names_what_is_wrong_with_a_schedule(ann, body, code, cause):
    answer = Api(ann).post("/matches", {"game": "outpost", **body})
    assert (answer.status_code, answer.json()["code"], Match.objects.count()) == (422, code, 0)
    assert cause in answer.json()["detail"]


@pytest.mark.parametrize(
    ("days", "said"),
    [("daily", "Every day"), ("sat sun", "Weekends"), ("sun-thu", "Sun to Thu"), ("fri mon", "Mon and Fri")],
)
def test_days_are_named_in_few_words(days, said):
    assert as_set(typed(schedule_days=days, schedule_zone="utc")) == f"{said} at 18:00 (UTC)"


def test_a_room_shows_each_reader_their_own_hour_and_warns_only_a_sleeper(clock, ann, bob, cat):
    room = open_room(ann, **ON_SCHEDULE)
    sleeps(ann, "Europe/Paris")
    sleeps(bob, "Asia/Tokyo")
    sleeps(cat, "America/New_York", start=time(3), end=time(12))
    shown = [words(user, room.get_absolute_url()) for user in (ann, bob, cat, None)]
    hours = [
        "Weekdays at 18:00 (Europe/Paris)",
        "Tue to Sat at 02:00 (Asia/Tokyo)",
        "Weekdays at 12:00 (America/New York)",
        "Weekdays at 17:00 (UTC)",
    ]
    assert [f"are fixed: {hour}" in page for hour, page in zip(hours, shown, strict=True)] == [True] * 4
    assert ["set as Weekdays at 18:00 (Europe/Paris)" in page for page in shown] == [False, True, True, True]
    assert ["fall in your sleep" in page for page in shown] == [False, True, False, False]


def test_boards_lists_and_the_big_screen_show_the_readers_own_hour(clock, ann, bob, cat):
    match, room = start(lives_in(ann, "America/New_York"), bob, **ON_SCHEDULE), open_room(cat, **ON_SCHEDULE)
    board = match.get_absolute_url()
    for address in (board, "/", "/play/", f"{room.get_absolute_url()}screen/"):
        assert "Weekdays at 12:00" in words(ann, address), address
    assert "Tue 5 Jan 12:00 (America/New York)" in words(ann, board)
    assert "out of your sleep" not in words(ann, board)


def test_the_admin_shows_the_schedule_as_it_was_set(ann, bob):
    start(ann, bob, **ON_SCHEDULE)
    operator = User.objects.create_superuser("Operator")
    assert "Weekdays at 18:00 (Europe/Paris)" in words(operator, "/admin/games/match/")
