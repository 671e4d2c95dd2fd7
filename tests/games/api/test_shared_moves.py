"""Socket moves that are already waiting share one transaction."""

import asyncio
import threading
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from datetime import timedelta
from uuid import uuid4

import pytest
from django.conf import settings
from django.db import Error, connection, transaction
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts.models import User
from core import limits, live
from core.background import in_thread
from core.refusals import Illegal, Refusal
from games.api.move_queue import MoveQueue
from games.models import Match, Move
from games.services import audit, away, forfeits, shared_moves
from games.services.announcements import announced
from games.services.holding import hold
from games.services.shared_moves import SentMove, play_together
from notifications.models import Notice
from tests.support.breaking import refused_writes
from tests.support.matches import allocate, allocation, duel, fresh, kinds, look, seat, start
from tests.support.servers import wait_for

pytestmark = [pytest.mark.slow, pytest.mark.django_db(transaction=True)]

# This only ends a failing test.
PATIENCE = 60


class Sockets:
    """The queue on an event loop of its own, as in a web process. `batches` has the moves of each try."""

    def __init__(self):
        self.queue, self.loop, self.batches = MoveQueue(), asyncio.new_event_loop(), []

    def send(self, *moves):
        """The moves arrive at the same instant. Each gets a future for its answer."""
        sent = Future()

        def arrive():
            lock_in = self.queue.lock_in
            sent.set_result([asyncio.run_coroutine_threadsafe(lock_in(move), self.loop) for move in moves])

        self.loop.call_soon_threadsafe(arrive)
        return sent.result(PATIENCE)

    def play(self, *moves):
        return [outcome(answer) for answer in self.send(*moves)]

    async def close_connections(self):
        everyone = threading.Barrier(settings.SOCKET_THREADS)

        def close():
            everyone.wait(PATIENCE)
            connection.close()

        await asyncio.gather(*(in_thread(close) for _ in range(settings.SOCKET_THREADS)))


@pytest.fixture
def sockets(monkeypatch):
    sockets = Sockets()

    def recorded(moves):
        sockets.batches.append(list(moves))
        return play_together(moves)

    monkeypatch.setattr(shared_moves, "play_together", recorded)
    thread = threading.Thread(target=sockets.loop.run_forever)
    thread.start()
    yield sockets
    asyncio.run_coroutine_threadsafe(sockets.close_connections(), sockets.loop).result(PATIENCE)
    sockets.loop.call_soon_threadsafe(sockets.loop.stop)
    thread.join()
    sockets.loop.close()


def outcome(answer):
    """True or False, a refusal's code, or the failure."""
    failure = answer.exception(PATIENCE)
    return failure.code if isinstance(failure, Refusal) else failure or answer.result()


def sent(match, user, /, **changes):
    fields = {"match_id": match.id, "user": user, "decision": seat(match, user).decision}
    return SentMove(**fields | {"actions": allocation(match, 1)} | changes)


def last_of_its_round(ann, bob):
    match = start(ann, bob)
    allocate(match, bob, 1)
    return sent(match, ann)


@contextmanager
def held_elsewhere(take_lock):
    """Another connection is inside `take_lock()` for the whole block."""
    is_held, is_over = threading.Event(), threading.Event()

    def keep():
        with take_lock():
            is_held.set()
            is_over.wait(PATIENCE)
        connection.close()

    with ThreadPoolExecutor(1) as pool:
        pool.submit(keep)
        assert is_held.wait(PATIENCE)
        try:
            yield
        finally:
            is_over.set()


@contextmanager
def stopped_before_the_commit():
    """A move that closes a round stops with its rows written. The event is set once one has."""
    has_stopped, may_go_on = threading.Event(), threading.Event()

    def stop(**kwargs):
        has_stopped.set()
        may_go_on.wait(PATIENCE)

    announced.connect(stop)
    try:
        yield has_stopped
    finally:
        announced.disconnect(stop)
        may_go_on.set()


def queries_of_playing(moves):
    with CaptureQueriesContext(connection) as queries:
        assert play_together(moves) == [True] * len(moves)
    return [query["sql"] for query in queries]


def first_after_beginning(queries):
    return next(query for query in queries if not query.startswith("BEGIN"))


