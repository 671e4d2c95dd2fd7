from datetime import UTC, datetime, timedelta

import pytest
from django.db import transaction
from django.utils import timezone

from games.services import away, heartbeats, lobby, operator, play, talk
from games.terms import DAY, Terms
from notifications import delivery, dispatch
from notifications.models import Delivery, Notice, Preferences
from notifications.transports import TRANSPORTS, inbox
from tests.support.mail import text
from tests.support.matches import (
    HOUR,
    Api,
    allocate,
    browser_of,
    duel,
    finish,
    move,
    open_room,
    sleeps,
    start,
)

pytestmark = pytest.mark.slow


def kinds(user):
    return [notice.kind for notice in user.notices.order_by("pk")]


def reminded_at(user, wait, hours):
    """The UTC times of the reminders that come in so many hours."""
    for _ in range(2 * hours):
        wait(minutes=30)
    return [f"{notice.created_at:%d %H:%M}" for notice in user.notices.filter(kind="reminder").order_by("pk")]


def test_each_thing_that_happens_has_its_notice(ann, bob, cat):
    match = open_room(bob, cat, seats=3)
    lobby.invite(match_id=match.id, host=bob, name="Ann")
    lobby.join(match_id=match.id, user=ann)
    lobby.start(match_id=match.id, host=bob)
    talk.say(match_id=match.id, user=bob, text="Good luck, @ann.")
    play.resign(match_id=match.id, user=ann)
    play.resign(match_id=match.id, user=bob)
    items = Api(ann).get("/notifications").json()["items"][::-1]
    assert [item["kind"] for item in items] == [
        "invitation",
        "started",
        "your_move",
        "mention",
        "eliminated",
        "finished",
    ]
    assert {item["match"] for item in items} == {str(match.id)}
    assert "You came 3rd of 3" in items[-1]["text"]
    assert Api(ann).post("/notifications/read", {"up_to": items[-2]["id"]}).json() == {"unread": 1}


def test_a_notice_is_part_of_the_moves_transaction(ann, bob):
    match = start(ann, bob)
    allocate(match, ann, 1)
    with transaction.atomic():
        allocate(match, bob, 1)
        assert ann.notices.filter(round=2).exists()
        transaction.set_rollback(True)
    assert not ann.notices.filter(round=2).exists()


def test_a_discard_is_not_announced_as_another_turn(ann, bob):
    match, first, second = duel(ann, bob)
    move(match, first, {"type": "end_turn"})
    move(match, second, {"type": "end_turn"})
    assert kinds(second) == ["started", "your_move"]


def test_an_unwatched_miss_is_told_once(wait, smtp, ann, bob):
    match = start(ann, bob, turn_seconds=DAY, reserve_seconds=0)
    allocate(match, bob, 1)
    wait()
    smtp.messages.clear()
    for length in ({"days": 1}, {}, {"minutes": 20}):
        wait(**length)
    assert (kinds(ann).count("missed"), kinds(bob).count("missed"), kinds(bob).count("your_move")) == (
        1,
        0,
        2,
    )
    [mail] = smtp.messages
    assert mail["Subject"] == "Missed deadline: Outpost with Bob"
    assert "You missed the deadline in round 1. Miss the next one too" in text(mail)


def test_two_turns_ten_seconds_apart_make_one_message_and_looking_cancels_neither(wait, smtp, ann, bob, cat):
    first = start(ann, bob, turn_seconds=2 * DAY)
    browser_of(ann).get(first.get_absolute_url())
    wait(seconds=10)
    second = start(ann, cat, turn_seconds=DAY)
    wait()
    [mail] = smtp.messages
    assert text(mail).index(second.code) < text(mail).index(first.code)
    assert text(mail).count("It is your move") == inbox.unread(ann).filter(kind="your_move").count() == 2


def test_acting_in_one_match_cancels_only_its_notices(wait, smtp, ann, bob, cat):
    acted, other = start(ann, bob, turn_seconds=DAY), start(ann, cat, turn_seconds=DAY)
    wait(seconds=1)
    allocate(acted, ann, 1)
    wait()
    [mail] = smtp.messages
    assert (acted.code in text(mail), other.code in text(mail)) == (False, True)
    assert {notice.match_id for notice in inbox.unread(ann)} == {other.id}


def test_a_queued_reminder_is_dropped_if_the_player_locks_in_while_the_worker_restarts(
    clock, wait, smtp, ann, bob
):
    match = start(ann, bob, turn_seconds=DAY)
    wait()
    wait(hours=18)
    clock.advance(minutes=1)
    assert delivery._claim(TRANSPORTS["email"])  # The worker dies holding it.
    allocate(match, ann, 1)
    wait(minutes=5)
    assert (len(smtp.messages), Delivery.objects.get(notice__kind="reminder").status) == (1, "dropped")
    assert "You had already acted" in browser_of(ann).get("/settings/notices/").text


def test_the_mail_stops_when_a_silent_match_is_abandoned(wait, smtp, ann, bob):
    start(ann, bob, turn_seconds=8 * HOUR, reserve_seconds=0)
    for _ in range(17):
        wait(hours=1)
    assert "abandoned" in text(smtp.messages[-1])
    smtp.messages.clear()
    for _ in range(4):
        wait(days=1)
    assert (smtp.messages, Notice.objects.exclude(check_at=None).count()) == ([], 0)


def test_reminders_come_with_a_quarter_left_and_an_hour_before(wait, ann, bob):
    start(ann, bob, turn_seconds=DAY)
    assert reminded_at(ann, wait, 24) == ["05 06:00", "05 11:00"]


