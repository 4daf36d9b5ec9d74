"""Reading the games that earlier releases stored (docs/programmers/formats.md)."""

from collections.abc import Iterator
from copy import deepcopy

from tabletop.rules import Stored

SIDES = ("attackers", "defenders")


def four_ways(stored: Stored) -> Stored:
    """In version 1 a country's only preference was `at_table`, and a table battle's steps held its field."""
    stored = deepcopy(stored)
    world = stored["state"]["world"]
    keen = [country["seat"] for country in world["countries"].values() if country["at_table"]]
    world["battle_ways"] = {seat: "table" for seat in keen if seat}
    for frames in _stacks(stored["stacks"]):
        if frames and frames[0]["name"] == "battle":
            _table_battle(world, *frames)
    return stored


def _stacks(stacks: list[Stored]) -> Iterator[list[Stored]]:
    for stack in stacks:
        yield stack["frames"]
        for frame in stack["frames"]:
            yield from _stacks(frame["branches"])


def _table_battle(world: Stored, battle: Stored, asking: Stored) -> None:
    del battle["step"]["reporter"], battle["step"]["result"]
    battle["at"], battle["step"]["way"] = "fought", "table"
    step = asking["step"]
    field = step.pop("field")
    sides = dict(zip(SIDES, field["sides"], strict=True))
    order = {
        "name": f"The battle {field['place']}",
        "ground": {"terrain": field["terrain"], "river": field.get("river", False)},
        **{role: _army(world, side) for role, side in sides.items()},
    }
    key = f"battle-{battle['step']['attacker']}"
    step.update(fixture={"key": key, "way": "table", "order": order}, rule="CH6", chance="cards")
    if result := step.get("result"):
        step["result"] = {
            "winner": next(role for role, side in sides.items() if side["country"] == result["winner"]),
            "losses": {role: result["losses"][side["country"]] for role, side in sides.items()},
            "fates": {role: {side["general"]: result["fates"][side["country"]]} for role, side in sides.items()},
        }


def _army(world: Stored, side: Stored) -> Stored:
    country = world["countries"][side["country"]]
    general = country["people"].get(side["general"], {"name": "The general", "military": 0})
    contingents = [
        {
            "key": key,
            "name": world["countries"][key]["name"],
            "troops": [{"key": kind, "name": kind.capitalize(), "count": count} for kind, count in troops.items()],
        }
        for key, troops in side["troops"].items()
    ]
    leaders = [{"key": side["general"], "name": general["name"], "ability": general["military"]}]
    names = {"key": side["country"], "name": country["name"], "seat": country["seat"]}
    return {**names, "leaders": leaders, "contingents": contingents}
