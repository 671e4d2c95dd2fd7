from contextlib import closing

import psycopg
import pytest
from django.db import connection, transaction

from accounts.models import User
from core import rows
from operations import sql
from tests.support.races import together

pytestmark = pytest.mark.django_db(transaction=True)


def test_a_snapshot_stays_the_same_and_holds_up_no_writer(ann):
    with sql.snapshot():
        assert User.objects.count() == 1
        together(lambda: User.objects.create_user("Bob"))
        assert User.objects.count() == 1
    assert User.objects.count() == 2


def test_only_a_table_that_exists_and_is_not_empty_has_rows(ann):
    assert [sql.has_rows(name) for name in ("accounts_user", "games_match", "none")] == [True, False, False]


@pytest.mark.parametrize(("last_ids", "next_id"), [({}, 900_001), ({"accounts_user": 950_000}, 950_001)])
def test_new_rows_come_after_those_that_were_loaded_or_deleted(last_ids, next_id):
    User.objects.create(pk=900_000, username="Ann")
    sql.reset_sequences([User], last_ids)
    assert User.objects.create_user("Bob").pk == sql.last_id(User) == next_id


def test_a_database_that_refuses_writes_is_noticed():
    assert not sql.is_read_only()
    if connection.vendor == "postgresql":
        with transaction.atomic():
            rows.execute("SET TRANSACTION READ ONLY")
            assert sql.is_read_only()


@pytest.mark.postgres
def test_the_migration_lock_is_held_by_one_connection_until_its_transaction_ends():
    def connect():
        return closing(psycopg.connect(**connection.get_connection_params()))

    with connect() as first, connect() as second:
        assert (sql.try_migration_lock(first), sql.try_migration_lock(second)) == (True, False)
        assert second.info.transaction_status == psycopg.pq.TransactionStatus.IDLE
        first.rollback()
        assert sql.try_migration_lock(second)
