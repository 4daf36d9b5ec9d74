"""What stands in the way of an eye, and so of a shot or a blow (RH3, RH9, RH10)."""

from collections.abc import Sequence
from functools import cached_property
from math import dist

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from skirmish.rules.country import Country
from skirmish.rules.going import GroundNumbers
from skirmish.rules.shape import Flags, Floats, Patches, Shape, lines_between
from skirmish.rules.terrain import Spot

SAMPLES = 32
CROWD = 400


def _cross(starts: Floats, ends: Floats, sides: Floats) -> Flags:
    """For each line and each side, whether they cross beyond any doubt from rounding."""
    x, y, to_x, to_y = (part[:, None] for part in (*starts.T, *ends.T))
    a_x, a_y, b_x, b_y = sides.reshape(-1, 4).T
    off_x, off_y, run_x, run_y, side_x, side_y = a_x - x, a_y - y, to_x - x, to_y - y, b_x - a_x, b_y - a_y
    slant = run_x * side_y - run_y * side_x
    on_line, on_side = off_x * side_y - off_y * side_x, off_x * run_y - off_y * run_x
    return np.asarray((on_line * (slant - on_line) > 1e-9) & (on_side * (slant - on_side) > 1e-9))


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
        clear = self._past_walls(np.broadcast_to(starts, ends.shape), ends)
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

    @cached_property
    def _sides(self) -> tuple[Floats, shapely.STRtree]:
        """Every straight piece of the walls, and an index of them."""
        points, line_of = shapely.get_coordinates(shapely.get_parts(self.walls.geometry), return_index=True)
        sides = np.stack([points[:-1], points[1:]], axis=1)[line_of[:-1] == line_of[1:]]
        sides = sides[np.hypot(*(sides[:, 1] - sides[:, 0]).T) > 0.5]
        return sides, shapely.STRtree(shapely.linestrings(sides))

    def _past_walls(self, starts: Floats, ends: Floats) -> Flags:
        """Between two crowds, a few walls stop most of the lines. Finding those first spares testing each line."""
        pending = np.arange(len(ends))
        while len(pending) > CROWD and not self.walls.empty:
            sides, index = self._sides
            sample = pending[np.linspace(0, len(pending) - 1, 12).astype(int)]
            lines, met = index.query(lines_between(starts[sample], ends[sample]), "intersects")
            # Of the walls that each line of the sample meets, the one that stops most of the sample.
            stops = _cross(starts[sample], ends[sample], sides[met]).sum(axis=0)
            best = dict(zip(lines[stops.argsort()].tolist(), met[stops.argsort()].tolist(), strict=True))
            stopped = _cross(starts[pending], ends[pending], sides[list(set(best.values()))]).any(axis=1)
            pending = pending[~stopped]
            if stopped.mean() < 0.3:
                break
        clear = np.zeros(len(ends), dtype=np.bool_)
        clear[pending] = self.walls.missed_by(starts[pending], ends[pending])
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
