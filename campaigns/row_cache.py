"""The seats and prompts of the campaigns that this process has lately committed or drawn, for their next moves.

They are used only for a campaign row that has just been read at the same revision. So whatever changes a seat or a
prompt must move its campaign's revision: a commit does, and so does `campaigns.change.revise`.
"""

import threading
from collections import OrderedDict
from collections.abc import Iterable
from operator import attrgetter
from typing import NamedTuple
from uuid import UUID

from accounts.quick_queries import copy_row
from campaigns.models import Campaign, Prompt, Seat

MOST_CAMPAIGNS = 64


class Rows(NamedTuple):
    revision: int
    seats: list[Seat]
    prompts: list[Prompt]


_rows: OrderedDict[UUID, Rows] = OrderedDict()
_lock = threading.Lock()


def rows_of(campaign: Campaign) -> Rows | None:
    """Copies, which the caller may change."""
    kept = _rows.get(campaign.pk)
    if kept is None or kept.revision != campaign.revision:
        return None
    return Rows(kept.revision, list(map(copy_row, kept.seats)), list(map(copy_row, kept.prompts)))


def keep(campaign: Campaign, seats: Iterable[Seat], prompts: Iterable[Prompt]) -> None:
    """They must be committed, and nothing may change them afterwards."""
    rows = Rows(campaign.revision, sorted(seats, key=attrgetter("number")), list(prompts))
    with _lock:
        _rows[campaign.pk] = rows
        _rows.move_to_end(campaign.pk)
        if len(_rows) > MOST_CAMPAIGNS:
            _rows.popitem(last=False)
