"""Queries whose SQL is worked out once. For a small query, building it costs more than running it."""

import copy
from collections.abc import Callable, Collection
from datetime import datetime
from functools import cache
from typing import Any
from uuid import UUID

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Expression, Field, QuerySet


class _Blank(Expression):
    """Stands in a query for a value that is given each time it runs."""

    def __init__(self, position: int) -> None:
        super().__init__(output_field=Field())
        self.position = position

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, list[Any]]:
        return "%s", [self]


def compiled(build: Callable[..., QuerySet[Any, Any]]) -> Callable[..., list[Any]]:
    """Turns a function that builds a queryset into one that returns its rows.

        @compiled
        def seats_of(user_ids, since):
            return Seat.objects.filter(user__in=user_ids, ready_at__gt=since)

    The function is called only once, with blanks for its arguments, so it must do nothing but compare
    columns with them. An argument is a number, text, UUID or time, or a list or set of those for `__in`.
    Give ids rather than model instances. `None` equals nothing. `prefetch_related` has no effect.
    """

    @cache
    def prepare(shape: tuple[int | None, ...]) -> tuple[QuerySet[Any, Any], Any, str, tuple[Any, ...]]:
        blanks = (_Blank(position) for position in range(sum(size or 1 for size in shape)))
        arguments = [[next(blanks) for _ in range(size)] if size else next(blanks) for size in shape]
        queryset = build(*arguments)
        compiler = queryset.query.get_compiler(DEFAULT_DB_ALIAS)
        sql, params = compiler.as_sql()
        return queryset, compiler, sql, tuple(params)

    def run(*arguments: Any) -> list[Any]:
        lists = [_padded(value) if isinstance(value, list | set) else None for value in arguments]
        queryset, compiler, sql, params = prepare(tuple(len(many) if many else None for many in lists))
        values = [one for value, many in zip(arguments, lists, strict=True) for one in many or [value]]
        connection = connections[DEFAULT_DB_ALIAS]
        filled = [
            _for_database(values[p.position], connection) if isinstance(p, _Blank) else p for p in params
        ]
        # Threads share the prepared objects, so each run changes only copies of them.
        compiler, queryset = copy.copy(compiler), _shallow_copy(queryset)
        compiler.connection, compiler.as_sql = connection, lambda: (sql, filled)
        queryset._query = copy.copy(queryset._query)
        queryset._query.get_compiler = lambda *args, **kwargs: compiler
        return list(queryset._iterable_class(queryset))

    return run


def _shallow_copy(queryset: QuerySet[Any, Any]) -> Any:
    """`copy.copy` would run the query, as pickling does."""
    duplicate = object.__new__(type(queryset))
    vars(duplicate).update(vars(queryset))
    return duplicate


def _padded(values: Collection[Any]) -> list[Any]:
    """Filled with nulls to a power of two, so that few lengths need SQL of their own."""
    size = 1 << max(0, len(values) - 1).bit_length()
    return [*values, *[None] * (size - len(values))]


def _for_database(value: Any, connection: Any) -> Any:
    if isinstance(value, datetime):
        return connection.ops.adapt_datetimefield_value(value)
    return value.hex if isinstance(value, UUID) else value
