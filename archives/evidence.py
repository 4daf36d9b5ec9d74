"""What the trust page shows of a journal. While the game runs, that is only what the reader already knows."""

import shlex
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime

from archives.audit import Audit, Broken, as_written, links_of, secrets_of
from campaigns.commitments import stamp
from campaigns.journal import Body
from campaigns.models import Campaign
from tabletop.dice import Committed
from tabletop.events import Event
from tabletop.sealing import SEALED, receipt, salted


@dataclass(frozen=True)
class Receipt:
    seq: int
    at: datetime
    event: Event
    sha256: str
    fits: bool
    command: str


@dataclass(frozen=True)
class Commitment:
    seq: int
    at: datetime
    sha256: str


def _events(campaign: Campaign, kind: str, audience: str = "") -> Iterator[tuple[Body, Event]]:
    entries = campaign.entries.filter(seq__lte=campaign.seq, audience__contains=audience, body__contains=f'"{kind}"')
    for text in entries.order_by("seq").values_list("body", flat=True).iterator():
        body = as_written(text)
        yield from ((body, event) for event in body.events if event.kind == kind)


def commitments_of(campaign: Campaign) -> list[Commitment]:
    return [
        Commitment(body.seq, body.at, event.data["sha256"]) for body, event in _events(campaign, Committed.fact_name)
    ]


def receipts_of(campaign: Campaign, seat: str) -> list[Receipt]:
    """A seat's own, newest first, each worked out again from the order as the journal has it."""
    found = []
    for body, event in _events(campaign, SEALED, f" {seat} "):
        if event.seat == seat and body.move:
            salt, given = event.data["salt"], event.data["receipt"]
            command = f"printf %s {shlex.quote(salted(salt, body.move))} | sha256sum"
            found.append(Receipt(body.seq, body.at, event, given, receipt(salt, body.move) == given, command))
    return found[::-1]


def stamps_of(campaign: Campaign) -> dict[str, str]:
    """Every stamp that the trust page can have shown, with what it is."""
    secrets = secrets_of(campaign)
    heads = campaign.entries.values_list("seq", "hash")
    return {stamp(secret, head): f"the journal’s stamp at entry {seq}" for seq, head in heads for secret in secrets}


def audit_of(campaign: Campaign) -> tuple[Audit, Broken | None]:
    audit = Audit(secrets_of(campaign))
    try:
        for link in links_of(campaign):
            audit.take(link)
        audit.finish(campaign.seq, campaign.head, campaign.draws)
    except Broken as broken:
        return audit, broken
    return audit, None
