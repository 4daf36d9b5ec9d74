"""CSV for people to open in a spreadsheet, in which no text can become a formula."""

import csv
import io
import re
from collections.abc import Iterable

# A spreadsheet set to semicolons or tabs splits a line there too, so a formula can also start in mid-cell.
FORMULA = re.compile(r"(^|[;\t\r\n])(?=[\s\"]*[=+\-@＝＋－＠])")


def safe_cell(value: object) -> object:
    """Numbers stay numbers. Text that could start a formula gets an apostrophe, which spreadsheets read as "text"."""
    if value is None:
        return ""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, int | float):
        return value
    return FORMULA.sub(r"\1'", str(value))


def csv_bytes(rows: Iterable[Iterable[object]]) -> bytes:
    """UTF-8 with a byte-order mark, without which Excel misreads accents."""
    text = io.StringIO()
    csv.writer(text).writerows([safe_cell(value) for value in row] for row in rows)
    return text.getvalue().encode("utf-8-sig")
