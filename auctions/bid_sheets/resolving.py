from collections.abc import Sequence
from dataclasses import dataclass

from auctions.bid_sheets.faults import SheetFault, SheetRefused
from auctions.bid_sheets.reading import read_bids
from auctions.rules import RULES
from auctions.rules.collected import run_on_paper
from auctions.rules.options import Options
from auctions.rules.view import View
from tabletop.events import Event
from tabletop.seats import PUBLIC
from tabletop.spreadsheets import Worksheet


@dataclass(frozen=True)
class Resolved:
    """`view.catalogue` carries the bids, and is all that a campaign needs to go on from here."""

    view: View
    events: list[Event]
    notes: list[str]


def resolve_sheet(worksheets: Sequence[Worksheet], points: int | None = None) -> Resolved:
    """The result by the Throne War preset, or `SheetRefused` with every fault."""
    options = Options(points=points)
    catalogue = RULES.default_tables(options)
    reading = read_bids(worksheets, catalogue)
    unread = reading.layout.faults
    # With a row or a column unread, or a player too many, the rules would object to things that aren't wrong.
    if any(not fault.lot and fault.rule != "T14" for fault in unread):
        raise SheetRefused(unread)
    table, broken = run_on_paper(options, catalogue, reading.collected)
    placed = [reading.placed(fault, catalogue) for fault in broken]
    if faults := unread + [fault for fault in placed if not any(_follows(fault, cause) for cause in unread)]:
        raise SheetRefused(faults)
    return Resolved(RULES.view(table, PUBLIC), table.events, reading.layout.notes)


def _follows(fault: SheetFault, unread: SheetFault) -> bool:
    """A cell that couldn't be read counts as empty, which can break a rule in turn."""
    return fault.lot == unread.lot and (fault.player == unread.player or fault.rule == "T4")
