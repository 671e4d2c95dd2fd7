import os
import signal
import sys
import threading
from argparse import ArgumentParser
from collections.abc import Callable
from typing import Any

from django.core.management import BaseCommand
from django.db import connection

from operations import startup
from outpost_site.celery import app, run_scheduler
from outpost_site.jobs import JOBS, SWEEP


class Command(BaseCommand):
    help = "Run a Celery worker for every queue."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--beat", action="store_true", help="run the scheduler too; one is enough")

    def handle(self, *args: str, beat: bool, **options: Any) -> None:
        startup.require_redis()
        connection.settings_dict["CONN_MAX_AGE"] = None  # There is no pool, so each thread keeps its own.
        startup.migrate()
        # The sweep gets a process to itself, where no thinking bot holds the interpreter's lock.
        # Neither half outlives the other, so whatever supervises the command restarts both.
        # The child reads from this pipe, to which nothing is written, so its read ends when the parent does.
        reading_end, writing_end = os.pipe()
        if child := os.fork():
            os.close(reading_end)
            _in_thread(lambda: os.waitpid(child, 0), then=signal.SIGTERM)
            if beat:
                _in_thread(run_scheduler, then=signal.SIGTERM)
            _work("sweep", [SWEEP.name])
        else:
            os.close(writing_end)
            os.nice(5)
            sys.setswitchinterval(0.001)
            _in_thread(lambda: os.read(reading_end, 1), then=signal.SIGKILL)
            _work("other", [job.name for job in JOBS if job != SWEEP])


def _in_thread(wait: Callable[[], object], *, then: signal.Signals) -> None:
    """Run `wait` on a thread, and send this process the signal when it ends."""

    def run() -> None:
        try:
            wait()
        finally:
            os.kill(os.getpid(), then)

    threading.Thread(target=run, daemon=True).start()


def _work(name: str, queues: list[str]) -> None:
    """A job runs once at a time in a process, so with a thread to spare no job waits for another."""
    pool = ["--pool=threads", f"--concurrency={len(queues) + 1}", "--prefetch-multiplier=0"]
    app.worker_main(
        [
            "--quiet",
            "worker",
            f"--hostname={name}@%h",
            f"--queues={','.join(queues)}",
            *pool,
            "--without-mingle",
        ]
    )
