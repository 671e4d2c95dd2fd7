"""Reading and writing the rows of a move with little more than SQL.

Building queries took the ORM most of a move's time. Only the code that runs for every move comes here:
the lock, reading a match, and notices. Values still pass through their fields, but no model signal is sent.
"""

from collections.abc import Iterable, Iterator, Sequence, Sized
from functools import cache
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Model

Statement = tuple[str, list[Any]]


def execute(sql: str, params: Sequence[Any] | None = None) -> list[tuple[Any, ...]]:
    """Run one statement, and give its rows if it has any."""
    with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
        cursor.execute(sql, params)
        return cursor.fetchall() if cursor.description else []


def select(models: tuple[type[Model], ...], rest: str, params: Sequence[Any]) -> Iterator[list[Any]]:
    """For each row of `SELECT <all their columns> <rest>`, an instance of each model, or None if unjoined."""
    connection = connections[DEFAULT_DB_ALIAS]
    columns, converters = _columns(models)
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT {columns} {rest}", params)
        found = cursor.fetchall()
    for row in map(list, found):
        for at, convert, column in converters:
            row[at] = convert(row[at], column, connection)
        instances = []
        for model in models:
            size = len(model._meta.concrete_fields)
            values, row = row[:size], row[size:]
            instances.append(None if values[0] is None else model.from_db(DEFAULT_DB_ALIAS, (), values))
        yield instances


def marks(values: Sized) -> str:
    """Placeholders for an IN list. An empty one would be a syntax error, and NULL matches nothing."""
    return ", ".join(["%s"] * len(values)) or "NULL"


def insert(row: Model) -> Statement:
    """The row does not learn its id."""
    fields = [field for field in row._meta.concrete_fields if field is not row._meta.auto_field]
    names = ", ".join(f'"{field.column}"' for field in fields)
    return f"INSERT INTO {row._meta.db_table} ({names}) VALUES ({marks(fields)})", _values(row, fields)


def update(row: Model, fields: Sequence[Any]) -> Statement:
    changes = ", ".join(f'"{field.column}" = %s' for field in fields)
    return f"UPDATE {row._meta.db_table} SET {changes} WHERE id = %s", _values(row, [*fields, row._meta.pk])


def write(statements: Sequence[Statement]) -> None:
    """In one round trip, where the database takes several statements at once."""
    connection = connections[DEFAULT_DB_ALIAS]
    if statements and connection.vendor == "postgresql":
        statements = [
            (";".join(sql for sql, _ in statements), [p for _, params in statements for p in params])
        ]
    with connection.cursor() as cursor:
        for sql, params in statements:
            cursor.execute(sql, params)


def _values(row: Model, fields: Iterable[Any]) -> list[Any]:
    connection = connections[DEFAULT_DB_ALIAS]
    return [field.get_db_prep_save(getattr(row, field.attname), connection) for field in fields]


@cache
def _columns(models: tuple[type[Model], ...]) -> tuple[str, list[tuple[int, Any, Any]]]:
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
