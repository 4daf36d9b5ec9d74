from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0010_own_arms"),
    ]

    operations = [
        migrations.AddField(
            model_name="campaign",
            name="turns",
            field=models.JSONField(null=True),
        ),
    ]
