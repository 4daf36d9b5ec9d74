"""Scenario files as people send them, and as commands name them."""

from typing import Any

from django.core.files.uploadedfile import UploadedFile
from django.http import HttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from accounts.limits import Limit
from accounts.models import Person
from campaigns import games
from campaigns.lobby import Refused
from scenarios.sources import Source, all_shipped
from tabletop.scenario_files import LARGEST_FILE, BadScenario, read_scenario

UPLOADS = Limit("scenario-files", 30, 3600, "You may upload 30 scenarios an hour.")


def _read(data: bytes, name: str) -> Source:
    try:
        return Source.of_file(read_scenario(data, [game.rules for game in games.all_games()]))
    except BadScenario as refusal:
        raise Refused(f"{name}: {refusal}") from None


def uploaded(person: Person, file: "UploadedFile[Any] | None") -> Source:
    """Raises `Refused` and `Limited`."""
    if file is None:
        raise Refused("Choose a scenario file first.")
    UPLOADS.spend(person.pk)
    return _read(file.read(LARGEST_FILE + 1), file.name or "The file")


def named(key_or_path: str) -> Source:
    """One that comes with Regnal, or else a file on this machine. Raises `Refused`."""
    shipped = {source.key: source for source in all_shipped()}
    if key_or_path in shipped:
        return shipped[key_or_path]
    try:
        with open(key_or_path, "rb") as file:
            return _read(file.read(LARGEST_FILE + 1), key_or_path)
    except FileNotFoundError:
        keys = ", ".join(shipped) or "none"
        raise Refused(f"There is no file or scenario “{key_or_path}”. Those that come with Regnal: {keys}.") from None
    except OSError as error:
        raise Refused(f"{key_or_path} can’t be read: {error.strerror}.") from None


def playable(key_or_path: str, ruleset: str | None, players: int | None) -> Source:
    """For `--scenario`. Raises `Refused`."""
    source = named(key_or_path)
    most = source.most_players
    if ruleset not in (None, source.game.key):
        raise Refused(f"“{source.name}” is a scenario for {source.game.key}, not {ruleset}.")
    if faults := source.setup.faults():
        raise Refused(f"“{source.name}” can’t be played. {' '.join(faults)}")
    if players is not None and not 1 <= players <= most:
        raise Refused(f"“{source.name}” takes 1 to {most} players, and --players is {players}.")
    return source


def download(source: Source) -> HttpResponse:
    """Raises `Refused`."""
    name = f"{slugify(source.scenario.name) or 'untitled'}.scenario.json"
    headers = {"Content-Disposition": str(content_disposition_header(True, name))}
    return HttpResponse(source.as_file(), content_type="application/json", headers=headers)
