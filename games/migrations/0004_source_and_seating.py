from datetime import timedelta
from typing import Any

from django.db import migrations, models
from django.db.models import F

THREE_DAYS = 3 * 24 * 3600


def find_sources(apps: Any, schema_editor: Any) -> None:
    """Whatever none of these marks fits was a room. A later mark overrides an earlier one."""
    matches = apps.get_model("games", "Match").objects
    # "Play a bot" always used these terms, and started the match in the request that made it.
    matches.filter(
        seat_count=2,
        turn_seconds=THREE_DAYS,
        reserve_seconds=THREE_DAYS,
        allow_away=True,
        rated=False,
        private=True,
        auto_start=True,
        started_at__lt=F("created_at") + timedelta(seconds=2),
        pk__in=apps.get_model("games", "Seat").objects.exclude(bot="").values("match"),
    ).update(source="bot")
    matches.filter(pk__in=matches.exclude(rematch=None).values("rematch")).update(source="rematch")
    matches.filter(origin__isnull=False).update(source="playing_on")
    matches.filter(is_lesson=True).update(source="lesson")


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0003_notes_and_chat_that_survive"),
    ]

    operations = [
        migrations.AddField(
            model_name="match",
            name="seating",
            field=models.JSONField(null=True),
        ),
        migrations.AddField(
            model_name="match",
            name="source",
            field=models.CharField(
                choices=[
                    ("room", "Room"),
                    ("rematch", "Rematch"),
                    ("bot", "Bot"),
                    ("lesson", "Lesson"),
                    ("playing_on", "Playing On"),
                ],
                db_default="room",
                default="room",
                max_length=20,
            ),
        ),
        migrations.RunPython(find_sources, migrations.RunPython.noop),
    ]
