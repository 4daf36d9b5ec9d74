from collections.abc import Sequence
from dataclasses import dataclass

from auctions.bid_sheets.faults import SheetFault, SheetRefused
from auctions.bid_sheets.reading import read_bids
from auctions.rules import RULES
from auctions.rules.catalogue import Catalogue
from auctions.rules.collected import BidFault, run_collected
from auctions.rules.options import Options
from auctions.rules.state import AuctionTable
from auctions.rules.view import View
from tabletop.dice import Dice
from tabletop.events import Event
from tabletop.seats import PUBLIC, numbered_seat
from tabletop.snapshot import Snapshot
from tabletop.spreadsheets import Worksheet
from tabletop.table import Table


@dataclass(frozen=True)
class Resolved:
    """`view.catalogue` carries the bids, and is all that a campaign needs to go on from here."""

    view: View
    events: list[Event]
    notes: list[str]


def resolve_sheet(worksheets: Sequence[Worksheet], points: int = 0) -> Resolved:
    """The result by the Throne War preset, or `SheetRefused` with every fault."""
    catalogue = RULES.default_tables(Options(points=points))
    reading = read_bids(worksheets, catalogue)
    catalogue.collected = reading.collected
    unread = reading.layout.faults
    # With a row or a column unread, or a player too many, the rules would object to things that aren't wrong.
    if any(not fault.lot and fault.rule != "T14" for fault in unread):
        raise SheetRefused(unread)
    table, broken = run_on_paper(catalogue)
    placed = [reading.placed(fault, catalogue) for fault in broken]
    if faults := unread + [fault for fault in placed if not any(_follows(fault, cause) for cause in unread)]:
        raise SheetRefused(faults)
    return Resolved(RULES.view(table, PUBLIC), table.events, reading.layout.notes)


def _follows(fault: SheetFault, unread: SheetFault) -> bool:
    """A cell that couldn't be read counts as empty, which can break a rule in turn."""
    return fault.lot == unread.lot and (fault.player == unread.player or fault.rule == "T4")


def run_on_paper(catalogue: Catalogue) -> tuple[AuctionTable, list[BidFault]]:
    assert catalogue.collected
    seats = [numbered_seat(number, name) for number, name in enumerate(catalogue.collected.names)]
    snapshot = Snapshot(version=RULES.version, moderated=True, seats={seat.key: seat for seat in seats})
    table: AuctionTable = Table(snapshot, Options(), catalogue, Dice(b""))
    table.state = RULES.set_up(table)
    faults = run_collected(table, catalogue.collected)
    table.state.stage = "picks"
    return table, faults
