"""A guest signs up, signs in, signs out or stays away."""

import json
from datetime import time, timedelta

import pytest
from django.contrib.auth import get_user
from django.test import Client
from django.utils import timezone

from accounts.models import SignupLink, User
from clubs.tournaments import invitations
from games.models import Match
from games.services import audit, away, lobby, play, talk
from games.terms import DAY, Terms
from leaderboards import ledger
from leaderboards.models import Habits
from moderation.models import Report
from operations import guest_endings
from tests.support.accounts import PASSWORD, reset_password, sign_in, sign_up, signed_in, verified_player
from tests.support.clubs import new_club
from tests.support.guests import guests, new_guest
from tests.support.matches import allocate, browser_of, fresh, open_room, play_on, seat, sleeps, start
from tests.support.races import together
from tests.support.receiver import Phone
from tests.support.tournaments import set_up, told

pytestmark = [pytest.mark.slow, pytest.mark.django_db]


def sign_in_as_scout(browser):
    return browser.post("/accounts/login/", {"login": "Scout", "password": PASSWORD}, follow=True)


@pytest.mark.parametrize("name", ["Sam", "sam", "Samuel"])
def test_signing_up_keeps_the_account_and_its_running_match(ann, name):
    match = open_room(ann, auto_start=True)
    browser, guest = new_guest(match, "Sam")
    old_session, decision = browser.cookies["sessionid"].value, seat(match, guest).decision
    assert 'value="Sam"' in browser.get("/accounts/signup/").text
    assert "is taken" in sign_up(browser, "ann").text
    sign_up(browser, name, email="sam@example.org")
    player = get_user(browser)
    assert (player.pk, player.username, player.kind) == (guest.pk, name, "person")
    assert seat(match, player).decision == decision
    assert player.account_mails.get().kind == "verify"
    assert browser.session.get_expiry_age() > 300 * 86400
    assert browser.cookies["sessionid"].value != old_session
    assert signed_in(sign_in(name))


def test_a_guest_signs_up_from_a_rated_room_and_is_seated(ann):
    browser, guest = new_guest()
    room = open_room(ann, rated=True)
    assert 'name="sign_up"' in browser.get(f"/m/{room.code}/").text
    sign_up(browser, "Sam", browser.post(f"/m/{room.code}/join/", {"sign_up": "yes"}).url)
    assert seat(room, guest).name == "Sam"


def test_by_invitation_signing_up_spends_a_link(settings):
    settings.SIGNUP, link = "invitation", SignupLink.objects.create(note="Sam")
    browser, guest = new_guest()
    assert "by invitation" in sign_up(browser, "Sam").text
    assert get_user(browser).is_guest
    browser.get(f"/invitation/{link.key}/")
    sign_up(browser, "Sam")
    assert (User.objects.named("Sam"), SignupLink.objects.get().uses_left) == (guest, 0)


@pytest.mark.postgres
@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize(("names", "uses"), [(("Sam", "sam"), 2), (("Sam", "Kim"), 1)])
def test_of_two_guests_who_race_for_a_name_or_a_link_one_stays_a_guest(settings, names, uses):
    settings.SIGNUP, link = "invitation", SignupLink.objects.create(note="Club", uses_left=uses)
    browsers = [new_guest()[0] for _ in names]
    for browser in browsers:
        browser.get(f"/invitation/{link.key}/")
    answers = together(*[lambda b=b, n=n: sign_up(b, n) for b, n in zip(browsers, names, strict=True)])
    assert [answer.status_code for answer in answers] == [200, 200]
    assert sorted(get_user(browser).kind for browser in browsers) == ["guest", "person"]
    assert SignupLink.objects.get().uses_left == uses - 1


def test_signing_in_says_first_what_happens_and_then_moves_everything(ann, bob, cat):
    scout, (browser, guest) = verified_player(), new_guest()
    ended = play_on(start(ann, guest, options={"round_limit": 3}))
    ledger.count_new_results()
    running, room = start(ann, guest), open_room(guest, seats=3)
    invited = lobby.create(host=ann, terms=Terms(game="outpost", seats=3), rivals=["Scout"])
    lobby.join(match_id=invited.id, user=guest)
    talk.say(match_id=running.id, user=guest, text="Hello")
    talk.save_note(match_id=running.id, user=guest, text="Bluffs")
    bob.blocked.add(guest)
    guest.blocked.add(cat)
    Report.objects.create(reporter=bob, player=guest, text="Rude")
    habits = Habits.objects.get(user=guest).counts
    assert "matches move to your account" in browser.get("/accounts/login/").text
    browser.post("/accounts/login/", {"login": "Scout", "password": "wrong"})
    assert get_user(browser) == guest

    assert "now part of this account" in sign_in_as_scout(browser).text
    assert (get_user(browser), guests().count(), scout.seats.count()) == (scout, 0, 5)
    assert (fresh(room).host, scout.invitations.count()) == (scout, 0)
    assert (scout.chat_messages.get().text, scout.notes.get().text) == ("Hello", "Bluffs")
    assert (bob.has_blocked(scout), scout.has_blocked(cat), Report.objects.get().player) == (
        True,
        True,
        scout,
    )
    assert Habits.objects.get(user=scout).counts == habits
    allocate(running, scout, 5)
    assert not audit.inspect(running.id)
    assert not audit.inspect(ended.id)


