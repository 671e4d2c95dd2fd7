"""Celery: one task and one queue for each periodic job."""

import os
from functools import cached_property
from typing import Any

import django
from celery import Celery, beat
from celery.schedules import schedule
from django.conf import settings
from redis import Redis

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "outpost_site.settings")
django.setup()

from operations import steady_time  # noqa: E402
from outpost_site.jobs import JOBS  # noqa: E402

TICKS_KEPT = 3
TIMEOUTS: dict[str, Any] = {"socket_timeout": 5, "socket_connect_timeout": 2}


class Scheduler(beat.Scheduler):
    """Ticks are stateless, so it keeps no file."""

    @cached_property
    def queues(self) -> Redis:
        return Redis.from_url(settings.REDIS_URL, **TIMEOUTS)

    def apply_async(self, entry: beat.ScheduleEntry, *args: Any, **kwargs: Any) -> Any:
        """Only a worker discards an expired tick, so with no worker running they would fill Redis."""
        sent = super().apply_async(entry, *args, **kwargs)
        # A job and its queue share a name, and the newest ticks come first.
        self.queues.ltrim(str(entry.name), 0, TICKS_KEPT - 1)
        return sent

    def adjust(self, n: float, drift: float = 0) -> float:
        """Celery wakes 10 ms early and then spins until the tick is due."""
        return n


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
    # Ticks expire, so that a worker that comes back skips those that it missed.
    beat_schedule={
        job.name: {
            "task": job.name,
            "schedule": schedule(job.seconds, nowfun=steady_time.now),
            "options": {"queue": job.name, "expires": max(job.seconds, 5)},
        }
        for job in JOBS
    },
)

for job in JOBS:
    app.task(name=job.name, typing=False)(job.run)


def run_scheduler() -> None:
    """`Service` ignores the beat_scheduler setting, and its default writes to the working directory."""
    beat.Service(app, scheduler_cls=Scheduler).start()
