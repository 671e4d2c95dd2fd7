"""The rules of a series, and how it meets the rest of the site."""

import json
from datetime import timedelta

import pytest
from django.db import IntegrityError, transaction
from django.utils import timezone

from accounts.models import User
from core import limits
from core.refusals import Illegal, NotNow
from games.models import Match, Miss, Source, Status
from games.reading import talk as read_talk
from games.reading.export import export
from games.rules import record
from games.services import audit, away, bots, deadlines, lobby, operator, play, rematches, series, talk
from games.services.announcements import series_ended
from games.services.starter import Player, start_match
from games.terms import DAY, Terms
from leaderboards import ledger
from leaderboards.models import Change, Rating
from operations import player_data
from tests.support.matches import HOUR, allocate, duel, fresh, look, move, open_room, play_on, seat, start
from tests.support.races import together
from tests.support.series import champions, draw, games_of, go_on, latest, play_games, win, wins

SHORT = {"round_limit": 3}


@pytest.fixture(autouse=True)
def _every_game_agrees_with_its_log(clock):
    yield
    assert [found for match in Match.objects.all() for found in audit.differences(match)] == []


@pytest.fixture
def endings():
    heard = []

    def hear(match, places, **kwargs):
        heard.append((match.series_id, places))

    series_ended.connect(hear)
    yield heard
    series_ended.disconnect(hear)


def give_up(game, user):
    play.resign(match_id=game.id, user=user, series=True)


def let_time_run_out(clock, game, *present):
    """Those who are present stay at home every round, and the others never move."""
    while not fresh(game).has_ended:
        for user in present:
            if seat(game, user).decision:
                allocate(game, user, 0)
        if not fresh(game).has_ended:
            clock.sweep_after(seconds=HOUR)
    return fresh(game)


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


# Leaving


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
