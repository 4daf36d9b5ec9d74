import json
import sys
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from auctions.bid_sheets.faults import SheetRefused
from auctions.bid_sheets.resolving import resolve_sheet
from auctions.results import as_json, as_lines
from auctions.rules.catalogue import MOST_POINTS
from tabletop.spreadsheets import read_worksheets
from tabletop.text_files import MOST_BYTES, Unreadable, read_limited


class Command(BaseCommand):
    help = "Resolve a Throne War from a sheet of bids."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("action", choices=["resolve"])
        parser.add_argument("sheet", metavar="SHEET", help="A CSV, TSV or xlsx file, or - for standard input.")
        parser.add_argument("--points", type=int, default=500, metavar="N", help="Each player's budget (default 500).")
        parser.add_argument("--json", action="store_true", help="Print the result as one JSON value.")

    def handle(self, *args: Any, sheet: str, points: int, **options: Any) -> None:
        if not 1 <= points <= MOST_POINTS:
            raise CommandError(f"--points must be from 1 to {MOST_POINTS}, not {points}.")
        try:
            data = sys.stdin.buffer.read(MOST_BYTES + 1) if sheet == "-" else read_limited(sheet)
            resolved = resolve_sheet(read_worksheets(data), points)
        except Unreadable as unreadable:
            raise CommandError(f"{sheet}: {unreadable}") from unreadable
        except SheetRefused as refused:
            raise CommandError(f"{sheet} was refused.\n{refused}") from refused
        if options["json"]:
            self.stdout.write(json.dumps(as_json(resolved.view, resolved.events), indent=2))
        else:
            self.stdout.write("\n".join(as_lines(resolved.view, resolved.events)).strip())
        for note in resolved.notes:
            self.stderr.write(note, style_func=str)
