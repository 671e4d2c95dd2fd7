"""Presses, workers, bans and deletions at the same moment."""

from datetime import timedelta
from functools import partial
from uuid import uuid4

import pytest
from django.db import connection
from django.utils import timezone

from accounts.models import User
from core.refusals import NotNow
from games.models import Match, Seat
from games.services import departure, operator
from matchmaking import job, seating, tickets
from matchmaking.models import Ticket
from matchmaking.pools import Pool
from operations.player_data import delete_account
from tests.support.queue import ask, latest
from tests.support.races import together

pytestmark = [pytest.mark.postgres, pytest.mark.django_db(transaction=True)]


def crowd(count, paces=("quick",)):
    """Players whose tickets no pairing has seen yet."""
    now = timezone.now()
    users = [User.objects.create_user(uuid4().hex[:12]) for _ in range(count)]
    times = {"ready_at": now, "due_at": now, "here_until": now + timedelta(hours=1)}
    for user in users:
        for pace in paces:
            user.tickets.create(game="outpost", pace=pace, seats=2, rated=True, **times)
    return users


def test_a_double_press_makes_one_ticket_and_one_match(ann, bob):
    assert len({ticket.pk for ticket in together(*[partial(ask, ann)] * 3)}) == 1
    assert len({ticket.pk for ticket in together(*[partial(ask, bob)] * 3)}) == 1
    job.pair_due_tickets()
    assert [ticket.match for ticket in Ticket.objects.all()] == [Match.objects.get()] * 2


def test_several_workers_give_each_player_one_live_match(caplog):
    users = crowd(20, paces=("quick", "steady"))
    pools = [Pool("outpost", pace, 2) for pace in ("quick", "steady")]
    together(
        job.pair_due_tickets, job.pair_due_tickets, *(partial(seating.pair_pool, pool) for pool in pools)
    )
    seating.pair_pool(pools[0])
    assert sorted(Seat.objects.values_list("user", flat=True)) == [user.pk for user in users]
    matched = Ticket.objects.filter(status="matched").values_list("user", "match")
    assert set(matched) == set(Seat.objects.values_list("user", "match"))
    assert Ticket.objects.filter(status="replaced").count() == 20
    assert "Could not start" not in caplog.text


def as_a_table_starts(act):
    """The first of two players acts. Gives their ticket, what the act gave, and the other ticket."""
    Ticket.objects.all().delete()
    first, second = crowd(2)
    ticket = first.tickets.get()
    start = partial(seating.start_tables, ticket.pool, seating.choose_tables(ticket.pool))
    outcome, _ = together(partial(act, first, ticket), start)
    return ticket, outcome, second.tickets.get()


def test_cancelling_at_the_moment_of_pairing_has_one_outcome():
    for _ in range(8):
        ticket, outcome, other = as_a_table_starts(
            lambda user, one: tickets.cancel(user=user, ticket_id=one.pk)
        )
        expected = ("matched", "matched") if isinstance(outcome, NotNow) else ("cancelled", "waiting")
        assert (latest(ticket).status, other.status) == expected


@pytest.mark.parametrize("remove", [delete_account, lambda user: operator.ban(user=user)])
def test_nobody_is_left_playing_someone_who_was_removed_at_the_moment_of_pairing(remove):
    for _ in range(5):
        _, _, other = as_a_table_starts(lambda user, ticket: remove(user))
        assert other.is_waiting or other.match.has_ended


@pytest.mark.parametrize("meanwhile", [ask, lambda user: operator.ban(user=user)], ids=["press", "ban"])
def test_a_deletion_holds_no_ticket_while_it_waits_for_the_player(monkeypatch, ann, meanwhile):
    """Both of these lock the player and then the tickets, so the other order would deadlock."""
    ask(ann)
    leave_everything = departure.leave_everything

    def interrupted(*, user):
        monkeypatch.undo()
        together(partial(without_waiting, meanwhile, user))
        leave_everything(user=user)

    monkeypatch.setattr(departure, "leave_everything", interrupted)
    delete_account(ann)
    assert not User.objects.exists()
    assert not Ticket.objects.exists()


def without_waiting(act, user):
    connection.cursor().execute("SET lock_timeout = '1s'")
    act(user)
