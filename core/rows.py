"""Reading and writing rows with little more than SQL. The `sql` module of each layer builds on this.

Building queries took the ORM most of a move's time. Only the code that runs for every move comes here:
the lock, reading a match, and notices. Values still pass through their fields, but no model signal is sent.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence, Sized
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Model

Statement = tuple[str, list[Any]]

_gathered: ContextVar[list[Statement] | None] = ContextVar("gathered", default=None)


def execute(sql: str, params: Sequence[Any] | None = None) -> list[tuple[Any, ...]]:
    """Run one statement, and give its rows if it has any."""
    with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
        cursor.execute(sql, params)
        return cursor.fetchall() if cursor.description else []


def execute_in_turn(statements: Sequence[Statement]) -> list[list[tuple[Any, ...]]]:
    """Run the statements in order, and give the rows of each. PostgreSQL gets them in one round trip.

    Each still sees all that was committed before its own turn came, as if it had been sent by itself.
    """
    connection = connections[DEFAULT_DB_ALIAS]
    if connection.vendor != "postgresql":
        return [execute(sql, params) for sql, params in statements]
    with connection.cursor() as cursor, connection.wrap_database_errors:
        # psycopg remembers where the placeholders of a short statement are, so each is filled by itself.
        cursor.execute(";".join(cursor.mogrify(sql, params) for sql, params in statements))
        found = []
        for _ in statements:
            # Only a statement that gives rows has a row number.
            found.append([] if cursor.rownumber is None else cursor.fetchall())
            cursor.nextset()
        return found


def select(models: tuple[type[Model], ...], rest: str, params: list[Any]) -> Statement:
    """The statement `SELECT <all the columns of these models> <rest>`. `instances` reads its rows."""
    columns, _ = _columns(models)
    return f"SELECT {columns} {rest}", params


def instances(models: tuple[type[Model], ...], found: Iterable[tuple[Any, ...]]) -> Iterator[list[Any]]:
    """For each row, an instance of each model, or None where an outer join found nothing."""
    connection = connections[DEFAULT_DB_ALIAS]
    _, converters = _columns(models)
    for row in map(list, found):
        for at, convert, column in converters:
            row[at] = convert(row[at], column, connection)
        loaded = []
        for model in models:
            size = len(model._meta.concrete_fields)
            values, row = row[:size], row[size:]
            loaded.append(None if values[0] is None else model.from_db(DEFAULT_DB_ALIAS, (), values))
        yield loaded


def marks(values: Sized) -> str:
    """Placeholders for an IN list. An empty one would be a syntax error, and NULL matches nothing."""
    return ", ".join(["%s"] * len(values)) or "NULL"


def changed_fields(row: Model, stored: Mapping[str, Any]) -> list[Any]:
    """The fields whose values differ from `stored`, which is an earlier copy of `vars(row)`."""
    values = vars(row)
    return [field for field in row._meta.concrete_fields if values[field.attname] != stored[field.attname]]


def insert(row: Model) -> Statement:
    """The statement that adds the row. The instance does not learn its id."""
    sql, fields = _insert_into(type(row))
    return sql, _values(row, fields)


def update(row: Model, fields: Sequence[Any]) -> Statement:
    changes = ", ".join(f'"{field.column}" = %s' for field in fields)
    key = row._meta.pk
    return f"UPDATE {row._meta.db_table} SET {changes} WHERE {key.column} = %s", _values(row, [*fields, key])


def write(statements: Sequence[Statement]) -> None:
    if statements:
        execute_in_turn(statements)


def write_soon(statements: Sequence[Statement]) -> None:
    """Run the statements at the end of the `gathering` block, or at once outside one."""
    gathered = _gathered.get()
    if gathered is None:
        write(statements)
    else:
        gathered.extend(statements)


@contextmanager
def gathering() -> Iterator[None]:
    """All that the block gives to `write_soon` is written together at its end, unless it raises."""
    statements: list[Statement] = []
    token = _gathered.set(statements)
    try:
        yield
    finally:
        _gathered.reset(token)
    write(statements)


def _values(row: Model, fields: Iterable[Any]) -> list[Any]:
    connection = connections[DEFAULT_DB_ALIAS]
    return [field.get_db_prep_save(getattr(row, field.attname), connection) for field in fields]


@cache
def _insert_into(model: type[Model]) -> tuple[str, list[Any]]:
    fields = [field for field in model._meta.concrete_fields if field is not model._meta.auto_field]
    names = ", ".join(f'"{field.column}"' for field in fields)
    return f"INSERT INTO {model._meta.db_table} ({names}) VALUES ({marks(fields)})", fields


@cache
def _columns(models: tuple[type[Model], ...]) -> tuple[str, list[tuple[int, Any, Any]]]:
    """The list for SELECT, and the functions that turn some of its values into Python's."""
    connection = connections[DEFAULT_DB_ALIAS]
    columns = [
        field.get_col(model._meta.db_table) for model in models for field in model._meta.concrete_fields
    ]
    converters = [
        (at, convert, column)
        for at, column in enumerate(columns)
        for convert in (*connection.ops.get_db_converters(column), *column.get_db_converters(connection))
    ]
    return ", ".join(f'{column.alias}."{column.target.column}"' for column in columns), converters
