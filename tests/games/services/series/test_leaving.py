"""Leaving a series: giving up, forfeits, no-shows, bans, deletions and voids."""

from datetime import timedelta

import pytest

from accounts.models import User
from core.refusals import NotNow
from games.models import Match, Miss, Status
from games.services import audit, operator, play, rematches
from leaderboards import ledger
from leaderboards.models import Change, Rating
from operations import player_data
from tests.support.matches import HOUR, allocate, duel, fresh, look, move, play_on, seat, start
from tests.support.series import (
    champions,
    games_of,
    give_up,
    go_on,
    let_time_run_out,
    play_games,
    win,
    wins,
)

SHORT = {"round_limit": 3}


# Giving up and forfeiting


def test_giving_up_the_series_loses_the_game_and_the_series_whatever_the_score(clock, ann, bob, endings):
    first = start(ann, bob, first_to=3)
    third = play_games(clock, first, ann, ann)
    give_up(third, ann)
    assert (go_on(clock, third), champions(third), wins(third)) == (third, ["Bob"], {"Ann": 2, "Bob": 1})
    assert endings == [(first.id, (2, 1))]
    with pytest.raises(NotNow, match="over"):
        give_up(third, bob)


def test_a_series_can_be_given_up_between_two_games(clock, ann, bob, endings):
    first = win(start(ann, bob, first_to=2), ann)
    with pytest.raises(NotNow):
        play.resign(match_id=first.id, user=ann)
    give_up(first, ann)
    assert (go_on(clock, first), champions(first), endings) == (first, ["Bob"], [(first.id, (2, 1))])
    assert bob.notices.filter(kind="finished", subject="series").count() == 1


def test_giving_up_reaches_a_game_that_has_just_started(clock, ann, bob):
    first = start(ann, bob, first_to=3)
    second = play_games(clock, first, ann)
    give_up(first, ann)
    assert (fresh(second).ending, champions(second)) == ("resignation", ["Bob"])


def test_at_a_table_the_others_play_on_without_those_who_give_up(clock, ann, bob, cat, dan, endings):
    first = start(ann, bob, cat, dan, first_to=2)
    second = play_games(clock, first, ann)
    give_up(second, ann)
    play.resign(match_id=second.id, user=dan)
    give_up(second, dan)  # Dan is already out of this game.
    with pytest.raises(NotNow, match="out of this match"):
        give_up(second, dan)
    third = play_games(clock, second, bob)
    assert (wins(third), third.host, look(third).series.most_games) == ({"Bob": 1, "Cat": 0}, None, 7)
    play_games(clock, third, bob)
    assert endings == [(first.id, (3, 1, 2, 4))]


def test_a_series_ends_when_only_bots_are_left_in_it(clock, ann):
    first = start(ann, bots=2, first_to=3)
    give_up(first, ann)
    assert not look(first).series.is_over  # The bots finish the game.
    assert (go_on(clock, play_on(first)), look(first).series.is_over) == (first, True)
    assert "Ann" not in champions(first)


def test_a_forfeit_leaves_the_series(clock, ann, bob, cat):
    first = start(ann, bob, cat, first_to=2, options=SHORT)
    second = go_on(clock, let_time_run_out(clock, first, ann, bob))
    assert (wins(second).keys(), cat.misses.count()) == ({"Ann", "Bob"}, 2)


def test_a_forfeit_in_the_first_game_is_rated_as_in_any_match(clock, ann, bob):
    first = let_time_run_out(clock, start(ann, bob, first_to=2, rated=True), ann)
    ledger.count_new_results()
    assert (champions(first), Change.objects.exclude(number=None).count()) == (["Ann"], 2)


