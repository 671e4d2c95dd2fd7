from typing import Any

import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


def copy_names(apps: Any, schema_editor: Any) -> None:
    name = apps.get_model("accounts", "User").objects.filter(pk=models.OuterRef("player")).values("username")
    apps.get_model("moderation", "Report").objects.exclude(player=None).update(
        player_name=models.Subquery(name)
    )


class Migration(migrations.Migration):
    dependencies = [
        ("moderation", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="report",
            name="player_name",
            field=models.CharField(blank=True, max_length=30, verbose_name="their name when reported"),
        ),
        migrations.AlterField(
            model_name="report",
            name="reporter",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="reports",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.RunPython(copy_names, migrations.RunPython.noop),
    ]
