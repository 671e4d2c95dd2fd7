import math
import random
from collections import Counter
from dataclasses import replace
from functools import cache
from itertools import combinations

import pytest

from clubs.competition import is_complete, late_entry_open, next_stage, standings

from .playing import add, by_dice, field, finish, play_out, play_stage, result, seated, withdraw

pytestmark = pytest.mark.once


def stages_with_comings_and_goings(competition, seed):
    """Each stage as it is drawn, with the tournament before it and the players who are there."""
    dice = random.Random(seed)
    while not is_complete(competition):
        absent = {player for player in competition.active[2:] if dice.random() < 0.03}
        tables = next_stage(competition, absent)
        yield competition, [player for player in competition.active if player not in absent], tables
        competition = finish(competition, tables, by_dice(dice))
        size = len(competition.entrants)
        if dice.random() < 0.3:
            competition = withdraw(competition, dice.choice(competition.active))
        if dice.random() < 0.1:
            competition = replace(competition, withdrawn=frozenset())
        if dice.random() < 0.5 and late_entry_open(competition.plan, size, competition.stage):
            competition = replace(competition, entrants=(*competition.entrants, size + 1))


def meetings(tables):
    return [frozenset(pair) for table in tables for pair in combinations(table.players, 2)]


def repeats(before, tables):
    met = set(meetings(before.tables))
    return sum(pair in met for pair in meetings(tables))


def fewest_repeats(players, sizes, met, may_rest=()):
    """Tries every seating at tables of these sizes. It shares no code with the pairing."""

    @cache
    def fewest(left, sizes):
        if not left:
            return 0
        first, best = left[0], math.inf
        for size in set(sizes):
            if size == 1 and first not in may_rest:
                continue
            other_sizes = list(sizes)
            other_sizes.remove(size)
            for rivals in combinations(left[1:], size - 1):
                here = sum(frozenset(pair) in met for pair in combinations((first, *rivals), 2))
                if here < best:
                    rest = tuple(player for player in left[1:] if player not in rivals)
                    best = min(best, here + fewest(rest, tuple(other_sizes)))
        return best

    return fewest(tuple(players), tuple(sizes))


@pytest.mark.parametrize("players", [*range(2, 14), 17, 32, 65, 200])
def test_duels_seat_everyone_once_with_fair_byes_and_no_avoidable_repeat(players):
    small = players < 14
    for seed in range(4 if small else 1):
        # A small field plays on until repeats cannot be avoided.
        start = field(players, stages=players + 1 if small else 6, first_move_matters=seed % 2 == 0)
        for before, present, tables in stages_with_comings_and_goings(start, seed):
            assert seated(tables) == sorted(present)
            sizes = [len(table.players) for table in tables]
            assert sizes == [2] * (len(present) // 2) + [1] * (len(present) % 2)

            byes = Counter(table.players[0] for table in before.tables if table.is_bye)
            fewest_byes = min(byes[player] for player in present)
            may_rest = {player for player in present if byes[player] == fewest_byes}
            assert all(table.players[0] in may_rest for table in tables if table.is_bye)

            if repeats(before, tables):
                assert small
                met = set(meetings(before.tables))
                assert repeats(before, tables) == fewest_repeats(present, sizes, met, may_rest)


@pytest.mark.parametrize("seats", range(3, 9))
def test_larger_tables_are_the_fewest_and_differ_by_at_most_one(seats):
    for players in (2, 3, seats, seats + 1, 2 * seats + 1, 61, 200):
        start = field(players, seats=seats, stages=3)
        for before, present, tables in stages_with_comings_and_goings(start, seats):
            sizes = [len(table.players) for table in tables]
            assert seated(tables) == sorted(present)
            assert len(tables) == math.ceil(len(present) / seats)
            assert max(sizes) - min(sizes) <= 1
            assert min(sizes) >= 2
            if len(tables) > seats + 2:
                assert repeats(before, tables) == 0


@pytest.mark.parametrize(("players", "seats"), [(5, 3), (8, 3), (9, 3), (11, 3), (8, 4), (10, 4)])
def test_larger_tables_have_as_few_repeats_as_any_seating(players, seats):
    for before, present, tables in stages_with_comings_and_goings(field(players, seats=seats, stages=4), 1):
        met = set(meetings(before.tables))
        sizes = [len(table.players) for table in tables]
        # Until a pair has met twice, the fewest earlier meetings and the fewest repeats are the same thing.
        if len(met) == len(meetings(before.tables)):
            assert repeats(before, tables) == fewest_repeats(present, sizes, met)


def test_sixteen_at_tables_of_four_meet_only_new_rivals_in_three_stages():
    played = play_out(field(16, seats=4, stages=3), by_dice(random.Random(2)))
    assert max(Counter(meetings(played.tables)).values()) == 1


def test_the_top_half_opens_against_the_bottom_half_and_the_last_seed_rests():
    tables = next_stage(field(9))
    assert [table.players for table in tables] == [(1, 5), (6, 2), (3, 7), (8, 4), (9,)]
    assert [table.over for table in tables] == [False, False, False, False, True]


@pytest.mark.parametrize(("players", "seats"), [(16, 2), (64, 4)])
def test_like_scores_sit_together(players, seats):
    played = play_stage(field(players, seats=seats))
    points = {row.player: row.points for row in standings(played)}
    scores = [{points[player] for player in table.players} for table in next_stage(played)]
    assert all(len(at_table) == 1 for at_table in scores)
    assert scores[0] == {1}


def test_a_late_entry_plays_at_once_instead_of_having_the_bye():
    played = replace(play_stage(field(4)), entrants=(1, 2, 3, 4, 5))
    assert next_stage(played)[-1].players in [(3,), (4,)]


def test_leaders_who_have_met_play_others():
    played = add(field(4, stages=3), result(1, 1, 3), result(1, 2, 4), result(2, 1, 2), result(2, 3, 4))
    assert set(meetings(next_stage(played))) == {frozenset({1, 4}), frozenset({2, 3})}


@pytest.mark.parametrize("players", [2, 8, 15, 40])
def test_first_moves_are_shared_out(players):
    for seed in range(5):
        played = play_out(field(players, stages=6, first_move_matters=True), by_dice(random.Random(seed)))
        duels = [table.players for table in played.tables if not table.is_bye]
        surplus = Counter(first for first, _ in duels)
        surplus.subtract(second for _, second in duels)
        assert max(map(abs, surplus.values())) <= 2


@pytest.mark.parametrize("seats", [2, 4])
def test_the_same_results_in_another_order_give_the_same_draw(seats):
    dice = random.Random(seats)
    played = field(31, seats=seats, stages=5)
    for _ in range(4):
        played = play_stage(played, by_dice(dice))
        shuffled = replace(played, tables=tuple(dice.sample(played.tables, len(played.tables))))
        assert next_stage(shuffled) == next_stage(played)


def test_one_player_alone_is_not_given_a_stage():
    assert next_stage(field(3), absent={1, 2}) == []
    assert not is_complete(field(3))
    assert is_complete(withdraw(field(3), 1, 2))


def test_late_entry_is_open_until_half_way():
    assert [late_entry_open(field(8, stages=6).plan, 8, stage) for stage in (1, 3, 4)] == [True, True, False]
    assert [late_entry_open(field(8, stages=5).plan, 8, stage) for stage in (2, 3)] == [True, False]
