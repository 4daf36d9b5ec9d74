"""Geometry that is made ready to be tested against many points and straight lines."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from math import dist
from threading import Lock

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from skirmish.rules.terrain import Spot

Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]
Numbers = NDArray[np.intp]

CELLS_AT_ONCE = 30_000  # Keeps the arrays of lines by borders small enough for the processor's cache.


def lines_between(starts: Floats, ends: Floats) -> NDArray[np.object_]:
    """One start serves for all the ends."""
    points = np.empty((len(ends), 2, 2))
    points[:, 0], points[:, 1] = starts, ends
    return np.asarray(shapely.linestrings(points))


def polygons_of(geometry: BaseGeometry) -> list[BaseGeometry]:
    """Without the stray lines and points that cutting one shape by another can leave."""
    parts = shapely.get_parts(shapely.get_parts(geometry))
    return [part for part in parts.tolist() if part.area > 1e-9]


class Squares:
    """Which square inches some lines run through. It answers "none is near" far faster than Shapely can."""

    def __init__(self, lines: Sequence[BaseGeometry]) -> None:
        points = shapely.get_coordinates(shapely.segmentize(np.array(lines, dtype=object), 0.25)).clip(0)
        self.columns, self.rows = (int(most) + 2 for most in points.max(axis=0, initial=0))
        touched = np.zeros((self.columns + 1, self.rows + 1), dtype=np.int32)
        for shift in ((-0.13, -0.13), (-0.13, 0.13), (0.13, -0.13), (0.13, 0.13)):
            column, row = (points + shift).clip(0).astype(int).T
            touched[column + 1, row + 1] = 1
        self.sums: list[list[int]] = touched.cumsum(axis=0).cumsum(axis=1).tolist()

    def untouched(self, start: Spot, end: Spot) -> bool:
        """Whether no line runs through any square of the box that has these corners."""
        (left, top), (right, bottom) = start, end
        if left > right:
            left, right = right, left
        if top > bottom:
            top, bottom = bottom, top
        if left < 0 or top < 0:
            return False
        if left >= self.columns or top >= self.rows:
            return True
        before, last = self.sums[int(left)], self.sums[int(right) + 1 if right < self.columns else -1]
        above, below = int(top), int(bottom) + 1 if bottom < self.rows else -1
        return last[below] - last[above] == before[below] - before[above]


class Shape:
    """A geometry that is prepared for many tests.

    Every thread of a server shares it, GEOS changes a prepared geometry's index as it tests, and Shapely lets go of
    the GIL meanwhile. So each test holds a lock.
    """

    def __init__(self, geometry: BaseGeometry) -> None:
        shapely.prepare(geometry)
        self.geometry, self.empty = geometry, bool(geometry.is_empty)
        self._lock = Lock()
        self._inside: dict[tuple[int, int], bool] = {}

    @cached_property
    def _squares(self) -> Squares:
        parts = shapely.get_parts(self.geometry).tolist()
        return Squares([part.boundary if part.area else part for part in parts])

    def _holds(self, spot: Spot) -> bool:
        with self._lock:
            return bool(shapely.intersects_xy(self.geometry, *spot))

    def _holds_square(self, spot: Spot) -> bool:
        square = int(spot[0]), int(spot[1])
        if square not in self._inside:
            self._inside[square] = self._holds(spot)
        return self._inside[square]

    def is_far_from(self, spot: Spot) -> bool:
        """Whether none of its outline is in the same square inch."""
        return self.empty or self._squares.untouched(spot, spot)

    def holds(self, spot: Spot) -> bool:
        if self.empty:
            return False
        return self._holds_square(spot) if self._squares.untouched(spot, spot) else self._holds(spot)

    def near(self, spot: Spot, reach: float) -> bool:
        point = shapely.points(spot)
        with self._lock:
            return bool(shapely.dwithin(self.geometry, point, reach))

    def meets(self, start: Spot, end: Spot) -> bool:
        if self.empty:
            return False
        if self._squares.untouched(start, end):
            return self._holds_square(start)
        line = shapely.linestrings((start, end))
        with self._lock:
            return bool(shapely.intersects(self.geometry, line))

    def stopped(self, start: Spot, ends: Sequence[Spot]) -> list[Spot]:
        """Where the line to each end first meets the shape, or else that end."""
        if self.empty:
            return list(ends)
        lines = lines_between(np.array([start]), np.array(ends))
        with self._lock:
            nearby = shapely.intersection(self.geometry, shapely.box(*shapely.total_bounds(lines)).buffer(1))
        inside = shapely.intersection(lines, nearby)
        lengths = np.fmin(shapely.distance(shapely.Point(start), inside), shapely.length(lines))
        return [(x, y) for x, y in shapely.get_coordinates(shapely.line_interpolate_point(lines, lengths)).tolist()]

    def missed_by(self, starts: Floats, ends: Floats) -> Flags:
        """For many straight lines at once."""
        if self.empty:
            return np.ones(len(ends), dtype=np.bool_)
        lines = lines_between(starts, ends)
        with self._lock:
            return ~np.asarray(shapely.intersects(self.geometry, lines), dtype=np.bool_)


class Patches:
    """Areas that don't overlap, each with a value. Outside them the value is 0.

    A line is followed from far behind its start. Each border that it crosses adds the value of the area that it
    enters, or takes away that of the one it leaves.
    """

    def __init__(self, patches: Iterable[tuple[BaseGeometry, float]]) -> None:
        rings, steps = [], [np.empty(0)]
        for geometry, value in patches:
            for polygon in polygons_of(geometry) if value else ():
                for ring in shapely.get_rings(shapely.orient_polygons(polygon)).tolist():
                    rings.append(ring)
                    # The last is the jump from this ring's end to the next ring, which is no border.
                    steps.append(np.append(np.full(len(ring.coords) - 1, value), 0))
        self.empty = not rings
        self.x, self.y = shapely.get_coordinates(np.array(rings, dtype=object)).T.copy()
        along = [np.roll(part, -1) - part for part in (self.x, self.y)]
        self.borders = np.stack([self.x, self.y, *along, np.concatenate(steps)], axis=1)
        self._border_list = self.borders.tolist()
        self.squares = Squares(rings)
        self._values: dict[tuple[int, int], float] = {}

    def crossings(self, starts: Floats, ends: Floats) -> tuple[Numbers, Floats, Floats]:
        """For each border crossed: by which line, at what part of its length, and the change in value."""
        run = ends - starts
        across = run[:, :1] * self.y
        across -= run[:, 1:] * self.x
        left = (across > run[:, :1] * starts[:, 1:] - run[:, 1:] * starts[:, :1]).ravel()
        crossed = (left[:-1] != left[1:]).nonzero()[0]
        lines, borders = np.divmod(crossed, len(self.x))
        x, y, along_x, along_y, steps = self.borders[borders].T
        (start_x, start_y), (run_x, run_y) = starts[lines if len(starts) > 1 else 0].T, run[lines].T
        parts = ((x - start_x) * along_y - (y - start_y) * along_x) / (run_x * along_y - run_y * along_x + 1e-200)
        return lines, parts, np.where(left[crossed], steps, -steps)

    def _batches(self, starts: Floats, ends: Floats) -> Iterator[tuple[Floats, Floats]]:
        size = CELLS_AT_ONCE // (len(self.x) + 1) + 1
        for low in range(0, len(ends), size):
            yield starts[low : low + size] if len(starts) > 1 else starts, ends[low : low + size]

    def means(self, starts: Floats, ends: Floats) -> Floats:
        """The mean value along each line."""
        if self.empty or not len(ends):
            return np.zeros(len(ends))
        corners = np.concatenate([starts, ends])
        low, high = corners.min(axis=0).tolist(), corners.max(axis=0).tolist()
        if self.squares.untouched(low, high):
            return np.full(len(ends), self._throughout(low))
        found = []
        for some_starts, some_ends in self._batches(starts, ends):
            lines, parts, changes = self.crossings(some_starts, some_ends)
            found.append(np.bincount(lines, changes * (1 - np.minimum(np.maximum(parts, 0), 1)), len(some_ends)))
        # Rounding makes a line's answer the same, whichever of the two ways it was found.
        return np.concatenate(found, dtype=np.float64).round(9)

    def passed_over(self, starts: Floats, ends: Floats) -> Flags:
        """Whether each line enters an area, and later leaves one."""
        found = [np.zeros(0, dtype=np.bool_)]
        for some_starts, some_ends in self._batches(starts, ends):
            lines, parts, changes = self.crossings(some_starts, some_ends)
            entered, left = np.ones(len(some_ends)), np.zeros(len(some_ends))
            on_line = (parts > 0) & (parts < 1)
            np.minimum.at(entered, lines[on_line & (changes > 0)], parts[on_line & (changes > 0)])
            np.maximum.at(left, lines[on_line & (changes < 0)], parts[on_line & (changes < 0)])
            found.append(entered + 1e-9 < left)
        return np.concatenate(found)

    def _cuts(self, start: Spot, end: Spot) -> Iterator[tuple[float, float]]:
        """As `crossings` does, but for one line plain arithmetic is quicker than arrays."""
        (start_x, start_y), run_x, run_y = start, end[0] - start[0], end[1] - start[1]
        left = run_x * self.y - run_y * self.x > run_x * start_y - run_y * start_x
        crossings = []
        for border in (left[:-1] != left[1:]).nonzero()[0].tolist():
            x, y, along_x, along_y, step = self._border_list[border]
            part = ((x - start_x) * along_y - (y - start_y) * along_x) / (run_x * along_y - run_y * along_x + 1e-200)
            crossings.append((part, step if left[border] else -step))
        value, reached, sliver = 0.0, 0.0, 1e-6 / (dist(start, end) or 1)
        for part, change in sorted(crossings):
            if part > 1 - sliver:
                break
            if change and part > reached + sliver:
                yield part, value
                reached = part
            value += change
        yield 1, value

    def _throughout(self, start: Spot) -> float:
        """The value all over a square that no border runs through."""
        column, row = square = int(start[0]), int(start[1])
        if square not in self._values:
            _, value = next(self._cuts((column + 0.4, row + 0.5), (column + 0.6, row + 0.5)))
            self._values[square] = float(np.round(value, 9))
        return self._values[square]

    def cuts(self, start: Spot, end: Spot) -> Iterable[tuple[float, float]]:
        """A line cut at each border: the part of its length at which each piece ends, and the value along it."""
        if self.empty:
            return [(1, 0)]
        return [(1, self._throughout(start))] if self.squares.untouched(start, end) else self._cuts(start, end)

    def mean(self, start: Spot, end: Spot) -> float:
        total = reached = 0.0
        for part, value in self.cuts(start, end):
            total, reached = total + value * (part - reached), part
        return total

    def at(self, spot: Spot) -> float:
        return next(iter(self.cuts(spot, (spot[0] + 1e-4, spot[1] + 1e-4))))[1]
