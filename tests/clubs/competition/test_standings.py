import random
from dataclasses import replace
from fractions import Fraction

import pytest

from clubs.competition import Format, Part, Separated, Table, standings

from .playing import add, by_dice, field, play_out, play_stage, result, withdraw

pytestmark = pytest.mark.once


@pytest.mark.parametrize(
    ("places", "points"),
    [
        ((1, 2), "1 0"),
        ((1, 1), "1/2 1/2"),
        ((1, 2, 3, 4), "1 2/3 1/3 0"),
        ((1, 1, 3, 3), "5/6 5/6 1/6 1/6"),
        ((1,), "1"),
    ],
)
def test_a_player_scores_the_share_of_rivals_beaten(places, points):
    table = result(1, *range(len(places)), places=places)
    assert [table.points(player) for player in table.players] == [Fraction(part) for part in points.split()]


def test_a_match_with_no_result_gives_no_points_and_no_tie_break():
    abandoned, running = Table(2, 1, (1, 3), over=True), Table(2, 2, (2, 4))
    before = add(field(4), result(1, 1, 2), result(1, 3, 4))
    rows = standings(add(before, abandoned, running))
    assert [(row.points, row.tiebreak, row.played) for row in rows] == [(1, 0, 1)] * 2 + [(0, 1, 1)] * 2


def test_ties_go_by_the_points_of_the_rivals_met():
    played = add(field(5), result(1, 1, 5), result(1, 2, 3), result(2, 3, 4))
    first, *_ = rows = standings(played)
    assert [(row.player, row.place) for row in rows[:3]] == [(2, 1), (3, 2), (1, 3)]
    assert (first.tiebreak, first.rivals) == (1, (Part(1, 3, Fraction(1)),))
    assert [row.separated for row in rows[:3]] == [Separated.BETWEEN, Separated.BETWEEN, Separated.RIVALS]
    assert (first.between, rows[1].lead_between) == ((Part(1, 3, Fraction(1)),), -1)


def test_three_who_beat_each_other_in_turn_share_a_place():
    games = [(1, 2), (2, 3), (3, 1), (1, 4), (2, 4), (3, 4)]
    played = add(field(4, Format.ROUND_ROBIN, all_at_once=True), *(result(1, *game) for game in games))
    assert [(row.place, row.separated) for row in standings(played)] == [
        *[(1, Separated.SHARED)] * 3,
        (4, Separated.POINTS),
    ]


def test_a_draw_between_two_does_not_lift_them_over_an_equal_whom_they_never_met():
    played = add(field(4), result(1, 1, 2, places=(1, 1)), result(1, 3, 4, places=(1, 1)))
    assert [row.place for row in standings(played)] == [1, 1, 1, 1]


@pytest.mark.parametrize(
    ("players", "plan"),
    [
        (2, {}),
        (23, {"final": 4}),
        (200, {"stages": 3}),
        (45, {"seats": 4, "final": 4}),
        (9, {"kind": Format.ROUND_ROBIN, "final": 2}),
        (21, {"kind": Format.KNOCKOUT}),
    ],
)
def test_standings_add_up_and_do_not_depend_on_the_order_of_results(players, plan):
    dice = random.Random(players)
    played = play_stage(field(players, **plan), by_dice(dice))
    played = play_out(withdraw(played, dice.choice(played.entrants)), by_dice(dice))
    rows = standings(played)
    for _ in range(3):
        shuffled = tuple(dice.sample(played.tables, len(played.tables)))
        assert standings(replace(played, tables=shuffled)) == rows

    points = {row.player: row.points for row in rows}
    assert sorted(points) == list(played.entrants)
    for row in rows:
        assert row.place == 1 + sum(other.place < row.place for other in rows)
        assert row.tiebreak == sum(points[part.rival] for part in row.rivals)
    counted = {table for row in rows for table in row.tables if table.places}
    assert sum(points.values()) == sum(1 if t.is_bye else Fraction(len(t.players), 2) for t in counted)
