from datetime import timedelta

from django.utils import timezone

from games.models import Match, Status
from games.services import audit, bots, deadlines
from tests.support.matches import allocate, allocation, draft, duel, fresh, kinds, look, move, seat, start

END_TURN = {"type": "end_turn"}


def both_move(match, *users):
    for user in users:
        allocate(match, user, 1)


def give_more_time(match, user, **length):
    match.seats.filter(user=user).update(reserve_seconds=timedelta(**length).total_seconds())


def test_nothing_is_settled_early_and_a_miss_keeps_the_army_at_home(clock, ann, bob):
    match = start(ann, bob)
    allocate(match, ann, 1)
    clock.sweep_after(minutes=59, seconds=59)
    assert fresh(match).round == 1
    clock.sweep_after(seconds=1)
    assert (kinds(match), seat(match, bob).misses) == (["move", "miss"], 1)
    assert look(match).view.armies[seat(match, bob).number] == 100
    assert seat(match, bob).deadline_at == timezone.now() + timedelta(hours=1)


def test_a_saved_draft_is_played_and_is_no_miss(clock, ann, bob):
    match = start(ann, bob)
    draft(match, ann, *allocation(match, 37, 21))
    clock.sweep_after(hours=1)
    played = match.moves.get(entry__seat=seat(match, ann).number).entry
    assert (played["kind"], played["actions"][0]["soldiers"]) == ("timeout", [37, 21, 0, 0])
    assert (seat(match, ann).misses, seat(match, ann).draft) == (0, [])


def test_an_empty_draft_is_a_miss(clock, ann, bob):
    match = start(ann, bob)
    draft(match, ann, *allocation(match, 0))
    clock.sweep_after(hours=1)
    assert seat(match, ann).misses == 1


def test_a_late_move_counts_if_it_comes_before_the_sweep(clock, ann, bob):
    match = start(ann, bob)
    clock.advance(hours=1, seconds=1)
    both_move(match, ann, bob)
    deadlines.sweep()
    assert kinds(match) == ["move", "move"]


def test_two_misses_in_a_row_forfeit(clock, ann, bob):
    match = start(ann, bob)
    for _ in range(2):
        allocate(match, ann, 1)
        clock.sweep_after(hours=1)
    assert (fresh(match).ending, seat(match, ann).place, seat(match, bob).place) == ("forfeit", 1, 2)
    assert (fresh(match).due_at, audit.differences(fresh(match))) == (None, [])


def test_a_move_between_misses_starts_the_count_again(clock, ann, bob):
    match = start(ann, bob)
    clock.sweep_after(hours=1)
    both_move(match, ann, bob)
    clock.sweep_after(hours=1)
    assert (fresh(match).status, seat(match, ann).misses) == (Status.RUNNING, 1)


def test_when_every_player_goes_silent_the_match_is_abandoned(clock, ann, bob):
    match = start(ann, bob, rated=True)
    both_move(match, ann, bob)
    clock.sweep_after(hours=1)
    clock.sweep_after(hours=1)
    assert (fresh(match).status, look(match).result, fresh(match).due_at) == (Status.ABANDONED, None, None)
    assert audit.differences(fresh(match)) == []


def second_misses_apart(clock, ann, bob):
    match = start(ann, bob)
    both_move(match, ann, bob)
    clock.sweep_after(hours=1)
    give_more_time(match, bob, hours=1)
    clock.sweep_after(hours=1)
    assert (fresh(match).status, seat(match, ann).decision) == (Status.RUNNING, "")
    return match


def test_second_misses_in_one_round_abandon_even_at_different_times(clock, ann, bob):
    match = second_misses_apart(clock, ann, bob)
    clock.sweep_after(hours=1)
    assert fresh(match).status == Status.ABANDONED


def test_a_forfeit_that_was_waiting_falls_when_the_other_player_moves(clock, ann, bob):
    match = second_misses_apart(clock, ann, bob)
    allocate(match, bob, 1)
    assert (fresh(match).ending, seat(match, bob).place) == ("forfeit", 1)


def test_players_who_forfeit_together_with_equal_armies_share_the_place(clock, ann, bob, cat):
    match = start(ann, bob, cat)
    for _ in range(2):
        allocate(match, cat, 1)
        clock.sweep_after(hours=1)
    assert [seat(match, user).place for user in (ann, bob, cat)] == [2, 2, 1]


def test_alone_against_a_bot_one_forfeits_after_moving_and_abandons_otherwise(clock, ann, bob):
    played, untouched = start(ann, bots=1), start(bob, bots=1)
    allocate(played, ann, 1)
    for _ in range(2):
        bots.play_due_turns()
        clock.sweep_after(hours=1)
    assert (fresh(played).ending, fresh(untouched).status) == ("forfeit", Status.ABANDONED)


def test_a_duel_in_which_nobody_ever_moved_is_abandoned(clock, ann, bob):
    match, _, _ = duel(ann, bob)
    for _ in range(3):
        clock.sweep_after(hours=1)
    assert fresh(match).status == Status.ABANDONED


def test_walking_away_from_a_duel_first_loses_it(clock, ann, bob):
    match, first, second = duel(ann, bob)
    move(match, first, END_TURN)
    for _ in range(3):
        clock.sweep_after(hours=1)
    assert (fresh(match).ending, seat(match, second).place) == ("forfeit", 2)


def test_one_clock_covers_a_turn_and_its_discard_whose_time_out_is_no_miss(clock, ann, bob):
    match, first, second = duel(ann, bob)
    move(match, first, END_TURN)
    deadline = seat(match, second).deadline_at
    clock.advance(minutes=40)
    move(match, second, END_TURN)
    assert (look(match).view.phase, seat(match, second).deadline_at) == ("discard", deadline)
    clock.sweep_after(minutes=20)
    assert (fresh(match).round, seat(match, second).misses) == (3, 0)


def test_a_missed_turn_that_leaves_a_discard_is_one_miss(clock, ann, bob):
    match, first, second = duel(ann, bob)
    move(match, first, END_TURN)
    clock.sweep_after(hours=1)
    assert (kinds(match), fresh(match).round, seat(match, second).misses) == (
        ["move", "miss", "timeout"],
        3,
        1,
    )


def test_a_match_that_fails_is_set_aside_and_blocks_no_other(clock, ann, bob):
    broken, sound = start(ann, bob, turn_seconds=60), start(ann, bob)
    Match.objects.filter(pk=broken.pk).update(state={"damaged": True})
    clock.sweep_after(hours=1)
    assert (fresh(broken).round, fresh(sound).round) == (1, 2)
    Match.objects.filter(pk=broken.pk).update(state=broken.state)
    clock.sweep_after(seconds=deadlines.SET_ASIDE.seconds)
    assert fresh(broken).round == 2


def test_one_sweep_drains_more_than_a_batch(clock, ann, bob, monkeypatch):
    monkeypatch.setattr(deadlines, "BATCH", 2)
    matches = [start(ann, bob) for _ in range(5)]
    clock.sweep_after(hours=1)
    assert [fresh(match).round for match in matches] == [2] * 5
