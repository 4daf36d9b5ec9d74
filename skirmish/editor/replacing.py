"""Putting a new table in a scenario. Its forces and objectives stay, and so need places on the new one."""

from collections.abc import Sequence
from typing import Any

from scenarios.working import Work
from skirmish.editor.things import Json
from skirmish.rules.blank import ZONE_DEPTH
from skirmish.rules.forces import SIDES, Zone
from skirmish.rules.terrain import Spot, Terrain

DEEPEST_ZONE = 0.38  # As a share of the table. Two such zones are 2 inches apart on a table of 9.


def replace_table(work: Work, terrain: Terrain, zones: Sequence[Zone] = (), prize: Spot | None = None) -> Work:
    """Each place keeps its share of the width and the depth, except that `zones` and `prize` say where theirs are."""

    def rewrite(scenario: Json) -> Json:
        across, down = terrain.width / scenario["terrain"]["width"], terrain.depth / scenario["terrain"]["depth"]

        def stretched(spot: Any) -> Spot:
            return min(round(spot[0] * across, 2), terrain.width), min(round(spot[1] * down, 2), terrain.depth)

        for placed in _with_places(scenario):
            placed["at"] = stretched(placed["at"])
        for zone in scenario["zones"]:
            xs, ys = zip(*zone["points"], strict=True)
            xs = _zone_along(xs, scenario["terrain"]["width"], terrain.width)
            ys = _zone_along(ys, scenario["terrain"]["depth"], terrain.depth)
            zone["points"] = list(zip(xs, ys, strict=True))
        if prize and scenario["parts"]["prize"]:
            scenario["parts"]["prize"]["at"] = prize
        if zones:
            scenario["zones"] = _with_keys_of(scenario["zones"], zones)
        elif not scenario["zones"] and not terrain.quarters:
            scenario["zones"] = _facing_zones(terrain)
        return scenario | {"terrain": terrain.model_dump(mode="json")}

    return work.change(rewrite)


def _zone_along(inches: tuple[float, ...], old: float, new: float) -> tuple[float, ...]:
    """One axis of a zone's corners. A zone on one edge keeps what depth it can, or a small map would crush it."""
    at_start, at_end = min(inches) <= 0, max(inches) >= old
    scale, deep = new / old, max(inches) - min(inches)
    if at_start != at_end and deep:
        scale = max(scale, min(1, DEEPEST_ZONE * new / deep))
    if at_end and not at_start:
        return tuple(round(new - (old - each) * scale, 2) for each in inches)
    return tuple(round(each * scale, 2) for each in inches)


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
    deep = round(max(depth / 4, min(ZONE_DEPTH, DEEPEST_ZONE * depth)), 2)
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
