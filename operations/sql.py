"""All the hand-written SQL of `operations`: what the ORM has no way to say."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import psycopg
from django.core.management.color import no_style
from django.db import connection, models

from core import rows

MIGRATION_LOCK = 18_000_001


@contextmanager
def snapshot() -> Iterator[None]:
    """Every read in the block sees the database at one moment, and holds up no writer."""
    rows.execute(
        "BEGIN DEFERRED" if connection.vendor == "sqlite" else "BEGIN ISOLATION LEVEL REPEATABLE READ"
    )
    try:
        yield
    finally:
        rows.execute("ROLLBACK")


def has_rows(table: str) -> bool:
    """It names no column, so it works on the schema of any version, or on none."""
    if table not in connection.introspection.table_names():
        return False
    return bool(rows.execute(f"SELECT 1 FROM {connection.ops.quote_name(table)} LIMIT 1"))


def last_id(model: type[models.Model]) -> int:
    """The latest id that the table's counter gave out, even if its row is gone. It is 0 if there is none."""
    table, counted = model._meta.db_table, model._meta.auto_field
    if counted is None:
        return 0
    if connection.vendor == "sqlite":
        found = rows.execute("SELECT seq FROM sqlite_sequence WHERE name = %s", [table])
    else:
        query = "SELECT pg_sequence_last_value(pg_get_serial_sequence(%s, %s))"
        found = rows.execute(query, [table, counted.column])
    return int(found[0][0] or 0) if found else 0


def reset_sequences(loaded: list[type[models.Model]], last_ids: Mapping[str, int]) -> None:
    """After rows were loaded with their ids, make new rows take later ones, and later than `last_ids`."""
    for statement in connection.ops.sequence_reset_sql(no_style(), loaded):
        rows.execute(statement)
    for model in loaded:
        table, counted = model._meta.db_table, model._meta.auto_field
        if counted is None or last_ids.get(table, 0) <= last_id(model):
            continue
        if connection.vendor == "sqlite":
            rows.execute("DELETE FROM sqlite_sequence WHERE name = %s", [table])
            rows.execute("INSERT INTO sqlite_sequence (name, seq) VALUES (%s, %s)", [table, last_ids[table]])
        else:
            query = "SELECT setval(pg_get_serial_sequence(%s, %s), %s)"
            rows.execute(query, [table, counted.column, last_ids[table]])


def is_read_only() -> bool:
    """Whether PostgreSQL refuses writes, as a replica does. For SQLite, the settings check the file."""
    return connection.vendor == "postgresql" and rows.execute("SHOW transaction_read_only") == [("on",)]


def try_migration_lock(direct: psycopg.Connection[Any]) -> bool:
    """Take PostgreSQL's lock on migrating, if it is free, and hold it until `direct` is closed.

    The lock belongs to a transaction, because behind PgBouncer a session's lock outlives its client.
    """
    if direct.execute("SELECT pg_try_advisory_xact_lock(%s)", [MIGRATION_LOCK]).fetchone() != (True,):
        # A process that waited inside a transaction would hold one of PgBouncer's connections,
        # and enough of them would leave none for the process that is migrating.
        direct.rollback()
        return False
    direct.execute("SET LOCAL idle_in_transaction_session_timeout = 0")
    return True
