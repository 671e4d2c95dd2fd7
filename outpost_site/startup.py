"""Getting the database ready before a process starts its work."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.core.files import locks
from django.core.management import CommandError, call_command
from django.db import OperationalError, connection

from notifications import site_values

MIGRATION_LOCK = 18_000_001


def migrate() -> None:
    """Bring the schema up to date. Processes that start together take turns."""
    with only_one_process():
        call_command("migrate", verbosity=0, interactive=False)
        site_values.push_key()
    connection.close()


def require_redis() -> None:
    if not settings.REDIS_URL:
        raise CommandError("This needs REDIS_URL. Without it, `outpost serve` runs the jobs itself.")


@contextmanager
def only_one_process() -> Iterator[None]:
    if connection.vendor == "sqlite":
        with (settings.DATA_DIR / "migrate.lock").open("w") as file:
            locks.lock(file, locks.LOCK_EX)
            _connect()
            yield
        return
    # Outside the pool, which would wait out its time and hide the cause. Closing it frees the lock.
    try:
        direct = connection.Database.connect(**connection.get_connection_params(), autocommit=True)  # type: ignore[attr-defined]
    except connection.Database.Error as error:  # type: ignore[attr-defined]
        raise _unreachable(error) from None
    with direct:
        direct.execute("SELECT pg_advisory_lock(%s)", [MIGRATION_LOCK])
        yield


def _connect() -> None:
    try:
        connection.ensure_connection()
    except OperationalError as error:
        raise _unreachable(error) from None


def _unreachable(error: Exception) -> CommandError:
    cause = str(error).partition("\n")[0]
    return CommandError(f"The database cannot be opened: {cause}")
