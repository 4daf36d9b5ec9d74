"""How any change to a campaign is committed: all of it in one transaction, and announced only afterwards."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar
from uuid import UUID

from django.db import transaction
from django.db.models import F, QuerySet

from accounts import quick_queries
from campaigns import game_cache, hooks, jobs
from campaigns.draft import Draft
from campaigns.loaded import read_campaign
from campaigns.models import Campaign

Result = TypeVar("Result")
HOPEFUL_TRIES = 2


def change(
    campaign_id: UUID, act: Callable[[Draft], Result], alongside: Callable[[Draft], None] | None = None
) -> Result:
    """Run `act` on a draft and commit it. `act` may be run again, so it must write nothing itself.

    It runs outside the lock, which on SQLite covers the whole server, and is committed only if the campaign hasn't
    moved meanwhile. Having lost that race twice, it takes the lock first. `alongside` writes other rows in the same
    transaction, and undoes all of it by raising.
    """
    for _ in range(HOPEFUL_TRIES):
        draft = new_draft(campaign_id)
        result = act(draft)
        if not (draft.entries or draft.touched):
            return result
        with transaction.atomic():
            if commit(draft):
                if alongside:
                    alongside(draft)
                return result
    with locked(campaign_id) as draft:
        result = act(draft)
        if alongside:
            alongside(draft)
        return result


def new_draft(campaign_id: UUID) -> Draft:
    """With no lock. Its game is to be changed only through the engine, which lets it start from the cached one."""
    return Draft(read_campaign(campaign_id), from_cache=True)


@contextmanager
def locked(campaign_id: UUID, from_cache: bool = False) -> Iterator[Draft]:
    """A draft under the campaign's lock, for quick changes that write other rows too.

    With `from_cache`, its game is to be changed only through the engine.
    """
    with transaction.atomic():
        # A plain FOR UPDATE also blocks foreign-key checks, and so deadlocks with a worker that is finishing a job.
        draft = Draft(Campaign.objects.select_for_update(no_key=True).get(pk=campaign_id), from_cache)
        yield draft
        commit(draft)


@contextmanager
def unrevised(campaign_id: UUID) -> Iterator[Draft]:
    """As `locked`, but only the draft's jobs are saved. A commit would move the revision, which every member sees."""
    with transaction.atomic():
        draft = Draft(Campaign.objects.select_for_update(no_key=True).get(pk=campaign_id))
        yield draft
        jobs.schedule(draft.jobs)


@contextmanager
def lock_only(campaign_id: UUID) -> Iterator[None]:
    """A transaction under the campaign's lock, which reads nothing of it."""
    with transaction.atomic():
        list(Campaign.objects.select_for_update(no_key=True).filter(pk=campaign_id).values("pk"))
        yield


def revise(campaigns: QuerySet[Campaign]) -> None:
    """Call it in the transaction of any change to these campaigns' seats or prompts that isn't made by a commit."""
    campaigns.update(revision=F("revision") + 1)


def commit(draft: Draft) -> bool:
    """Call it in a transaction. False, with nothing written, if the campaign has moved since the draft was read."""
    campaign = draft.campaign
    unmoved = {"id": campaign.pk, "revision": campaign.revision}
    campaign.revision += 1
    if not quick_queries.update(Campaign, unmoved, draft.changed_columns(campaign)):
        return False
    for step in hooks.AT_COMMIT:
        step(draft)
    if draft.entries and draft.from_cache:
        game_cache.keep(campaign, draft.game)
    return True
