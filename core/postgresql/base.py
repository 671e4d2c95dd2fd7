"""Django's PostgreSQL backend, with a pool that does not wait for a server that is down."""

import threading
import time
from typing import Any

import psycopg
from django.db.backends.postgresql import base
from psycopg_pool import ConnectionPool, PoolTimeout

FIRST_WAIT_SECONDS = 0.25
PROBE_SECONDS = 2  # The shortest that libpq allows.
PROBE_KEPT_SECONDS = 0.5


class Probe:
    """A connection made outside the pool, to see whether the server takes any. Threads share its result."""

    def __init__(self) -> None:
        self.failure = ""
        self._lock = threading.Lock()
        self._stale_at = 0.0

    def raise_if_down(self, pool: ConnectionPool, parameters: dict[str, Any]) -> None:
        with self._lock:
            if time.monotonic() >= self._stale_at:
                self.failure = _try_to_connect(parameters)
                if not self.failure:
                    pool.check()  # After a restart, this drops every dead connection at once.
                self._stale_at = time.monotonic() + PROBE_KEPT_SECONDS
            if self.failure:
                raise psycopg.OperationalError(self.failure)


def _try_to_connect(parameters: dict[str, Any]) -> str:
    try:
        psycopg.connect(**parameters | {"connect_timeout": PROBE_SECONDS}).close()
    except psycopg.OperationalError as error:
        # A server that is only full still serves the connections that the pool has.
        is_full = "too many" in str(error) or "connection slots" in str(error)
        return "" if is_full else str(error)
    return ""


PROBE = Probe()


class ImpatientPool:
    """psycopg's pool waits as long for a dead server as for a busy connection. This tells the two apart."""

    def __init__(self, pool: ConnectionPool, database: base.DatabaseWrapper) -> None:
        self._pool, self._database = pool, database

    def __getattr__(self, name: str) -> Any:
        return getattr(self._pool, name)

    def getconn(self) -> psycopg.Connection[Any]:
        if not PROBE.failure:
            try:
                return self._pool.getconn(FIRST_WAIT_SECONDS)
            except PoolTimeout:
                pass
        PROBE.raise_if_down(self._pool, self._database.get_connection_params())
        return self._pool.getconn()


class DatabaseWrapper(base.DatabaseWrapper):
    @property
    def pool(self) -> Any:
        pool = super().pool  # type: ignore[misc]
        return pool and ImpatientPool(pool, self)
