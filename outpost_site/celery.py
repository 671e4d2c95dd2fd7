"""Celery: one task and one queue for each periodic job."""

import logging
import os
import time
from functools import cached_property
from typing import Any

import django
from celery import Celery, beat
from django.conf import settings
from django.db import Error, connection
from redis import Redis

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "outpost_site.settings")
django.setup()

from core.errors import first_line  # noqa: E402
from core.jobs import Job, Timetable  # noqa: E402
from outpost_site.jobs import JOBS, idle_jobs  # noqa: E402

logger = logging.getLogger(__name__)

# How often the scheduler asks the database which jobs have work.
LOOK_SECONDS = min(job.seconds for job in JOBS)
TICKS_KEPT = 3
TIMEOUTS: dict[str, Any] = {"socket_timeout": 5, "socket_connect_timeout": 2}


class Scheduler(beat.Scheduler):
    """Sends a tick to each job that has work, and seldom to the others.

    A tick costs far more than the one query that finds which jobs are idle. Work stays in the database
    until it is done, so a tick that is lost is simply sent again.
    """

    def setup_schedule(self) -> None:
        self.timetable = Timetable(JOBS)
        self.has_database = True

    def tick(self, *args: Any, **kwargs: Any) -> float:
        """Returns the seconds until the next look."""
        # A monotonic clock keeps going when the server's clock is put back. Counting whole looks on it
        # keeps a job from missing its turn because the last look began a moment late.
        now = time.monotonic() // LOOK_SECONDS * LOOK_SECONDS
        for job in self.timetable.take_due(now, idle=self._idle_jobs()):
            self._send_tick(job)
        return now + LOOK_SECONDS - time.monotonic()

    def _idle_jobs(self) -> set[str]:
        try:
            idle = idle_jobs()
        except Error as error:
            if self.has_database:
                cause = first_line(error)
                logger.warning("The scheduler sends every tick until it can read the database: %s", cause)
            self.has_database = False
            connection.close()
            return set()
        self.has_database = True
        return idle

    def _send_tick(self, job: Job) -> None:
        try:
            # Ticks expire, so that a worker that comes back skips those that it missed.
            app.tasks[job.name].apply_async(
                queue=job.name, expires=max(job.seconds, 5), producer=self.producer
            )
            # Only a worker discards an expired tick, so with no worker running they would fill Redis.
            # A job and its queue share a name, and the newest ticks come first.
            self._queues.ltrim(job.name, 0, TICKS_KEPT - 1)
        except Exception as error:  # Redis may be down, and the scheduler has to outlast that.
            logger.error("A tick of the job %s could not be sent: %s", job.name, error)

    @cached_property
    def _queues(self) -> Redis:
        return Redis.from_url(settings.REDIS_URL, **TIMEOUTS)


# Without Celery's fix-up for Django, which closes the database connection around every task.
app = Celery("outpost", broker=settings.REDIS_URL, fixups=[])
app.conf.update(
    task_ignore_result=True,
    task_queues={job.name: {} for job in JOBS},
    task_default_queue=JOBS[0].name,
    broker_connection_retry_on_startup=True,
    broker_connection_max_retries=None,
    broker_transport_options=TIMEOUTS,
    worker_enable_remote_control=False,
    worker_hijack_root_logger=False,
    worker_redirect_stdouts=False,
)

for job in JOBS:
    app.task(name=job.name, typing=False)(job.run)


def run_scheduler() -> None:
    # `Service` ignores the beat_scheduler setting, so it has to be given the class.
    beat.Service(app, scheduler_cls=Scheduler).start()
