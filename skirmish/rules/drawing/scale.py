"""Inches on the table, as the drawing's units."""

from collections.abc import Iterable, Sequence
from math import atan2, degrees, dist

import shapely
from shapely.geometry.base import BaseGeometry

from skirmish.rules.terrain import Box, Spot
from skirmish.rules.works import between
from tabletop.drawing.svg import Svg, Value, move, number, points, tag

INCH = 10
ASTRAY = 0.35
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


def _bend(before: Spot, corner: Spot, after: Spot) -> str:
    """A curve that keeps within `ASTRAY` of the corner, since the rules measure from the straight lines."""
    back, on = dist(corner, before), dist(corner, after)
    if not back or not on:
        return scaled([corner]) + "L"
    sharpness = 2 * dist(corner, between(between(corner, before, 1 / back), between(corner, after, 1 / on), 0.5))
    cut = min(back / 2, on / 2, 4 * ASTRAY / (sharpness or 1))
    return f"{scaled([between(corner, before, cut / back)])}Q{scaled([corner, between(corner, after, cut / on)])}L"


def curve(course: Sequence[Spot]) -> str:
    """A line with its bends rounded."""
    bends = "".join(map(_bend, course, course[1:], course[2:]))
    return f"M{scaled(course[:1])}L{bends}{scaled(course[-1:])}"


def loops(shape: BaseGeometry, soft: bool = False) -> str:
    """Polygons, holes and all, as a path's `d`. `soft` rounds their corners."""
    rings = shapely.get_rings(shapely.get_parts(shapely.orient_polygons(shape)))
    corners = [shapely.get_coordinates(ring)[:-1].tolist() for ring in rings.tolist()]
    if not soft:
        return "".join(f"M{scaled(each)}z" for each in corners)
    starts = [between(each[-1], each[0], 0.5) for each in corners]
    return "".join(curve([start, *each, start]) + "z" for start, each in zip(starts, corners, strict=True))
