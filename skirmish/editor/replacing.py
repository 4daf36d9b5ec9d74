"""Putting a new table in a scenario. Its forces and objectives stay, and so need places on the new one."""

from collections.abc import Sequence
from typing import Any

from scenarios.working import Work
from skirmish.editor.things import Json
from skirmish.rules.forces import SIDES, Zone
from skirmish.rules.terrain import Spot, Terrain


def replace_table(work: Work, terrain: Terrain, zones: Sequence[Zone] = (), prize: Spot | None = None) -> Work:
    """Each place keeps its share of the width and the depth, except that `zones` and `prize` say where theirs are."""

    def rewrite(scenario: Json) -> Json:
        across, down = terrain.width / scenario["terrain"]["width"], terrain.depth / scenario["terrain"]["depth"]

        def stretched(spot: Any) -> Spot:
            return min(round(spot[0] * across, 2), terrain.width), min(round(spot[1] * down, 2), terrain.depth)

        for placed in _with_places(scenario):
            placed["at"] = stretched(placed["at"])
        for zone in scenario["zones"]:
            zone["points"] = [stretched(corner) for corner in zone["points"]]
        if prize and scenario["parts"]["prize"]:
            scenario["parts"]["prize"]["at"] = prize
        if zones:
            scenario["zones"] = _with_keys_of(scenario["zones"], zones)
        elif not scenario["zones"] and not terrain.quarters:
            scenario["zones"] = _facing_zones(terrain)
        return scenario | {"terrain": terrain.model_dump(mode="json")}

    return work.change(rewrite)


def _with_places(scenario: Json) -> list[Json]:
    units = [unit for side in SIDES for unit in scenario[side]]
    objectives = [objective for side in SIDES for objective in scenario["victory"][side]["objectives"]]
    return [each for each in (*units, *objectives, scenario["parts"]["prize"]) if each and each["at"]]


def _with_keys_of(old: list[Json], zones: Sequence[Zone]) -> list[Json]:
    """A unit names its zone by key, so each side's new zones take its old ones' keys, in order."""
    spare = {side: [zone["key"] for zone in old if zone["side"] == side] for side in SIDES}
    taken = {zone["key"] for zone in old}
    fresh = (key for number in range(1, 100) if (key := f"zone-{number}") not in taken)
    keys = [spare[zone.side].pop(0) if spare[zone.side] else next(fresh) for zone in zones]
    return [zone.model_dump(mode="json") | {"key": key} for zone, key in zip(zones, keys, strict=True)]


def _facing_zones(terrain: Terrain) -> list[Json]:
    width, depth = terrain.width, terrain.depth
    deep = round(depth / 4, 2)
    strips = [("attackers", "South", depth - deep, depth), ("defenders", "North", 0, deep)]
    return [
        {
            "key": f"zone-{number}",
            "name": name,
            "side": side,
            "points": [(0, top), (width, top), (width, low), (0, low)],
        }
        for number, (side, name, top, low) in enumerate(strips, 1)
    ]
