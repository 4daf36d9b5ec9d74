"""CSV, TSV, xlsx or pasted cells, as rows of text that remember their row numbers."""

import csv
import io
import re
import unicodedata
import warnings
import zipfile
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any

from tabletop.fields import LONGEST_TEXT
from tabletop.text_files import Unreadable, check_size, decode

MOST_UNPACKED = 20 * 1024 * 1024
MOST_ROWS = 10_000
MOST_COLUMNS = 256
MOST_SHEETS = 20
DELIMITERS = "\t,;|"
OLD_EXCEL = b"\xd0\xcf\x11\xe0"
INVISIBLE = re.compile("[\x00-\x08\x0e-\x1f\x7f\xad\u200b\u200e\u200f\u2060\ufeff\ud800-\udfff]")


@dataclass(frozen=True)
class Row:
    """`number` is as the spreadsheet shows it. Cells are stripped, and one past the end is empty."""

    number: int
    cells: Sequence[str]

    def __getitem__(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


@dataclass(frozen=True)
class Worksheet:
    """The rows that aren't empty. A text file is one worksheet with no name."""

    name: str
    rows: list[Row]


def column_letter(column: int) -> str:
    return (column_letter(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)


def read_worksheets(data: bytes) -> list[Worksheet]:
    """The visible worksheets that hold anything, of which there is at least one. The content decides the format."""
    check_size(len(data))
    if data.startswith(OLD_EXCEL):
        raise Unreadable("This is an old (.xls) or password-protected workbook. Save it as plain .xlsx or as CSV.")
    if data.startswith(b"%PDF"):
        raise Unreadable("This is a PDF. Save the spreadsheet itself as .xlsx or as CSV.")
    return _filled(_workbook(data) if data.startswith(b"PK\x03\x04") else [_delimited(decode(data))])


def read_pasted(text: str) -> list[Worksheet]:
    if len(text.replace("\r\n", "\n")) > LONGEST_TEXT:
        raise Unreadable(f"The text is over the limit of {LONGEST_TEXT:,} characters. Upload it as a file.")
    return _filled([_delimited(text)])


def _filled(worksheets: list[Worksheet]) -> list[Worksheet]:
    if filled := [worksheet for worksheet in worksheets if worksheet.rows]:
        return filled
    raise Unreadable("The sheet is empty.")


def _rows(records: Iterable[Sequence[str]]) -> list[Row]:
    rows = []
    for number, record in enumerate(records, 1):
        if not any(record):
            continue
        if any(cell.strip() for cell in record[MOST_COLUMNS:]):
            raise Unreadable(f"Row {number} is over the limit of {MOST_COLUMNS} columns.")
        cells = [unicodedata.normalize("NFC", INVISIBLE.sub("", cell)).strip() for cell in record[:MOST_COLUMNS]]
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            rows.append(Row(number, cells))
        if len(rows) > MOST_ROWS:
            raise Unreadable(f"The sheet is over the limit of {MOST_ROWS:,} rows.")
    return rows


def _delimited(text: str) -> Worksheet:
    text = re.sub(r"\r+\n|\r", "\n", text)
    if declared := re.match(r'"?sep=([^\w\n"])"?\n', text, re.IGNORECASE):
        text, delimiter = text[declared.end() :], declared[1]
    else:
        delimiter = max(DELIMITERS, key=lambda each: _fit(text[:50_000], each))
    return Worksheet("", _rows(_records(text, delimiter)))


def _reader(text: str, delimiter: str) -> Iterator[list[str]]:
    return csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)


def _fit(text: str, delimiter: str) -> tuple[int, int]:
    """How many rows the delimiter splits, and then into how many cells: decimal commas mustn't beat semicolons."""
    widths = Counter(len(record) for record in islice(_reader(text, delimiter), 200) if len(record) > 1)
    return max(((count * min(width - 1, 4), width) for width, count in widths.items()), default=(0, 0))


def _records(text: str, delimiter: str) -> Iterator[list[str]]:
    # An open quotation mark swallows the rest of the file without complaint, this last line included.
    end, number = "\ud800", 0
    try:
        for number, record in enumerate(_reader(f"{text}\n{end}", delimiter), 1):
            if record and record != [end] and record[-1].endswith(end):
                place = f"Row {number}, column {column_letter(len(record) - 1)}"
                raise Unreadable(f"{place} opens a quotation mark that is never closed.")
            yield record
    except csv.Error as error:
        raise Unreadable(f"Row {number + 1} can't be read: {error}.") from error


def _workbook(data: bytes) -> list[Worksheet]:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(part.file_size for part in archive.infolist()) > MOST_UNPACKED:
                raise Unreadable("The workbook is over the limit of 20 MB when unpacked.")
            if not any(name.startswith("xl/") for name in archive.namelist()):
                raise Unreadable("This is not an Excel workbook. Save it as .xlsx or as CSV.")
        with warnings.catch_warnings(action="ignore"):
            return list(_worksheets(data))
    except Unreadable:
        raise
    except Exception as error:  # A damaged file can fail anywhere in the zip, XML or workbook layers.
        raise Unreadable("The workbook is damaged, and can't be opened. Save it again, or as CSV.") from error


def _worksheets(data: bytes) -> Iterator[Worksheet]:
    import openpyxl  # It is large, and most servers never need it.

    values, formulas = (
        openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=only) for only in (True, False)
    )
    for computed, written in islice(zip(values.worksheets, formulas.worksheets, strict=True), MOST_SHEETS):
        if computed.sheet_state == "visible":
            yield Worksheet(computed.title, _rows(_cells(computed, written)))


def _cells(computed: Any, written: Any) -> Iterator[list[str]]:
    # The stated dimensions are often wrong, and a wrong one hides cells or pads out millions of them.
    computed.reset_dimensions()
    written.reset_dimensions()
    cells = 0
    for values, formulas in zip(computed.iter_rows(), written.iter_rows(values_only=True), strict=True):
        cells += len(values) or 1
        if cells > MOST_ROWS * MOST_COLUMNS:
            raise Unreadable(f"The sheet is over the limit of {MOST_ROWS:,} rows and {MOST_COLUMNS} columns.")
        yield [_text(cell, formula) for cell, formula in zip(values, formulas, strict=True)]


def _text(cell: Any, formula: Any) -> str:
    """A formula that was never calculated is given as written, so that it isn't taken for an empty cell."""
    if cell.value is None:
        return "" if formula is None or cell.data_type == "str" else str(getattr(formula, "text", formula))
    return f"{cell.value:.12g}" if isinstance(cell.value, float) else str(cell.value)
