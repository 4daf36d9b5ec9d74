"""Putting a new map in a scenario. Its sides stay, with all that the GM has written of them."""

from collections.abc import Mapping
from itertools import count
from typing import Any

from scenarios.working import Work
from tabletop.scenario_maps import ScenarioMap
from tabletop.scenarios import MOST_SIDES


def replace_map(work: Work, map: ScenarioMap, names: Mapping[str, str] | None = None, rename: bool = False) -> Work:
    """`names` lists the new map's owners. A side takes the land of its namesake, and the others go in order."""

    def rewrite(data: dict[str, Any]) -> dict[str, Any]:
        sides, heirs = data["sides"], {}
        for key, name in (names or {}).items():
            if name and (namesake := next((side for side in sides if side["name"] == name), None)):
                heirs[key] = namesake["key"]
        spare = [side for side in sides if side["key"] not in heirs.values()]
        for key, name in (names or {}).items():
            if key in heirs or not (spare or len(sides) < MOST_SIDES):
                continue
            if not spare:
                sides.append({"key": _new_key(sides), "name": ""})
            side = spare.pop(0) if spare else sides[-1]
            heirs[key] = side["key"]
            if rename:
                side["name"] = name
        owners = {hex: heirs[owner] for hex, owner in map.owners.items() if owner in heirs}
        return data | {"map": map.model_dump(mode="json") | {"owners": owners}}

    return work.change(rewrite)


def _new_key(sides: list[dict[str, Any]]) -> str:
    taken = {side["key"] for side in sides}
    return next(key for number in count(len(sides) + 1) if (key := f"side-{number}") not in taken)
