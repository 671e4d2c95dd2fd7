from typing import Any

from django.core.management import BaseCommand, CommandError
from tqdm import tqdm

from games.models import Match, Status
from games.services import audit
from games.services.lock import lock


class Command(BaseCommand):
    help = "Fold every stored match's log again, and report any row that differs."

    def handle(self, *args: str, **options: Any) -> str:
        played = Match.objects.exclude(status__in=[Status.OPEN, Status.CANCELLED])
        ids, unsound = list(played.values_list("pk", flat=True)), 0
        for match_id in tqdm(ids, unit="match", disable=None):
            with lock(match_id) as locked:  # So that it can run beside a live site.
                differences = audit.differences(locked.match)
            unsound += bool(differences)
            for difference in differences:
                self.stdout.write(f"{locked.match.code}: {difference}")
        if unsound:
            raise CommandError(f"{unsound} of {len(ids)} matches differ from their logs.")
        return f"All {len(ids)} matches agree with their logs."
