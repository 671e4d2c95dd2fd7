"""The opening book and the solver, tried by the arena's attacker."""

import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest

from benchmarks.arena_outpost_attacker import best_answer, watching
from games.bots.base import Sight
from games.bots.outpost import book
from games.bots.outpost.duel import AT_THE_TABLE
from games.bots.outpost.duel_outcomes import duel_payoffs
from games.bots.outpost.plans import Mix, sample
from games.bots.outpost.solve_book import openings, solve_entry
from tests.support.outpost_positions import RULES, view_of

pytestmark = pytest.mark.once


@pytest.fixture
def rng():
    return np.random.default_rng(1)


def test_the_book_has_legal_plans_for_every_set_of_regions(rng):
    assert len(openings()) == 70
    for view in openings():
        plans, odds = book.look_up(view, rng)
        assert (plans.min() >= 0, plans.sum(axis=1).max(), odds.sum()) == (True, 100, pytest.approx(1))


@pytest.mark.parametrize(
    "regions",
    [
        ("plus50", "plus20", "times1_5", "refund"),
        ("plus20", "plus50", "plus20", "times0_8_plus20"),
        ("refund", "times0_8_plus20", "plus50", "plus50"),
    ],
)
def test_no_answer_gains_much_on_the_book_in_any_order_of_the_regions(regions, rng):
    """If this fails after a change to the chances, solve the book again."""
    view = view_of((100, 100), regions)
    assert best_answer(view, 1, book.look_up(view, rng), 800, rng)[1] < 0.57


def test_the_attacker_crushes_a_player_with_a_few_plans(rng):
    view = view_of((100, 100))
    assert best_answer(view, 1, Mix.evenly(sample(view, 0, 4, rng)), 800, rng)[1] > 0.8


@pytest.mark.parametrize("changes", [{"armies": (240, 240)}, {"all_in": True}])
def test_no_answer_gains_much_on_the_general_outside_the_book(changes, rng):
    view = replace(view_of((100, 100)), **changes)
    assert best_answer(view, 1, watching(4)(Sight(RULES, 0, view), rng), 800, rng)[1] < 0.62


@pytest.mark.parametrize(
    "changes",
    [
        {"armies": (100, 99)},
        {"armies": (100,) * 3},
        {"all_in": True},
        {"round": 12},
        {"regions": ("refund",) * 5},
    ],
)
def test_the_book_is_not_used_for_another_game(changes):
    assert not book.is_in_book(replace(view_of((100, 100)), **changes))


@pytest.mark.parametrize("round_limit", [3, None])
def test_the_book_is_used_for_other_round_limits_because_the_payoffs_are_the_same(round_limit, rng):
    solved = openings()[20]
    view, plans = replace(solved, round_limit=round_limit), sample(solved, 0, 20, rng)
    assert book.is_in_book(view)
    assert np.array_equal(duel_payoffs(view, 0, plans, plans), duel_payoffs(solved, 0, plans, plans))


def test_solving_finds_the_one_safe_plan_where_there_is_one():
    entry = solve_entry(view_of((80, 80), ("plus50", "times1_5", "times1_5", "times1_5")), AT_THE_TABLE)
    assert list(entry[entry[:, -1].argmax(), :-1]) == [80, 0, 0, 0]


def test_importing_the_bots_does_not_read_the_book():
    program = "from games.bots.outpost import book; print(book._entry.cache_info().misses)"
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "0\n"
