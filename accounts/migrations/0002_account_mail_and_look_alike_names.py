import django.db.models.deletion
import django.db.models.functions.text
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0001_initial"),
        ("auth", "0012_alter_user_first_name_max_length"),
    ]

    operations = [
        migrations.CreateModel(
            name="AccountMail",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("kind", models.CharField(max_length=20)),
                ("detail", models.CharField(blank=True, max_length=254)),
                ("to", models.EmailField(db_index=True, max_length=254)),
                ("site", models.CharField(blank=True, max_length=300)),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("waiting", "Waiting"),
                            ("retrying", "Retrying"),
                            ("sent", "Sent"),
                            ("failed", "Failed"),
                        ],
                        default="waiting",
                        max_length=10,
                    ),
                ),
                ("attempts", models.PositiveSmallIntegerField(default=0)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("due_at", models.DateTimeField(db_index=True, default=django.utils.timezone.now, null=True)),
            ],
        ),
        migrations.AddField(
            model_name="user",
            name="times_signed_out_everywhere",
            field=models.PositiveIntegerField(db_default=0, default=0),
        ),
        migrations.AddIndex(
            model_name="user",
            index=models.Index(
                django.db.models.functions.text.Replace(
                    django.db.models.functions.text.Replace(
                        django.db.models.functions.text.Replace(
                            django.db.models.functions.text.Replace(
                                django.db.models.functions.text.Replace(
                                    django.db.models.functions.text.Replace(
                                        django.db.models.functions.text.Replace(
                                            django.db.models.functions.text.Replace(
                                                django.db.models.functions.text.Replace(
                                                    django.db.models.functions.text.Lower("username"),
                                                    models.Value("."),
                                                    models.Value(""),
                                                ),
                                                models.Value("-"),
                                                models.Value(""),
                                            ),
                                            models.Value("_"),
                                            models.Value(""),
                                        ),
                                        models.Value("i"),
                                        models.Value("l"),
                                    ),
                                    models.Value("1"),
                                    models.Value("l"),
                                ),
                                models.Value("0"),
                                models.Value("o"),
                            ),
                            models.Value("5"),
                            models.Value("s"),
                        ),
                        models.Value("rn"),
                        models.Value("m"),
                    ),
                    models.Value("vv"),
                    models.Value("w"),
                ),
                name="name_as_read",
            ),
        ),
        migrations.AddField(
            model_name="accountmail",
            name="user",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="account_mails",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
    ]
