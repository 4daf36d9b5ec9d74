"""What stands in the way of an eye, and so of a shot or a blow (RH3, RH9, RH10)."""

from collections.abc import Sequence
from math import dist

import numpy as np
from shapely.geometry.base import BaseGeometry

from skirmish.rules.country import Country
from skirmish.rules.going import GroundNumbers
from skirmish.rules.shape import Flags, Floats, Patches, Shape
from skirmish.rules.terrain import Spot

SAMPLES = 32


class Screens:
    """`walls` stop every line. `doors` stop those that neither start nor end beside them."""

    def __init__(self, walls: BaseGeometry, doors: BaseGeometry, country: Country, numbers: GroundNumbers) -> None:
        self.walls, self.doors, self.doorway = Shape(walls), Shape(doors), numbers.doorway
        depths = {"woods": numbers.woods_sight, "field": numbers.field_sight}
        self.growth = Patches((shape, 1 / depths[going]) for going, shape in country.goings.items() if going in depths)
        self.hills = Patches([(country.hills, 1)])
        self.only_walls = self.doors.empty and self.growth.empty and self.hills.empty

    def sees(self, start: Spot, end: Spot) -> bool:
        if self.only_walls or dist(start, end) <= 1.5:
            return not self.walls.meets(start, end)
        return bool(self.missed_by(np.array([start]), np.array([end]))[0])

    def missed_by(self, starts: Floats, ends: Floats) -> Flags:
        """Which lines are clear. One start serves for all the ends."""
        clear = self.walls.missed_by(starts, ends)
        if self.only_walls or not clear.any():
            return clear
        starts, ends = np.broadcast_to(starts, ends.shape)[clear], ends[clear]
        run = ends - starts
        lengths = np.hypot(*run.T)
        seen = self.growth.means(starts, ends) * lengths <= 1 + 1e-9
        if not self.hills.empty:
            seen &= (lengths <= 1.5) | ~self.hills.passed_over(starts, ends)
        far = seen & (lengths > 2 * self.doorway)
        inset = run[far] * (self.doorway / lengths[far, None])
        seen[far] = self.doors.missed_by(starts[far] + inset, ends[far] - inset)
        clear[clear] = seen
        return clear

    def stopped(self, start: Spot, ends: Sequence[Spot]) -> list[Spot]:
        """How far there is an unbroken view toward each end."""
        stops = self.walls.stopped(start, ends)
        if self.only_walls:
            return stops
        origin = np.array([start])
        parts = np.linspace(0, 0.999, SAMPLES + 1)[:, None]
        points = origin + (np.array(stops) - origin)[:, None] * parts
        seen = self.missed_by(origin, points.reshape(-1, 2)).reshape(len(stops), -1)
        last = np.logical_and.accumulate(seen, axis=1)[:, 1:].sum(axis=1)
        return [(x, y) for x, y in points[np.arange(len(stops)), last].tolist()]