def test_many_moves_take_one_commit(ann, bob):
    assert queries_of_playing([last_of_its_round(ann, bob) for _ in range(5)]).count("COMMIT") == 1
    assert Notice.objects.filter(kind="your_move", round=2).count() == 10
    assert [audit.differences(match) for match in Match.objects.all()] == [[]] * 5


@pytest.mark.postgres  # SQLite takes one statement at a time.
def test_many_moves_take_as_few_round_trips_as_one_move(ann, bob):
    few, many = ([last_of_its_round(ann, bob) for _ in range(count)] for count in (1, 5))
    assert len(queries_of_playing(few)) == len(queries_of_playing(many))


def test_a_lone_move_is_played_at_once_and_those_that_arrive_meanwhile_go_together(sockets, ann, bob):
    first, *later = (last_of_its_round(ann, bob) for _ in range(4))
    with stopped_before_the_commit() as has_stopped:
        answers = sockets.send(first)
        assert has_stopped.wait(PATIENCE)
        for move in later:
            answers += sockets.send(move)
    assert list(map(outcome, answers)) == [True] * 4
    assert sockets.batches == [[first], later]


def test_no_timer_holds_a_move_back_for_company(sockets, monkeypatch, ann, bob):
    monkeypatch.setattr(sockets.loop, "call_at", lambda *args, **kwargs: pytest.fail("A timer was set"))
    assert sockets.play(sent(start(ann, bob), ann)) == [True]


def test_nobody_hears_of_a_move_before_its_commit(sockets, monkeypatch, ann, bob):
    moves, hints = [last_of_its_round(ann, bob) for _ in range(2)], []
    monkeypatch.setattr(live.HUB, "hand_over", hints.extend)
    stored = Move.objects.filter(decision__in=[move.decision for move in moves])
    with stopped_before_the_commit() as has_stopped:
        answers = sockets.send(*moves)
        assert has_stopped.wait(PATIENCE)
        assert ([answer.done() for answer in answers], hints, stored.count()) == ([False, False], [], 0)
    assert (outcome(answers[0]), stored.count()) == (True, 2)
    assert {live.match_group(move.match_id) for move in moves} <= {hint.group for hint in hints}


def test_matches_are_read_first_and_saved_in_the_order_of_their_ids(ann, bob):
    moves = sorted((last_of_its_round(ann, bob) for _ in range(4)), key=lambda move: move.match_id)
    saved = []

    def note(match, **kwargs):
        saved.append(match.pk)

    announced.connect(note)
    queries = queries_of_playing(moves[::-1])
    announced.disconnect(note)
    assert "FROM games_match" in first_after_beginning(queries)
    assert saved == [move.match_id for move in moves]


@pytest.mark.postgres
def test_matches_are_locked_first_and_in_the_order_of_their_ids(ann, bob):
    first = first_after_beginning(queries_of_playing([last_of_its_round(ann, bob) for _ in range(2)]))
    assert "FROM games_match" in first
    assert "ORDER BY id FOR NO KEY UPDATE" in first


def test_moves_in_one_match_and_their_repeats_are_played_in_turn(sockets, ann, bob, cat):
    match = start(ann, bob, cat)
    moves = [sent(match, user) for user in (ann, ann, bob, cat)]
    assert sockets.play(*moves) == [True, False, True, True]
    assert (fresh(match).round, audit.differences(fresh(match))) == (2, [])


def test_locked_matches_hold_up_no_other_and_no_thread(sockets, ann, bob):
    *locked, free = (start(ann, bob) for _ in range(settings.SOCKET_THREADS + 2))
    moves = [sent(match, ann) for match in (*locked, free)]
    with held_elsewhere(lambda: hold(match.id for match in locked)):
        *waiting, other = sockets.send(*moves)
        if connection.vendor == "postgresql":  # On SQLite, any writer holds the whole database.
            assert outcome(other) is True
            wait_for(lambda: len(sockets.batches) > 5, "the others to be tried again")
            assert sockets.play(sent(free, bob)) == [True]
        assert not any(answer.done() for answer in waiting)
    assert list(map(outcome, [*waiting, other])) == [True] * len(moves)
    assert [kinds(match) for match in locked] == [["move"]] * len(locked)


@pytest.mark.postgres
def test_a_move_that_waits_for_another_row_holds_up_no_other(sockets, ann, bob, cat, dan):
    @contextmanager
    def holding_ann():
        with transaction.atomic():
            yield User.objects.select_for_update().get(pk=ann.pk)  # Her notice has to wait for this.

    moves = last_of_its_round(ann, bob), last_of_its_round(cat, dan)
    with held_elsewhere(holding_ann):
        waiting, other = sockets.send(*moves)
        assert (outcome(other), waiting.done()) == (True, False)
    assert outcome(waiting) is True


