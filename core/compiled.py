"""Queries whose SQL is worked out once. For a small query, building it costs more than running it."""

from collections.abc import Callable, Collection, Set
from datetime import datetime
from functools import cache, wraps
from typing import Any, TypeVar
from uuid import UUID

from django.core.exceptions import EmptyResultSet
from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Expression, Field, QuerySet

Row = TypeVar("Row")


def compiled(build: Callable[..., QuerySet[Any, Row]]) -> Callable[..., list[Row]]:
    """Turns a function that builds a queryset into one that returns its rows.

        @compiled
        def seats_of(user_ids, since):
            return Seat.objects.filter(user__in=user_ids, ready_at__gt=since)

    The function is called with blanks for its arguments, and its SQL is kept. So it must do nothing with
    them but compare columns with them, and it must not read the clock or anything else that changes.

    Arguments are positional. Each is a number, text, UUID or time, or a list, tuple or set of those for
    `__in`. Give ids rather than model instances, and a UUID rather than its text. `None` equals nothing.
    """

    @cache
    def prepare(lengths: tuple[int | None, ...]) -> _Prepared:
        # Django knows that nothing is in an empty list, and SQL has no way to write one.
        blanks: list[Any] = [
            [] if length == 0 else _Blank(position, length) for position, length in enumerate(lengths)
        ]
        return _Prepared(build(*blanks))

    @wraps(build)
    def run(*arguments: Any) -> list[Row]:
        values = [_padded(value) if isinstance(value, list | tuple | Set) else value for value in arguments]
        lengths = tuple(len(value) if isinstance(value, list) else None for value in values)
        return prepare(lengths).rows(values)

    return run


class _Blank(Expression):
    """Stands in a query for one argument. `length` is None unless the argument is a list."""

    def __init__(self, position: int, length: int | None) -> None:
        super().__init__(output_field=Field())
        self.position, self.length = position, length

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, list[Any]]:
        if self.length is None:
            return "%s", [_Parameter(self.position, None)]
        parameters = [_Parameter(self.position, index) for index in range(self.length)]
        return f"({', '.join(['%s'] * self.length)})", parameters


class _Parameter:
    """Where a parameter of the SQL comes from: an argument, or one item of an argument that is a list."""

    def __init__(self, position: int, index: int | None) -> None:
        self.position, self.index = position, index

    def value(self, arguments: list[Any], connection: Any) -> Any:
        value = arguments[self.position] if self.index is None else arguments[self.position][self.index]
        if isinstance(value, datetime):
            return connection.ops.adapt_datetimefield_value(value)
        return value.hex if isinstance(value, UUID) else value


class _Prepared:
    """A queryset with its SQL. Threads share it, so each run changes only copies of its parts."""

    def __init__(self, queryset: Any) -> None:
        if queryset._prefetch_related_lookups:
            raise TypeError("A compiled query cannot use prefetch_related.")
        self.queryset = queryset
        self.compiler = queryset.query.get_compiler(DEFAULT_DB_ALIAS)
        try:
            self.sql, self.parameters = self.compiler.as_sql()
        except EmptyResultSet:
            self.sql, self.parameters = "", ()
        columns = [column for column, _, _ in self.compiler.select]
        converters = self.compiler.get_converters(columns)
        self.compiler.get_converters = lambda columns: converters

    def rows(self, arguments: list[Any]) -> list[Any]:
        if not self.sql:
            return []
        connection = connections[DEFAULT_DB_ALIAS]
        parameters = [
            parameter.value(arguments, connection) if isinstance(parameter, _Parameter) else parameter
            for parameter in self.parameters
        ]
        with connection.cursor() as cursor:
            cursor.execute(self.sql, parameters)
            rows = cursor.fetchall()
        if not rows:
            return []
        if self.compiler.has_extra_select:  # With `distinct`, Django also selects what it sorts by.
            rows = [row[: self.compiler.col_count] for row in rows]
        # Django still turns the rows into models or tuples, from a compiler that only hands them over.
        compiler = _copy(self.compiler, connection=connection, execute_sql=lambda *args, **kwargs: [rows])
        query = _copy(self.queryset.query, get_compiler=lambda *args, **kwargs: compiler)
        queryset = _copy(self.queryset, _query=query)
        return list(queryset._iterable_class(queryset))


def _copy(original: Any, **changes: Any) -> Any:
    """A shallow copy with some attributes changed. `copy.copy` would run a queryset, as pickling does."""
    duplicate = object.__new__(type(original))
    vars(duplicate).update(vars(original), **changes)
    return duplicate


def _padded(values: Collection[Any]) -> list[Any]:
    """Repeats the last value up to a power of two, so that few lengths need SQL of their own."""
    present = [value for value in values if value is not None]  # One null would make `NOT IN` match nothing.
    length = 1 << max(0, len(present) - 1).bit_length()
    return present + present[-1:] * (length - len(present))
