"""A campaign that is still being imported. It is a lobby with no member and no link, so nobody can see it.

An import that fails removes it. If the process is killed instead, a job that was scheduled with it does that.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import cast
from uuid import UUID

from django.db import transaction
from django.db.models import Model, QuerySet
from django.utils import timezone

from archives.belongings import PARTS
from archives.container import BadFile
from campaigns import batches, jobs, removing
from campaigns.models import Campaign, Job, StoredSetup

DISCARD = "discard-import"
PATIENCE = timedelta(hours=1)
ROWS_AT_ONCE = 100


@contextmanager
def staged(campaign: Campaign, setup_text: str) -> Iterator[None]:
    """Saves the campaign. Call `finish` before the block ends."""
    with transaction.atomic():
        # Under a name of its own, so that it can be removed without asking who else has come to use it.
        campaign.setup = StoredSetup.objects.create(digest=campaign.pk.hex, data=setup_text)
        campaign.save()
        jobs.schedule([jobs.job(DISCARD, campaign, "", timezone.now() + PATIENCE)])
    try:
        yield
    except BaseException:
        _discard(campaign.pk)
        raise


def keep(campaign: Campaign) -> None:
    """Show that the import is still going on."""
    now = timezone.now()
    if not _job_of(campaign.pk).filter(due__gt=now).update(due=now + PATIENCE):
        raise BadFile("The import stood still for an hour, and was given up. Try again.")


def finish(campaign: Campaign) -> None:
    """Call it in a transaction, with the campaign's real status, setup and snapshot."""
    keep(campaign)
    _job_of(campaign.pk).delete()
    campaign.save(update_fields=["status", "paused_at", "setup", "snapshot"])
    StoredSetup.objects.filter(digest=campaign.pk.hex).delete()


def discard_abandoned(job: Job) -> None:
    if job.campaign_id:
        _discard(job.campaign_id)


def _job_of(campaign_id: UUID) -> QuerySet[Job]:
    return Job.objects.filter(kind=DISCARD, campaign=campaign_id)


def _discard(campaign_id: UUID) -> None:
    """A few rows at a time, since one long deletion would hold the lock too."""
    campaign = Campaign.objects.filter(pk=campaign_id, setup=campaign_id.hex).first()
    if campaign:
        for battle in campaign.children.defer("snapshot"):
            _delete(battle)
        _delete(campaign)


def _delete(campaign: Campaign) -> None:
    campaign_id = campaign.pk
    carried = [model for part in PARTS for model in part.tables]
    for model in reversed(carried):
        rows = model._default_manager.filter(**{_path_to_campaign(model): campaign})
        batches.delete([rows], ROWS_AT_ONCE)
    removing.delete_history(campaign)
    with transaction.atomic():
        campaign.delete()
        StoredSetup.objects.filter(digest=campaign_id.hex).delete()


def _path_to_campaign(model: type[Model]) -> str:
    """A row that doesn't name its campaign belongs to the first row that it refers to."""
    parents = {field.name: field.related_model for field in model._meta.fields if field.is_relation}
    if "campaign" in parents:
        return "campaign"
    name, parent = next(iter(parents.items()))
    return f"{name}__{_path_to_campaign(cast(type[Model], parent))}"
