"""The lie of the land: what going there is where, and which water can't be crossed (RH9)."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
import shapely
from shapely import LineString
from shapely.geometry.base import BaseGeometry

from skirmish.rules.going import Going
from skirmish.rules.shape import polygons_of
from skirmish.rules.terrain import Crossing, River, Road, Terrain
from skirmish.rules.works import inside_of

BEYOND = 0.01


class Country(NamedTuple):
    """`goings` don't overlap, and leave out open ground. `water` is the rivers, but for their crossings."""

    goings: dict[Going, BaseGeometry]
    hills: BaseGeometry
    water: BaseGeometry


def united(shapes: list[BaseGeometry]) -> BaseGeometry:
    return shapely.MultiPolygon(polygons_of(shapely.union_all(shapes)))  # type: ignore[arg-type]


def band(course: River | Road) -> BaseGeometry:
    return LineString(course.points).buffer(course.width / 2, quad_segs=2)


def deck(crossing: Crossing) -> BaseGeometry:
    """It runs a little past each end, so that one drawn from bank to bank does reach them."""
    return (
        LineString(crossing.points)
        .buffer(0.5, cap_style="square")
        .union(LineString(crossing.points).buffer(crossing.width / 2, cap_style="flat"))
        .convex_hull
    )


def _over_the_edge(shape: BaseGeometry, terrain: Terrain) -> BaseGeometry:
    """An area that reaches the table's edge goes a hair beyond it, or the very edge would be open ground."""
    far = np.array([terrain.width, terrain.depth])
    pushed = shapely.transform(shape, lambda points: points + BEYOND * (points == far) - BEYOND * (points == 0))
    return pushed if pushed.is_valid else shape


@lru_cache(maxsize=16)
def country_of(terrain: Terrain) -> Country:
    rivers = united([band(river) for river in terrain.rivers])
    areas = [(area.kind, _over_the_edge(inside_of(area.points), terrain)) for area in terrain.areas]
    hills = united([shape for kind, shape in areas if kind == "hill"])
    top_first: list[tuple[Going, BaseGeometry]] = [
        ("road", united([deck(each) for each in terrain.crossings if each.kind == "bridge"])),
        ("ford", united([deck(each) & rivers for each in terrain.crossings if each.kind == "ford"])),
        ("road", united([band(road) for road in terrain.roads if road.kind == "road"])),
        ("open", united([band(road) for road in terrain.roads if road.kind == "trail"])),
    ]
    paths = [shape for _, shape in top_first]
    for kind, shape in reversed(areas):
        if kind != "hill":
            top_first.append(("open" if kind in ("fallow", "clearing") else kind, shape))
    pieces: dict[Going, list[BaseGeometry]] = {}
    covered = united([])
    for going, shape in top_first:
        if going != "open":
            pieces.setdefault(going, []).append(shape - covered)
        covered = united([covered, shape])
    goings = {going: united(shapes) for going, shapes in pieces.items()}
    goings["hill"] = united([hills - united([*paths, *goings.values()])])
    water = united([rivers - united([deck(each) for each in terrain.crossings])])
    return Country({going: shape for going, shape in goings.items() if not shape.is_empty}, hills, water)
