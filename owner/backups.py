"""When backups are made. `regnal.backups.scheduled` makes them."""

from datetime import datetime, timedelta

from django.utils import timezone

from campaigns import jobs
from campaigns.models import Job
from owner.models import Backups

BACK_UP = "back-up"
EVERY = timedelta(days=1)
FIRST_AFTER = timedelta(hours=1)


def keep_scheduled() -> None:
    """At each start. The first waits an hour, so that a new or a newly upgraded server starts no slower."""
    if Backups.current().on and next_due() is None:
        schedule(timezone.now() + FIRST_AFTER)


def schedule(due: datetime) -> None:
    jobs.schedule([jobs.job(BACK_UP, None, "", due)])


def next_due() -> datetime | None:
    return Job.objects.filter(kind=BACK_UP).values_list("due", flat=True).first()


def set_plan(*, on: bool, keep: int) -> None:
    Backups.objects.update_or_create(pk=1, defaults={"on": on, "keep": keep} | ({} if on else {"problem": ""}))
    if on:
        keep_scheduled()
    else:
        Job.objects.filter(kind=BACK_UP).delete()


def trouble() -> str:
    if problem := Backups.current().problem:
        return problem
    due = next_due()
    is_late = due is not None and timezone.now() - due > timedelta(hours=1)
    return "A backup is overdue. Check that the server, or its Celery worker for mail, is running." if is_late else ""
