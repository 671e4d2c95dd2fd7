"""Telling `accounts.presence` who is on this process's sockets, in one statement for all of them."""

import asyncio
import time
from collections.abc import Callable, Iterable

from accounts import presence
from accounts.presence import Visit
from core.background import in_background, in_thread

# Those who arrive within this many seconds are written together.
GATHER_SECONDS = 1

# A socket's method that says where its visitor is now.
Source = Callable[[], Iterable[Visit]]


class Attendance:
    """It is used only on the server's event loop."""

    def __init__(self) -> None:
        self._sources: set[Source] = set()
        self._moved: set[Source] = set()
        self._recorded: set[Visit] = set()
        self._task: asyncio.Task[None] | None = None

    def follow(self, source: Source) -> None:
        """Call this when a socket opens, and again whenever its visits may have changed."""
        self._sources.add(source)
        self._moved.add(source)
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._keep_recording())

    def forget(self, source: Source) -> None:
        self._sources.discard(source)
        self._moved.discard(source)

    async def _keep_recording(self) -> None:
        renew_at = 0.0
        while self._sources:
            await asyncio.sleep(GATHER_SECONDS)
            if time.monotonic() >= renew_at:
                renew_at = time.monotonic() + presence.RENEW_SECONDS
                self._moved, self._recorded = set(self._sources), set()
            visits = {visit for source in self._moved for visit in source()} - self._recorded
            self._moved.clear()
            self._recorded |= visits
            if visits:
                in_background(_record(visits))


async def _record(visits: set[Visit]) -> None:
    await in_thread(presence.record, visits)


ATTENDANCE = Attendance()
