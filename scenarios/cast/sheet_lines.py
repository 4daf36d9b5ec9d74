"""A spreadsheet's rows as cells under their headings."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass

from tabletop.csv_out import FORMULA
from tabletop.scenarios import repeated
from tabletop.spreadsheets import Row, Worksheet, column_letter
from tabletop.text_files import Unreadable

MOST_LINES = 1500
SIDE_HEADINGS = {"side", "country", "house", "nation", "faction", "kingdom", "dynasty"}
PART_HEADINGS = ("part", "role", "type")


def plain(text: str) -> str:
    """For comparing names: without case, accents, spaces or punctuation."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text.casefold()))) or text


@dataclass
class Line:
    """`cells` has those that aren't empty, by heading. `side` is from the column that names a side, if there is one."""

    place: str
    side: str
    cells: dict[str, str]

    def heading(self, wanted: str) -> str | None:
        return next((heading for heading in self.cells if plain(heading) == wanted), None)


@dataclass
class Sheet:
    lines: list[Line]
    unused: list[str]


def read_lines(worksheets: Iterable[Worksheet], side_word: str) -> Sheet:
    """Raises `Unreadable`."""
    sheet, found, worksheets = Sheet([], []), False, list(worksheets)
    for worksheet in worksheets:
        where = f"“{worksheet.name}”, row" if len(worksheets) > 1 else "Row"
        header = max(worksheet.rows[:20], key=_likeness_to_a_header)
        if not _likeness_to_a_header(header):
            sheet.unused.append(f"The sheet “{worksheet.name}” has no row of headings.")
            continue
        found = True
        if twice := repeated(plain(cell) for cell in header.cells if cell):
            name = next(cell for cell in header.cells if plain(cell) == twice[0])
            raise Unreadable(f"Two columns are headed “{name}”. Rename or remove one.")
        headings = [plain(cell) for cell in header.cells]
        named = [column for column, heading in enumerate(headings) if heading in SIDE_HEADINGS]
        side = headings.index(side_word) if side_word in headings else next(iter(named), None)
        for row in worksheet.rows:
            if row.number < header.number:
                sheet.unused.append(f"{where} {row.number} is above the headings.")
            elif plain(row[0]) in ("total", "totals") or not any(map(str.isalnum, "".join(row.cells))):
                sheet.unused.append(f"{where} {row.number}, “{row[0][:20]}”, is no part of a cast.")
            elif row.cells != header.cells:
                sheet.lines.append(_line(f"{where} {row.number}", row, header, side))
    if not found:
        wanted = f"“{side_word.capitalize()}”, “Part” or “Name”"
        raise Unreadable(f"No row of headings was found. One column must be headed {wanted}.")
    if len(sheet.lines) > MOST_LINES:
        raise Unreadable(f"The sheet is over the limit of {MOST_LINES:,} rows for a cast.")
    if not sheet.lines:
        raise Unreadable("The sheet has headings, and no rows under them.")
    return sheet


def _likeness_to_a_header(row: Row) -> int:
    known = {plain(cell) for cell in row.cells} & {*SIDE_HEADINGS, *PART_HEADINGS, "name"}
    return 2 * len(known) + (len(row.cells) > 1) if known else 0


def _line(place: str, row: Row, header: Row, side: int | None) -> Line:
    cells = {
        header[column] or f"Column {column_letter(column)}": _unescaped(cell)
        for column, cell in enumerate(row.cells)
        if cell and column != side
    }
    return Line(place, "" if side is None else " ".join(_unescaped(row[side]).split()), cells)


def _unescaped(cell: str) -> str:
    """A download puts an apostrophe before text that a spreadsheet would take for a formula."""
    return re.sub(r"(^|[;\t\r\n])'(?=(.{0,40}))", lambda it: it[1] if FORMULA.match(it[2]) else it[0], cell)
