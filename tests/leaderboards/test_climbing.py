import pytest
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import Permission
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.models import User
from games.models import Match
from games.services import play
from leaderboards import climbing, ledger
from leaderboards.models import Rating
from operations.player_data import delete_account
from tests.support.matches import allocate, browser_of, finish, play_on, start

pytestmark = pytest.mark.slow

PAGE = "/admin/accounts/user/climbing/"


def newcomers(count):
    first = User.objects.count()
    return [User.objects.create_user(f"new{first + number}") for number in range(count)]


def listed():
    ledger.count_new_results()
    return [(case.player.username, len(case.wins), case.accounts) for case in climbing.likely_cases()]


def test_wins_over_several_throwaway_accounts_or_many_over_one_are_listed(clock, ann, bob, cat, dan):
    for puppet in newcomers(3):
        finish(ann, puppet, private=True)
        delete_account(puppet)
    [puppet] = newcomers(1)
    for _ in range(5):
        finish(bob, puppet, game="outpost18")
    finish(cat, *newcomers(3))
    for puppet in newcomers(2):
        finish(dan, puppet)
    assert sorted(listed()) == [("Ann", 3, 3), ("Bob", 5, 1), ("Cat", 1, 3)]


def test_newcomers_who_really_play_are_no_evidence(clock, ann, bob):
    for newcomer in newcomers(3):
        finish(ann, newcomer)
        match = play_on(start(bob, newcomer, rated=True), moves=6)
        play.resign(match_id=match.id, user=newcomer)
    assert listed() == []


def test_newcomers_who_just_stop_coming_are_no_evidence(clock, ann):
    for newcomer in newcomers(3):
        match = start(ann, newcomer, rated=True)
        for _ in range(2):
            allocate(match, ann, 1)
            clock.sweep_after(hours=1)
    assert (Match.objects.filter(ending="forfeit").count(), listed()) == (3, [])


def test_old_accounts_and_unrated_matches_are_no_evidence(clock, ann, bob):
    members = newcomers(3)
    for member in members:
        finish(bob, member, rated=False)
    clock.advance(days=8)
    for member in members:
        finish(ann, member)
    assert listed() == []


def test_voiding_asks_first_is_logged_and_rebuilds_once(clock, admin, monkeypatch, ann, bob):
    thrown = [finish(ann, puppet) for puppet in newcomers(3)]
    unlisted = finish(bob, ann)
    page = admin.get(PAGE).text
    assert "from 3 matches against 3 accounts" in page
    assert [match.code in page for match in (*thrown, unlisted)] == [True, True, True, False]

    form = {"_selected_action": [match.pk for match in (*thrown, unlisted)] + ["nonsense"]}
    assert "cannot be undone" in admin.post(PAGE, form).text
    assert not Match.objects.filter(ending="voided").exists()
    finish(ann, *newcomers(1))
    assert "Voided 3 matches." in admin.post(PAGE, {**form, "sure": "yes"}, follow=True).text
    assert set(Match.objects.filter(ending="voided")) == set(thrown)
    assert {entry.object_id for entry in LogEntry.objects.all()} == {str(match.pk) for match in thrown}
    assert "Nothing was voided" in admin.post(PAGE, {**form, "sure": "yes"}, follow=True).text

    rebuilds = []
    monkeypatch.setattr(ledger, "rebuild", lambda rebuild=ledger.rebuild: rebuilds.append(rebuild()))
    ledger.count_new_results()
    ledger.count_new_results()
    assert (len(rebuilds), Rating.objects.get(user=ann, season="").matches) == (1, 2)


def test_staff_need_the_permissions_for_matches(db):
    helper = User.objects.create_user("Helper", is_staff=True)
    browser = browser_of(helper)
    assert browser.get(PAGE).status_code == 403
    helper.user_permissions.add(Permission.objects.get(codename="view_match"))
    assert (browser.get(PAGE).status_code, browser.post(PAGE, {"sure": "yes"}).status_code) == (200, 403)


def test_the_pages_queries_do_not_grow(clock, admin):
    counts = []
    for cases in (1, 4):
        for _ in range(cases):
            finish(*newcomers(4))
        with CaptureQueriesContext(connection) as captured:
            assert "Void the ticked matches" in admin.get(PAGE).text
        counts.append(len(captured))
    assert counts[0] == counts[1]
