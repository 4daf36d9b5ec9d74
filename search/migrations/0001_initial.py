import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("campaigns", "0004_holds_votes_and_battles"),
        ("library", "0001_initial"),
        ("talk", "0003_older_talk"),
    ]

    operations = [
        migrations.CreateModel(
            name="Document",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "source",
                    models.CharField(
                        choices=[("library", "The library"), ("talk", "Talk"), ("journal", "The journal")],
                        max_length=10,
                    ),
                ),
                ("place", models.CharField(blank=True, max_length=20)),
                ("number", models.PositiveIntegerField()),
                ("part", models.PositiveIntegerField()),
                ("readers", models.TextField(default=" * ")),
                ("words", models.TextField()),
                (
                    "campaign",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="campaigns.campaign",
                    ),
                ),
                (
                    "page",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.CASCADE, related_name="+", to="library.page"
                    ),
                ),
                (
                    "post",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.CASCADE, related_name="+", to="talk.post"
                    ),
                ),
            ],
            options={
                "indexes": [models.Index(fields=["campaign", "source", "id"], name="documents_in_order")],
            },
        ),
        migrations.CreateModel(
            name="Progress",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "source",
                    models.CharField(
                        choices=[("library", "The library"), ("talk", "Talk"), ("journal", "The journal")],
                        max_length=10,
                    ),
                ),
                ("place", models.CharField(blank=True, max_length=20)),
                ("number", models.PositiveIntegerField()),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="campaigns.campaign"
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("campaign", "source", "place"), name="one_progress_a_place")
                ],
            },
        ),
    ]
