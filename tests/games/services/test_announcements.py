"""A match announces its start, its end and its voiding once each, even if the process dies on the way."""

import multiprocessing
import os
import signal
from collections import Counter
from uuid import uuid4

import pytest
from django.db import connection, transaction
from django.db.models.signals import post_save

from games.models import Match, Source, Status
from games.services import announcements, audit, operator, play
from games.services.starter import Player, start_match
from games.terms import Terms
from leaderboards import ledger, seasons
from leaderboards.models import Change, Entry, Rating
from tests.support.matches import allocate, fresh, start

pytestmark = pytest.mark.slow

crashes = pytest.mark.django_db(transaction=True)
MOMENTS = pytest.mark.parametrize("is_committed", [False, True], ids=["before the commit", "after it"])


def kill_this_process():
    os.kill(os.getpid(), signal.SIGKILL)


def crash(step, *, on, is_committed=False, sender=None):
    """Run a step in another process, which is killed once the site's own receivers have heard a signal."""

    def die(**kwargs):
        if is_committed:
            transaction.on_commit(kill_this_process)
        else:
            kill_this_process()

    def run():
        on.connect(die, sender=sender)
        step()

    connection.close()  # The two processes must not share it.
    process = multiprocessing.get_context("fork").Process(target=run)
    process.start()
    process.join()
    assert process.exitcode == -signal.SIGKILL


def matches_counted():
    ledger.count_new_results()
    return [rating.matches for rating in Rating.objects.filter(season=seasons.ALL_TIME)]


@crashes
@MOMENTS
def test_a_crash_at_the_start_loses_and_doubles_nothing(ann, bob, is_committed):
    terms, match_id = Terms(game="outpost", rated=True), uuid4()

    def begin():
        start_match(
            terms=terms, players=[Player(user=ann), Player(user=bob)], source=Source.ROOM, match_id=match_id
        )

    def stored():
        return Match.objects.count(), Change.objects.count(), ann.notices.filter(kind="started").count()

    crash(begin, on=announcements.started, is_committed=is_committed)
    assert stored() == ((1, 2, 1) if is_committed else (0, 0, 0))
    begin()
    assert (stored(), audit.differences(Match.objects.get())) == ((1, 2, 1), [])


@crashes
@MOMENTS
def test_a_crash_at_the_end_loses_and_doubles_nothing(ann, bob, is_committed):
    match = start(ann, bob, rated=True)
    allocate(match, ann, 1)
    crash(lambda: play.resign(match_id=match.id, user=bob), on=announcements.ended, is_committed=is_committed)
    assert (fresh(match).status, Entry.objects.count()) == (
        ("finished", 1) if is_committed else ("running", 0)
    )
    if not is_committed:
        play.resign(match_id=match.id, user=bob)
    assert (matches_counted(), ann.notices.filter(kind="finished").count()) == ([1, 1], 1)


@crashes
@MOMENTS
def test_a_crash_while_a_result_is_counted_counts_it_once(ann, bob, is_committed):
    match = start(ann, bob, rated=True)
    play.resign(match_id=match.id, user=bob)
    crash(ledger.count_new_results, on=post_save, sender=Rating, is_committed=is_committed)
    assert matches_counted() == matches_counted() == [1, 1]


@crashes
@MOMENTS
def test_a_crash_in_voiding_leaves_the_match_and_its_ratings_in_step(ann, bob, is_committed):
    match = start(ann, bob, rated=True)
    play.resign(match_id=match.id, user=bob)
    assert matches_counted() == [1, 1]
    crash(lambda: operator.void(match_id=match.id), on=announcements.voided, is_committed=is_committed)
    if not is_committed:
        assert (fresh(match).status, matches_counted()) == (Status.FINISHED, [1, 1])
        operator.void(match_id=match.id)
    assert (fresh(match).ending, sum(matches_counted())) == ("voided", 0)


def test_each_is_announced_once_however_the_match_ends(clock, ann, bob):
    names = {getattr(announcements, name): name for name in ("started", "ended", "voided")}
    heard = Counter()

    def hear(signal, match, **kwargs):
        heard[match, names[signal]] += 1

    for announcement in names:
        announcement.connect(hear)  # Weakly, so it ends with this test.
    resigned, abandoned, voided = start(ann, bob), start(ann, bob), start(ann, bob)
    play.resign(match_id=resigned.id, user=ann)
    operator.void(match_id=voided.id)
    for _ in range(3):
        clock.sweep_after(hours=1)
    assert fresh(abandoned).status == Status.ABANDONED
    operator.void(match_id=resigned.id)
    lives = {resigned: "started ended voided", abandoned: "started ended", voided: "started voided"}
    assert heard == {(match, name): 1 for match, life in lives.items() for name in life.split()}
