import json
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from tabletop import earth


class Command(BaseCommand):
    help = "Make hexes of a part of the Earth, as the map editor would."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        actions = parser.add_subparsers(dest="action", required=True)
        box = actions.add_parser("earth", help="Hexes for a box on the Earth.")
        for edge in ("west", "south", "east", "north"):
            box.add_argument(f"--{edge}", type=float, required=True, metavar="DEGREES")
        box.add_argument("--columns", type=int, required=True, help="How many hexes wide. The rows follow from it.")
        box.add_argument("--json", action="store_true", help="Print each hex's terrain and place as one JSON value.")

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            sheet = earth.Sheet.over(*(options[key] for key in ("west", "south", "east", "north", "columns")))
        except earth.BadBox as bad:
            raise CommandError(str(bad)) from bad
        ground = earth.ground(sheet)
        if not options["json"]:
            self.stdout.write(ground.grid.replace("/", "\n").replace("p", "#"))
            self.stdout.write(f"{sheet.columns} by {sheet.rows} hexes, each about {sheet.kilometres:.0f} km across.")
            return
        found = {}
        for hex, terrain in ground.terrain.items():
            longitude, latitude = sheet.middle(hex)
            found[hex] = {"terrain": terrain, "lon": round(longitude, 5), "lat": round(latitude, 5)}
        self.stdout.write(json.dumps({"hexes": found, "columns": sheet.columns, "rows": sheet.rows}))
