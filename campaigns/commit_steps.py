"""This app's own steps of a commit. `regnal/wiring.py` has them in order, among those of the other apps."""

from collections.abc import Collection
from typing import TypeVar

from django.conf import settings
from django.db import transaction

from accounts import quick_queries
from campaigns import clock, jobs, journal, latest_rows, push, record, row_cache
from campaigns.draft import Draft
from campaigns.journal import REWIND
from campaigns.models import Prompt, Seat, Status
from campaigns.notices import notify
from tabletop.sealing import SEALED

Row = TypeVar("Row", Seat, Prompt)


def save_entries(draft: Draft) -> None:
    entries = [entry for entry, _ in draft.entries]
    quick_queries.insert(entries)
    latest_rows.add(draft.campaign, str(draft.before[draft.campaign]["head"]), entries)
    # The rules may have run on since an earlier entry, and changed something that its body holds.
    for entry, body in draft.entries[-1:]:
        journal.keep_open(draft.campaign, entry.body, body)


def queue_turn_notices(draft: Draft) -> None:
    campaign, delay = draft.campaign, settings.REGNAL_MAIL_DELAY
    resumed = campaign.status == Status.RUNNING and draft.before[campaign]["paused_at"] is not None
    # The letter of a briefing or a rewind already says what is wanted.
    told = {job.details["person"] for job in draft.jobs if job.details.get("about") in ("briefing", REWIND)}
    for prompt in draft.prompts.values():
        person = prompt.person_id
        if not (prompt.awaited and person) or str(person) in told or clock.is_played_at_once(draft, prompt):
            continue
        if prompt.pk is None or draft.before[prompt]["person_id"] != person:
            notify(draft, person, "turn", delay=delay)
        elif resumed and prompt.deadline:
            notify(draft, person, "reminder", delay=delay)


def queue_receipts(draft: Draft) -> None:
    for _, body in draft.entries:
        sealed = body.actor and any(event.kind == SEALED for event in body.events)
        sitter = draft.sitter(body.seat) if sealed and body.seat else None
        if sitter and body.prompt:
            notify(draft, sitter, "receipt", body.prompt, settings.REGNAL_MAIL_DELAY, seq=body.seq, route=body.route)


def queue_status_notices(draft: Draft) -> None:
    campaign, before = draft.campaign, draft.before[draft.campaign]
    if campaign.status == Status.FINISHED and before["status"] != Status.FINISHED:
        # Those who only watch a battle hear of it in its campaign.
        readers = campaign.seats.exclude(person=None) if campaign.parent_id else campaign.members.all()
        for person in readers.values_list("person", flat=True):
            notify(draft, person, "result")
    if campaign.paused_by_clock and not before["paused_by_clock"] and campaign.gm_id:
        notify(draft, campaign.gm_id, "paused")


def save_seats_and_prompts(draft: Draft) -> None:
    if seats := _gone(draft, Seat, draft.seats):
        Seat.objects.filter(pk__in=seats).delete()  # With their invitations.
    _save_rows(draft, Seat, draft.seats)
    if prompts := _gone(draft, Prompt, draft.prompts.values()):
        quick_queries.delete(Prompt, prompts)
    _save_rows(draft, Prompt, draft.prompts.values())


def _gone(draft: Draft, model: type[Row], rows: Collection[Row]) -> list[int]:
    kept = {row.pk for row in rows}
    return [row.pk for row in draft.before if isinstance(row, model) and row.pk not in kept]


def _save_rows(draft: Draft, model: type[Row], rows: Collection[Row]) -> None:
    kept, new = [row for row in rows if row.pk], [row for row in rows if not row.pk]
    for row in kept:
        if columns := draft.changed_columns(row):
            quick_queries.update(model, {"id": row.pk}, columns)
    quick_queries.insert(new)


def write_record(draft: Draft) -> None:
    for _, body in draft.entries:
        record.write(draft.campaign, body)


def schedule_jobs(draft: Draft) -> None:
    """Those that the change and the earlier steps have queued, and the next look at the campaign's bots and clock."""
    if due := clock.next_due(draft):
        draft.jobs.append(jobs.job(jobs.ADVANCE, draft.campaign, "", due))
    jobs.schedule(draft.jobs)


def keep_rows_when_committed(draft: Draft) -> None:
    transaction.on_commit(lambda: row_cache.keep(draft.campaign, draft.seats, draft.prompts.values()))


def announce_when_committed(draft: Draft) -> None:
    transaction.on_commit(lambda: push.announce(draft))
