"""From the formats of 1.0.0, which kept a raid's scenario in its tables."""

from skirmish.rules.old_terrain import upgrade_terrain
from tabletop.rules import Stored, Upgrade


def setup(old: Stored) -> Stored:
    """The scenario is only moved here. It is upgraded as any other is."""
    tables = dict(old["tables"])
    moved = {"scenario": tables.pop("scenario")} if "scenario" in tables else {}
    return {**old, "tables": tables, **moved}


def scenario(old: Stored) -> Stored:
    new = dict(old)
    new["briefing"] = new.pop("story", "")
    new["parts"] = new.pop("special", {})
    if "terrain" in new:
        new["terrain"] = upgrade_terrain(new["terrain"])
    return new


UPGRADES = [Upgrade(setup=setup, scenario=scenario)]
