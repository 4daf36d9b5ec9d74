"""Uploads that nothing shows are cleared away, after long enough for a draft to be finished."""

from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from campaigns import jobs
from campaigns.models import Campaign, Job
from pictures.models import Copy, Picture

CLEAR = "clear-pictures"
KEPT_UNUSED = timedelta(days=14)


def look_later(campaign: Campaign) -> None:
    """A look that is already due sooner stands, and arranges the next itself."""
    job = jobs.job(CLEAR, campaign, "", timezone.now() + KEPT_UNUSED)
    job.due = Job.objects.filter(name=job.name).values_list("due", flat=True).first() or job.due
    jobs.schedule([job])


def clear_unused(job: Job) -> datetime | None:
    unused = Picture.objects.filter(campaign=job.campaign_id, showings=None)
    delete(unused.filter(uploaded__lte=timezone.now() - KEPT_UNUSED))
    oldest = unused.order_by("uploaded").first()
    return oldest.uploaded + KEPT_UNUSED if oldest else None


def delete(pictures: QuerySet[Picture]) -> None:
    """Each in a transaction of its own, so that nobody waits long, and only if it still is one of `pictures`."""
    for pk in list(pictures.values_list("pk", flat=True)):
        with transaction.atomic():
            list(Picture.objects.select_for_update().filter(pk=pk).values("pk"))
            if pictures.filter(pk=pk).exists():
                Copy.objects.filter(picture=pk).delete()
                Picture.objects.filter(pk=pk).delete()
