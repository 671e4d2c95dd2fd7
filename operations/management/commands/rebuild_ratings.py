from typing import Any

from django.core.management import BaseCommand

from leaderboards import ledger


class Command(BaseCommand):
    help = "Work out all ratings and statistics again from the finished matches, in their recorded order."

    def handle(self, *args: str, **options: Any) -> str:
        return f"Rebuilt. {ledger.rebuild()} ratings came out different."
