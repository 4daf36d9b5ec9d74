"""What is stored beside an entry's body: its hash, the columns by which it is found, and the packed game."""

import hashlib
from collections.abc import Iterator, Sequence
from typing import Any, get_args
from uuid import UUID

from django.db.models import QuerySet

from accounts.quick_queries import prepared
from campaigns import packing
from campaigns.journal import ALWAYS_NEWS, EVERYONE, GM_STEPS_IN, Body, rows_of
from campaigns.models import Campaign, Entry
from tabletop.events import Event
from tabletop.news import Weight
from tabletop.seats import GM, PUBLIC


def chain(before: str, body: str, state: bytes) -> str:
    return hashlib.sha256(before.encode() + body.encode() + state).hexdigest()


def new_entry(campaign: Campaign, body: Body, key: str | None, before: bytes) -> Entry:
    """`before` is the packed game of the last entry."""
    text, state = body.model_dump_json(), bytes(campaign.snapshot)
    digest = chain(campaign.head, text, state)
    columns = index_columns(body) | state_columns(state, before)
    return Entry(campaign=campaign, key=key, body=text, hash=digest, **columns)


def index_columns(body: Body) -> dict[str, object]:
    """The columns of an entry that only repeat its body."""
    told = {viewer for event in body.events for viewer in ([EVERYONE] if event.to is None else [*event.to, GM])}
    return {
        "seq": body.seq,
        "audience": f" {' '.join(sorted(told))} ",
        "back_to": body.back_to,
        "gm_stepped_in": any(event.kind in GM_STEPS_IN for event in body.events),
        "weights": _weights(body.events),
    }


def _weights(events: Sequence[Event]) -> str | None:
    """Words like "p1:grave" and "*:rewind": each reader's heaviest mark, and what is news without one."""
    marks: dict[str, set[str]] = {}
    words = set()
    for event in events:
        readers = [EVERYONE] if event.to is None else event.to
        if event.kind in ALWAYS_NEWS:
            words |= {f"{reader}:{event.kind}" for reader in readers}
        for seat, mark in event.news.items():
            for reader in readers if seat == PUBLIC else [seat] if event.seen_by([seat]) else []:
                marks.setdefault(reader, set()).add(mark.weight)
    words |= {f"{reader}:{min(weights, key=get_args(Weight).index)}" for reader, weights in marks.items()}
    return " ".join(sorted(words)) or None


def state_columns(state: bytes, before: bytes) -> dict[str, object]:
    """An entry's packed game, without its head if that is the same as in the entry `before`."""
    head = packing.head_of(state)
    if head == packing.head_of(before):
        return {"state": state[len(head) :], "shared": len(head)}
    return {"state": state, "shared": None}


def state_of(entry: Entry) -> bytes:
    """The whole packed game, as it was hashed."""
    if entry.shared is None:
        return bytes(entry.state)
    return bytes(_last_whole_state(entry.campaign_id, entry.seq)[0][: entry.shared]) + entry.state


@prepared
def _last_whole_state(campaign_id: UUID, before: int) -> QuerySet[Entry, Any]:
    whole = Entry.objects.filter(campaign=campaign_id, seq__lt=before, shared=None)
    return whole.order_by("-seq").values_list("state", flat=True)[:1]


def as_hashed(campaign: Campaign) -> Iterator[tuple[str, bytes, str]]:
    """Each entry's body, whole packed game and hash, in order."""
    entries, state = campaign.entries.filter(seq__lte=campaign.seq), b""
    for _, text, shared, stored, digest in rows_of(entries, "body", "shared", "state", "hash"):
        state = state[: shared or 0] + stored
        yield text, state, digest
