"""The database takes heartbeats but no moves."""

from datetime import timedelta

import pytest
from django.db import Error, connection

from games.models import Match, Move, Outage
from games.services import heartbeats, storage
from tests.games.services.test_clocks import left
from tests.support.breaking import refused_writes
from tests.support.matches import allocate, allocation, draft, fresh, kinds, start

pytestmark = [pytest.mark.slow, pytest.mark.django_db(transaction=True)]


def refusing(**which):
    return refused_writes(lambda sql: connection.cursor().execute(sql), connection.vendor, **which)


def try_to_move(match, user):
    with pytest.raises(Error):
        allocate(match, user, 1)


@pytest.mark.parametrize("anyone_tries", [True, False])
def test_refused_moves_are_an_outage_that_ends_by_itself(clock, client, ann, bob, anyone_tries):
    match, other = start(ann, bob), start(ann, bob)
    clock.sweep_after(minutes=45)
    with refusing():
        try_to_move(match, ann) if anyone_tries else heartbeats.beat("web")
        for _ in range(3):
            clock.advance(hours=2)
            clock.recover()
        health = client.get("/healthz")
        assert (health.status_code, "store moves" in health.json()["detail"]) == (503, True)
        assert heartbeats.is_time_owed()
    clock.recover()
    assert [left(one, ann) for one in (match, other)] == [timedelta(minutes=15)] * 2
    assert (client.get("/healthz").status_code, Outage.objects.count(), ann.misses.count()) == (200, 1, 0)
    clock.sweep_after(minutes=15)
    assert kinds(match) == ["miss", "miss"]


def test_no_reserve_is_spent_while_moves_are_refused(clock, ann, bob):
    match = start(ann, bob, turn_seconds=60, reserve_seconds=600)
    clock.sweep_after(seconds=160)
    with refusing():
        heartbeats.beat("web")
        clock.sweep_after(hours=1)
    allocate(match, ann, 1)
    assert match.seats.get(user=ann).reserve_seconds == 500


def test_the_sweep_notices_when_its_own_time_out_is_refused(clock, ann, bob):
    start(ann, bob)
    with refusing():
        clock.sweep_after(hours=1)
    assert heartbeats.why_nothing_is_settled() == heartbeats.NOT_STORING


def test_an_outage_is_still_given_back_if_it_could_not_be_recorded_at_first(clock, ann, bob):
    match = start(ann, bob)
    with refusing():
        heartbeats.beat("web")
    clock.advance(hours=2)
    with refusing(table="games_outage"), pytest.raises(Error):
        heartbeats.beat("web")
    clock.sweep_after(hours=2)
    clock.recover()
    assert (kinds(match), left(match, ann)) == ([], timedelta(hours=1))


@pytest.mark.postgres
def test_a_full_disk_counts_even_if_the_trial_move_still_fits(clock, ann, bob):
    match = start(ann, bob)
    with refusing(when="NEW.decision <> ''"):
        for _ in range(5):
            try_to_move(match, ann)
            clock.advance(seconds=6)
            clock.recover()
    clock.advance(seconds=storage.DOUBT.seconds)
    clock.recover()
    assert (left(match, ann), heartbeats.why_nothing_is_settled()) == (timedelta(hours=1), "")


def test_one_match_whose_moves_are_refused_stops_no_other(clock, ann, bob):
    stuck, other = start(ann, bob), start(ann, bob)
    with refusing(when=f"NEW.match_id = '{stuck.id.hex}'", code="io_error"):
        try_to_move(stuck, ann)
        clock.advance(hours=1)
        clock.recover()
    assert (fresh(other).round, Outage.objects.count(), heartbeats.why_nothing_is_settled()) == (2, 0, "")


def test_a_trial_move_leaves_nothing_behind(clock):
    assert storage.try_a_move()
    assert (Match.objects.count(), Move.objects.count()) == (0, 0)


def test_an_ordinary_move_asks_nothing_about_outages(clock, ann, bob, django_assert_max_num_queries):
    match = start(ann, bob)
    actions = allocation(match, 1)
    with django_assert_max_num_queries(100) as queries:
        draft(match, ann, *actions)
        allocate(match, ann, 1)
    assert not [query for query in queries if "heartbeat" in query["sql"] or "outage" in query["sql"]]
