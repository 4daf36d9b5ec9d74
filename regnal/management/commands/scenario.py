import json
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from campaigns.lobby import Refused
from scenarios import files, illustrations
from scenarios.sources import Source, all_shipped
from tabletop.scenarios import Problem


class Command(BaseCommand):
    help = "List the scenarios that come with Regnal, write one to a file, or check a file."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        actions = parser.add_subparsers(dest="action", required=True)
        listing = actions.add_parser("list", help="The scenarios that come with Regnal.")
        export = actions.add_parser("export", help="Write one as the file that the editor downloads and uploads.")
        export.add_argument("key", metavar="KEY")
        export.add_argument("file", metavar="FILE")
        check = actions.add_parser("check", help="Say whether a scenario can be played, and exit 1 if not.")
        check.add_argument("file", metavar="FILE")
        for each in (listing, export, check):
            each.add_argument("--json", action="store_true", help="Print the answer as one JSON value.")

    def handle(self, *args: Any, action: str, **options: Any) -> None:
        self.as_json = options["json"]
        if action == "list":
            self._list()
        elif action == "export":
            self._export(options["key"], options["file"])
        else:
            self._check(options["file"])

    def _say(self, value: dict[str, Any], lines: list[str]) -> None:
        if self.as_json or lines:
            self.stdout.write(json.dumps(value) if self.as_json else "\n".join(lines))

    def _list(self) -> None:
        rows, lines = [], []
        for source in all_shipped():
            most = source.most_players
            rows.append({"key": source.key, "ruleset": source.game.key, "name": source.name, "players": [1, most]})
            lines.append(f"{source.key}: {source.name}, for {source.game.name} and 1 to {most} players")
        self._say({"scenarios": rows}, lines)

    def _export(self, key: str, file: str) -> None:
        shipped = {source.key: source for source in all_shipped()}
        if key not in shipped:
            raise CommandError(f"There is no scenario “{key}”. Those that come with Regnal: {', '.join(shipped)}.")
        try:
            Path(file).write_bytes(shipped[key].as_file())
        except OSError as error:
            raise CommandError(f"{file} can’t be written: {error.strerror}.") from None
        self._say({"key": key, "file": file}, [f"“{shipped[key].name}” is in {file}."])

    def _check(self, file: str) -> None:
        try:
            source = files.named(file)
            problems = _problems(source)
        except Refused as refusal:
            self._say({"ok": False, "ruleset": None, "problems": [str(refusal)], "warnings": []}, [])
            raise CommandError(str(refusal)) from None
        faults = [problem.with_place for problem in problems if not problem.warning]
        warnings = [problem.with_place for problem in problems if problem.warning]
        lines = [] if faults else [f"“{source.name}” can be played in {source.game.name}."]
        lines += [f"Warning: {warning}" for warning in warnings]
        self._say({"ok": not faults, "ruleset": source.game.key, "problems": faults, "warnings": warnings}, lines)
        if faults:
            raise CommandError("\n".join([f"{file} can’t be played.", *faults]))


def _problems(source: Source) -> list[Problem]:
    return [*source.setup.problems(), *illustrations.missing(source.scenario, source.pictures())]
