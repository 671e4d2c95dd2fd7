from typing import Any

from django.core.management import BaseCommand, CommandError
from tqdm import tqdm

from games.models import Match, Status
from games.services import audit


class Command(BaseCommand):
    help = (
        "Fold every stored match's log again, report any row that differs, and mark such matches as damaged."
    )
    requires_system_checks = ()

    def handle(self, *args: str, **options: Any) -> str:
        matches = Match.objects.exclude(status=Status.CANCELLED, ending="voided").order_by("created_at")
        checked = unsound = 0
        for match_id, code, started_at in tqdm(
            matches.values_list("pk", "code", "started_at"), unit="match", disable=None
        ):
            differences = audit.inspect(match_id)
            checked += bool(started_at or differences)  # A sound room has no log to agree with.
            unsound += bool(differences)
            for difference in differences:
                self.stdout.write(f"{code}: {difference}")
        if unsound:
            raise CommandError(f"{unsound} of {checked} matches differ from their logs.")
        return f"All {checked} matches agree with their logs."
