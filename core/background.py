"""Work that a socket hands to a thread, or leaves to run by itself."""

import asyncio
import logging
from collections.abc import Callable, Coroutine
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

from django.conf import settings
from django.db import Error, connection

from core.errors import first_line

logger = logging.getLogger(__name__)

T = TypeVar("T")

# Channels' default is one thread for every socket of the process, which one slow query would stall.
_threads = ThreadPoolExecutor(max_workers=settings.SOCKET_THREADS, thread_name_prefix="socket")
_tasks: set[asyncio.Task[None]] = set()


async def in_thread(work: Callable[..., T], *args: Any) -> T:
    """`work` must be safe to repeat, as reading and locking in both are."""
    return await asyncio.get_running_loop().run_in_executor(_threads, _on_a_kept_connection, work, *args)


def _on_a_kept_connection(work: Callable[..., T], *args: Any) -> T:
    """Each thread keeps its connection, which spares a move the pool. It may have died since its last use."""
    is_kept = connection.connection is not None
    try:
        return work(*args)
    except Error:
        connection.close()
        if not is_kept:
            raise
    return _on_a_kept_connection(work, *args)


def in_background(work: Coroutine[Any, Any, None]) -> None:
    async def run() -> None:
        try:
            await work
        except Error as error:
            logger.warning("A socket is behind until the database answers: %s", first_line(error))

    _tasks.add(task := asyncio.create_task(run()))
    task.add_done_callback(_tasks.discard)
