"""Winning a series, going on from game to game, and how it meets the rest of the site."""

import json
from datetime import timedelta

import pytest
from django.db import IntegrityError, transaction
from django.utils import timezone

from accounts.models import User
from core import limits
from core.refusals import Illegal, NotNow
from games.models import Match, Source, Status
from games.reading import talk as read_talk
from games.reading.export import export
from games.rules import record
from games.services import away, bots, deadlines, lobby, play, rematches, series, talk
from games.services.starter import Player, start_match
from games.terms import DAY, Terms
from leaderboards import ledger
from leaderboards.models import Rating
from tests.support.matches import duel, fresh, look, open_room, play_on, seat, start
from tests.support.races import together
from tests.support.series import (
    champions,
    draw,
    games_of,
    give_up,
    go_on,
    latest,
    play_games,
    win,
    wins,
)

SHORT = {"round_limit": 3}


# Winning


def test_a_series_is_first_to_n_wins_and_each_game_is_an_ordinary_rated_match(clock, ann, bob, endings):
    players = [Player(user=ann), Player(user=bob)]
    first = start_match(
        terms=Terms(game="outpost", rated=True, first_to=2), players=players, source=Source.BOT
    )
    third = play_games(clock, first, bob, ann)
    assert (third.series_number, wins(third), endings) == (3, {"Ann": 1, "Bob": 1}, [])
    last = play_games(clock, third, bob)
    assert (last, champions(last), endings) == (third, ["Bob"], [(first.id, (2, 1))])
    games = games_of(first)
    assert [game.next_game for game in games] == [*games[1:], None]
    assert {(game.source, game.status) for game in games} == {(Source.BOT, Status.FINISHED)}
    assert len({game.seed for game in games}) == 3
    ledger.count_new_results()
    assert [rating.matches for rating in Rating.objects.filter(season="")] == [3, 3]


def test_a_single_match_is_no_series(clock, ann, bob, endings):
    match = play_games(clock, start(ann, bob), ann)
    assert (Match.objects.count(), look(match).series, match.due_at, endings) == (1, None, None, [])


def test_only_a_sole_first_place_is_a_win(clock, ann, bob, cat):
    game = start(ann, bob, cat, first_to=2, options=SHORT)
    play.resign(match_id=game.id, user=cat)
    assert sorted(seat.place for seat in draw(game).seats.all()) == [1, 1, 3]
    assert wins(go_on(clock, game)) == {"Ann": 0, "Bob": 0, "Cat": 0}


@pytest.mark.parametrize(("fifth", "expected"), [(None, ["Ann", "Bob"]), ("Ann", ["Ann"])])
def test_after_the_last_game_the_most_wins_takes_the_series_and_equals_share_it(
    clock, ann, bob, fifth, expected
):
    first = start(ann, bob, first_to=2, options=SHORT)
    winners = [None, None, None, None, ann] if fifth else [ann, bob, None, None, None]
    last = play_games(clock, first, *winners)
    assert (last.series_number, champions(last), last.due_at) == (5, expected, None)


def test_eight_players_keep_their_wins_as_their_seats_change(clock, ann):
    others = [User.objects.create_user(f"player{number}") for number in range(7)]
    first = start(ann, *others, first_to=2)
    last = play_games(clock, first, *others[:3], ann, others[1])
    assert {name: count for name, count in wins(last).items() if count} == {
        "Ann": 1,
        "player0": 1,
        "player1": 2,
        "player2": 1,
    }
    assert champions(last) == ["player1"]


def test_players_who_came_and_went_before_the_start_leave_no_gap_in_the_score(clock, ann, bob, cat):
    room = open_room(ann, cat, bob, seats=3, first_to=2)
    lobby.leave(match_id=room.id, user=cat)
    lobby.start(match_id=room.id, host=ann)
    assert champions(play_games(clock, fresh(room), bob, bob)) == ["Bob"]


# Seats, seeds and exports


