"""Making a ruling: the one door, for the browser, the API and the post."""

import hashlib
from collections.abc import Sequence
from uuid import UUID

from django.db import IntegrityError

from accounts.models import Person
from campaigns import clock, hooks
from campaigns.change import change
from campaigns.draft import Actor, Draft
from campaigns.lobby import Refused
from campaigns.moves import entry_made, request_digest
from campaigns.notices import notify
from rulings import petitions
from rulings.decree import Answered, Decree, carry_out, petition_closed, vetted
from rulings.models import Petition
from rulings.preview import preview_of
from tabletop.errors import Fault, Illegal
from tabletop.events import Event
from tabletop.offers import Move
from tabletop.overruling import RULED, Unspoken

TRIED = "The GM tried to make a ruling that the position didn’t allow. Nothing changed."


class Moved(Refused):
    """The ruling would no longer do what its preview showed."""


def make_ruling(
    campaign_id: UUID,
    person: Person,
    changes: Sequence[Move],
    reason: str,
    *,
    confided: Sequence[str] | None = None,
    petition: Petition | None = None,
    granted: bool = True,
    key: str | None = None,
    seen: str | None = None,
) -> int:
    """Returns the ruling's entry once it is committed. The same `key` from the same person acts once.

    With `seen`, the digest of a preview, it raises `Moved` unless the ruling would still do just that. It also raises
    `PermissionDenied`, `Refused`, and `Illegal` with faults at `reason`, `confided`, `granted` or `changes.N.FIELD`.
    """
    digest, gm = request_digest(person, key), Actor("gm", person)

    def act(draft: Draft) -> int:
        decree = vetted(draft, person, Decree(changes, reason, confided, petition, granted))
        if seen is not None and preview_of(draft, person, decree).digest != seen:
            raise Moved("The ruling would no longer do just what was shown. Look at it again.")
        made, _ = carry_out(draft.game, decree)
        if why_not := hooks.why_no_text(campaign_id, person, f"{decree.reason} {[each.move for each in made]}"):
            raise Illegal([Fault(why_not, at=("reason",))])
        draft.write(gm, key=digest, ruling=[each.move for each in made])
        seq = draft.campaign.seq
        for sitter in [seat.person_id for seat in draft.seats if seat.person_id and seat.person_id != person.pk]:
            notify(draft, sitter, RULED, str(seq), seq=seq)
        clock.go_on_if_able(draft, gm, "The campaign goes on.")
        return seq

    try:
        return entry_made(campaign_id, digest) or change(campaign_id, act, alongside=_close_petitions)
    except (Illegal, Refused, IntegrityError) as refusal:
        if seq := entry_made(campaign_id, digest):
            return seq
        if isinstance(refusal, Unspoken):
            _own_up(campaign_id, gm, changes)
        raise


def _own_up(campaign_id: UUID, gm: Actor, changes: Sequence[Move]) -> None:
    """Otherwise a GM who plays could learn a rival's purse by trying fines, and nobody would know.

    Only the same try again, with no entry between, goes untold. The request's key is the GM's to choose, so has no say.
    """

    def key(seq: int) -> str:
        return hashlib.sha256(ascii((TRIED, seq, list(changes))).encode()).hexdigest()

    def act(draft: Draft) -> None:
        seq = draft.campaign.seq
        if not (entry_made(campaign_id, key(seq)) or draft.game.outcome):
            draft.game.table.events.append(Event(text=TRIED, phase=draft.game.table.phase, kind=RULED))
            draft.write(gm, key=key(seq + 1))

    change(campaign_id, act)


def _close_petitions(draft: Draft) -> None:
    """In the ruling's own transaction, so that an answer that races a withdrawal or another answer is undone whole."""
    for _, body in draft.entries:
        for answered in filter(None, map(Answered.of, body.events)):
            if not petitions.close(draft.campaign.pk, answered.petition, answered.granted, body.seq):
                raise petition_closed()
