from datetime import UTC, date, datetime
from random import Random

import pytest

from core.refusals import NotFound, NotNow
from puzzles import attempts, serving, stock
from puzzles.models import Puzzle
from puzzles.setters import stored
from tests.support.puzzles import solve, todays
from tests.support.races import together


@pytest.fixture
def searches(monkeypatch):
    """The games of the bots' matches that get played. They are seeded, and never run out of time."""
    played, search, random = [], stored.from_one_match, Random(2)
    monkeypatch.setattr(stored, "from_one_match", lambda game, _: played.append(game) or search(game, random))
    monkeypatch.setattr(stock, "SEARCH_SECONDS", 60)
    return played


def test_the_day_changes_at_midnight_utc_and_the_old_puzzle_stays(clock, searches):
    monday = todays()
    clock.set(datetime(2027, 1, 4, 23, 59, 59, tzinfo=UTC))
    assert todays() == monday
    clock.advance(seconds=1)
    assert (todays().day, todays().data != monday.data) == (date(2027, 1, 5), True)
    assert serving.by_slug("outpost", "2027-01-04").data == monday.data
    assert searches == []


def test_a_new_site_has_a_week_that_grows_harder(clock):
    clock.advance(days=6)
    week = [serving.by_slug("outpost18", f"2027-01-{day:02}").difficulty for day in range(4, 11)]
    assert week == ["easy"] * 2 + ["medium"] * 3 + ["hard"] * 2


@pytest.mark.parametrize(
    "slug",
    ["2027-01-05", "2026-12-28", "2027-02-30", "0001-01-01", "20270104", "easy-1", "easy-0", "today", "1"],
)
def test_an_address_reaches_neither_the_future_nor_the_stock(clock, slug):
    todays()
    with pytest.raises(NotFound):
        serving.by_slug("outpost", slug)
    assert Puzzle.objects.exclude(day=None, number=None).count() == 1


def test_the_supply_grows_only_for_someone_who_has_finished_it(clock, ann, bob):
    first = serving.find("outpost", "hard", ann)
    assert (first.slug, serving.find("outpost", "hard", ann)) == ("hard-1", first)
    solve(ann, first)
    second = serving.find("outpost", "hard", ann)
    attempts.give_up(user=ann, puzzle=second)
    assert [second.slug, serving.find("outpost", "hard", ann).slug] == ["hard-2", "hard-3"]
    assert serving.find("outpost", "hard", bob) == serving.find("outpost", "hard", None) == first


def test_the_job_rests_until_the_stock_runs_low_and_then_fills_it(clock, ann, searches):
    stock.top_up()
    assert not Puzzle.objects.exists()
    for _ in range(stored.STARTERS_OF_EACH_DIFFICULTY):
        solve(ann, serving.find("outpost", "easy", ann))
    with pytest.raises(NotNow, match="not ready"):
        serving.find("outpost", "easy", ann)
    assert searches == []

    stock.top_up()
    assert stock.waiting("outpost").filter(difficulty="easy").count() == stock.KEPT
    solve(ann, serving.find("outpost", "easy", ann))
    assert set(searches) == {"outpost"}


def test_the_job_makes_only_so_many_in_a_day(clock, searches, monkeypatch):
    monkeypatch.setattr(stock, "MOST_NEW_IN_A_DAY", stored.STARTERS_OF_EACH_DIFFICULTY)
    todays()
    for number, spare in enumerate(stock.waiting("outpost").filter(difficulty="easy"), 1):
        Puzzle.objects.filter(pk=spare.pk).update(number=number)
    stock.top_up()
    assert searches == []
    clock.advance(days=1)
    stock.top_up()
    assert stock.waiting("outpost").filter(difficulty="easy").count() == stock.KEPT


def test_with_the_stock_empty_only_today_is_searched_for(clock, ann, searches):
    todays()
    stock.waiting("outpost").delete()
    with pytest.raises(NotNow):
        serving.by_slug("outpost", "2027-01-03")
    assert searches == []
    clock.advance(days=1)
    solve(ann, todays())


@pytest.mark.postgres
@pytest.mark.django_db(transaction=True)
def test_first_visitors_at_once_get_the_same_puzzles_and_two_devices_one_attempt(ann):
    found = together(*[todays] * 3, *[lambda: serving.find("outpost", "easy", None)] * 3)
    assert len(set(found[:3])) == len(set(found[3:])) == 1
    assert Puzzle.objects.exclude(day=None, number=None).count() == 2
    together(*[lambda: solve(ann, found[0])] * 3)
    assert list(ann.puzzle_attempts.values_list("status", "tries")) == [("solved", 1)]
