"""A ban or a deletion never helps the player who is removed."""

from datetime import timedelta
from functools import partial

import pytest

from accounts.models import User
from games.models import Match, Status
from games.reading.export import export
from games.rules import record
from games.services import audit, operator, play
from leaderboards import ledger
from leaderboards.models import Change
from operations.player_data import delete_account
from tests.support.matches import allocate, allocation, draft, duel, finish, fresh, play_on, seat, start
from tests.support.races import together


@pytest.fixture(params=["ban", "deletion"])
def remove(request):
    return delete_account if request.param == "deletion" else lambda user: operator.ban(user=user)


def players(count):
    return [User.objects.create_user(f"player{number}") for number in range(count)]


def leave_a_forfeit_pending(clock, match, lapsed, *others):
    """Everyone misses a round. Then `lapsed` misses again, while the others' clocks still run."""
    for user in (lapsed, *others):
        allocate(match, user, 1)
    for _ in range(2):
        while bot := match.seats.exclude(bot="").exclude(decision="").first():
            play.lock_in(match_id=match.id, player=bot, decision=bot.decision, actions=allocation(match, 1))
        if not seat(match, lapsed).misses:
            clock.sweep_after(hours=1)
    match.seats.filter(user__in=others).update(extension=timedelta(hours=1))
    clock.sweep_after(hours=1)
    assert seat(match, lapsed).has_lapsed


def assert_sound(match):
    assert audit.differences(fresh(match)) == []
    record.verify(export(match.id))


def test_with_the_only_rivals_forfeit_pending_nobody_wins(clock, remove, ann, bob):
    match = start(ann, bob, rated=True)
    leave_a_forfeit_pending(clock, match, bob, ann)
    remove(ann)
    ledger.count_new_results()
    assert (fresh(match).status, Change.objects.exclude(number=None).count()) == (Status.ABANDONED, 0)
    assert_sound(match)


def test_a_resignation_still_lets_the_pending_forfeit_fall_first(clock, ann, bob):
    match = start(ann, bob)
    leave_a_forfeit_pending(clock, match, bob, ann)
    play.resign(match_id=match.id, user=ann)
    assert seat(match, ann).place == 1


@pytest.mark.parametrize(("people", "bots"), [(3, 0), (8, 0), (2, 1), (3, 2)])
def test_the_removed_player_is_placed_below_a_rival_whose_forfeit_was_pending(clock, remove, people, bots):
    removed, lapsed, *rest = players(people)
    match = start(removed, lapsed, *rest, bots=bots, options={"round_limit": 4})
    leave_a_forfeit_pending(clock, match, lapsed, removed, *rest)
    removed_seat = seat(match, removed)
    remove(removed)
    play_on(match)
    removed_seat.refresh_from_db()
    assert removed_seat.place == people + bots
    assert_sound(match)


@pytest.mark.parametrize("game", ["outpost", "outpost18"])
def test_a_whole_table_banned_together_has_no_winner(ann, bob, game):
    match = start(ann, bob, game=game, rated=True)
    operator.ban_together(users=[ann, bob])
    assert fresh(match).status == Status.ABANDONED
    assert_sound(match)


def test_nobody_gains_rating_by_being_banned_with_others(db):
    honest, *banned = table = players(6)
    for _ in range(3):
        finish(banned[1], banned[0])
    match = start(*table, rated=True)
    for user in table:
        allocate(match, user, 20 if user == banned[0] else 1)
    operator.ban_together(users=banned)
    ledger.count_new_results()
    gains = {change.competitor.user: change.gain for change in Change.objects.filter(match=match)}
    assert (seat(match, honest).place, seat(match, banned[0]).place) == (1, 2)
    assert [user for user, gain in gains.items() if gain > 0] == [honest]
    assert ledger.rebuild() == 0
    assert_sound(match)


def test_a_ban_that_has_not_reached_a_match_yet_still_gives_no_win(ann, bob):
    match, first, second = duel(ann, bob)
    User.objects.filter(pk=first.pk).update(is_active=False)
    play.resign(match_id=match.id, user=second)
    assert seat(match, first).place == 2


@pytest.mark.parametrize("damage", ["state", "rules", "seat", "draft"])
def test_a_damaged_match_stops_no_removal(remove, ann, bob, damage):
    damaged, sound = start(ann, bob), start(ann, bob)
    draft(damaged, ann, *allocation(damaged, 1))
    row = Match.objects.filter(pk=damaged.pk)
    {
        "state": partial(row.update, state={}),
        "rules": partial(row.update, rules_version=99),
        "seat": seat(damaged, bob).delete,
        "draft": partial(damaged.seats.update, draft=7, number=None),
    }[damage]()
    remove(ann)
    assert not User.objects.filter(username="Ann", is_active=True).exists()
    assert (fresh(damaged).status, seat(sound, bob).place) == (Status.RUNNING, 1)


@pytest.mark.postgres
@pytest.mark.django_db(transaction=True)
def test_bans_deletions_voids_and_a_rebuild_at_once_do_not_deadlock(clock):
    table = players(4)
    finished = [finish(*table) for _ in range(5)]
    running = [start(*table, rated=True) for _ in range(3)]
    together(
        partial(operator.ban_together, users=table[:2]),
        partial(operator.ban_together, users=table[1::-1]),
        partial(delete_account, table[1]),
        partial(delete_account, table[2]),
        partial(operator.void_together, match_ids=[match.id for match in finished[:2]]),
        ledger.rebuild,
    )
    ledger.count_new_results()
    assert [seat(match, table[3]).place for match in running] == [1, 1, 1]
    assert ledger.rebuild() == 0
