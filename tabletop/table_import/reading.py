"""The content decides the format. A file's name only gives a title to a table that has none."""

import re
from pathlib import PurePath

from tabletop.spreadsheets import OLD_EXCEL, Worksheet, read_worksheets
from tabletop.table_import.columns import Record, read_columns
from tabletop.table_import.finishing import finish
from tabletop.table_import.foundry import LOOKS_LIKE_JSON, read_foundry
from tabletop.table_import.plain_text import one_line, without_strays
from tabletop.table_import.tables import Draft, ImportedTable, check_rows, quoted
from tabletop.table_import.text import read_text
from tabletop.text_files import MOST_BYTES, Unreadable, decode

UNTITLED = "Untitled table"
WRAPPING = re.compile(r"^```\w* *$|\A//.*(?=\n[{\[])", re.MULTILINE)  # A code fence, or a comment above JSON.
PICTURES = (b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"RIFF")


def read_tables(data: bytes, file_name: str = "") -> list[ImportedTable]:
    """Every table in a file, of which there is at least one. Raises `Unreadable`."""
    path = PurePath(one_line(without_strays(file_name)))
    if data.startswith(PICTURES):
        raise Unreadable("This is a picture. Type or paste the table's text.")
    if data.startswith((b"PK\x03\x04", b"%PDF", OLD_EXCEL)):
        drafts = _workbook(read_worksheets(data))
    else:
        drafts = _text(decode(data, strays=True), from_spreadsheet=path.suffix.lower() in (".csv", ".tsv"))
    return _finished(drafts, path.stem or UNTITLED)


def read_pasted_tables(text: str) -> list[ImportedTable]:
    if len(text[: MOST_BYTES + 1].encode(errors="replace")) > MOST_BYTES:
        raise Unreadable("The text is over the limit of 2 MB.")
    return _finished(_text(text, from_spreadsheet=False), UNTITLED)


def _finished(drafts: list[Draft], name: str) -> list[ImportedTable]:
    check_rows(sum(len(draft.entries) for draft in drafts))
    return [finish(draft, name) for draft in drafts]


def _text(text: str, from_spreadsheet: bool) -> list[Draft]:
    text = WRAPPING.sub("", without_strays(text))
    if not text.strip():
        raise Unreadable("The table is empty.")
    if text.lstrip()[:14].lower().startswith(("{\\rtf", "<!doctype", "<html", "<?xml", "<table")):
        raise Unreadable("This is a web page or a formatted document. Open it, then copy and paste the table.")
    return read_foundry(text) if LOOKS_LIKE_JSON.match(text) else read_text(text, from_spreadsheet)


def _workbook(worksheets: list[Worksheet]) -> list[Draft]:
    """Beside a worksheet with rolls, one without any is taken for notes."""
    check_rows(sum(len(worksheet.rows) - 1 for worksheet in worksheets))
    drafts: list[tuple[str, Draft]] = []
    for worksheet in worksheets:
        row = f"Sheet {quoted(worksheet.name)}, row" if len(worksheets) > 1 else "Row"
        cleaned = ((each.number, [one_line(without_strays(cell)) for cell in each.cells]) for each in worksheet.rows)
        records = [Record(f"{row} {number}", cells) for number, cells in cleaned if any(cells)]
        for draft in read_columns(records):
            draft.name = draft.name or (worksheet.name if len(worksheets) > 1 else "")
            drafts.append((worksheet.name, draft))
    rolled = [draft for _, draft in drafts if _has_rolls(draft)]
    if not rolled:
        return [draft for _, draft in drafts]
    rolled[0].notes += [
        f"The sheet {quoted(name)} has no rolls, and was left out." for name, draft in drafts if not _has_rolls(draft)
    ]
    return rolled


def _has_rolls(draft: Draft) -> bool:
    return bool(draft.dice) or any(entry.span or entry.weight != 1 for entry in draft.entries)
