from datetime import timedelta
from functools import partial

import pytest
from django.core.management import call_command
from django.db import OperationalError

from games.services import deadlines, operator, play
from leaderboards import counting, ledger
from leaderboards.models import Change, Entry, Rating
from operations.player_data import delete_account
from tests.support.matches import allocate, allocation, browser_of, duel, finish, fresh, move, seat, start
from tests.support.races import together


def points(user, game="outpost", season=""):
    return Rating.objects.get(user=user, game=game, season=season).points


def result_page(match, user):
    ledger.count_new_results()
    return browser_of(user).get(match.get_absolute_url()).text


def test_a_result_shows_each_change(ann, bob):
    page = result_page(finish(ann, bob), ann)
    gain = points(ann) - 1500
    assert (gain > 0, points(bob)) == (True, 1500 - gain)
    assert (f"+{gain}" in page, f"−{gain}" in page) == (True, True)
    assert not Rating.objects.filter(game="outpost18").exists()


def test_walking_away_from_a_bad_hand_is_rated_as_resigning_is(clock, ann, bob, cat, dan):
    match, first, second = duel(ann, bob, rated=True)
    for _ in range(2):
        move(match, first, {"type": "end_turn"})
        while seat(match, first).decision:
            clock.sweep_after(hours=1)
        clock.sweep_after(hours=1)
    finish(cat, dan, game="outpost18")
    assert fresh(match).ending == "forfeit"
    assert [points(user, "outpost18") for user in (first, second)] == [
        points(user, "outpost18") for user in (cat, dan)
    ]


def test_an_unrated_result_says_why(clock, ann, bob):
    with_bot, silent = start(ann, bots=1, rated=True), start(ann, bob, rated=True)
    play.resign(match_id=with_bot.id, user=ann)
    clock.sweep_after(hours=1)
    clock.sweep_after(hours=1)
    assert "a built-in bot played" in result_page(with_bot, ann)
    assert "is not rated" in result_page(silent, ann)
    assert "an unrated match" in result_page(finish(ann, bob, rated=False), ann)
    assert not Rating.objects.exists()


def test_a_rebuild_gives_the_same_numbers_even_after_an_account_is_deleted(clock, ann, bob, cat, dan):
    finish(ann, bob, cat)
    clock.advance(days=100)
    finish(bob, ann)
    running = start(ann, cat, dan, rated=True)
    delete_account(ann)
    play.resign(match_id=running.id, user=dan)
    finish(cat, bob)
    before = list(Change.objects.order_by("pk").values())
    assert ledger.rebuild() == 0
    assert list(Change.objects.order_by("pk").values()) == before
    assert Rating.objects.get(user=None, season="").matches == 3


def test_a_rebuild_repairs_and_reports(ann, bob):
    finish(ann, bob)
    right = points(ann)
    Rating.objects.filter(user=ann, season="").update(mu=2000, points=2000)
    assert (call_command("rebuild_ratings"), points(ann)) == ("Rebuilt. 1 ratings came out different.", right)


def test_voiding_a_finished_match_takes_it_out_of_the_ratings(ann, bob, cat, dan):
    cheated = finish(ann, bob)
    finish(bob, ann)
    finish(cat, dan)
    operator.void(match_id=cheated.id)
    ledger.count_new_results()
    assert (points(bob), points(ann)) == (points(cat), points(dan))


@pytest.mark.postgres
@pytest.mark.django_db(transaction=True)
def test_racing_endings_and_racing_workers_rate_each_match_once(clock, ann, bob):
    for _ in range(6):
        match = start(ann, bob, rated=True)
        allocate(match, ann, 5)
        clock.advance(hours=1)
        last = {
            "match_id": match.id,
            "player": bob,
            "decision": seat(match, bob).decision,
            "actions": allocation(match, 9),
        }
        resign = partial(play.resign, match_id=match.id, user=ann)
        together(partial(play.lock_in, **last), resign, *[deadlines.sweep, ledger.count_new_results] * 2)
    together(*[ledger.count_new_results] * 3)
    assert sorted(Entry.objects.values_list("number", flat=True)) == [1, 2, 3, 4, 5, 6]
    assert (set(Rating.objects.values_list("matches", flat=True)), ledger.rebuild()) == ({6}, 0)


def test_a_result_that_cannot_be_counted_holds_up_no_other_and_is_tried_again(clock, ann, bob, cat, dan):
    broken = start(ann, bob, rated=True)
    play.resign(match_id=broken.id, user=bob)
    extra = Change.objects.create(match=broken, seat=2, competitor=Change.objects.first().competitor)
    clock.advance(seconds=1)
    later = finish(cat, dan)
    assert {rating.user for rating in Rating.objects.all()} == {cat, dan}
    extra.delete()
    clock.advance(minutes=1)
    ledger.count_new_results()
    assert dict(Entry.objects.values_list("number", "match")) == {1: later.id, 2: broken.id}
    assert (points(ann), ledger.rebuild()) == (points(cat), 0)


def test_a_rebuild_that_is_cut_short_ends_with_the_same_numbers(monkeypatch, ann, bob, cat):
    def count_until_the_second(entry, count=counting.count):
        if entry.number == 2:
            raise OperationalError
        return count(entry)

    for table in ((ann, bob), (bob, cat), (cat, ann)):
        finish(*table)
    before = list(Change.objects.order_by("pk").values())
    monkeypatch.setattr(counting, "count", count_until_the_second)
    with pytest.raises(OperationalError):
        ledger.rebuild()
    monkeypatch.undo()
    for page in ("/leaderboards/outpost/", "/players/Ann/", "/statistics/"):
        assert "being worked out again" in browser_of(None).get(page).text
    assert browser_of(None).get("/api/v1/leaderboards/outpost").json()["rebuilding"]
    finish(bob, ann)
    assert not browser_of(None).get("/api/v1/leaderboards/outpost").json()["rebuilding"]
    assert list(Change.objects.order_by("pk").values())[:6] == before
    assert ledger.rebuild() == 0


def test_a_result_that_is_counted_late_makes_nobody_look_idle(clock, ann, bob):
    late = start(ann, bob, rated=True)
    play.resign(match_id=late.id, user=bob)
    Entry.objects.update(due_at=fresh(late).ended_at + timedelta(days=2))
    clock.advance(days=1)
    latest = finish(ann, bob)
    clock.advance(days=1)
    ledger.count_new_results()
    assert set(Rating.objects.values_list("matches", "played_at")) == {(2, latest.ended_at)}
