import threading
from argparse import ArgumentParser
from typing import Any

from celery.beat import Service
from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import connection

from outpost_site import startup
from outpost_site.celery import app
from outpost_site.jobs import JOBS


class Command(BaseCommand):
    help = "Run a Celery worker for every queue."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--beat", action="store_true", help="run the scheduler too; one is enough")

    def handle(self, *args: str, beat: bool, **options: Any) -> None:
        if not settings.REDIS_URL:
            raise CommandError("A worker needs REDIS_URL. Without it, `outpost serve` runs the jobs itself.")
        # Celery would close psycopg's whole pool around every task, so each thread keeps a connection.
        connection.settings_dict["OPTIONS"].pop("pool", None)
        connection.settings_dict["CONN_MAX_AGE"] = None
        startup.migrate()
        if beat:
            threading.Thread(target=Service(app).start, name="beat", daemon=True).start()
        # A job runs once at a time in a process, so with a thread to spare the sweep never waits for one.
        app.worker_main(
            ["--quiet", "worker", "--pool=threads", f"--concurrency={len(JOBS) + 1}", "--without-mingle"]
        )
