import uuid

import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("campaigns", "0004_holds_votes_and_battles"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="StoredScenario",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("ruleset", models.CharField(max_length=40)),
                ("version", models.PositiveIntegerField()),
                ("name", models.CharField(blank=True, max_length=80)),
                ("data", models.TextField()),
                ("revision", models.PositiveIntegerField(default=0)),
                ("saved", models.DateTimeField(default=django.utils.timezone.now)),
                ("offered", models.BooleanField(default=False)),
                ("secrets_offered", models.BooleanField(default=False)),
                (
                    "campaign",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="campaigns.campaign",
                    ),
                ),
                (
                    "owner",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="scenarios",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Trial",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("setup", models.TextField()),
                ("seed", models.PositiveIntegerField()),
                ("games", models.PositiveSmallIntegerField()),
                ("played", models.PositiveSmallIntegerField(default=0)),
                ("wins", models.JSONField(default=dict)),
                ("failure", models.TextField(blank=True)),
                ("snapshot", models.BinaryField(default=b"")),
                ("draws", models.PositiveIntegerField(default=0)),
                ("moves", models.PositiveIntegerField(default=0)),
                (
                    "scenario",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="scenarios.storedscenario"
                    ),
                ),
                ("endings", models.JSONField(default=dict)),
            ],
        ),
        migrations.CreateModel(
            name="Moment",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("title", models.CharField(max_length=200)),
                ("events", models.JSONField()),
                ("snapshot", models.BinaryField()),
                (
                    "trial",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="moments", to="scenarios.trial"
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
    ]
