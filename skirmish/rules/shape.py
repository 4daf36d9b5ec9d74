from collections.abc import Sequence
from threading import Lock

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from skirmish.rules.terrain import Spot

Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]


class Shape:
    """A geometry that is prepared for many tests.

    Every thread of a server shares it, GEOS changes a prepared geometry's index as it tests, and Shapely lets go of
    the GIL meanwhile. So each test holds a lock.
    """

    def __init__(self, geometry: BaseGeometry) -> None:
        shapely.prepare(geometry)
        self.geometry = geometry
        self._lock = Lock()

    def holds(self, spot: Spot) -> bool:
        with self._lock:
            return bool(shapely.intersects_xy(self.geometry, *spot))

    def meets(self, start: Spot, end: Spot) -> bool:
        line = shapely.linestrings((start, end))
        with self._lock:
            return bool(shapely.intersects(self.geometry, line))

    def stopped(self, start: Spot, ends: Sequence[Spot]) -> list[Spot]:
        """Where the line to each end first meets the shape, or else that end."""
        lines = shapely.linestrings([(start, end) for end in ends])
        with self._lock:
            inside = shapely.intersection(lines, self.geometry)
        lengths = np.fmin(shapely.distance(shapely.Point(start), inside), shapely.length(lines))
        return [(x, y) for x, y in shapely.get_coordinates(shapely.line_interpolate_point(lines, lengths)).tolist()]

    def missed_by(self, starts: Floats, ends: Floats) -> Flags:
        """For many straight lines at once. One start serves for all the ends."""
        points = np.empty((len(ends), 2, 2))
        points[:, 0], points[:, 1] = starts, ends
        lines = shapely.linestrings(points)
        with self._lock:
            return ~np.asarray(shapely.intersects(self.geometry, lines), dtype=np.bool_)
