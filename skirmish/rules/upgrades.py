"""From the formats of 1.0.0, which kept a raid's scenario in its tables."""

import tomllib
from pathlib import Path

from skirmish.rules.objectives import upgraded_victory
from skirmish.rules.old_terrain import upgrade_terrain
from tabletop.rules import Stored, Upgrade

FIRST_WEAPONS = ("breech-loader", "musket", "bow", "spear")


def setup(old: Stored) -> Stored:
    """The scenario is only moved here. It is upgraded as any other is."""
    tables = dict(old["tables"])
    moved = {"scenario": tables.pop("scenario")} if "scenario" in tables else {}
    return {**old, "tables": _with_new_numbers(tables), **moved}


def _with_new_numbers(old: Stored) -> Stored:
    """Armour, mounts, hiding and the weapons that 1.0.0 lacked take their usual numbers."""
    usual = tomllib.loads((Path(__file__).parent.parent / "data" / "numbers.toml").read_text(encoding="utf-8"))
    added = {key: weapon for key, weapon in usual["weapons"].items() if key not in FIRST_WEAPONS}
    weapons = old.get("weapons", {})
    return {**usual, **old, "weapons": {**weapons, **added, **weapons}}


def scenario(old: Stored) -> Stored:
    new = dict(old)
    new["briefing"] = new.pop("story", "")
    new["parts"] = new.pop("special", {})
    if "terrain" in new:
        new["terrain"] = upgrade_terrain(new["terrain"])
    if "guns_to_win" in new.get("victory", {}):
        new["victory"] = upgraded_victory(new["victory"])
    return new


UPGRADES = [Upgrade(setup=setup, scenario=scenario)]
