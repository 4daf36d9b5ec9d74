"""Upgrades a real 1.0.0 server in mid-turn, and stops at the first thing that is lost or broken."""

import argparse
import os
import sys
from pathlib import Path

import django

from benchmarks.speed.release import installed
from tests.harness.deployment import Deployment


def try_upgrade(old: Path, production: bool) -> None:
    from benchmarks.upgrade.server import Server
    from benchmarks.upgrade.trial import Trial

    steps = (
        Trial.stop_with_letters_unsent,
        Trial.upgrade,
        Trial.everyone_sees_what_they_saw,
        Trial.old_links_work,
        Trial.every_page_opens,
        Trial.unsent_letters_go_once,
        Trial.replies_are_played,
        Trial.the_table_battle_is_reported,
        Trial.every_game_is_finished,
    )
    with Deployment() as deployment:
        try:
            trial = Trial(Server(deployment, old, production))
            for step in steps:
                print(f"  {step(trial)}.", flush=True)
        except Exception:
            for log in deployment.folder.glob("*.log"):
                print(f"The end of {log.name}:\n{log.read_text()[-2000:]}", file=sys.stderr)
            raise


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.upgrade", description=__doc__)
    parser.add_argument("--only", choices=("sqlite", "postgres"), help="postgres has Redis and Celery too")
    parser.add_argument("--against", type=Path, metavar="FOLDER", help="a checkout of 1.0.0, after `make test` there")
    arguments = parser.parse_args()
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    old = (arguments.against or installed()).resolve()
    for database in [arguments.only] if arguments.only else ["sqlite", "postgres"]:
        print(f"On {database}:", flush=True)
        try_upgrade(old, production=database == "postgres")


if __name__ == "__main__":
    main()