def test_signing_in_never_seats_an_account_twice_or_where_it_is_shut_out(ann, bob):
    scout, (browser, guest) = verified_player(), new_guest()
    room, running = open_room(guest, scout, seats=3), start(ann, scout, guest)
    series = start(ann, scout, guest, first_to=2, turn_seconds=60)
    play.resign(match_id=series.id, user=scout, series=True)
    hostile = open_room(bob, guest)
    bob.blocked.add(scout)
    sign_in_as_scout(browser)
    assert ([one.user for one in room.seats.all()], fresh(room).host) == ([scout], scout)
    assert [one.user for one in hostile.seats.all()] == [bob]
    assert running.seats.get(user=None).is_out
    assert not seat(running, scout).is_out
    assert series.seats.get(user=None).is_out


def test_signing_in_keeps_a_seat_that_was_held_for_the_guest(ann, bob, cat):
    scout, (browser, guest) = verified_player(), new_guest()
    terms = Terms(game="outpost", seats=3)
    kept, hostile = (lobby.create(host=host, terms=terms, rivals=[guest.username]) for host in (ann, bob))
    both = lobby.create(host=cat, terms=terms, rivals=[guest.username, "Scout"])
    bob.blocked.add(scout)
    sign_in_as_scout(browser)
    assert {invitation.match for invitation in scout.invitations.all()} == {kept, both}
    assert not hostile.invitations.exists()
    assert not ann.notices.exists()


def test_a_block_that_a_guest_brings_takes_back_the_accounts_invitations(ann):
    scout, (browser, guest) = verified_player(), new_guest()
    lobby.create(host=scout, terms=Terms(game="outpost"), rivals=["Ann"])
    ann.blocked.add(guest)
    sign_in_as_scout(browser)
    assert not ann.invitations.exists()


def test_a_guests_lapses_follow_their_moves_to_the_account_and_its_room_shows_them(ann):
    scout, (browser, guest) = verified_player(), new_guest()
    room = open_room(ann, guest)
    guest.seats.exclude(match=room).update(rounds_on_time=3)
    guest.misses.create(at=timezone.now())
    sign_in_as_scout(browser)
    assert seat(room, scout).reliability == 75


def test_signing_in_takes_over_every_game_of_a_series(clock, ann):
    scout, (browser, guest) = verified_player(), new_guest()
    first = start(ann, guest, first_to=2, turn_seconds=60)
    play.resign(match_id=first.id, user=ann)
    clock.sweep_after(seconds=40)
    sign_in_as_scout(browser)
    second = fresh(first).next_game
    assert seat(first, scout).place == 1
    play.resign(match_id=second.id, user=ann)
    assert seat(second, scout).place == 1
    assert fresh(second).score.places


@pytest.mark.parametrize(("allowance_left", "days_away"), [(21, 6), (2, 2), (0, 0)])
def test_signing_in_costs_no_time_on_the_clock_and_wins_no_extra_time_away(
    clock, ann, allowance_left, days_away
):
    scout, (browser, guest) = verified_player(), new_guest()
    long_ago = timezone.now() - timedelta(days=100)
    scout.absences.create(start=long_ago, end=long_ago + timedelta(days=21 - allowance_left))
    match = start(ann, guest, turn_seconds=DAY)
    clock.advance(hours=4)
    away.go(user=guest, length=timedelta(days=10))
    clock.advance(days=4)
    sign_in_as_scout(browser)
    assert seat(match, scout).deadline_at == timezone.now() + timedelta(days=days_away, hours=20)
    away.come_back(user=scout)
    assert seat(match, scout).deadline_at == timezone.now() + timedelta(hours=20)


@pytest.mark.parametrize(
    ("own", "kept"), [(None, (time(23), "Asia/Tokyo")), (time(1), (time(1), "Europe/Paris"))]
)
def test_sleep_hours_pass_to_an_account_that_has_none(own, kept):
    scout, (browser, guest) = verified_player(), new_guest()
    sleeps(guest, "Asia/Tokyo")
    if own:
        sleeps(scout, "Europe/Paris", start=own)
    sign_in_as_scout(browser)
    scout.refresh_from_db()
    assert (scout.sleep_start, scout.time_zone) == kept


