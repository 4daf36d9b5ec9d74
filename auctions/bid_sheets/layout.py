"""Finding the header, and what each column under it holds."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from difflib import get_close_matches

from auctions.bid_sheets.cells import AMOUNT, heading_key, is_empty
from auctions.bid_sheets.faults import SheetFault, SheetRefused
from auctions.rules.catalogue import Lot, slug
from tabletop.fields.base import quoted
from tabletop.spreadsheets import Row, Worksheet, column_letter

PLAYER = ("player", "playername", "name", "bidder", "character", "charactername", "pc", "who")
ROUND = ("round", "rnd", "rd", "roundno", "roundnumber")
KEEPS = ("keep", "keeping", "kept", "keepposition", "positiontokeep", "positionkept")
BOOKKEEPING = {
    "total", "totals", "subtotal", "sum", "spent", "left", "remaining", "remainder", "balance", "budget", "unspent",
    "average", "mean", "note", "notes", "comment", "comments", "remarks", "id", "no", "index", "row", "seat", "unnamed",
}  # fmt: skip


@dataclass
class Layout:
    header: Row
    body: Sequence[Row]
    player: int = 0
    round: int | None = None
    keeps: int | None = None
    lots: dict[int, Lot] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    faults: list[SheetFault] = field(default_factory=list)


def find_layout(worksheets: Sequence[Worksheet], lots: Mapping[str, Lot]) -> Layout:
    """Of the first worksheet that has a header."""
    for worksheet in worksheets:
        for index, row in enumerate(worksheet.rows[:50]):
            keys = [heading_key(cell) for cell in row.cells]
            if sum(key in lots for key in keys) + any(key in PLAYER for key in keys) >= 2:
                layout = _columns(row, worksheet.rows[index + 1 :], lots)
                if len(worksheets) > 1:
                    layout.notes.insert(0, f"Only the worksheet {quoted(worksheet.name)} was read.")
                return layout
    rows = worksheets[0].rows
    sideways = sum(heading_key(row[0]) in lots for row in rows[:50]) >= 2
    cause = "The lots run down the side" if sideways else "No header was found"
    message = f"{cause}. A sheet needs a row such as “Player, Psyche, Strength, …”, and then a row for each player."
    raise SheetRefused([SheetFault(message, rows[0].number, 0)])


def _columns(header: Row, body: Sequence[Row], lots: Mapping[str, Lot]) -> Layout:
    layout = Layout(header, body)
    keys = [heading_key(header[column]) for column in range(max(len(row.cells) for row in [header, *body]))]
    layout.player = _player_column(keys, header, body, lots)
    seen: dict[str, int] = {}
    for column, key in enumerate(keys):
        kind = lots[key].name if key in lots else "Round" if key in ROUND else "Keeps" if key in KEEPS else None
        if column == layout.player:
            continue
        if kind is None:
            _stray_column(layout, column, lots)
        elif seen.setdefault(kind, column) != column:
            message = f"{kind} already has column {column_letter(seen[kind])}. Keep one of the two."
            layout.faults.append(SheetFault(message, header.number, column))
        elif key in lots:
            layout.lots[column] = lots[key]
    layout.round, layout.keeps = seen.get("Round"), seen.get("Keeps")
    return layout


def _player_column(keys: list[str], header: Row, body: Sequence[Row], lots: Mapping[str, Lot]) -> int:
    named = [keys.index(name) for name in PLAYER if name in keys]
    first_lot = next(column for column, key in enumerate(keys) if key in lots)
    worded = [column for column in range(first_lot) if body and any(map(str.isalpha, body[0][column]))]
    for column in named + [column for column in worded if keys[column] not in ROUND + KEEPS]:
        return column
    raise SheetRefused([SheetFault("No column names the players. Head one “Player”.", header.number, 0)])


def _stray_column(layout: Layout, column: int, lots: Mapping[str, Lot]) -> None:
    """Totals and remarks are passed over. Other numbers might be bids under a misspelt name, so they are refused."""
    heading = layout.header[column]
    filled = [row for row in layout.body if not is_empty(row[column])]
    numbers = [row for row in filled if AMOUNT.fullmatch(row[column].casefold())]
    close = get_close_matches(heading_key(heading), [*lots, KEEPS[0], ROUND[0]], n=1, cutoff=0.75)
    counts_rows = column < layout.player and not close
    if not filled:
        return
    if counts_rows or BOOKKEEPING & set(slug(heading[:200]).split("-")) or not (numbers or close):
        layout.notes.append(
            f"Column {column_letter(column)}{heading and f', {quoted(heading)},'} was not read as bids."
        )
    elif heading:
        guess = f" Did you mean {lots[close[0]].name if close[0] in lots else close[0].title()}?" if close else ""
        message = f"{quoted(heading)} is not a lot.{guess} Rename the column, or remove it."
        layout.faults.append(SheetFault(message, layout.header.number, column))
    else:
        message = f"{quoted(numbers[0][column])} is in a column with no heading."
        layout.faults.append(SheetFault(message, numbers[0].number, column))