def test_a_rival_who_has_lapsed_forfeits_before_a_player_can_give_up(clock, ann, bob):
    first = start(ann, bob, first_to=2)
    allocate(first, ann, 0)
    allocate(first, bob, 0)
    clock.sweep_after(seconds=HOUR)
    first.seats.filter(user=ann).update(extension=timedelta(hours=1))
    clock.sweep_after(seconds=HOUR)
    assert seat(first, bob).has_lapsed
    give_up(first, ann)
    assert champions(first) == ["Ann"]


def test_an_abandoned_game_ends_the_series_with_no_result(clock, ann, bob, endings):
    first = start(ann, bob, first_to=2)
    second = play_games(clock, first, ann)
    allocate(second, ann, 0)
    allocate(second, bob, 0)
    assert let_time_run_out(clock, second).status == Status.ABANDONED
    assert (go_on(clock, second), champions(second), endings) == (second, [], [(first.id, None)])


# A player who never moves in a later game


def test_a_no_show_loses_the_series_but_the_game_is_unrated_and_no_lapse(clock, ann, bob):
    first = start(ann, bob, first_to=3, rated=True)
    second = let_time_run_out(clock, play_games(clock, first, bob), ann)
    ledger.count_new_results()
    assert (champions(second), look(second).is_rated, Miss.objects.count()) == (["Ann"], False, 0)
    assert [rating.matches for rating in Rating.objects.filter(season="")] == [1, 1]
    assert ledger.rebuild() == 0
    assert rematches.ask(match_id=second.id, user=ann).rated


def test_a_no_show_in_outpost_18_is_treated_alike(clock, ann, bob):
    second = play_games(clock, duel(ann, bob, first_to=2, rated=True)[0], bob)
    while not fresh(second).has_ended:
        if seat(second, ann).decision:
            move(second, ann, *second.rules.actions.dump(look(second, ann).view.legal[-1:]))
        else:
            clock.sweep_after(seconds=HOUR)
    assert (champions(second), look(second).is_rated, Miss.objects.count()) == (["Ann"], False, 0)


