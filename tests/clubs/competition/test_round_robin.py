from collections import Counter
from dataclasses import replace
from itertools import combinations

import pytest

from clubs.competition import Format, late_entry_open, next_stage, stage_count, standings

from .playing import field, play_out, play_stage, seated, withdraw

pytestmark = pytest.mark.once


def points(competition):
    return {row.player: row.points for row in standings(competition)}


@pytest.mark.parametrize("all_at_once", [False, True])
@pytest.mark.parametrize("players", [*range(2, 12), 24, 41])
def test_everyone_meets_everyone_once_with_first_moves_and_byes_shared_out(players, all_at_once):
    played = play_out(field(players, Format.ROUND_ROBIN, all_at_once=all_at_once))
    duels = [table.players for table in played.tables if not table.is_bye]
    assert sorted(tuple(sorted(duel)) for duel in duels) == list(combinations(played.entrants, 2))
    surplus = Counter(first for first, _ in duels)
    surplus.subtract(second for _, second in duels)
    assert max(map(abs, surplus.values())) <= 1
    assert played.stage == stage_count(played.plan, players)
    assert {row.byes for row in standings(played)} == {0 if all_at_once else players % 2}
    if not all_at_once:
        for stage in range(1, played.stage + 1):
            assert seated(t for t in played.tables if t.stage == stage) == list(played.entrants)


def test_one_who_leaves_before_half_their_games_is_struck_from_every_score():
    played = play_stage(play_stage(field(6, Format.ROUND_ROBIN)))
    played = play_out(withdraw(played, 3))
    assert points(played) == {1: 4, 2: 3, 4: 2, 5: 1, 6: 0, 3: 0}
    rows = standings(played)
    assert [(row.player, row.place, row.struck) for row in rows[-2:]] == [(6, 5, False), (3, 6, True)]
    assert all(part.rival != 3 for row in rows for part in row.rivals)


def test_one_who_leaves_after_half_keeps_their_results_and_loses_the_rest():
    played = field(5, Format.ROUND_ROBIN)
    for _ in range(3):  # The first seed rests, and then wins two of their four games.
        played = play_stage(played)
    played = play_out(withdraw(played, 1))
    assert points(played)[1] == 3
    assert sum(points(played).values()) == 10 + 5
    assert [table.points(1) for table in played.tables if table.walkover] == [0, 0]


def test_a_leaver_who_comes_back_counts_again():
    played = play_stage(withdraw(play_stage(field(4, Format.ROUND_ROBIN)), 1))
    assert points(played)[1] == 0
    assert points(play_out(replace(played, withdrawn=frozenset())))[1] == 2


def test_an_absent_player_loses_by_walkover_and_two_absent_score_nothing():
    tables = next_stage(field(4, Format.ROUND_ROBIN), absent={1, 2, 3})
    assert [(t.players, t.places, t.over) for t in tables] == [((1, 4), (2, 1), True), ((2, 3), None, True)]


def test_only_a_swiss_takes_late_entries():
    assert not any(
        late_entry_open(field(8, kind).plan, 8, 1) for kind in (Format.ROUND_ROBIN, Format.KNOCKOUT)
    )
