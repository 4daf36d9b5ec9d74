from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("scenarios", "0001_initial")]

    operations = [migrations.AddField(model_name="trial", name="endings", field=models.JSONField(default=dict))]