def test_the_account_is_reminded_once_of_each_turn_and_keeps_both_notes(ann):
    scout, (browser, guest) = verified_player(), new_guest()
    room = open_room(ann, scout, guest, seats=3)
    for user in (scout, guest):
        talk.save_note(match_id=room.id, user=user, text=f"By a {user.kind}")
    lobby.leave(match_id=room.id, user=scout)
    taken_over, shared = start(ann, guest), start(ann, guest, scout)
    sign_in_as_scout(browser)
    turns = scout.notices.filter(kind="your_move").current()
    assert [turns.filter(match=match).count() for match in (taken_over, shared)] == [1, 1]
    assert scout.notes.get().text == "By a person\n\n---\n\nBy a guest"


def test_signing_in_keeps_invitations_to_tournaments_and_escapes_no_organisers_block(clock, ann, bob, cat):
    scout, (browser, guest) = verified_player(), new_guest()
    invited, hostile, entered = set_up(ann), set_up(bob), set_up(bob, guest)
    for tournament in (invited, hostile):
        invitations.invite(tournament_id=tournament.pk, user=tournament.organiser, names=guest.username)
    new_club(bob, guest)
    blocked_after_joining = new_club(cat, guest)
    bob.blocked.add(scout)
    cat.blocked.add(guest)
    sign_in_as_scout(browser)
    assert (
        [one.tournament for one in scout.tournament_invitations.all()],
        len(told(scout, "invitation")),
    ) == ([invited], 1)
    assert ([one.club for one in scout.memberships.all()], entered.entrants.count()) == (
        [blocked_after_joining],
        0,
    )


def test_signing_in_escapes_no_removal_from_a_match_that_has_since_begun(ann, bob):
    scout, (browser, guest) = verified_player(), new_guest()
    room = open_room(ann, bob, guest, seats=3)
    lobby.remove(match_id=room.id, host=ann, seat_id=seat(room, guest).pk)
    lobby.start(match_id=room.id, host=ann)
    sign_in_as_scout(browser)
    assert room.removed.get() == scout


def test_a_guest_can_be_reminded_by_push_and_still_is_after_signing_in():
    scout, (browser, guest) = verified_player(), new_guest()
    subscription = json.dumps(Phone("https://fcm.googleapis.com/guest").subscription)
    browser.post("/settings/notices/remind-me/", {"subscription": subscription})
    assert guest.devices.count() == 1
    sign_in_as_scout(browser)
    assert scout.devices.count() == 1
    browser.post("/accounts/logout/")
    assert scout.devices.count() == 0


def test_a_guest_can_reset_the_password_of_their_account(smtp, monkeypatch):
    scout, (browser, _) = verified_player(), new_guest()
    monkeypatch.setattr("tests.support.accounts.Client", lambda: browser)
    reset_password(smtp, scout.email)
    assert (get_user(browser), scout.seats.count(), guests().count()) == (scout, 1, 0)


def test_signing_out_warns_and_ends_the_guest(ann):
    browser, guest = new_guest()
    match = start(ann, guest)
    assert "for good" in browser.get("/accounts/logout/").text
    assert 'action="/accounts/logout/"' not in browser.get("/settings/").text
    browser.post("/accounts/logout/")
    assert (guests().count(), seat(match, ann).place) == (0, 1)


def test_idle_guests_are_cleared_in_batches_and_their_rivals_keep_the_replay(clock, ann, monkeypatch):
    monkeypatch.setattr(guest_endings, "BATCH", 2)
    (active_browser, active), (claimed_browser, _) = new_guest(), new_guest()
    sign_up(claimed_browser, "Sam")
    (idle_browser, idle), *_ = [new_guest() for _ in range(3)]
    match = play_on(start(ann, idle, options={"round_limit": 3}))
    clock.advance(days=29)
    active_browser.get("/")
    guest_endings.clear_idle_guests()
    assert guests().count() == 4
    clock.advance(days=2)
    guest_endings.clear_idle_guests()
    assert guests().count() == 2
    guest_endings.clear_idle_guests()
    assert (guests().get(), get_user(active_browser), User.objects.count()) == (active, active, 3)
    assert "Former player" in browser_of(ann).get(f"/m/{match.code}/replay/").text
    assert Client().get(f"/m/{match.code}/export/").status_code == 200
    assert not audit.inspect(match.id)
    assert (
        idle_browser.post("/play/bot/outpost/").url == Match.objects.latest("created_at").get_absolute_url()
    )


def test_a_visit_is_written_at_most_once_an_hour(clock):
    browser, guest = new_guest()
    for minutes, noted in ((59, 0), (2, 61), (30, 61)):
        clock.advance(minutes=minutes)
        browser.get("/")
        assert guests().get().last_login == guest.last_login + timedelta(minutes=noted)
