"""Making a campaign from an export. The file is checked first, and then written a little at a time."""

from collections.abc import Iterable, Iterator
from contextlib import closing
from itertools import islice
from zoneinfo import ZoneInfo

from django.db import DataError, IntegrityError, transaction
from django.utils import timezone

from accounts.models import LONGEST_NAME
from archives import battle_files, staging
from archives.audit import Link, as_written
from archives.belongings import PARTS
from archives.container import MB, BadFile
from archives.models import Claim
from archives.reading import Export, usable
from archives.shapes import BATTLE_FILES, CAMPAIGN, JOURNAL, PICTURES, SETUPS, STATES
from battles import tending
from campaigns import entry_columns, games, jobs, record
from campaigns.change import locked
from campaigns.commitments import renew_secret
from campaigns.draft import CLOCK
from campaigns.models import Campaign, Entry, Invitation, Seat, Status, StoredSetup
from tabletop.dice import Dice
from tabletop.fields import tidy_text
from tabletop.game import Game
from tabletop.seats import GM, PUBLIC

# Each write holds the lock, which on SQLite covers the whole server.
ROWS_AT_ONCE = 100
BYTES_AT_ONCE = 2 * MB
ARRIVAL = "The campaign was imported, and is paused while everyone takes their place. Its dice have a new secret."
MEMBERS_COPY = (
    "This is a member’s copy of the journal, with other people’s secrets left out. It can be verified, but not "
    "imported. The old server’s owner can make a whole one with `regnal export`."
)


def import_campaign(export: Export, parent: Campaign | None = None) -> Campaign:
    """Raises `BadFile` or `Broken`, and has then left nothing behind."""
    game = _checked_game(export)
    campaign = _campaign(export, game)
    campaign.parent = parent
    try:
        with staging.staged(campaign, export.setup_texts[export.cover.setup].decode()):
            seats = _create_seats(campaign, export, game)
            for part in PARTS:
                rows = export.rows(part.name, part.shape)
                while batch := list(islice(rows, 1 if part.name == PICTURES else ROWS_AT_ONCE)):
                    with transaction.atomic():
                        part.write(campaign, batch)
            for entries in _in_batches(_entries(campaign, export.links())):
                with transaction.atomic():
                    staging.keep(campaign)
                    # SQLite keeps each different statement with its last values, which here would be megabytes.
                    Entry.objects.bulk_create(entries, batch_size=1)
            _import_battles(campaign, export)
            with usable("The journal"):
                record.rebuild(campaign)
            _open(campaign, export, game, seats)
    except (IntegrityError, DataError) as error:
        raise BadFile("The file holds something twice, or something that can’t be stored.") from error
    campaign.refresh_from_db()
    return campaign


def _import_battles(campaign: Campaign, export: Export) -> None:
    """They have no members or links until the campaign does, and `staging` discards them with it."""
    with closing(battle_files.exports_in(export)) as files:
        for number, its_export in files:
            battle = campaign.battles.filter(number=number, child=None).first()
            if battle is None or its_export.cover.ruleset != games.field_game().key or not its_export.cover.entries:
                raise BadFile(f"{BATTLE_FILES} holds something that isn’t battle {number} of this campaign.")
            with battle_files.naming(number):
                battle.child = import_campaign(its_export, campaign)
            battle.paused_with_campaign = True
            battle.save()
            staging.keep(campaign)


def _checked_game(export: Export) -> Game | None:
    """The game as it stands, or None in the lobby. Every earlier state must open too, since one can go back to it."""
    cover, game = export.cover, None
    if export.rules is None:
        raise BadFile(f"It is a campaign of {cover.ruleset!r}, a game that this server doesn’t have.")
    known = {CAMPAIGN, JOURNAL, STATES, SETUPS, BATTLE_FILES, *(part.name for part in PARTS)}
    if unknown := {*export.container.checksums} - known:
        raise BadFile(f"The file has a part {min(unknown)!r}, which only a later Regnal can read. Upgrade Regnal.")
    if not _is_a_zone(cover.clock.time_zone):
        raise BadFile(f"The campaign’s time zone, {cover.clock.time_zone!r}, isn’t known on this server.")
    for body, state, _ in export.checked_entries():
        if export.audit.withheld:
            raise BadFile(MEMBERS_COPY)
        with usable(f"Entry {body.seq}"):
            export.rules.upgrades_from(body.version)
            game = Game.load(export.setup(body.setup), state, Dice(b""))
    setup = export.setup(cover.setup)
    if game is None:
        fits = len(cover.seats) <= setup.rules.players[-1] and not any(seat.key for seat in cover.seats)
    else:
        fits = game.setup is setup and [seat.key for seat in cover.seats] == list(game.table.seats)
        with usable("The last state"):
            for viewer in [*game.table.seats, GM, PUBLIC]:
                game.view(viewer)
                game.asks(viewer)
    if not fits or sum(seat.gm for seat in cover.seats) > 1:
        raise BadFile(f"The seats or the setup in {CAMPAIGN} aren’t those of the game.")
    return game


