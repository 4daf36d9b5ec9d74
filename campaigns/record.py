"""Each game's public record, which is only ever written from public events.

After an undo or a rewind it has to catch up: later entries' changes are taken back, and any entries that stand again
are added. One batch of that is done with the commit, which is nearly always enough. Otherwise `Campaign.record_seq`
says how far the record is right, pages say that it isn't whole, and a job does the rest.
"""

import time
from collections.abc import Iterator
from datetime import datetime, timedelta
from uuid import UUID

from django.apps import apps
from django.core.exceptions import FieldDoesNotExist
from django.core.serializers.base import DeserializationError
from django.db import IntegrityError, transaction
from django.db.models import F
from django.utils import timezone

from accounts import quick_queries
from campaigns import batches, jobs, journal, push, row_changes, story
from campaigns.games import HostedGame
from campaigns.journal import Body
from campaigns.models import Campaign, Job, Record, RecordStep

CATCH_UP = "record"
# Work is counted in characters of the entries and steps that are read, with so much more for each entry, step or row.
WORK_A_BATCH = 150_000
WORK_AN_ENTRY = 5_000
WORK_A_DELETED_ROW = 50
ROWS_AT_ONCE = 500
# The job then goes to the back of the queue.
TURN_SECONDS = 2


def record_models(game: HostedGame) -> list[type[Record]]:
    return [model for model in apps.get_app_config(game.app).get_models() if issubclass(model, Record)]


def is_whole(campaign_id: UUID) -> bool:
    return Campaign.objects.filter(pk=campaign_id, record_seq=None).exists()


def write(campaign: Campaign, body: Body) -> None:
    """Follow an entry that has just been saved."""
    if body.back_to is None:
        if campaign.record_seq is None:
            _add(campaign, body)
    elif any(event.to is None for event in body.events):  # The undoing of a private move is private.
        _go_back(campaign, body.seq, story.same_until(campaign, body.seq, body.back_to))


def _go_back(campaign: Campaign, last: int, right_until: int) -> None:
    row = Campaign.objects.filter(pk=campaign.pk)
    # The job may have gone further since the campaign was read.
    stored = None if campaign.record_seq is None else row.values_list("record_seq", flat=True).get()
    campaign.record_seq = right_until if stored is None else min(stored, right_until)
    _work_a_batch(campaign, last)
    if campaign.record_seq != stored:
        row.update(record_seq=campaign.record_seq)
    if campaign.record_seq is not None:
        _schedule(campaign, timedelta(seconds=batches.PAUSE_SECONDS))


def rebuild(campaign: Campaign) -> None:
    """Write it all again. If this process dies, the job finishes it."""
    whole = _next_batch(campaign.pk, from_nothing=True)
    while not whole:
        batches.let_others_write()
        whole = _next_batch(campaign.pk)


def catch_up(job: Job) -> datetime | None:
    ends = time.monotonic() + TURN_SECONDS
    while job.campaign_id and not _next_batch(job.campaign_id):
        batches.let_others_write()
        if time.monotonic() >= ends:
            return timezone.now()
    return None


@transaction.atomic
def _next_batch(campaign_id: UUID, from_nothing: bool = False) -> bool:
    """Returns whether the record is now whole."""
    row = Campaign.objects.filter(pk=campaign_id)
    campaign = row.select_for_update(no_key=True).first()
    if campaign is None or campaign.seq == 0:
        return True
    was_whole = campaign.record_seq is None
    if from_nothing:
        campaign.record_steps.update_or_create(seq=campaign.seq, defaults={"changes": None})
        campaign.record_seq = 0
    elif was_whole:
        return True
    _work_a_batch(campaign, campaign.seq)
    whole = campaign.record_seq is None
    if whole == was_whole:
        row.update(record_seq=campaign.record_seq)
    else:
        # A move that was worked out before this must be worked out again, or it would treat the record wrongly.
        row.update(record_seq=campaign.record_seq, revision=F("revision") + 1)
        transaction.on_commit(lambda: push.send({"campaign": str(campaign_id), "revision": campaign.revision + 1}))
    if whole:
        campaign.jobs.filter(kind=CATCH_UP).delete()
    elif was_whole:
        _schedule(campaign, jobs.LEASE)
    return whole


def _schedule(campaign: Campaign, delay: timedelta) -> None:
    jobs.schedule([jobs.job(CATCH_UP, campaign, "", timezone.now() + delay)])


def _work_a_batch(campaign: Campaign, last: int) -> None:
    done = 0
    for work in _catching_up(campaign, last):
        done += work
        if done >= WORK_A_BATCH:
            return


def _catching_up(campaign: Campaign, last: int) -> Iterator[int]:
    """Gives the size of each piece of work as it is done. It can stop after any, and be begun again."""
    later = campaign.record_steps.filter(seq__gt=campaign.record_seq)
    known = not later.filter(changes=None).exists()
    while known and (step := later.order_by("-seq").first()):
        known = _take_back(campaign, step)
        yield WORK_AN_ENTRY + len(step.changes or "")
    if not known:
        campaign.record_seq = 0
        yield from _emptying(campaign)
    entries = journal.visible(campaign, []).filter(seq__gt=campaign.record_seq, seq__lte=last)
    for seq, text in journal.rows_of(entries, "body", skip=story.undone(campaign, campaign.record_seq or 0)):
        _add(campaign, journal.open_body(campaign, text))
        campaign.record_seq = seq
        yield WORK_AN_ENTRY + len(text)
    campaign.record_seq = None


def _take_back(campaign: Campaign, step: RecordStep) -> bool:
    try:
        with transaction.atomic():
            row_changes.take_back(step.changes or "", campaign=campaign)
    except (IntegrityError, DeserializationError, FieldDoesNotExist, LookupError):
        # The game's models have changed since, or a restored backup has given a deleted row's key to another.
        step.changes = None
        step.save()
        return False
    step.delete()
    return True


def _emptying(campaign: Campaign) -> Iterator[int]:
    """The steps that aren't known go last, since they are what says that the record has to be emptied."""
    tables = [model._base_manager.filter(campaign=campaign) for model in reversed(record_models(campaign.hosted))]
    for rows in [*tables, campaign.record_steps.exclude(changes=None)]:
        for count in batches.deletions(rows, ROWS_AT_ONCE):
            yield count * WORK_A_DELETED_ROW
    campaign.record_steps.all().delete()


def _add(campaign: Campaign, body: Body) -> None:
    facts = [event for event in body.events if event.to is None and event.kind]
    if not (facts and campaign.hosted.record):
        return
    with row_changes.noted() as changes:
        campaign.hosted.record(campaign, body.seq, facts)
    if changes:
        step = RecordStep(campaign=campaign, seq=body.seq, changes=changes.dump() if changes.complete else None)
        quick_queries.insert([step])