def test_a_live_clock_has_only_the_quarter_and_sends_no_mail_for_each_move(wait, smtp, ann, bob):
    start(ann, bob, turn_seconds=6 * HOUR)
    assert reminded_at(ann, wait, 7) == ["04 16:30"]
    assert [mail["Subject"] for mail in smtp.messages] == ["Match started: Outpost with Bob"]


def test_a_reminder_moves_ahead_of_sleep(wait, ann, bob):
    sleeps(ann, "UTC")
    start(ann, bob, turn_seconds=DAY)
    assert reminded_at(ann, wait, 24) == ["04 22:30", "05 11:00"]


def test_a_turn_that_comes_in_the_night_is_recalled_on_waking_once(clock, wait, ann, bob):
    sleeps(ann, "UTC")
    clock.set(datetime(2027, 1, 4, 23, 30, tzinfo=UTC))
    start(ann, bob, turn_seconds=8 * HOUR)
    assert reminded_at(ann, wait, 8) == ["05 07:00"]


def test_chosen_lead_times_apply_to_running_clocks(wait, ann, bob):
    start(ann, bob, turn_seconds=DAY)
    wait(seconds=0)
    browser_of(ann).post("/settings/notices/", {"do": "choices", "leads": ["half"]})
    assert reminded_at(ann, wait, 24) == ["05 00:00"]


def test_no_reminder_comes_while_away_and_one_comes_on_returning(wait, ann, bob):
    start(ann, bob, turn_seconds=DAY)
    wait(hours=20)
    away.go(user=ann, length=timedelta(days=1))
    assert reminded_at(ann, wait, 28) == ["05 08:00", "06 08:00", "06 11:00"]


def test_an_outage_repeats_no_reminder(clock, wait, ann, bob):
    start(ann, bob, turn_seconds=DAY)
    wait(hours=18)
    clock.advance(hours=1, down=["web"])
    clock.recover()
    assert reminded_at(ann, wait, 6) == ["05 06:00", "05 12:00"]


@pytest.mark.parametrize("is_over", [False, True])
def test_no_reminder_is_spent_before_an_outage_is_given_back(clock, wait, ann, bob, is_over):
    start(ann, bob, turn_seconds=DAY, reserve_seconds=0)
    wait(hours=17)
    clock.advance(hours=8, down=["web"])
    if is_over:
        heartbeats.beat("web")
    dispatch.check_notices()
    clock.recover()
    assert reminded_at(ann, wait, 7) == ["05 14:00", "05 19:00"]


def test_new_sleep_hours_move_the_reminders_of_running_clocks(wait, ann, bob):
    start(ann, bob, turn_seconds=DAY)
    wait(seconds=0)
    browser_of(ann).post("/settings/time/", {"do": "sleep", "sleep_start": "23:00", "sleep_end": "07:00"})
    assert reminded_at(ann, wait, 24) == ["04 22:30", "05 11:00"]


def test_a_second_invitation_to_one_room_counts_once(ann, bob):
    room = lobby.create(host=ann, terms=Terms(game="outpost"), rivals=["Bob"])
    lobby.join(match_id=room.id, user=bob)
    lobby.change_terms(match_id=room.id, host=ann, terms=Terms(game="outpost18"))
    assert len(Api(bob).get("/notifications?unread=true").json()["items"]) == 1


def test_the_reserve_has_reminders_of_its_own(wait, ann, bob):
    start(ann, bob, turn_seconds=8 * HOUR, reserve_seconds=4 * HOUR)
    assert reminded_at(ann, wait, 12) == ["04 18:00", "04 19:00", "04 23:00"]


def test_a_quick_exchange_of_moves_does_not_bring_a_mail_for_each(wait, smtp, ann, bob):
    match = start(ann, bob, turn_seconds=DAY)
    for _ in range(4):
        wait(minutes=1)
        allocate(match, ann, 1)
        allocate(match, bob, 1)
    assert len(smtp.messages) == 1
    wait(minutes=10)
    assert ["round 5" in text(mail) for mail in smtp.messages] == [False, True]


def test_a_match_against_a_bot_sends_only_reminders(wait, smtp, ann):
    start(ann, bots=1, turn_seconds=DAY)
    wait(hours=18)
    wait()
    assert [mail["Subject"] for mail in smtp.messages] == ["Reminder: Outpost with Recruit (bot)"]


def test_the_inbox_counts_until_it_is_opened_and_leaves_out_muted_kinds(ann, bob):
    start(ann, bob)
    browser = browser_of(ann)
    assert 'data-unread="2"' in browser.get("/learn/").text
    Preferences.objects.create(user=ann, muted={"inbox": ["started"]})
    assert 'data-unread="1"' in browser.get("/learn/").text
    assert "It is your move in round 1" in browser.get("/inbox/").text
    assert 'data-unread="0"' in browser.get("/learn/").text


def test_the_inbox_marks_as_read_only_the_page_that_it_shows(ann):
    Notice.objects.bulk_create(Notice(user=ann, kind="test") for _ in range(64))
    browser = browser_of(ann)
    assert ('rel="next"' in browser.get("/inbox/").text, inbox.unread(ann).count()) == (True, 4)
    assert (browser.get("/inbox/?page=2").text.count("A test from"), inbox.unread(ann).count()) == (4, 0)


def test_voiding_a_finished_match_leaves_one_notice_of_it(ann, bob):
    match = finish(ann, bob)
    operator.void(match_id=match.id)
    talk.say(match_id=match.id, user=ann, text="@Bob what happened?")
    assert browser_of(ann).get("/inbox/").text.count("was voided") == 1


@pytest.mark.parametrize(("days", "kept"), [(89, 4), (91, 0)])
def test_old_notices_are_forgotten(ann, bob, days, kept):
    start(ann, bob)
    Notice.objects.update(created_at=timezone.now() - timedelta(days=days), check_at=None)
    dispatch.forget_old_notices()
    assert Notice.objects.count() == kept
