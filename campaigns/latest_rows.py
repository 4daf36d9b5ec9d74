"""The last few entries that each reader can see, which every play page shows.

Each process keeps those of its latest campaigns. It adds what it commits, and reads what other processes have added.
They are used only for a campaign whose journal ends in the very hash that they were kept under, so they can't be stale.
"""

import threading
from collections import OrderedDict
from collections.abc import Callable, Sequence
from functools import cache
from typing import Any, NamedTuple
from uuid import UUID

from django.db.models import Q, QuerySet

from accounts.quick_queries import prepared
from campaigns.models import Campaign, Entry

MOST_CAMPAIGNS = 16
MOST_CHARACTERS = 500_000  # For one campaign, whose readers share their rows.
MOST_BEHIND = 30  # Beyond so many entries, it is quicker to ask again for each reader.

# An entry's `seq`, `back_to` and `body`.
Row = tuple[int, int | None, str]
# By the viewer, and how many were asked for.
Rows = dict[tuple[str, int], list[Row]]


class Kept(NamedTuple):
    seq: int
    head: str
    rows: Rows


_kept: OrderedDict[UUID, Kept] = OrderedDict()
_lock = threading.Lock()


def seen_by(campaign: Campaign, viewer: str, most: int) -> list[Row]:
    """The latest first."""
    _catch_up(campaign)
    kept = _kept_at(campaign.pk, campaign.head)
    rows = kept.get((viewer, most))
    if rows is None:
        known = {row[0]: row for others in kept.values() for row in others}
        rows = [known.get(row[0], row) for row in _query(most)(campaign.pk, campaign.seq, f" {viewer} ")]
        _keep(campaign, kept | {(viewer, most): rows})
    return rows


def add(campaign: Campaign, head_before: str, entries: Sequence[Entry]) -> None:
    """`entries` have taken the campaign's journal on from `head_before`."""
    now: Rows = {}
    for (viewer, most), rows in _kept_at(campaign.pk, head_before).items():
        seen = [each for each in reversed(entries) if {Entry.EVERYONE, viewer} & set(each.audience.split())]
        now[viewer, most] = [*((each.seq, each.back_to, each.body) for each in seen), *rows][:most]
    if now:
        _keep(campaign, now)


def _catch_up(campaign: Campaign) -> None:
    """One query, for all the readers."""
    kept = _kept.get(campaign.pk)
    if kept and kept.rows and 0 < campaign.seq - kept.seq <= MOST_BEHIND:
        entries = _entries(campaign.pk, kept.seq, campaign.seq)
        if entries and entries[-1].hash == campaign.head:
            add(campaign, entries[0].hash, entries[1:])


@prepared
def _entries(campaign_id: UUID, first: int, last: int) -> QuerySet[Entry]:
    return Entry.objects.filter(campaign=campaign_id, seq__gte=first, seq__lte=last).defer("state").order_by("seq")


def _kept_at(campaign_id: UUID, head: str) -> Rows:
    kept = _kept.get(campaign_id)
    return kept.rows if kept and kept.head == head else {}


def _keep(campaign: Campaign, found: Rows) -> None:
    lengths = {seq: len(body) for rows in found.values() for seq, _, body in rows}
    fits = sum(lengths.values()) <= MOST_CHARACTERS
    with _lock:
        _kept[campaign.pk] = Kept(campaign.seq, campaign.head, found if fits else {})
        _kept.move_to_end(campaign.pk)
        if len(_kept) > MOST_CAMPAIGNS:
            _kept.popitem(last=False)


@cache
def _query(most: int) -> Callable[[UUID, int, str], list[Row]]:
    @prepared
    def rows(campaign_id: UUID, seq: int, audience: str) -> QuerySet[Entry, Any]:
        told = Q(audience__contains=Entry.EVERYONE) | Q(audience__contains=audience)
        entries = Entry.objects.filter(told, campaign=campaign_id, seq__lte=seq)
        return entries.order_by("-seq").values_list("seq", "back_to", "body")[:most]

    return rows
