"""Writing a campaign to a file."""

import base64
import json
from collections.abc import Iterable
from typing import IO
from uuid import UUID

from django.db import transaction

from archives.audit import links_of, secrets_of
from archives.belongings import PARTS
from archives.container import pack
from archives.models import Claim
from archives.shapes import CAMPAIGN, JOURNAL, SETUPS, STATES, Clock, Cover, Sitter, StateLine
from campaigns.commitments import fingerprint
from campaigns.lobby import Refused
from campaigns.models import Campaign, Status, StoredSetup


def write_export(campaign_id: UUID, file: IO[bytes], *, private: bool) -> Cover:
    """Without `private` it is the copy that any member may have, and so only of a finished campaign."""
    with transaction.atomic():
        campaign = Campaign.objects.select_for_update(no_key=True).get(pk=campaign_id)
        if not private and campaign.status != Status.FINISHED:
            raise Refused("The campaign can be downloaded once it has ended.")
        cover = _cover(campaign)
        belongings = {part.name: [row.model_dump_json() for row in part.read(campaign, private)] for part in PARTS}
    # The journal only grows, so it can be read after the lock, which on SQLite covers the whole server.
    journal = campaign.entries.filter(seq__lte=campaign.seq).order_by("seq").values_list("body", flat=True)
    setups = {campaign.setup_id, *(json.loads(text)["setup"] for text in journal.iterator())}
    parts: dict[str, Iterable[str]] = {
        CAMPAIGN: [cover.model_dump_json(indent=2)],
        SETUPS: StoredSetup.objects.filter(digest__in=setups).order_by("digest").values_list("data", flat=True),
        JOURNAL: journal.iterator(),
        STATES: (
            StateLine(seq=seq, hash=link.hash, state=base64.b64encode(link.state).decode()).model_dump_json()
            for seq, link in enumerate(links_of(campaign), 1)
        ),
    }
    pack(file, parts | belongings)
    return cover


def _cover(campaign: Campaign) -> Cover:
    # An imported campaign's GM may not have claimed their place yet.
    awaiting = set(Claim.objects.filter(campaign=campaign, gm=True).values_list("seat", flat=True))
    seats = [
        Sitter(
            key=seat.key,
            name=seat.name,
            bot=seat.bot,
            gm=seat.person_id == campaign.gm_id if campaign.gm_id else seat.pk in awaiting,
        )
        for seat in campaign.seats.all()
    ]
    return Cover.model_validate(
        {name: getattr(campaign, name) for name in ("name", "ruleset", "status", "created", "moderated", "blind")}
        | {
            "fingerprint": fingerprint(campaign.hosted.rules),
            "clock": Clock.model_validate(campaign),
            "seats": seats,
            "setup": campaign.setup_id,
            "entries": campaign.seq,
            "draws": campaign.draws,
            "head": campaign.head,
            "secrets": secrets_of(campaign),
        }
    )
