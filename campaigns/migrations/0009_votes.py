from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0008_holiday_booked"),
    ]

    operations = [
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
    ]
