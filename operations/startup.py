"""Getting the database ready before a process starts its work."""

import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager

import psycopg
from django.conf import settings
from django.core.files import locks
from django.core.management import CommandError, call_command
from django.db import OperationalError, connection

from core.errors import first_line
from notifications import site_values
from operations import sql
from operations.configuration import environment


def migrate() -> None:
    """Bring the schema up to date. Processes that start together take turns."""
    with only_one_process():
        call_command("migrate", verbosity=0, interactive=False)
        site_values.push_key()
    connection.close()


def require_redis() -> None:
    if not settings.REDIS_URL:
        raise CommandError("This needs REDIS_URL. Without it, `outpost serve` runs the jobs itself.")


def only_one_process() -> AbstractContextManager[None]:
    return _file_lock() if connection.vendor == "sqlite" else _advisory_lock()


@contextmanager
def _file_lock() -> Iterator[None]:
    path = settings.DATA_DIR / "migrate.lock"
    try:
        file = path.open("w")
    except OSError as error:
        raise environment.unwritable(path, error.strerror) from None
    with file:
        locks.lock(file, locks.LOCK_EX)
        _connect()
        yield


@contextmanager
def _advisory_lock() -> Iterator[None]:
    # Outside the pool, which would wait out its time and hide the cause.
    try:
        direct = psycopg.connect(**connection.get_connection_params())
    except psycopg.Error as error:
        raise _unreachable(error) from None
    with closing(direct):
        while not sql.try_migration_lock(direct):
            time.sleep(0.1)
        yield


def _connect() -> None:
    try:
        connection.ensure_connection()
    except OperationalError as error:
        raise _unreachable(error) from None


def _unreachable(error: Exception) -> CommandError:
    cause = first_line(error)
    return CommandError(f"The database cannot be opened: {cause}")
