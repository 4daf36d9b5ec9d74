"""From rows of cells to each player's bids."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from difflib import get_close_matches

from auctions.bid_sheets.cells import amount_in, heading_key, is_empty, name_key, round_in, spellings
from auctions.bid_sheets.faults import SheetFault, SheetRefused
from auctions.bid_sheets.layout import Layout, find_layout
from auctions.rules import RULES
from auctions.rules.catalogue import Catalogue, Collected, CollectedBid, Lot
from auctions.rules.collected import BidFault
from auctions.rules.state import INITIAL
from tabletop.fields import tidy_text
from tabletop.fields.base import quoted
from tabletop.spreadsheets import Row, Worksheet

LONGEST_NAME = 200
SUMS = re.compile(
    r"((grand|sub|column|round \d+) ?)?(totals?|sums?|averages?|avg|mean)( bids?| points?)?:?", re.IGNORECASE
)
REMARK = re.compile(r"[#*(`]|//|.*:|(\S+ ){3}|.*\d{4}|.*\.$|(notes?|source|page|end)\b", re.IGNORECASE)


@dataclass
class Reading:
    """`rows` says where each player's bids of each round were found."""

    layout: Layout
    collected: Collected
    rows: dict[tuple[int, int], int] = field(default_factory=dict)

    def placed(self, fault: BidFault, catalogue: Catalogue) -> SheetFault:
        column = next((column for column, lot in self.layout.lots.items() if lot.key == fault.lot), None)
        row = self.rows.get((fault.player, fault.round))
        player, lot = self.collected.names[fault.player], catalogue.lot(fault.lot).name
        return SheetFault(fault.message, row, column, player, lot, fault.rule)


def read_bids(worksheets: Sequence[Worksheet], catalogue: Catalogue) -> Reading:
    """A cell that can't be read leaves a fault in the layout, and the rest is still read."""
    lots = spellings(catalogue)
    layout = find_layout(worksheets, lots)
    rows = [row for row in layout.body if _has_bids(row, layout)]
    names: dict[str, str] = {}
    for row in rows:
        if name := tidy_text(row[layout.player]):
            names.setdefault(name_key(name), name)
    if len(names) not in RULES.players:
        message = f"A Throne War has 2 to 12 players, and the rows under this header name {len(names)}."
        raise SheetRefused([SheetFault(message, layout.header.number, layout.player), *layout.faults])
    players = {key: player for player, key in enumerate(names)}
    reading = Reading(layout, Collected(names=list(names.values()), bids=[], keeps=[None] * len(names)))
    for row in rows:
        _read_row(reading, row, players.get(name_key(tidy_text(row[layout.player]))))
    _find_strangers(reading)
    _read_keeps(reading, rows, lots, [lot for lot in catalogue.auctioned(len(names)) if lot.category == "position"])
    return reading


def _has_bids(row: Row, layout: Layout) -> bool:
    """Whether it is a player's row, and not a repeated header, a rule, a row of totals or a remark."""
    name = row[layout.player]
    blank = all(is_empty(row[column]) for column in layout.lots)
    if all(row[column] == layout.header[column] for column in layout.lots) or (blank and is_empty(name)):
        return False
    remark = blank and sum(map(bool, row.cells)) <= 2 and REMARK.match(name)
    if remark or SUMS.fullmatch(name) or SUMS.fullmatch(row[0]) or (not name and _adds_up(row, layout)):
        layout.notes.append(f"Row {row.number}{name and f', {quoted(name)},'} was not read as a player.")
        return False
    return True


def _adds_up(row: Row, layout: Layout) -> bool:
    if row is layout.body[-1]:
        with suppress(ValueError):
            sums = {column: sum(amount_in(each[column]) for each in layout.body[:-1]) for column in layout.lots}
            return all(amount_in(row[column]) == total for column, total in sums.items())
    return False


def _read_row(reading: Reading, row: Row, player: int | None) -> None:
    layout = reading.layout
    name = "" if player is None else reading.collected.names[player][:LONGEST_NAME]

    def refuse(message: str, column: int | None, lot: str = "", rule: str | None = None) -> None:
        layout.faults.append(SheetFault(message, row.number, column, name, lot, rule))

    if player is None:
        return refuse("These bids have no player's name.", layout.player)
    if name != reading.collected.names[player]:
        refuse(f"A name has at most {LONGEST_NAME} characters.", layout.player)
    try:
        round = INITIAL if layout.round is None else round_in(row[layout.round])
    except ValueError as error:
        return refuse(str(error), layout.round)
    if (first := reading.rows.setdefault((player, round), row.number)) != row.number:
        advice = "If these are raises, give them a later number in a Round column."
        return refuse(f"{name} already has bids for round {round}, in row {first}. {advice}", layout.player)
    for column, lot in layout.lots.items():
        try:
            if amount := amount_in(row[column]):
                reading.collected.bids.append(CollectedBid(player=player, round=round, lot=lot.key, amount=amount))
        except ValueError as error:
            refuse(str(error), column, lot.name, "T6" if lot.prize else "T2" if lot.category == "power" else "TH2")


def _find_strangers(reading: Reading) -> None:
    """Raises with no initial bids are usually a name misspelt."""
    names = reading.collected.names
    bidders = [name for player, name in enumerate(names) if (player, INITIAL) in reading.rows]
    refused = {fault.player for fault in reading.layout.faults}
    for (player, _), row in reading.rows.items():
        if (name := names[player]) not in (*bidders, *refused):
            guess = "".join(f" Did you mean {close}?" for close in get_close_matches(name, bidders, n=1))
            message = f"{name} has raises, but no row of initial bids (round 1).{guess}"
            reading.layout.faults.append(SheetFault(message, row, reading.layout.player, name, rule="T3"))


def _read_keeps(reading: Reading, rows: Sequence[Row], lots: Mapping[str, Lot], positions: Sequence[Lot]) -> None:
    """A post such as "Northern Fleet" stands for its lot, and a later round's word replaces an earlier one."""
    column, by_number = reading.layout.keeps, {row.number: row for row in rows}
    if column is None:
        return
    known = {**lots, **{heading_key(pick): lot for lot in positions for pick in lot.picks}}
    for (player, _), number in sorted(reading.rows.items()):
        cell = by_number[number][column]
        if lot := known.get(heading_key(cell)):
            reading.collected.keeps[player] = lot.key
        elif not is_empty(cell) and cell != "0":
            message = (
                f"{quoted(cell)} is not a position to keep. Name one of: {', '.join(lot.name for lot in positions)}."
            )
            reading.layout.faults.append(
                SheetFault(message, number, column, reading.collected.names[player], rule="T14")
            )
