import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("club", "0002_earlier_players"), ("scenarios", "0001_initial")]

    operations = [
        migrations.AddField(
            model_name="rematch",
            name="withheld",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.SET_NULL, related_name="+", to="scenarios.storedscenario"
            ),
        ),
    ]
