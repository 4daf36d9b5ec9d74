import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0004_holds_votes_and_battles"),
        ("settlements", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="character",
            name="retired",
            field=models.IntegerField(null=True),
        ),
        migrations.CreateModel(
            name="Tally",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("round", models.PositiveIntegerField()),
                ("seat", models.CharField(max_length=16)),
                ("score", models.IntegerField()),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="campaigns.campaign"
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "tallies",
            },
        ),
    ]
