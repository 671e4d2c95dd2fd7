from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("notifications", "0002_subjects_and_unsubscribing"),
    ]

    operations = [
        migrations.AddField(
            model_name="delivery",
            name="reason_code",
            field=models.CharField(blank=True, max_length=30),
        ),
        migrations.AddField(
            model_name="delivery",
            name="reason_values",
            field=models.JSONField(default=dict),
        ),
    ]
