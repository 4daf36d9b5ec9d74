"""Faults in a random order, again and again, while bots play all five games. See docs/testing.md.

python -m benchmarks.soak [--minutes 30] [--seed N] [--embedded]
"""

import argparse
import os
import random
import shutil
import tempfile
import time
from collections import Counter
from typing import Any

import django


def soak(trial: Any, faults: list[Any], minutes: float, chance: random.Random) -> Counter[str]:
    """Whole rounds, each of which has every fault once."""
    ends, undergone = time.monotonic() + minutes * 60, Counter[str]()
    while not undergone or time.monotonic() < ends:
        for fault in chance.sample(faults, len(faults)):
            print(fault.__name__.replace("_", " "), end=": ", flush=True)
            began = time.monotonic()
            trial.undergo(fault)
            undergone[fault.__name__] += 1
            print(f"nothing lost, {time.monotonic() - began:.0f} s", flush=True)
    return undergone


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=float, default=30)
    parser.add_argument("--seed", type=int, default=random.randrange(10_000), help="for the order of the faults")
    parser.add_argument("--embedded", action="store_true", help="on SQLite, and not docker-compose.yml's services")
    options = parser.parse_args()
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    from campaigns.games import all_games
    from tests.faults import faults
    from tests.faults.trial import Trial
    from tests.harness.compose import Stack
    from tests.harness.deployment import Deployment

    print(f"Seed {options.seed}")
    rulesets = [game.key for game in all_games() if game.key != "wager"]
    with Deployment() if options.embedded else Stack() as server:
        try:
            with Trial(server.serve() if options.embedded else server.up(), rulesets, at_once=5) as trial:
                chosen = faults.EMBEDDED if options.embedded else faults.IN_PRODUCTION
                undergone = soak(trial, chosen, options.minutes, random.Random(options.seed))
        except BaseException:
            kept = tempfile.mkdtemp(prefix="regnal-soak-")
            for log in server.folder.glob("*.log"):
                shutil.copy(log, kept)
            print(f"\nThe logs are in {kept}")
            raise
    moves, windows = sum(trial.moves.values()), sum(trial.windows.values())
    print(f"{undergone.total()} faults, {len(trial.moves)} campaigns, {moves:,} moves, {windows:,} windows.")


if __name__ == "__main__":
    main()
