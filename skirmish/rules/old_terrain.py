"""Terrain as Regnal 1.0.0 stored it: a square village in a ring of rough, with round huts."""

from collections.abc import Sequence
from itertools import count
from math import cos, pi, sin
from typing import Any


def upgrade_terrain(old: dict[str, Any]) -> dict[str, Any]:
    """Huts and walls keep their order, since a running raid lists its ruins by their numbers."""
    size, trails = old["size"], old.get("trails", [])
    kept = {name: old[name] for name in ("compound", "shelter", "quarters", "pens", "landmarks") if name in old}
    taken = {each["key"] for each in (*trails, *old.get("quarters", []), *old.get("pens", []))}

    def key(word: str) -> str:
        free = next(f"{word}-{number}" for number in count(1) if f"{word}-{number}" not in taken)
        taken.add(free)
        return free

    areas = [("rough", (0, 0, size, size)), ("clearing", old["village"])]
    areas += [("fallow", box) for box in old.get("fields", [])]
    return kept | {
        "width": size,
        "depth": size,
        "surface": "earth",
        "areas": [{"key": key(kind), "kind": kind, "points": _corners(box)} for kind, box in areas],
        "buildings": [{"key": key("hut"), "kind": "hut", "points": _octagon(*hut)} for hut in old.get("huts", [])],
        "walls": [{"key": key("stockade"), "kind": "stockade", "points": run} for run in old.get("stockade", [])],
        "roads": [
            {
                "key": each["key"],
                "name": each["name"],
                "kind": "trail",
                "points": each["points"],
                "width": each.get("width", 3.5),
            }
            for each in trails
        ],
        "posts": [{"key": each["key"], "name": each["name"], "at": each["post"]} for each in trails],
    }


def _corners(box: Sequence[float]) -> list[list[float]]:
    left, top, right, bottom = box
    return [[left, top], [right, top], [right, bottom], [left, bottom]]


def _octagon(x: float, y: float, radius: float) -> list[list[float]]:
    """A hair smaller than it was, so that rounding can't put a figure who stood against it inside."""
    angles, radius = [pi * (step + 0.5) / 4 for step in range(8)], radius - 0.001
    return [[round(x + radius * cos(angle), 3), round(y + radius * sin(angle), 3)] for angle in angles]
