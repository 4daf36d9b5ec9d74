import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0003_hints"),
    ]

    operations = [
        migrations.AddField(
            model_name="prompt",
            name="asked_at_seq",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="prompt",
            name="held",
            field=models.CharField(
                blank=True,
                choices=[
                    ("letter", "the server hasn’t been able to deliver a player’s letter"),
                    ("mailbox", "the server can’t read the mailbox for replies"),
                ],
                max_length=10,
            ),
        ),
        migrations.AddField(
            model_name="entry",
            name="shared",
            field=models.PositiveIntegerField(null=True),
        ),
        migrations.AddIndex(
            model_name="entry",
            index=models.Index(condition=models.Q(("shared", None)), fields=["campaign", "seq"], name="whole_states"),
        ),
        migrations.AddIndex(
            model_name="entry",
            index=models.Index(
                condition=models.Q(("back_to__isnull", False)), fields=["campaign", "seq"], name="goings_back"
            ),
        ),
        migrations.AddField(
            model_name="campaign",
            name="record_seq",
            field=models.PositiveIntegerField(null=True),
        ),
        migrations.CreateModel(
            name="RecordStep",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("seq", models.PositiveIntegerField()),
                ("changes", models.TextField(null=True)),
                (
                    "campaign",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="record_steps",
                        to="campaigns.campaign",
                    ),
                ),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("campaign", "seq"), name="one_record_step_an_entry")],
            },
        ),
        migrations.AddField(
            model_name="entry",
            name="gm_stepped_in",
            field=models.BooleanField(null=True),
        ),
        migrations.AddIndex(
            model_name="entry",
            index=models.Index(
                condition=models.Q(("gm_stepped_in", True)), fields=["campaign", "seq"], name="gm_stepped_in"
            ),
        ),
        migrations.AddField(
            model_name="holiday",
            name="booked",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="campaign",
            name="paused_by_players",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="campaign",
            name="vote",
            field=models.JSONField(null=True),
        ),
        migrations.AddField(
            model_name="seat",
            name="arms",
            field=models.CharField(blank=True, max_length=36),
        ),
        migrations.AddField(
            model_name="campaign",
            name="turns",
            field=models.JSONField(null=True),
        ),
        migrations.AddField(
            model_name="seat",
            name="side_arms",
            field=models.CharField(blank=True, max_length=40),
        ),
        migrations.AddField(
            model_name="entry",
            name="weights",
            field=models.TextField(null=True),
        ),
        migrations.AddIndex(
            model_name="entry",
            index=models.Index(
                condition=models.Q(("weights__isnull", False)), fields=["campaign", "seq", "weights"], name="news"
            ),
        ),
        migrations.AddField(
            model_name="campaign",
            name="has_battles",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="campaign",
            name="parent",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.CASCADE, related_name="children", to="campaigns.campaign"
            ),
        ),
    ]
