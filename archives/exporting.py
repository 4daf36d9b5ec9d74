"""Writing a campaign to a file."""

import base64
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import IO
from uuid import UUID

from django.db import transaction

from archives import battle_files
from archives.audit import Heading, Link, links_of, secrets_of
from archives.belongings import PARTS
from archives.container import pack
from archives.models import Claim
from archives.shapes import BATTLE_FILES, CAMPAIGN, JOURNAL, SETUPS, STATES, Clock, Cover, Sitter, StateLine
from archives.withholding import links_for
from campaigns import packing
from campaigns.commitments import fingerprint
from campaigns.lobby import Refused
from campaigns.models import Campaign, Status, StoredSetup
from campaigns.visit import Visit

# The ZIP file's own compression finds a repeat that is shorter, but looks back only 32 KB of Base64.
LEAST_SHARED = 16_000


def write_export(campaign_id: UUID, file: IO[bytes]) -> Cover:
    """The whole campaign, for the server's owner."""
    with transaction.atomic():
        campaign = Campaign.objects.select_for_update(no_key=True).get(pk=campaign_id)
        cover, belongings = _cover(campaign), _belongings(campaign, private=True)
        battles = battle_files.children_of(campaign)
    belongings[BATTLE_FILES] = battle_files.lines(battles, write_export)
    # The journal and the talk only grow, so they can be read after the lock, which on SQLite covers the whole server.
    _write(file, campaign, cover, partial(links_of, campaign), belongings)
    return cover


def write_members_copy(visit: Visit, file: IO[bytes]) -> None:
    campaign = visit.campaign
    if campaign.status != Status.FINISHED:
        raise Refused("The campaign can be downloaded once it has ended.")

    def write_battle(child_id: UUID, its_file: IO[bytes]) -> None:
        write_members_copy(Visit.of(child_id, visit.person), its_file)

    battles = battle_files.children_of(campaign, child__status=Status.FINISHED, child__members__person=visit.person)
    belongings = _belongings(campaign, private=False) | {BATTLE_FILES: battle_files.lines(battles, write_battle)}
    _write(file, campaign, _cover(campaign), partial(links_for, visit), belongings)


def _belongings(campaign: Campaign, private: bool) -> dict[str, Iterable[str]]:
    return {part.name: map(part.shape.model_dump_json, part.read(campaign, private)) for part in PARTS}


def _write(
    file: IO[bytes],
    campaign: Campaign,
    cover: Cover,
    links: Callable[[], Iterable[Link]],
    belongings: dict[str, Iterable[str]],
) -> None:
    setups = {campaign.setup_id}

    def journal_lines() -> Iterator[str]:
        for link in links():
            setups.add(Heading.model_validate_json(link.text).setup)
            yield link.text

    def setup_lines() -> Iterator[str]:
        for digest in sorted(setups):
            yield StoredSetup.objects.get(digest=digest).data

    # Each part is read as it is packed, so the setups must come after the journal that names them.
    parts: dict[str, Iterable[str]] = {
        CAMPAIGN: [cover.model_dump_json(indent=2)],
        JOURNAL: journal_lines(),
        STATES: _state_lines(links()),
        SETUPS: setup_lines(),
    }
    pack(file, parts | belongings)


def _state_lines(links: Iterable[Link]) -> Iterator[str]:
    head = b""
    for seq, link in enumerate(links, 1):
        shared = len(head) if len(head) >= LEAST_SHARED and link.state.startswith(head) else 0
        state, head = base64.b64encode(link.state[shared:]).decode(), packing.head_of(link.state)
        line = StateLine(seq=seq, hash=link.hash, state=state, withheld=link.withheld, shared=shared)
        yield line.model_dump_json(exclude_defaults=True)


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
