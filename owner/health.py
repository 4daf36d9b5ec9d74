"""What needs an owner. How many jobs there are isn't told: an owner who plays could read secret moves from that."""

from collections.abc import Iterator
from datetime import timedelta
from typing import Any

from django.template import Context
from django.urls import reverse
from django.utils import timezone

from accounts.models import Person
from campaigns.clock.wording import counted
from campaigns.models import Job
from desk.matters import Kind, Matter
from moderation import reporting
from owner import backups

LONGEST_WAIT = timedelta(minutes=5)
WARNED_FOR = timedelta(days=14)


def job_troubles() -> list[str]:
    now = timezone.now()
    failing = Job.objects.filter(failures__gt=0).values_list("kind", "error").order_by("kind", "error").distinct()
    found = [
        f"Work of the kind “{kind.replace('-', ' ')}” is failing with {error}, and is tried again. The log says more."
        for kind, error in failing
    ]
    if Job.objects.filter(due__lt=now - LONGEST_WAIT).exclude(claimed_until__gt=now).exists():
        found.insert(0, "Work is overdue. Check that the server, or its Celery workers and beat, are running.")
    return found


def matters() -> Iterator[Matter]:
    """For an owner's desk."""
    if trouble := backups.trouble():
        yield Matter(Kind.FAILED, None, "Backups need mending", trouble, "See the backups", reverse("owner:health"))
    if count := reporting.waiting(to_owner=True).count():
        title = f"{counted(count, 'reported post')} to read"
        yield Matter(Kind.REPORT, None, title, "A member has asked you to look.", "Read", reverse("owner:reports"))


def warnings(page: Context) -> dict[str, Any]:
    """For the home page. They can't be dismissed, or whoever came in by an owner's link could do that."""
    person: Person = page["user"]
    acts = person.owner_acts.filter(warns=True, at__gt=timezone.now() - WARNED_FOR)
    return {"warnings": acts.select_related("owner").order_by("-pk")[:3]}
