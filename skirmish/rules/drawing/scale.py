"""Inches on the table, as the drawing's units."""

from collections.abc import Iterable
from math import atan2, degrees

import shapely
from shapely.geometry.base import BaseGeometry

from skirmish.rules.terrain import Box, Spot
from tabletop.drawing.svg import Svg, Value, move, number, points, tag

INCH = 10
INK, TIMBER = "#3a2c1c", "#5b3d21"
ROUNDED: dict[str, Value] = {"stroke_linecap": "round", "stroke_linejoin": "round"}


def scaled(spots: Iterable[Spot]) -> str:
    return points(*((x * INCH, y * INCH) for x, y in spots))


def at(spot: Spot, scale: float = 1) -> str:
    return move(spot[0] * INCH, spot[1] * INCH, scale)


def along(start: Spot, end: Spot) -> str:
    """A transform that puts the origin at `start`, with `end` to its right."""
    return f"{at(start)} rotate({number(degrees(atan2(end[1] - start[1], end[0] - start[0])))})"


def use(name: str, **attributes: Value) -> Svg:
    return tag("use", href=f"#rr-{name}", **attributes)


def rectangle(box: Box, **attributes: Value) -> Svg:
    left, top, right, bottom = (side * INCH for side in box)
    return tag("rect", x=left, y=top, width=right - left, height=bottom - top, **attributes)


def runs(courses: Iterable[Iterable[Spot]]) -> str:
    """Lines, as a path's `d`."""
    return "".join(f"M{scaled(course)}" for course in courses)


def loops(shape: BaseGeometry) -> str:
    """Polygons, holes and all, as a path's `d`."""
    rings = shapely.get_rings(shapely.get_parts(shapely.orient_polygons(shape)))
    return "".join(f"M{scaled(shapely.get_coordinates(ring)[:-1].tolist())}z" for ring in rings.tolist())
