import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("talk", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="bookmark",
            name="changes",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="post",
            name="edited",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="post",
            name="event",
            field=models.CharField(
                blank=True,
                choices=[("joined", "Joined"), ("left", "Left"), ("closed", "Closed"), ("reopened", "Reopened")],
                max_length=10,
            ),
        ),
        migrations.AddField(
            model_name="post",
            name="hidden",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="post",
            name="hidden_pictures",
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name="post",
            name="newcomer",
            field=models.CharField(blank=True, max_length=20),
        ),
        migrations.AddField(
            model_name="post",
            name="old_markup",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="post",
            name="ooc",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="post",
            name="portrait",
            field=models.CharField(blank=True, max_length=64),
        ),
        migrations.AddField(
            model_name="post",
            name="voice",
            field=models.CharField(blank=True, max_length=100),
        ),
        migrations.AddField(
            model_name="post",
            name="withdrawn",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="thread",
            name="closed",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="thread",
            name="pinned",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="thread",
            name="recast",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="thread",
            name="sealed",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="thread",
            name="since",
            field=models.JSONField(default=dict),
        ),
        migrations.AddField(
            model_name="thread",
            name="starter",
            field=models.CharField(blank=True, max_length=20),
        ),
        migrations.AddField(
            model_name="thread",
            name="waiting",
            field=models.TextField(blank=True),
        ),
        migrations.CreateModel(
            name="Whisper",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("to", models.TextField()),
                ("text", models.TextField()),
                ("edited", models.DateTimeField(null=True)),
                (
                    "post",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="whispers", to="talk.post"
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Revision",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("text", models.TextField()),
                ("old_markup", models.BooleanField(default=False)),
                ("replaced", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "post",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="revisions", to="talk.post"
                    ),
                ),
                (
                    "whisper",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="revisions",
                        to="talk.whisper",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.AddIndex(
            model_name="post",
            index=models.Index(condition=models.Q(("hidden", True)), fields=["thread"], name="hidden_posts"),
        ),
        migrations.AddField(
            model_name="post",
            name="hidden_by_owner",
            field=models.BooleanField(default=False),
        ),
    ]
