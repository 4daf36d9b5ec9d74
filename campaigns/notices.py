"""Who should hear of a change. Each notice is a job, written with the move, which becomes a letter and pushes."""

from collections.abc import Callable
from datetime import timedelta
from typing import Any
from uuid import UUID

from campaigns import jobs
from campaigns.draft import Draft
from campaigns.gms import gm_ids
from campaigns.models import Campaign, Job

NOTICE = "notice"
# Each takes a notice that has fallen due, and may be given it twice. `regnal/wiring.py` lists them.
WAYS: list[Callable[[Job], None]] = []


def deliver(notice: Job) -> None:
    for way in WAYS:
        way(notice)


def notify(draft: Draft, person: UUID, about: str, name: str = "", delay: float = 0, **details: Any) -> None:
    """A later notice with the same person, `about` and `name` replaces one that hasn't gone yet."""
    due = draft.now + timedelta(seconds=delay)
    details |= {"person": str(person), "about": about, "first_due": due.isoformat()}
    draft.jobs.append(jobs.job(NOTICE, draft.campaign, f"{person}:{about}:{name}", due, **details))


def tell(draft: Draft, person: UUID, name: str, subject: str, text: str) -> None:
    """A few words of the server's own, which need nothing from the game."""
    notify(draft, person, "message", name, subject=subject, text=text)


def tell_gms(draft: Draft, name: str, subject: str, text: str, but: UUID | None = None) -> None:
    for gm in gm_ids(draft.campaign):
        if gm != but:
            tell(draft, gm, name, subject, text)


def cancel_for(campaign: Campaign, person: UUID) -> None:
    Job.objects.filter(campaign=campaign, name__startswith=f"{NOTICE}:{campaign.pk}:{person}:").delete()