def test_the_first_player_alternates_in_outpost_18_and_the_export_proves_it(clock, ann, bob):
    first, opener, other = duel(ann, bob, first_to=3)
    play_games(clock, first, ann, bob, ann, ann)
    games = games_of(first)
    assert [game.seats.get(number=0).user for game in games] == [opener, other, opener, other]
    files = [json.loads(record.write(export(game.id))) for game in games]
    assert [(file["format"], "seating" in file) for file in files] == [(1, False), *[(2, True)] * 3]
    for file in files:
        record.read(json.dumps(file).encode())
    with pytest.raises(Illegal, match="fixed seating"):
        record.read(json.dumps(files[1] | {"seating": files[1]["seating"][::-1]}).encode())


def test_a_later_game_of_outpost_is_exported_as_format_1_with_no_new_key(clock, ann, bob, cat):
    single = json.loads(record.write(export(win(start(ann, bob), ann).id)))
    first = start(ann, bob, cat, first_to=2)
    give_up(first, ann)
    written = record.write(export(play_on(play_games(clock, first, bob)).id))
    assert (json.loads(written)["format"], json.loads(written).keys()) == (1, single.keys())
    assert {seat.name for seat in record.read(written.encode()).seats} == {"Bob", "Cat"}


def test_the_hash_that_the_room_showed_fixes_the_seeds_of_later_games(clock, ann, bob):
    players = [Player(user=ann, salt="a"), Player(user=bob, salt="b")]
    first = start_match(terms=Terms(game="outpost", first_to=3), players=players, source=Source.ROOM)
    third = play_games(clock, first, ann, bob)
    for earlier in games_of(first)[:2]:
        assert look(earlier.next_game).seed_hash == look(earlier).seed
    assert (look(third).seed, seat(third, ann).salt) == (None, "a")
    room = start(ann, bob, first_to=2)
    assert look(play_games(clock, room, ann)).seed_hash == room.seed


def test_a_room_with_no_root_for_its_seeds_gets_a_fresh_seed_for_each_game(clock, ann, bob):
    rooms = [start(ann, bob, first_to=2), start(ann, bob, first_to=2)]
    Match.objects.update(seed_root="")
    assert len({play_games(clock, room, ann).seed for room in rooms}) == 2


# Going on


def test_on_a_live_clock_the_next_game_starts_after_a_look_at_the_result(clock, ann, bob):
    first = win(start(ann, bob, first_to=2, turn_seconds=30), ann)
    clock.sweep_after(seconds=11)
    assert latest(first) == first
    clock.sweep_after(seconds=1)
    assert seat(latest(first), bob).deadline_at == timezone.now() + timedelta(seconds=30)


def test_on_a_long_clock_the_next_game_starts_at_once(ann, bob, django_capture_on_commit_callbacks):
    first = start(ann, bob, first_to=2, turn_seconds=DAY)
    with django_capture_on_commit_callbacks(execute=True):
        win(first, ann)
    assert latest(first).series_number == 2


def test_the_sweep_starts_a_game_that_a_crash_left_unstarted_and_only_once(ann, bob):
    first = win(start(ann, bob, first_to=2, turn_seconds=DAY), ann)
    assert latest(first) == first  # In a test's transaction, nothing that waits for the commit runs.
    deadlines.sweep()
    series.start_next_unless_busy(first.id)
    deadlines.sweep()
    assert [game.series_number for game in games_of(first)] == [1, 2]
    with pytest.raises(IntegrityError), transaction.atomic():
        Match.objects.filter(pk=first.pk).update(series_number=2)


def test_no_game_starts_while_the_site_is_down(clock, ann, bob):
    first = win(start(ann, bob, first_to=2), ann)
    clock.advance(minutes=5, down=["web"])
    deadlines.sweep()
    assert latest(first) == first
    clock.recover()
    assert latest(first).started_at == timezone.now()