def _is_a_zone(name: str) -> bool:
    try:
        ZoneInfo(name)
    except (LookupError, ValueError, OSError):
        return False
    return True


def _campaign(export: Export, game: Game | None) -> Campaign:
    cover = export.cover
    campaign = Campaign(
        seq=cover.entries,
        **cover.model_dump(include={"name", "ruleset", "created", "moderated", "blind", "draws", "head"}),
        **cover.clock.model_dump(),
    )
    if game:
        *campaign.earlier_secrets, campaign.secret = cover.secrets
        campaign.phase = tidy_text(game.table.phase)[:200]
    return campaign


def _create_seats(campaign: Campaign, export: Export, game: Game | None) -> list[Seat]:
    seats = []
    for number, sitter in enumerate(export.cover.seats):
        seat = Seat(campaign=campaign, number=number, key=sitter.key, name=sitter.name, bot=sitter.bot)
        if game:
            place = game.table.seats[sitter.key]
            seat.name, seat.side, seat.retired = tidy_text(place.name)[:LONGEST_NAME], place.side, place.retired
            seat.side_arms = tidy_text(place.arms)[:LONGEST_NAME]
        seats.append(seat)
    return Seat.objects.bulk_create(seats)


def _entries(campaign: Campaign, links: Iterable[Link]) -> Iterator[Entry]:
    """The campaign is left with the last one's state."""
    before = b""
    for link in links:
        columns = entry_columns.index_columns(as_written(link.text)) | entry_columns.state_columns(link.state, before)
        campaign.snapshot = before = link.state
        yield Entry(campaign=campaign, body=link.text, hash=link.hash, **columns)


def _in_batches(entries: Iterable[Entry]) -> Iterator[list[Entry]]:
    batch, size = [], 0
    for entry in entries:
        batch.append(entry)
        size += len(entry.body) + len(entry.state)
        if size >= BYTES_AT_ONCE or len(batch) == ROWS_AT_ONCE:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


@transaction.atomic
def _open(campaign: Campaign, export: Export, game: Game | None, seats: list[Seat]) -> None:
    """The one step that makes the campaign real, and gives people a way into it."""
    setups = (StoredSetup(digest=digest, data=export.setup_texts[digest].decode()) for digest in export.setups)
    StoredSetup.objects.bulk_create(setups, ignore_conflicts=True)
    campaign.setup_id, campaign.status = export.cover.setup, export.cover.status
    if game and not game.outcome:
        campaign.status, campaign.paused_at = Status.PAUSED, timezone.now()
    staging.finish(campaign)
    if campaign.parent is None:
        _make_ways_in(campaign, export, seats)
    unended = campaign.battles.filter(child__status=Status.PAUSED)
    jobs.schedule([tending.job_for(battle, timezone.now()) for battle in unended])
    if campaign.status == Status.PAUSED:
        with usable("The journal"), locked(campaign.pk) as draft:
            renew_secret(draft, CLOCK, ARRIVAL)


def _make_ways_in(campaign: Campaign, export: Export, seats: list[Seat]) -> None:
    Invitation.objects.bulk_create(Invitation(campaign=campaign, plays=plays) for plays in (True, False))
    gm = Claim(campaign=campaign, gm=True)
    for seat, sitter in zip(seats, export.cover.seats, strict=True):
        if sitter.gm and not campaign.moderated:
            gm.seat = seat
        elif not seat.bot:
            Claim.objects.create(campaign=campaign, seat=seat)
    gm.save()
