import json
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from skirmish import battle_maps
from tabletop import earth
from tabletop.text_files import Unreadable


class Command(BaseCommand):
    help = "Make hexes of a part of the Earth, or read a battle map, as the editors would."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        actions = parser.add_subparsers(dest="action", required=True)
        box = actions.add_parser("earth", help="Hexes for a box on the Earth.")
        for edge in ("west", "south", "east", "north"):
            box.add_argument(f"--{edge}", type=float, required=True, metavar="DEGREES")
        box.add_argument("--columns", type=int, required=True, help="How many hexes wide. The rows follow from it.")
        box.add_argument("--json", action="store_true", help="Print each hex's terrain and place as one JSON value.")
        show = actions.add_parser("show", help="The size, walls and doors of a Universal VTT battle map.")
        show.add_argument("file", metavar="FILE", help="A .dd2vtt, .uvtt or .df2vtt file, of at most 50 MB.")
        show.add_argument("--json", action="store_true", help="Print the walls and doors as one JSON value.")

    def handle(self, *args: Any, **options: Any) -> None:
        if options["action"] == "show":
            self.show_battle_map(options["file"], options["json"])
        else:
            self.show_earth(options)

    def show_battle_map(self, path: str, as_json: bool) -> None:
        try:
            with Path(path).open("rb") as file:
                found = battle_maps.read_battle_map(file.read(battle_maps.MOST_BYTES + 1))
        except OSError as error:
            raise CommandError(f"{path}: The file can't be opened: {error.strerror}.") from error
        except Unreadable as unreadable:
            raise CommandError(f"{path}: {unreadable}") from unreadable
        if as_json:
            size = {"width": found.width, "height": found.height}
            self.stdout.write(json.dumps({**size, "walls": found.walls, "doors": found.doors, "notes": found.notes}))
            return
        self.stdout.write(f"{found.width:g} by {found.height:g} inches.")
        for kind, lines in (("Wall", found.walls), ("Door", found.doors)):
            for line in lines:
                self.stdout.write(f"{kind}: " + " to ".join(f"{x:.2f},{y:.2f}" for x, y in line))
        for note in found.notes:
            self.stderr.write(note, style_func=str)

    def show_earth(self, options: dict[str, Any]) -> None:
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
