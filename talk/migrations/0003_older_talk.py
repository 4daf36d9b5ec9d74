from django.db import migrations
from django.db.models import Case, F, OuterRef, Subquery, Value, When
from django.db.models.functions import Coalesce


def mark_as_older(apps, schema_editor):
    """Its writers were told that nobody else would read it, and it keeps the Markdown that it was written in."""
    threads, posts = apps.get_model("talk", "Thread").objects, apps.get_model("talk", "Post").objects
    posts.update(old_markup=True)
    threads.update(sealed=F("length"))
    writer = Case(When(seat="", by_gm=True, then=Value("gm")), default=F("seat"))
    first = posts.filter(thread=OuterRef("pk"), number=1).annotate(writer=writer).values("writer")
    threads.exclude(audience="*", title="").update(starter=Coalesce(Subquery(first), Value("")))


class Migration(migrations.Migration):
    dependencies = [("talk", "0002_scenes")]

    operations = [migrations.RunPython(mark_as_older, migrations.RunPython.noop)]
