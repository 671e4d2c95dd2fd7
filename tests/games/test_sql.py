"""The hand-written SQL of `games`, and the tool under it, give what the ORM gives."""

import threading
from datetime import timedelta
from uuid import uuid4

import pytest
from django.db import OperationalError, transaction

from core import rows
from games.models import Match, Miss, Seat, sql
from tests.games.services.test_races import is_someone_waiting
from tests.support.matches import fresh, open_room, start
from tests.support.races import together
from tests.support.servers import wait_for


def values(row):
    return row and {field.attname: getattr(row, field.attname) for field in row._meta.concrete_fields}


def whole(match, seats):
    return values(match), [(values(seat), values(seat.user), seat.match is match) for seat in seats]


def as_the_orm_reads(match):
    match = fresh(match)
    return whole(match, match.seats.all())


def test_matches_are_read_whole_in_the_order_given(ann, bob):
    running, room, empty = start(ann, bob, bots=1), open_room(bob, ann), open_room(ann)
    empty.seats.all().delete()
    matches = [room, empty, running]
    expected = list(map(as_the_orm_reads, matches))
    found = sql.read_with_seats([uuid4(), *(match.id for match in matches), room.id])
    assert [whole(*table) for table in found] == expected
    assert [whole(*table) for table in sql.with_seats([*map(fresh, matches)])] == expected


def test_matches_are_locked_in_the_order_of_their_ids(ann):
    rooms = sorted((open_room(ann) for _ in range(5)), key=lambda room: room.id)
    locked = sql.lock_with_seats([uuid4(), *(room.id for room in reversed(rooms))])
    assert [whole(*table) for table in locked] == list(map(as_the_orm_reads, rooms))


def test_no_ids_find_nothing(db):
    assert sql.lock_with_seats([]) == sql.with_seats([]) == sql.read_with_seats([]) == []


@pytest.mark.postgres
@pytest.mark.django_db(transaction=True)
def test_a_held_match_is_skipped_or_waited_for_only_so_long(ann):
    held, free = open_room(ann), open_room(ann)

    @transaction.atomic
    def lock_both():
        assert [match for match, _ in sql.lock_with_seats([held.id, free.id], wait=False)] == [free]
        sql.lock_with_seats([held.id, free.id])

    with transaction.atomic():
        sql.lock_with_seats([held.id])
        with pytest.raises(OperationalError, match="lock timeout"):
            together(lock_both)


@pytest.mark.postgres
@pytest.mark.django_db(transaction=True)
def test_seats_are_read_as_they_are_once_the_lock_is_won(ann):
    room, is_held = open_room(ann), threading.Event()

    @transaction.atomic
    def change():
        sql.lock_with_seats([room.id])
        is_held.set()
        wait_for(is_someone_waiting, "the reader to reach the lock")
        room.seats.update(salt="new")

    @transaction.atomic
    def read():
        is_held.wait()
        [(_, [seat])] = sql.lock_with_seats([room.id])
        return seat.salt

    assert together(change, read)[1] == "new"


def test_text_that_looks_like_sql_is_written_as_text(ann):
    room = open_room(ann)
    seat, text = Seat.objects.get(), "'; -- %s %(a)s \\ \" é"
    stored_seat, stored_room = vars(seat).copy(), vars(room).copy()
    seat.salt, seat.draft, seat.extension, room.due_at = text, [{text: text}], timedelta(days=2.5), None
    changes = [(seat, stored_seat), (room, stored_room)]
    rows.write([rows.update(row, rows.changed_fields(row, stored)) for row, stored in changes])
    assert (values(Seat.objects.get()), values(Match.objects.get())) == (values(seat), values(room))


def test_gathered_rows_are_written_at_the_end_and_not_after_a_failure(ann):
    def add_a_miss():
        rows.write_soon([rows.insert(Miss(user=ann, at=ann.date_joined))])

    def fail():
        with rows.gathering():
            add_a_miss()
            raise KeyError

    with rows.gathering():
        add_a_miss()
        assert ann.misses.count() == 0
    assert ann.misses.count() == 1
    with pytest.raises(KeyError):
        fail()
    add_a_miss()
    assert ann.misses.count() == 2
