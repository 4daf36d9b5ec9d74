"""A grid of hexes laid over a box on the Earth. Both projections keep shapes true, so every hex is regular."""

import math
from dataclasses import dataclass
from math import asin, atan, atan2, cos, degrees, radians, sin
from typing import Self

from tabletop import hexes
from tabletop.earth.coasts import wrapped
from tabletop.hexes import ROOT_3, Hex, Point

MOST = 100
FEWEST = 2
EARTH_RADIUS_KM = 6371
MERCATOR_LIMIT = 85


class BadBox(ValueError):
    """Says why a box can't be made into a map, in words fit to show."""


@dataclass(frozen=True)
class Mercator:
    """Fits the box exactly, with north straight up. Hexes cover less ground towards the poles."""

    longitude: float

    def flatten(self, longitude: float, latitude: float) -> Point:
        return radians(wrapped(longitude - self.longitude)), -math.asinh(math.tan(radians(latitude)))

    def lift(self, x: float, y: float) -> Point:
        return wrapped(self.longitude + degrees(x)), degrees(atan(math.sinh(-y)))


@dataclass(frozen=True)
class Stereographic:
    """Keeps hexes nearly one size at any latitude. The map's corners take in a little more than the box."""

    longitude: float
    latitude: float

    def flatten(self, longitude: float, latitude: float) -> Point:
        east, up, middle = radians(longitude - self.longitude), radians(latitude), radians(self.latitude)
        scale = 2 / max(1 + sin(middle) * sin(up) + cos(middle) * cos(up) * cos(east), 1e-9)
        return scale * cos(up) * sin(east), scale * (sin(middle) * cos(up) * cos(east) - cos(middle) * sin(up))

    def lift(self, x: float, y: float) -> Point:
        out = math.hypot(x, y) or 1e-12
        arc, middle = 2 * atan(out / 2), radians(self.latitude)
        up = asin(max(-1, min(1, cos(arc) * sin(middle) - y * sin(arc) * cos(middle) / out)))
        east = atan2(x * sin(arc), out * cos(middle) * cos(arc) + y * sin(middle) * sin(arc))
        return wrapped(self.longitude + degrees(east)), degrees(up)


@dataclass(frozen=True)
class Sheet:
    """`origin` is the middle of A1 and `side` the length of a hex's side, both in the projection's own units."""

    projection: Mercator | Stereographic
    origin: Point
    side: float
    columns: int
    rows: int

    @classmethod
    def over(cls, west: float, south: float, east: float, north: float, columns: int) -> Self:
        """A box whose east is less than its west crosses the 180th meridian. Raises BadBox."""
        width = _checked_width(west, south, east, north)
        if not FEWEST <= columns <= MOST:
            raise BadBox(f"A map has from {FEWEST} to {MOST} columns, not {columns}.")
        projection = _projection(west, south, width, north)
        edge = [projection.flatten(*place) for place in _edge(west, south, width, north)]
        xs, ys = zip(*edge, strict=True)
        side = (max(xs) - min(xs)) / (1.5 * columns)
        rows = max(FEWEST, round((max(ys) - min(ys)) / (ROOT_3 * side) - 0.25))
        if rows > MOST:
            raise BadBox(
                f"At {columns} columns that box needs {rows:,} rows, and a map has at most {MOST} by {MOST} hexes. "
                "Ask for fewer columns, or a box that is less tall."
            )
        top = (min(ys) + max(ys) - ROOT_3 * side * (rows - 0.5)) / 2
        return cls(projection, (min(xs) + 0.75 * side, top), side, columns, rows)

    @property
    def hexes(self) -> list[Hex]:
        return [hexes.name(column, row) for column in range(self.columns) for row in range(self.rows)]

    @property
    def kilometres(self) -> float:
        """From one hex's middle to the next, in the middle of the map."""
        middle = hexes.name(self.columns // 2, self.rows // 2)
        return EARTH_RADIUS_KM * radians(abs(self.middle(middle)[1] - self.middle(middle, (0, 0.01))[1])) * ROOT_3 * 100

    def middle(self, hex: Hex, aside: Point = (0, 0)) -> Point:
        """The longitude and latitude of a hex's middle, or of a place so many sides to the right of it and below."""
        x, y = hexes.centre(hex)
        left, top = self.origin
        return self.projection.lift(left + (x + aside[0]) * self.side, top + (y + aside[1]) * self.side)

    def flatten(self, longitude: float, latitude: float) -> Point:
        """Where a place is on the grid, in the units of `hexes.centre`."""
        x, y = self.projection.flatten(longitude, latitude)
        return (x - self.origin[0]) / self.side, (y - self.origin[1]) / self.side

    def hex_at(self, longitude: float, latitude: float) -> Hex | None:
        """The hex that holds a place, or None if it is off the map."""
        return self.hex_under(*self.flatten(longitude, latitude))

    def hex_under(self, x: float, y: float) -> Hex | None:
        near = []
        for column in (math.floor(x / 1.5), math.floor(x / 1.5) + 1):
            row = round(y / ROOT_3 - column % 2 / 2)
            near.append((math.hypot(x - 1.5 * column, y - ROOT_3 * (row + column % 2 / 2)), column, row))
        _, column, row = min(near)
        return hexes.name(column, row) if 0 <= column < self.columns and 0 <= row < self.rows else None


def _checked_width(west: float, south: float, east: float, north: float) -> float:
    for name, value, limit in (("West", west, 360), ("East", east, 360), ("South", south, 90), ("North", north, 90)):
        if not -limit <= value <= limit:
            raise BadBox(f"{name} must be from -{limit} to {limit} degrees, not {value:g}.")
    if south >= north:
        raise BadBox(f"South ({south:g}) must be less than north ({north:g}).")
    if east < west and not east < 0 < west:
        raise BadBox(
            f"West ({west:g}) must be less than east ({east:g}). "
            "Only a box across the 180th meridian, such as west 170 and east -170, has them the other way round."
        )
    width = east - west if east >= west else east - west + 360
    if width > 360:
        raise BadBox(f"From west ({west:g}) to east ({east:g}) is more than once round the Earth.")
    if min(width, north - south) < 0.05:
        raise BadBox("That box is too small: from west to east, and from south to north, it needs 0.05 degrees.")
    return width


def _edge(west: float, south: float, width: float, north: float) -> list[Point]:
    # Just inside, so that a box round the whole Earth keeps its two ends apart.
    shares = [1e-9 + (1 - 2e-9) * step / 32 for step in range(33)]
    across = [(west + width * share, latitude) for share in shares for latitude in (south, north)]
    return across + [(west + width * end, south + (north - south) * share) for share in shares for end in shares[::32]]


def _projection(west: float, south: float, width: float, north: float) -> Mercator | Stereographic:
    """Mercator's where it hardly changes the scale, or where the box is too large for any map to keep one."""
    longitude, furthest = wrapped(west + width / 2), max(abs(south), abs(north))
    nearest = 0 if south < 0 < north else min(abs(south), abs(north))
    if cos(radians(nearest)) < 1.35 * cos(radians(furthest)):
        return Mercator(longitude)
    round_the_pole = width > 180 and nearest > 0
    local = Stereographic(longitude, math.copysign(90, north) if round_the_pole else (south + north) / 2)
    if max(math.hypot(*local.flatten(*place)) for place in _edge(west, south, width, north)) < 1.2:
        return local
    if furthest > MERCATOR_LIMIT:
        raise BadBox(
            f"A box that large can't come nearer to a pole than {MERCATOR_LIMIT} degrees. "
            "Make it smaller, or keep its north and south further from the poles."
        )
    return Mercator(longitude)
