"""The last few entries that each reader can see, which every play page shows.

Each process keeps those of its latest campaigns, and adds what it commits. They are used only for a campaign whose
journal ends in the very hash that they were kept under, so they can't be stale.
"""

import threading
from collections import OrderedDict
from collections.abc import Callable, Sequence
from functools import cache
from typing import Any
from uuid import UUID

from django.db.models import Q, QuerySet

from accounts.quick_queries import prepared
from campaigns.models import Campaign, Entry

MOST_CAMPAIGNS = 16
MOST_CHARACTERS = 500_000  # For one campaign, whose readers share their rows.

# An entry's `seq`, `back_to` and `body`.
Row = tuple[int, int | None, str]
# By the viewer, and how many were asked for.
Rows = dict[tuple[str, int], list[Row]]

_kept: OrderedDict[UUID, tuple[str, Rows]] = OrderedDict()
_lock = threading.Lock()


def seen_by(campaign: Campaign, viewer: str, most: int) -> list[Row]:
    """The latest first."""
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


def _kept_at(campaign_id: UUID, head: str) -> Rows:
    kept_head, rows = _kept.get(campaign_id, ("", {}))
    return rows if kept_head == head else {}


def _keep(campaign: Campaign, found: Rows) -> None:
    lengths = {seq: len(body) for rows in found.values() for seq, _, body in rows}
    with _lock:
        _kept[campaign.pk] = (campaign.head, found if sum(lengths.values()) <= MOST_CHARACTERS else {})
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
