"""Fills in what 1.0.0 didn't store. It stands alone, since PostgreSQL alters no table that has checks outstanding."""

from django.db import migrations, models


def take_open_prompts_as_new(apps, schema_editor):
    """When they opened isn't known, so only someone who has seen the latest entry is taken to have seen them."""
    seq = apps.get_model("campaigns", "Campaign").objects.filter(pk=models.OuterRef("campaign")).values("seq")
    apps.get_model("campaigns", "Prompt").objects.update(asked_at_seq=models.Subquery(seq))


def mark_earlier_changes_unknown(apps, schema_editor):
    campaigns, step = apps.get_model("campaigns", "Campaign").objects, apps.get_model("campaigns", "RecordStep")
    started = campaigns.filter(seq__gt=0).values_list("pk", "seq")
    step.objects.bulk_create((step(campaign_id=pk, seq=seq, changes=None) for pk, seq in started), batch_size=500)


def mark_entries(apps, schema_editor):
    # Quotes in anyone's words are escaped in the stored JSON, so only a real key matches.
    marked = models.Q()
    for kind in ("ruling", "moved-for", "rewind", "house-rules"):
        marked |= models.Q(body__contains=f'"kind":"{kind}"')
    apps.get_model("campaigns", "Entry").objects.filter(marked).update(gm_stepped_in=True)


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0004_holds_votes_and_battles")]

    operations = [
        migrations.RunPython(take_open_prompts_as_new, migrations.RunPython.noop),
        migrations.RunPython(mark_earlier_changes_unknown, migrations.RunPython.noop),
        migrations.RunPython(mark_entries, migrations.RunPython.noop),
    ]
