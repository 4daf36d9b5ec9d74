"""Natural Earth's coasts, in degrees of longitude and latitude."""

import json
import math
from bisect import bisect
from collections import defaultdict
from functools import cache
from importlib.resources import files
from itertools import accumulate, pairwise
from typing import NamedTuple

from tabletop.hexes import Point


class Coast(NamedTuple):
    """A closed line round a continent or an island, or round a sea inside one. `mass` numbers that land."""

    mass: int
    points: list[Point]


@cache
def coasts() -> list[Coast]:
    """The file is TopoJSON: each ring is a list of arcs, and each arc a list of steps on a grid of whole numbers."""
    atlas = json.loads(files("tabletop.earth").joinpath("world-atlas/land-50m.json").read_bytes())
    (wide, high), (west, south) = atlas["transform"]["scale"], atlas["transform"]["translate"]
    arcs = []
    for steps in atlas["arcs"]:
        xs, ys = (accumulate(along) for along in zip(*steps, strict=True))
        arcs.append([(west + x * wide, south + y * high) for x, y in zip(xs, ys, strict=True)])
    return [
        Coast(mass, [point for arc in ring for point in (arcs[arc] if arc >= 0 else arcs[~arc][::-1])])
        for mass, rings in enumerate(atlas["objects"]["land"]["geometries"][0]["arcs"])
        for ring in rings
    ]


def wrapped(longitude: float) -> float:
    return (longitude + 180) % 360 - 180


@cache
def _edges_by_degree() -> dict[int, list[tuple[Point, Point, int]]]:
    """Each stretch of coast, under every whole degree of longitude that it touches."""
    found = defaultdict(list)
    for mass, points in coasts():
        for start, end in pairwise(points):
            west, east = (start, end) if wrapped(end[0] - start[0]) > 0 else (end, start)
            edge = (west, east, mass)
            for degree in range(math.floor(west[0]), math.floor(west[0] + wrapped(east[0] - west[0])) + 1):
                found[degree % 360].append(edge)
    return found


class Land:
    """Says what land lies at a place. It works out one meridian for each `step` degrees, and keeps them."""

    def __init__(self, step: float) -> None:
        self.step = step
        self.meridians: dict[int, list[tuple[float, int]]] = {}

    def at(self, longitude: float, latitude: float) -> int | None:
        """The number of the land there, or None at sea."""
        number = math.floor(longitude / self.step)
        if number not in self.meridians:
            self.meridians[number] = _crossings((number + 0.4999) * self.step)
        crossings = self.meridians[number]
        # The North Pole is at sea, so a place is on land if an odd number of coasts lie north of it.
        below = bisect(crossings, (max(latitude, -89.9), 0))
        return crossings[below][1] if (len(crossings) - below) % 2 else None


def _crossings(longitude: float) -> list[tuple[float, int]]:
    found = []
    for (west, from_latitude), (east, to_latitude), mass in _edges_by_degree()[math.floor(longitude) % 360]:
        along, width = wrapped(longitude - west), wrapped(east - west)
        if 0 <= along < width:
            found.append((from_latitude + (to_latitude - from_latitude) * along / width, mass))
    return sorted(found)
