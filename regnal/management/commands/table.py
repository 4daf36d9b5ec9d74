import json
import sys
from collections.abc import Iterator
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from tabletop.table_import import ImportedTable, read_tables
from tabletop.text_files import MOST_BYTES, Unreadable, read_limited

MOST_MESSAGES = 50


class Command(BaseCommand):
    help = "Read a roll table as the importer would."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("action", choices=["show"])
        parser.add_argument(
            "file", metavar="FILE", help="JSON, CSV, TSV, xlsx, Markdown or text; - for standard input."
        )
        parser.add_argument("--table", type=int, metavar="N", help="Which table of several (default 1).")
        parser.add_argument("--json", action="store_true", help="Print the table as one JSON value.")

    def handle(self, *args: Any, file: str, table: int | None, **options: Any) -> None:
        try:
            data = sys.stdin.buffer.read(MOST_BYTES + 1) if file == "-" else read_limited(file)
            tables = read_tables(data, "" if file == "-" else file)
        except Unreadable as unreadable:
            raise CommandError(f"{file}: {unreadable}") from unreadable
        if table is not None and not 1 <= table <= len(tables):
            raise CommandError(f"--table must be from 1 to {len(tables)} for {file}, not {table}.")
        shown = tables[(table or 1) - 1]
        self.stdout.write(json.dumps(as_json(shown), indent=2) if options["json"] else "\n".join(as_lines(shown)))
        messages = [*shown.problems, *shown.notes]
        if len(messages) > MOST_MESSAGES:
            messages[MOST_MESSAGES:] = [f"And {len(messages) - MOST_MESSAGES:,} more, which --json lists."]
        if table is None and len(tables) > 1:
            messages.append(f"This is the first of {len(tables)} tables in the file. --table N shows another.")
        for message in messages:
            self.stderr.write(message, style_func=str)


def as_json(table: ImportedTable) -> dict[str, Any]:
    rows = [
        {"low": row.low, "high": row.high, "text": row.text}
        | ({"description": row.description} if row.description else {})
        for row in table.rows
    ]
    more = {"description": table.description, "problems": table.problems, "notes": table.notes}
    return {"name": table.name, "dice": table.dice, "rows": rows, **more}


def as_lines(table: ImportedTable) -> Iterator[str]:
    yield f"{table.name} ({table.dice})"
    if table.description:
        yield table.description
    rolls = [str(row.low) if row.low == row.high else f"{row.low}–{row.high}" for row in table.rows]
    width = max(map(len, rolls))
    for roll, row in zip(rolls, table.rows, strict=True):
        yield f"{roll:>{width}}  {row.text}"
        if row.description:
            yield f"{'':{width}}    {row.description}"
