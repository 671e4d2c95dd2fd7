"""How a table gets its result when its match is unfinished, abandoned, damaged or voided."""

from datetime import timedelta

import pytest

from clubs.tournaments import delays, entries, organising
from games.models import Match
from games.schedules import DAYS, Schedule
from games.services import away, deadlines, operator, play
from games.terms import DAY
from tests.support.matches import HOUR, allocate, fresh, move
from tests.support.series import win
from tests.support.tournaments import (
    acts,
    begin,
    entrant,
    game_at,
    people,
    play_out,
    play_stage,
    points,
    run,
    run_at,
    seated,
    set_up,
    table_of,
    told,
    winners,
)

pytestmark = [pytest.mark.slow, pytest.mark.once]
SHORT = {"stages": 1, "stage_seconds": 10 * HOUR}


def end_stage(clock, tournament):
    return run_at(clock, tournament.stages.last().ends_at, tournament)


def figures(tournament, name, *users):
    table = table_of(tournament, users[0])
    return [table.figures[name][table.players.index(entrant(tournament, user).number)] for user in users]


def waiting(game):
    return game.seats.exclude(decision="").get().user


def pass_turn(game):
    move(game, waiting(game), {"type": "end_turn"})


def test_an_unfinished_match_of_outpost_goes_by_armies_and_plays_on(clock, org, ann, bob, cat, dan):
    tournament = begin(org, ann, bob, cat, dan, terms={"seats": 4}, **SHORT)
    game = game_at(tournament, ann)
    for leaver in (ann, bob):
        play.resign(match_id=game.pk, user=leaver)
    allocate(game, cat, 30)  # Whatever the region's reward is, this puts Cat ahead.
    allocate(game, dan, 20)
    tournament = end_stage(clock, tournament)
    cats, dans = figures(tournament, "armies", cat, dan)
    assert cats > dans == 80
    assert list(points(tournament)) == ["Cat", "Dan", "Bob", "Ann"]
    assert (table_of(tournament, ann).rule, fresh(game).status) == ("armies", "running")
    win(game, dan)
    assert winners(run(tournament)) == ["Cat"]


def test_equal_armies_go_to_whoever_used_less_time(clock, org, ann, bob):
    tournament = begin(org, ann, bob, **SHORT)
    for user in (bob, ann):
        clock.advance(hours=1)
        allocate(game_at(tournament, ann), user, 0)
    tournament = end_stage(clock, tournament)
    assert (winners(tournament), table_of(tournament, ann).rule) == (["Bob"], "clock")
    assert figures(tournament, "seconds", bob, ann) == [9 * HOUR, 10 * HOUR]


def test_a_duel_goes_by_time_used_with_time_away_counted_and_a_pause_not(clock, org, ann, bob):
    tournament = begin(org, ann, bob, terms={"game": "outpost18"}, **SHORT)
    game = game_at(tournament, ann)
    first = waiting(game)
    delays.pause(tournament_id=tournament.pk, user=org, length=timedelta(hours=5))
    clock.advance(hours=9)
    pass_turn(game)
    second = waiting(game)
    away.go(user=second, length=timedelta(days=3))
    tournament = end_stage(clock, tournament)
    assert figures(tournament, "seconds", first, second) == [4 * HOUR, 6 * HOUR]
    assert winners(tournament) == [first.username]


def test_nothing_between_the_players_is_a_draw(clock, org, ann, bob):
    tournament = end_stage(clock, begin(org, ann, bob, **SHORT))
    assert (table_of(tournament, ann).rule, points(tournament)) == ("level", {"Ann": 0.5, "Bob": 0.5})


@pytest.mark.parametrize(("games", "rule", "winner"), [(1, "wins", "Ann"), (2, "clock", "Bob")])
def test_an_unfinished_series_goes_by_wins_and_then_by_its_running_game(
    clock, org, ann, bob, games, rule, winner
):
    tournament = begin(org, ann, bob, terms={"first_to": 2}, **SHORT)
    for user in (ann, bob)[:games]:
        win(game_at(tournament, ann), user)
        clock.sweep_after(seconds=1)
    allocate(game_at(tournament, ann), bob, 0)
    tournament = end_stage(clock, tournament)
    assert (table_of(tournament, ann).rule, winners(tournament)) == (rule, [winner])


def test_giving_up_a_series_loses_its_table(org, ann, bob):
    tournament = begin(org, ann, bob, terms={"first_to": 2}, **SHORT)
    play.resign(match_id=game_at(tournament, ann).pk, user=ann, series=True)
    assert (winners(run(tournament)), table_of(tournament, ann).rule) == (["Bob"], "left_series")


def test_a_deadline_at_the_very_end_of_a_stage_is_applied_first(clock, org, ann, bob):
    daily = Schedule(time="12:00", zone="UTC", days=DAYS)
    tournament = begin(
        org, ann, bob, stages=1, stage_seconds=DAY, terms={"schedule": daily, "reserve_seconds": 0}
    )
    allocate(game_at(tournament, ann), ann, 1)
    assert end_stage(clock, tournament).status == "running"
    clock.sweep_after(seconds=1)
    assert (run(tournament).status, game_at(tournament, ann).round) == ("finished", 2)


