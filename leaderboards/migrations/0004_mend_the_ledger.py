from collections import Counter
from datetime import UTC

from django.apps.registry import Apps
from django.db import migrations


def strike_out_voided_matches(apps: Apps, schema_editor: object) -> None:
    """Version 1.0 left a voided match in the ledger if all of its players had deleted their accounts."""
    if apps.get_model("leaderboards", "Entry").objects.filter(match__status="cancelled").delete()[0]:
        apps.get_model("leaderboards", "Ledger").objects.update(needs_rebuild=True)


def mark_private_matches(apps: Apps, schema_editor: object) -> None:
    """The figures are filled in here, so that nothing private shows while a rebuild would be running."""
    private = apps.get_model("leaderboards", "Change").objects.filter(match__private=True, at__isnull=False)
    private.update(is_private=True)
    counts: Counter[tuple[int, str]] = Counter()
    for competitor, at in private.values_list("competitor", "at").iterator():
        utc = at.astimezone(UTC)
        counts.update([(competitor, ""), (competitor, f"{utc.year}-Q{(utc.month + 2) // 3}")])
    ratings = apps.get_model("leaderboards", "Rating").objects
    for (competitor, season), count in counts.items():
        ratings.filter(competitor=competitor, season=season).update(private_matches=count)


class Migration(migrations.Migration):
    dependencies = [("leaderboards", "0003_private_and_removed")]

    operations = [
        migrations.RunPython(strike_out_voided_matches, migrations.RunPython.noop),
        migrations.RunPython(mark_private_matches, migrations.RunPython.noop),
    ]
