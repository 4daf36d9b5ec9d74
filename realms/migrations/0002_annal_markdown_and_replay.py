from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("realms", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="annal",
            name="markdown",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="annal",
            name="replay",
            field=models.CharField(blank=True, default="", max_length=100),
        ),
    ]
