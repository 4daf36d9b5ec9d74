"""The scenarios that come with the game, which the option `scenario` names."""

import json
from functools import cache
from pathlib import Path
from typing import Any

from skirmish.rules.scenario import Scenario
from skirmish.rules.upgrades import UPGRADES

DATA = Path(__file__).parent.parent / "data"
FOLDER = DATA / "scenarios"


@cache
def _files() -> dict[str, dict[str, Any]]:
    return {path.stem: json.loads(path.read_bytes()) for path in sorted(FOLDER.glob("*.json"))}


def scenario_names() -> dict[str, str]:
    return {key: file["scenario"]["name"] for key, file in _files().items()}


@cache
def shared(key: str) -> Scenario:
    """Everyone has the same object, so it must not be changed."""
    stored = _files()[key]["scenario"]
    for upgrade in UPGRADES[_files()[key]["version"] - 1 :]:
        stored = upgrade.scenario(stored)
    return Scenario.model_validate(stored)


def standard(key: str) -> Scenario:
    """A copy that may be changed."""
    return shared(key).model_copy(deep=True)
