"""Adding a side to a scenario's JSON, and taking one out."""

import json
import re
from typing import Any

from campaigns.lobby import Refused
from houserules.edits import new_key
from scenarios.cast.boxes import put, value_at
from scenarios.cast.outline import Outline
from scenarios.cast.world import World
from tabletop.scenarios import MOST_SIDES, ScenarioRules


def add_side(data: dict[str, Any], rules: ScenarioRules[Any]) -> str:
    """Gives its key, which nothing left over from a removed side can name. Raises `Refused`."""
    if len(data["sides"]) >= MOST_SIDES:
        raise Refused(f"A scenario can have at most {MOST_SIDES} {rules.sides_word}.")
    key = new_key(rules.side_word, set(re.findall(r'"([a-z][a-z0-9-]*)"', json.dumps(data))))
    alone = rules.model.model_validate({"sides": [{"key": key}]})
    data["sides"] += alone.model_dump(mode="json")["sides"]
    return key


def remove_side(data: dict[str, Any], rules: ScenarioRules[Any], tables: Any, key: str) -> dict[str, Any]:
    """Its land becomes unclaimed, and the goals, treaties and wars that name it go with it."""
    _forget_side(Outline(World(rules, tables, rules.model.model_validate(data)), data), key)
    data["sides"] = [side for side in data["sides"] if side["key"] != key]
    kinds = [name for name, kind in rules.goals.items() if kind.needs("side")]
    for side in data["sides"]:
        side["goals"] = [goal for goal in side["goals"] if goal["side"] != key or goal["kind"] not in kinds]
    if "map" in data:
        data["map"]["owners"] = {hex: owner for hex, owner in data["map"]["owners"].items() if owner != key}
    return data


def _forget_side(outline: Outline, key: str) -> None:
    """A person who names it stays, with that box left alone. Any other row that names it goes."""
    for section in outline.scenario().sections:
        naming = [box for box in section.all_boxes if box.value == key and box.choices == outline.world.sides]
        for box in naming:
            put(outline.data, box.path, box.blank)
        for place, row in reversed(list(enumerate(section.rows))):
            if any(box in naming for box in row.boxes) and all(box.path[-1] != "name" for box in row.boxes):
                del value_at(outline.data, section.path)[place]