def test_the_pause_does_not_grow_when_the_servers_clock_is_put_back(clock, ann, bob):
    first = win(start(ann, bob, first_to=2), ann)
    clock.step(hours=-1)
    clock.recover()
    assert latest(first).series_number == 2


def test_a_later_game_counts_against_no_limit(clock, settings, ann, bob):
    settings.RATE_LIMITS = True
    first = start(ann, bob, first_to=2)
    for _ in range(limits.NEW_ROOMS.most - 1):
        limits.NEW_ROOMS.spend(ann.pk)
    assert play_games(clock, first, ann).series_number == 2


def test_a_player_who_is_away_starts_the_next_game_with_their_clock_stopped(clock, ann, bob):
    first = win(start(ann, bob, first_to=2, turn_seconds=DAY), ann)
    away.go(user=bob, length=timedelta(days=3))
    second = go_on(clock, first)
    assert seat(second, bob).deadline_at - seat(second, ann).deadline_at > timedelta(days=2)


def test_a_block_does_not_end_a_series(clock, ann, bob):
    first = start(ann, bob, first_to=2)
    ann.blocked.add(bob)
    assert play_games(clock, first, bob).seats.count() == 2


def test_bots_play_every_game_under_the_same_names(clock, ann):
    first = play_on(start(ann, bots=2, first_to=2, options=SHORT))
    second = go_on(clock, first)
    bots.play_due_turns()
    assert (fresh(second).steps, wins(second)) == (2, wins(first))


# Around the games


def test_a_rematch_is_a_new_series_and_waits_for_this_one_to_end(clock, ann, bob):
    first = win(start(ann, bob, first_to=2), ann)
    with pytest.raises(NotNow, match="after the series"):
        rematches.ask(match_id=first.id, user=bob)
    last = play_games(clock, go_on(clock, first), ann)
    room = rematches.ask(match_id=first.id, user=bob)
    again = rematches.ask(match_id=last.id, user=ann)
    assert (again, again.series_id, again.first_to, wins(again)) == (room, room.id, 2, {"Ann": 0, "Bob": 0})


def test_the_chat_and_the_notes_go_on_through_the_series(clock, ann, bob):
    first = start(ann, bob, first_to=2)
    talk.say(match_id=first.id, user=ann, text="Good luck")
    talk.save_note(match_id=first.id, user=bob, text="She likes the middle")
    second = play_games(clock, first, ann)
    for game in (first, second):
        talk.say(match_id=game.id, user=ann, text="Well played", key="1")
    talk.say(match_id=second.id, user=bob, text="Thanks, @Ann")
    seen = read_talk.read(look(second).talk_id, bob)
    assert [message.text for message, *_ in seen.lines] == ["Thanks, @Ann", "Well played", "Good luck"]
    assert (seen.note.text, seen.code) == ("She likes the middle", second.code)
    assert ann.notices.get(kind="mention").match == second


def test_a_games_night_keeps_its_host_in_every_game(clock, ann, bob, cat):
    room = lobby.new_night_room(host=cat, terms=Terms(game="outpost", turn_seconds=60, first_to=2))
    for user in (ann, bob):
        lobby.join(match_id=room.id, user=user)
    lobby.start(match_id=room.id, host=cat)
    second = play_games(clock, fresh(room), ann)
    assert (second.host, second.is_games_night, look(second).seed_hash) == (cat, True, room.seed)


@pytest.mark.postgres
@pytest.mark.django_db(transaction=True)
def test_sweeps_that_race_with_each_other_and_with_giving_up_start_one_game_at_most(clock, ann, bob):
    for _ in range(5):
        first = win(start(ann, bob, first_to=3), ann)
        clock.advance(seconds=12)
        together(
            deadlines.sweep,
            deadlines.sweep,
            lambda first=first: series.start_next_unless_busy(first.id),
            lambda first=first: give_up(first, ann),
        )
        assert (len(games_of(first)) <= 2, champions(latest(first))) == (True, ["Bob"])