def test_a_no_show_who_is_wiped_out_before_a_second_miss_is_one_all_the_same(clock, ann, bob):
    second = play_games(clock, start(ann, bob, first_to=3, rated=True, options={"all_in": True}), bob)
    # Bob's time runs out, and his army is spread evenly. Ann has enough to beat it everywhere.
    state = {**second.state, "armies": [200 if s.user == ann else 100 for s in second.seats.all()]}
    Match.objects.filter(pk=second.pk).update(state=state)
    allocate(second, ann, *[200 // len(state["regions"])] * len(state["regions"]))
    clock.sweep_after(seconds=HOUR)
    assert (seat(second, bob).misses, champions(second), look(second).is_rated) == (1, ["Ann"], False)
    operator.void(match_id=second.id)  # Its state was tampered with.


def test_at_a_table_the_games_after_a_no_show_are_rated_again(clock, ann, bob, cat):
    second = play_games(clock, start(ann, bob, cat, first_to=2, rated=True, options=SHORT), cat)
    third = go_on(clock, let_time_run_out(clock, second, ann, bob))
    assert (look(second).is_rated, look(third).is_rated, wins(third).keys()) == (False, True, {"Ann", "Bob"})


def test_a_no_show_loses_to_a_bot_and_two_no_shows_leave_no_result(clock, ann, bob):
    against_a_bot = start(ann, bots=1, first_to=3)
    play.resign(match_id=against_a_bot.id, user=ann)
    assert champions(let_time_run_out(clock, go_on(clock, against_a_bot))) == ["Recruit (bot)"]
    second = let_time_run_out(clock, play_games(clock, start(ann, bob, first_to=2), ann))
    assert (champions(second), look(second).series.is_over, Miss.objects.count()) == ([], True, 0)


def test_a_player_who_turns_up_late_or_resigns_is_no_no_show(clock, ann, bob):
    second = play_games(clock, start(ann, bob, first_to=4, rated=True), ann)
    allocate(second, ann, 0)
    clock.sweep_after(seconds=HOUR)
    allocate(second, bob, 0)
    assert bob.misses.count() == 1
    third = play_games(clock, second, ann)
    allocate(third, ann, 0)
    clock.sweep_after(seconds=HOUR)
    fourth = play_games(clock, third, ann)
    assert (look(second).is_rated, look(third).is_rated, fourth.series_number) == (True, True, 4)


# Bans, deletions and voids

REMOVALS = {"ban": lambda user: operator.ban(user=user), "deletion": player_data.delete_account}


@pytest.mark.parametrize("removal", REMOVALS)
@pytest.mark.parametrize("is_between_games", [False, True])
def test_a_removed_player_loses_a_duel_at_once(clock, ann, bob, removal, is_between_games, endings):
    first = win(start(ann, bob, first_to=3), ann)
    game = first if is_between_games else go_on(clock, first)
    REMOVALS[removal](ann)
    assert (champions(game), endings, go_on(clock, game)) == (["Bob"], [(first.id, (2, 1))], game)


@pytest.mark.parametrize("removal", REMOVALS)
def test_a_player_who_is_removed_while_out_of_a_game_gets_no_seat_in_the_next(clock, ann, bob, cat, removal):
    first = start(ann, bob, cat, first_to=2)
    play.resign(match_id=first.id, user=ann)
    REMOVALS[removal](ann)
    assert wins(play_games(clock, first, bob)) == {"Bob": 1, "Cat": 0}


def test_players_who_are_banned_together_between_games_leave_no_winner(clock, ann, bob, endings):
    first = win(start(ann, bob, first_to=2), ann)
    operator.ban_together(users=[ann, bob])
    assert (endings, go_on(clock, first)) == ([(first.id, None)], first)


def test_a_ban_that_has_not_reached_the_series_yet_keeps_the_next_game_from_starting(clock, ann, bob):
    first = win(start(ann, bob, first_to=2), ann)
    User.objects.filter(pk=ann.pk).update(is_active=False)
    assert (go_on(clock, first), champions(first)) == (first, ["Bob"])


@pytest.mark.parametrize("is_between_games", [False, True])
def test_voiding_the_latest_game_ends_the_series(clock, ann, bob, is_between_games, endings):
    first = win(start(ann, bob, first_to=2), ann)
    game = first if is_between_games else go_on(clock, first)
    operator.void(match_id=game.id)
    assert (go_on(clock, game), look(game).series.is_over, endings) == (game, True, [(first.id, None)])


def test_voiding_an_earlier_game_takes_its_win_off_the_score(clock, ann, bob):
    first = start(ann, bob, first_to=3)
    third = play_games(clock, first, ann, ann)
    operator.void_together(match_ids=[first.id])
    assert [wins(game)["Ann"] for game in games_of(first)] == [0, 1, 1]
    assert play_games(clock, third, ann).series_number == 4


def test_a_series_that_is_over_keeps_its_winner_unless_one_of_their_wins_is_voided(clock, ann, bob, endings):
    first = start(ann, bob, first_to=2)
    last = play_games(clock, first, bob, ann, ann)
    operator.void(match_id=first.id)
    assert champions(last) == ["Ann"]
    operator.void(match_id=fresh(first).next_game_id)
    assert (champions(last), go_on(clock, last), len(endings)) == ([], last, 1)


@pytest.mark.parametrize(
    "damage",
    [{"series_score": {"first_to": "x"}}, {"series_score": None}, {"state": {}}, {"next_game_at": None}],
)
def test_a_damaged_game_starts_no_next_one_and_can_be_voided(clock, ann, bob, damage, endings):
    first = win(start(ann, bob, first_to=2), ann)
    Match.objects.filter(pk=first.pk).update(**damage)
    assert audit.inspect(first.id)
    assert go_on(clock, first) == first
    operator.void(match_id=first.id)
    assert (look(first).series.is_over, fresh(first).due_at, endings) == (True, None, [(first.id, None)])
