from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0002_damage_and_refused_writes"),
    ]

    operations = [
        migrations.AddField(
            model_name="chatmessage",
            name="key",
            field=models.CharField(blank=True, max_length=30),
        ),
        migrations.AddField(
            model_name="note",
            name="revision",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="note",
            name="sequence",
            field=models.PositiveBigIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="note",
            name="writer",
            field=models.CharField(blank=True, max_length=30),
        ),
    ]
