import django.db.models.deletion
from django.apps.registry import Apps
from django.conf import settings
from django.db import migrations, models


def work_out_streaks(apps: Apps, schema_editor: object) -> None:
    """From the matches that the ledger has counted. It will add the others as it counts them."""
    seats, streak_model = apps.get_model("games", "Seat").objects, apps.get_model("leaderboards", "Streak")
    entry = apps.get_model("leaderboards", "Entry").objects.filter(
        match=models.OuterRef("match"), due_at=None
    )
    counted = seats.filter(models.Exists(entry), user__isnull=False).annotate(
        ledger_number=models.Subquery(entry.values("number")),
        has_a_loser=models.Exists(seats.filter(match=models.OuterRef("match"), place__gt=1)),
    )
    rows = counted.order_by("ledger_number").values_list(
        "user", "match__game", "match__private", "place", "has_a_loser"
    )
    streaks: dict[tuple[int, str, bool], tuple[str, int]] = {}
    for user, game, is_private, place, has_a_loser in rows.iterator():
        outcome = "drawn" if not has_a_loser else "won" if place == 1 else "lost"
        for with_private in [True] if is_private else [True, False]:
            last_outcome, length = streaks.get((user, game, with_private), ("", 0))
            streaks[user, game, with_private] = (outcome, length + 1 if outcome == last_outcome else 1)
    streak_model.objects.bulk_create(
        (
            streak_model(user_id=user, game=game, with_private=with_private, outcome=outcome, length=length)
            for (user, game, with_private), (outcome, length) in streaks.items()
        ),
        batch_size=1000,
    )


class Migration(migrations.Migration):
    dependencies = [
        ("leaderboards", "0004_mend_the_ledger"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.RemoveConstraint("crowd", "one_crowd_a_rating"),
        migrations.RenameModel("Crowd", "RatingCount"),
        migrations.AddConstraint(
            "ratingcount",
            models.UniqueConstraint(fields=("game", "season", "points"), name="one_count_a_rating"),
        ),
        migrations.CreateModel(
            name="Streak",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("game", models.CharField(max_length=20)),
                ("with_private", models.BooleanField()),
                ("outcome", models.CharField(max_length=5)),
                ("length", models.PositiveIntegerField(default=0)),
                (
                    "user",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("user", "game", "with_private"), name="one_streak_a_view")
                ]
            },
        ),
        migrations.RunPython(work_out_streaks, migrations.RunPython.noop),
    ]
