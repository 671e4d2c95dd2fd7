import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("leaderboards", "0001_initial")]

    operations = [
        migrations.AddField(
            model_name="entry",
            name="due_at",
            field=models.DateTimeField(default=django.utils.timezone.now, null=True),
        ),
        migrations.AddIndex(
            model_name="entry",
            index=models.Index(
                condition=models.Q(("due_at__isnull", False)), fields=["number"], name="entry_due"
            ),
        ),
        migrations.RunSQL(
            "UPDATE leaderboards_entry SET due_at = NULL WHERE number IS NOT NULL", migrations.RunSQL.noop
        ),
    ]