def test_who_never_moves_is_withdrawn_and_may_come_back_but_one_forfeit_is_forgiven(clock, org):
    players = people(6)
    tournament = begin(org, *players, terms={"reserve_seconds": 0})
    games = list(Match.objects.order_by("code"))
    (keen, idle), (steady, tired), (lost, gone) = ([seat.user for seat in game.seats.all()] for game in games)
    allocate(games[1], tired, 0)
    for _ in range(3):
        for game, user in ((games[0], keen), (games[1], steady)):
            if game.seats.filter(user=user).exclude(decision=""):
                allocate(game, user, 0)
        clock.sweep_after(days=1)
    tournament = run(tournament)
    rules = [tournament.tables.get(match=game).rule for game in games]
    assert rules == ["forfeit", "forfeit", "abandoned"]
    assert {one.user for one in tournament.entrants.filter(left_because="never_moved")} == {idle, lost, gone}
    assert (points(tournament)[lost.username], points(tournament)[gone.username]) == (0, 0)
    assert "made no move in stage 1" in told(idle, "withdrawal")[0]
    assert sum(map(len, seated(tournament, 2))) == 3
    entries.join(tournament_id=tournament.pk, user=idle)
    assert sum(map(len, seated(play_stage(tournament), 3))) == 4


def test_an_outage_across_the_end_of_a_stage_is_given_back_once(clock, org, ann, bob):
    tournament = promised = begin(org, ann, bob, stages=2, stage_seconds=10 * HOUR)
    end = tournament.stages.get().ends_at
    clock.advance(hours=9)
    clock.advance(hours=3, down=["web", "sweep"])
    assert run(tournament).stages.get().ended_at is None
    clock.recover()
    for _ in range(2):
        clock.advance(seconds=1)
        organising.announce(tournament_id=tournament.pk, user=org, text="Sorry")
        tournament = run(tournament)
    assert tournament.stages.get().ends_at == end + timedelta(hours=3)
    assert (tournament.ends_by - promised.ends_by, acts(tournament).count("outage")) == (
        timedelta(hours=3),
        1,
    )
    assert end_stage(clock, tournament).stage == 2


def test_an_outage_across_a_check_in_leaves_time_to_check_in(clock, org, ann, bob):
    tournament = set_up(org, ann, bob, stages=2, terms={"turn_seconds": 60})
    run_at(clock, tournament.starts_at - timedelta(minutes=10), tournament)
    entries.check_in(tournament_id=tournament.pk, user=ann)
    clock.advance(hours=1, down=["web", "sweep"])
    clock.recover()
    assert run(tournament).status == "open"
    entries.check_in(tournament_id=tournament.pk, user=bob)
    assert (run(tournament).stage, acts(tournament).count("outage")) == (1, 1)


def test_a_void_changes_the_standings_and_the_winner_but_redraws_nothing(org, ann, bob, cat, dan):
    tournament = play_out(begin(org, ann, bob, cat, dan, stages=3))
    before = [seated(tournament, stage) for stage in (1, 2, 3)]
    for match in Match.objects.filter(seats__user=ann).exclude(seats__user=bob):
        operator.void(match_id=match.pk)
    tournament = run(tournament)
    assert (points(tournament)["Ann"], winners(tournament), acts(tournament).count("voided")) == (
        1,
        ["Bob"],
        2,
    )
    assert [seated(tournament, stage) for stage in (1, 2, 3)] == before


def test_voiding_the_only_match_leaves_no_winner(org, ann, bob):
    tournament = begin(org, ann, bob, stages=1)
    operator.void(match_id=game_at(tournament, ann).pk)
    assert (winners(run(tournament)), table_of(tournament, ann).rule) == ([], "voided")
    assert told(ann, "result") == ["The tournament is over. No match had a result, so there is no winner."]


def test_a_void_of_a_game_played_after_its_stage_changes_nothing(clock, org, ann, bob):
    tournament = begin(org, ann, bob, terms={"first_to": 3}, **SHORT)
    first = win(game_at(tournament, ann), ann)
    clock.sweep_after(seconds=1)
    end_stage(clock, tournament)
    win(game_at(tournament, ann), ann)
    clock.sweep_after(seconds=1)
    operator.void(match_id=game_at(tournament, ann).pk)
    assert winners(run(tournament)) == ["Ann"]
    operator.void(match_id=first.pk)
    assert winners(run(tournament)) == []


def test_a_tie_that_is_voided_before_the_next_stage_is_replayed(org):
    players = people(4)
    tournament = play_stage(begin(org, *players, format="knockout", set_times=True))
    operator.void(match_id=game_at(tournament, players[0]).pk)
    tournament = run(tournament)
    assert (table_of(tournament, players[0]).is_replay, tournament.next_stage_at) == (True, None)
    assert "outage" not in acts(tournament)


def test_a_damaged_match_holds_up_no_stage(clock, org, ann, bob):
    tournament = begin(org, ann, bob, stages=2, stage_seconds=HOUR)
    Match.objects.update(state={})
    deadlines.sweep()
    assert end_stage(clock, tournament).stage == 2
    assert tournament.tables.first().rule == "damaged"
