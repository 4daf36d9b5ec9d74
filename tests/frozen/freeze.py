"""Keeps what this release stores and offers: `python -m tests.frozen.freeze`. See docs/testing.md."""

import json
import lzma
import os
import shutil
import sys
import tempfile
from pathlib import Path

import django

from regnal import __version__
from tests.frozen.python_names import promised_lines
from tests.frozen.releases import HERE, write_json

# As if long ago, so that from the first day the tests meet what a later release will: data that has lain unused.
STOCK = """
import datetime, time_machine
from tests.frozen.stocking import stock
with time_machine.travel(datetime.datetime.now(datetime.UTC) - datetime.timedelta(days=400)):
    stock({report!r})
"""


def freeze_saves(folder):
    from campaigns.games import all_games
    from tests.frozen.saves import find_saves

    (folder / "saves").mkdir()
    for game in all_games():
        if game.key != "wager":
            write_json(folder / "saves" / f"{game.key}.json.xz", found := find_saves(game.rules))
            print(f"{game.name}: {len(found['saves'])} saves")


def freeze_interface(folder):
    from tests.frozen.interface import LISTS, openapi

    write_json(folder / "openapi.json", openapi())
    for name, lines in {**LISTS, "python.txt": promised_lines}.items():
        (folder / name).write_text("".join(f"{line}\n" for line in sorted(lines())))


def freeze_server(folder):
    from tests.harness.deployment import ROOT, Deployment

    with Deployment(PYTHONPATH=str(ROOT)) as server:
        server.regnal("migrate")
        server.python(STOCK.format(report=str(report := server.folder / "report.json")))
        write_json(folder / "campaigns.json.xz", campaigns := json.loads(report.read_text()))
        exports = {each["export"]: each["id"] for each in campaigns if "export" in each}
        for name, campaign in exports.items():
            server.regnal("export", campaign, name)
        shutil.copytree(server.folder / "scenarios", folder / "scenarios")
        server.regnal("backup", "server.backup")
        server.sql(f"VACUUM INTO '{server.folder / 'whole.sqlite3'}'")
        (folder / "regnal.sqlite3.xz").write_bytes(lzma.compress((server.folder / "whole.sqlite3").read_bytes()))
        for made in (*exports, "server.backup", "data/secret-key"):
            shutil.copyfile(server.folder / made, folder / Path(made).name)


def main():
    if (release := HERE / __version__).exists():
        sys.exit(f"{__version__} is frozen already, and must stay as it is. Raise the version in regnal/__init__.py.")
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    from django.core.management import call_command

    call_command("migrate", verbosity=0)
    with tempfile.TemporaryDirectory() as draft:
        for freeze in (freeze_server, freeze_interface, freeze_saves):
            freeze(Path(draft))
        shutil.copytree(draft, release)
    print(f"Commit {release.relative_to(HERE.parents[1])}.")


if __name__ == "__main__":
    main()
