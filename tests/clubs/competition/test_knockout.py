import random
from dataclasses import replace

import pytest

from clubs.competition import (
    Decided,
    Format,
    bracket,
    is_complete,
    knockout_stages,
    next_stage,
    replays,
    stage_count,
    standings,
)

from .playing import add, by_dice, drawn, field, finish, play_out, play_stage, seated, withdraw

pytestmark = pytest.mark.once


def places(competition):
    return [(row.player, row.place) for row in standings(competition)]


def worse_seed_wins(table):
    return tuple(-player for player in table.players)


@pytest.mark.parametrize("players", [*range(2, 19), 33, 200])
def test_byes_go_to_the_best_seeds_and_one_champion_is_left(players):
    start = field(players, Format.KNOCKOUT)
    opening = next_stage(start)
    assert seated(opening) == list(start.entrants)
    byes = 2 ** stage_count(start.plan, players) - players
    assert seated(table for table in opening if table.is_bye) == list(range(1, byes + 1))

    played = play_out(start, by_dice(random.Random(players)))
    assert played.stage == stage_count(start.plan, players)
    assert not any(table.is_bye for table in played.tables if table.stage > 1)
    assert [place for _, place in places(played)][:2] == [1, 2]
    assert standings(played)[0].player == bracket(played)[-1][0].winner


@pytest.mark.parametrize("seed", range(30))
def test_a_knockout_ends_whoever_leaves_or_stays_away(seed):
    dice = random.Random(seed)
    played = field(dice.randint(2, 20), Format.KNOCKOUT)
    while not is_complete(played):
        absent = {player for player in played.entrants if dice.random() < 0.2}
        tables = next_stage(played, absent)
        assert len(seated(tables)) == len(set(seated(tables))) > 0
        assert (absent | played.withdrawn).isdisjoint(seated(t for t in tables if not t.over))
        played = play_stage(played, by_dice(dice), absent)
        played = withdraw(played, *(player for player in played.entrants if dice.random() < 0.2))
    assert played.stage <= stage_count(played.plan, len(played.entrants))
    assert sorted(player for player, _ in places(played)) == list(played.entrants)


def test_the_best_seeds_meet_last_and_those_out_in_one_stage_share_a_place():
    played = play_out(field(8, Format.KNOCKOUT))
    assert [[tie.players for tie in ties] for ties in bracket(played)] == [
        [(1, 8), (4, 5), (2, 7), (3, 6)],
        [(1, 4), (2, 3)],
        [(1, 2)],
    ]
    assert [place for _, place in places(played)] == [1, 2, 3, 3, 5, 5, 5, 5]


def test_the_bracket_shows_who_waits_for_a_rival():
    start = field(3, Format.KNOCKOUT)
    opening, [last] = bracket(add(start, *next_stage(start)))
    assert [(tie.players, tie.decided) for tie in opening] == [((1, None), Decided.BYE), ((2, 3), None)]
    assert (last.players, last.seeds) == ((1, None), (1, None))


@pytest.mark.parametrize("first_match", [drawn, lambda table: None], ids=["drawn", "abandoned"])
@pytest.mark.parametrize(
    ("second_match", "winner", "decided"), [(drawn, 1, Decided.SEED), (worse_seed_wins, 2, Decided.REPLAY)]
)
def test_a_tie_with_no_winner_is_replayed_once(first_match, second_match, winner, decided):
    start = field(2, Format.KNOCKOUT)
    assert replays(add(start, *next_stage(start))) == []
    played = finish(start, next_stage(start), first_match)
    [replay] = replays(played)
    assert (replay.stage, replay.players, replay.over) == (1, (2, 1), False)
    assert replays(add(played, replay)) == []

    played = finish(played, [replay], second_match)
    [[tie]] = bracket(played)
    assert (tie.winner, tie.decided, replays(played)) == (winner, decided, [])
    assert places(played) == [(winner, 1), (3 - winner, 2)]


def test_a_draw_is_not_replayed_against_someone_who_has_left():
    start = field(4, Format.KNOCKOUT)
    played = withdraw(finish(start, next_stage(start), drawn), 1)
    assert [table.players for table in replays(played)] == [(3, 2)]
    assert bracket(played)[0][0].winner == 4


def test_a_correction_does_not_redraw_a_stage_that_has_begun():
    played = play_out(field(4, Format.KNOCKOUT))
    corrected = replace(played, tables=(replace(played.tables[0], places=(2, 1)), *played.tables[1:]))
    assert bracket(corrected)[1] == bracket(played)[1]
    assert places(corrected)[:2] == [(1, 1), (2, 2)]


def test_a_final_of_duels_is_seeded_by_the_standings_and_decides_the_top_places():
    league = field(6, Format.ROUND_ROBIN, final=4)
    for _ in range(5):
        league = play_stage(league, worse_seed_wins)
    assert [table.players for table in next_stage(league)] == [(6, 3), (5, 4)]
    played = play_out(league)
    assert places(played) == [(3, 1), (4, 2), (6, 3), (5, 4), (2, 5), (1, 6)]
    assert [row.points for row in standings(played)] == [2, 3, 5, 4, 1, 0]


def test_a_final_that_fits_sits_at_one_table_and_a_leaver_gives_up_their_place():
    league = play_stage(field(8, seats=8, stages=1, final=3))
    [table] = next_stage(withdraw(league, 2), absent={4})
    assert table.players == (1, 3, 5)
    played = finish(league, [table], lambda table: (2, 2, 1))
    assert [player for player, _ in places(played)] == [5, 1, 3, 2, 4, 6, 7, 8]
    assert is_complete(played)


@pytest.mark.parametrize(
    ("players", "plan", "stages", "with_replays"),
    [
        (2, {}, 1, 0),
        (4, {}, 3, 0),
        (9, {}, 4, 0),
        (200, {}, 8, 0),
        (200, {"seats": 4, "final": 4}, 5, 0),
        (12, {"seats": 3, "stages": 2, "final": 4}, 4, 2),
        (3, {"stages": 2, "final": 8}, 4, 2),
        (5, {"kind": Format.ROUND_ROBIN, "final": 2}, 6, 1),
        (5, {"kind": Format.ROUND_ROBIN, "all_at_once": True}, 1, 0),
        (9, {"kind": Format.KNOCKOUT, "final": 2}, 4, 4),
    ],
)
def test_the_number_of_stages_is_known_before_the_start(players, plan, stages, with_replays):
    start = field(players, **plan)
    assert (stage_count(start.plan, players), knockout_stages(start.plan, players)) == (stages, with_replays)
    if players < 200:
        assert play_out(start).stage == stages


def test_the_only_player_who_stays_wins_by_walkover():
    played = play_out(withdraw(play_stage(field(3, Format.KNOCKOUT)), 1, 3))
    assert places(played) == [(2, 1), (1, 2), (3, 3)]
