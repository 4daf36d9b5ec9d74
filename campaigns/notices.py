"""Who should hear of a change. Each notice is a job, written with the move, which `postal` turns into a letter."""

from datetime import timedelta
from typing import Any
from uuid import UUID

from django.conf import settings

from campaigns import jobs
from campaigns.draft import Draft
from campaigns.models import Status
from tabletop.sealing import SEALED

NOTICE = "notice"


def notify(draft: Draft, person: UUID, about: str, name: str = "", delay: float = 0, **details: Any) -> None:
    """A later notice with the same person, `about` and `name` replaces one that hasn't gone yet."""
    due = draft.now + timedelta(seconds=delay)
    details |= {"person": str(person), "about": about}
    draft.jobs.append(jobs.job(NOTICE, draft.campaign, f"{person}:{about}:{name}", due, **details))


def queue(draft: Draft) -> None:
    campaign, delay = draft.campaign, settings.REGNAL_MAIL_DELAY
    for prompt in draft.prompts.values():
        newly_theirs = prompt.pk is None or "person_id" in draft.changed_columns(prompt)
        if prompt.awaited and prompt.person_id and newly_theirs:
            notify(draft, prompt.person_id, "turn", delay=delay)
    for _, body in draft.entries:
        if body.actor and body.prompt and any(event.kind == SEALED for event in body.events):
            notify(draft, UUID(body.actor), "receipt", body.prompt, delay, seq=body.seq, route=body.route)
    changed = draft.changed_columns(campaign)
    if changed.get("status") == Status.FINISHED:
        for person in campaign.members.values_list("person", flat=True):
            notify(draft, person, "result")
    if changed.get("paused_by_clock") and campaign.gm_id:
        notify(draft, campaign.gm_id, "paused")
