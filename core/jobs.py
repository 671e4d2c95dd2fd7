"""Periodic jobs. Each finds its work in the database, so a lost or doubled tick does no harm."""

import logging
import math
import threading
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field
from typing import Any

from django.db import close_old_connections
from django.db.models import QuerySet

from core.database import DATABASE_FAILURES
from core.errors import first_line

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Job:
    name: str
    # The time between its ticks.
    seconds: float
    work: Callable[[], object]
    # Given the time, the queries of which one has a row whenever there is work. They are compiled: see
    # `core.compiled`. While none has a row, Celery's scheduler sends a tick only every `idle_seconds`.
    waiting: Callable[[Any], Sequence[QuerySet[Any]]] | None = None
    idle_seconds: float = 60
    _running: threading.Lock = field(default_factory=threading.Lock)

    def run(self) -> None:
        """Skips the tick if this process is still on the last one, so a slow job holds only one thread."""
        if not self._running.acquire(blocking=False):
            return
        try:
            self.work()
        except DATABASE_FAILURES as error:
            logger.error("The job %s could not use the database: %s", self.name, first_line(error))
        except Exception:
            logger.exception("The job %s failed", self.name)
        finally:
            self._running.release()
            close_old_connections()

    def run_on_a_thread(self, stop: threading.Event) -> None:
        def repeat() -> None:
            self.run()
            while not stop.wait(self.seconds):
                self.run()

        threading.Thread(target=repeat, name=self.name, daemon=True).start()


class Timetable:
    """Remembers when each job was last sent a tick, and says which need one now."""

    def __init__(self, jobs: Sequence[Job]) -> None:
        self._jobs = jobs
        self._ticked_at: dict[str, float] = {}

    def take_due(self, now: float, *, idle: Collection[str]) -> list[Job]:
        """`now` is a monotonic time, and `idle` names the jobs that are known to have no work."""
        due = []
        for job in self._jobs:
            interval = job.idle_seconds if job.name in idle else job.seconds
            if now - self._ticked_at.get(job.name, -math.inf) >= interval:
                self._ticked_at[job.name] = now
                due.append(job)
        return due