def test_each_refused_move_falls_alone(sockets, ann, bob, cat):
    good, illegal, stale, strange, damaged = matches = [start(ann, bob) for _ in range(5)]
    expected = [
        (sent(illegal, ann, actions=[{}] * 101), "too_many_actions"),
        (sent(stale, ann, decision="0123"), "stale_decision"),
        (sent(good, ann), True),
        (sent(strange, ann, user=cat), "not_playing"),
        (sent(damaged, ann), "match_damaged"),
        (sent(good, ann, match_id=uuid4()), "no_such_match"),
    ]
    Match.objects.filter(pk=damaged.pk).update(state={})
    moves, outcomes = zip(*expected, strict=True)
    assert sockets.play(*moves) == list(outcomes)
    assert (len(sockets.batches), [fresh(match).steps for match in matches]) == (1, [1, 0, 0, 0, 0])


def test_a_move_that_the_database_refuses_falls_alone(sockets, ann, bob):
    before, stuck, after = matches = [start(ann, bob) for _ in range(3)]
    condition = f"NEW.match_id = '{stuck.id.hex}'"
    with refused_writes(connection.cursor().execute, connection.vendor, when=condition, code="io_error"):
        first, failure, last = sockets.play(*(sent(match, ann) for match in matches))
    assert (first, isinstance(failure, Error), last) == (True, True, True)
    assert (kinds(before), kinds(stuck), kinds(after)) == (["move"], [], ["move"])


@pytest.mark.parametrize("failure", [ZeroDivisionError(), Illegal("No.")])
def test_a_move_that_fails_halfway_falls_alone_and_leaves_no_row(sockets, monkeypatch, ann, bob, failure):
    (broken, first, _), other, enforce = duel(ann, bob), start(ann, bob), forfeits.enforce
    actions = broken.rules.views.dump(look(broken, first).view)["legal"][-1:]
    cards = list(broken.cards.values())

    def fail_in_the_duel(locked):
        if locked.match == broken:
            broken.cards.update(ready=True)
            raise failure
        enforce(locked)

    monkeypatch.setattr(forfeits, "enforce", fail_in_the_duel)
    move = SentMove(match_id=broken.id, user=first, decision=seat(broken, first).decision, actions=actions)
    failed, played = sockets.send(move, sent(other, ann))
    assert (failed.exception(PATIENCE), outcome(played)) == (failure, True)
    assert (kinds(broken), list(broken.cards.values()), kinds(other)) == ([], cards, ["move"])


def test_a_move_counts_once_against_the_limit_and_one_too_many_falls_alone(sockets, monkeypatch, ann, bob):
    monkeypatch.setattr(type(limits.MOVES), "_key", lambda self, who: f"{self.most}:{who}")  # One window.
    slow, second, third = (start(ann, bob, turn_seconds=86400) for _ in range(3))
    away.go(user=ann, length=timedelta(days=2))  # So her first move is tried twice.
    left = 2
    for _ in range(limits.MOVES.most - left):
        limits.MOVES.spend(ann.pk)
    assert sockets.play(sent(slow, ann)) == sockets.play(sent(second, ann)) == [True]
    refused, played = sockets.send(sent(third, ann), sent(slow, bob))
    assert (refused.exception(PATIENCE).status, outcome(played)) == (429, True)


def test_a_move_ends_its_players_time_away(sockets, ann, bob):
    match = start(ann, bob, turn_seconds=86400)
    away.go(user=ann, length=timedelta(days=2))
    assert sockets.play(sent(match, ann), sent(start(ann, bob), bob)) == [True, True]
    assert not User.objects.get(pk=ann.pk).is_away(timezone.now())


def test_a_socket_that_closes_while_its_move_is_played_stops_no_other(sockets, ann, bob):
    moves = [last_of_its_round(ann, bob) for _ in range(3)]
    with stopped_before_the_commit() as has_stopped:
        closed, other = sockets.send(*moves[:2])
        assert has_stopped.wait(PATIENCE)
        closed.cancel()
        [later] = sockets.send(moves[2])
    assert (outcome(other), outcome(later)) == (True, True)
