from typing import Any

from django.db import migrations, models

RELEASED_KINDS = {
    "invitation",
    "started",
    "your_move",
    "reminder",
    "missed",
    "eliminated",
    "finished",
    "mention",
}


def keep_the_unsubscribed_unsubscribed(apps: Any, schema_editor: Any) -> None:
    """Unsubscribing used to mute each kind by name, which would leave every new kind on."""
    for preferences in apps.get_model("notifications", "Preferences").objects.exclude(muted={}).iterator():
        preferences.unsubscribed = [
            transport
            for transport in ("email", "push", "webhook")
            if RELEASED_KINDS.issubset(preferences.muted.get(transport, ()))
        ]
        preferences.save(update_fields=["unsubscribed"])


class Migration(migrations.Migration):
    dependencies = [
        ("notifications", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="notice",
            name="subject",
            field=models.CharField(blank=True, max_length=40),
        ),
        migrations.AddField(
            model_name="preferences",
            name="chosen",
            field=models.JSONField(default=dict),
        ),
        migrations.AddField(
            model_name="preferences",
            name="unsubscribed",
            field=models.JSONField(default=list),
        ),
        migrations.AlterField(
            model_name="notice",
            name="kind",
            field=models.CharField(max_length=30),
        ),
        migrations.RunPython(keep_the_unsubscribed_unsubscribed, migrations.RunPython.noop),
    ]
