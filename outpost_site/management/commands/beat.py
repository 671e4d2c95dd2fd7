from typing import Any

from django.core.management import BaseCommand

from operations import startup
from outpost_site.celery import run_scheduler


class Command(BaseCommand):
    help = "Run Celery's scheduler by itself. One is enough for any number of workers."
    requires_system_checks = ()

    def handle(self, *args: str, **options: Any) -> None:
        startup.require_redis()
        run_scheduler()
