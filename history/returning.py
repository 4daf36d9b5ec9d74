"""What an undo and a rewind share: putting an earlier entry's game in the place of the present one."""

import hashlib
from collections.abc import Collection
from uuid import UUID

from accounts.models import Person
from campaigns import entry_columns, hooks, journal, storage
from campaigns.draft import Draft
from tabletop.going_back import restore


def request_key(person: Person, *request: object) -> str:
    return hashlib.sha256(ascii((str(person.pk), *request)).encode()).hexdigest()


def answered(draft: Draft, key: str) -> int | None:
    """The entry that the same request has already made."""
    return draft.campaign.entries.filter(key=key).values_list("seq", flat=True).first()


def return_to(draft: Draft, seq: int, *, keep_open: bool) -> journal.Body:
    """The dice go on from where they are. Returns the body of the entry, and leaves the writing to the caller."""
    campaign, latest = draft.campaign, draft.game
    entry = campaign.entries.get(seq=seq)
    body = journal.open_body(campaign, entry.body)
    campaign.snapshot, campaign.setup_id = entry_columns.state_of(entry), body.setup
    draft.game = storage.load_game(campaign)
    restore(draft.game, latest, keep_open=keep_open)
    return body


def went_back(draft: Draft, people: Collection[UUID]) -> None:
    """`people` are the accounts whose unsent letters may no longer be true."""
    for step in hooks.AFTER_GOING_BACK:
        step(draft, people)
