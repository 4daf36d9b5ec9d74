"""The quickest ways across a table, round what is solid and with the going weighed.

Ways run through a mesh of points: the corners of everything solid, the borders of each kind of going, the roads, and
a lattice over the rest. Each point is linked to its neighbours and to theirs, so the mesh grows only in step with the
table. A way that is found through it is then pulled straight, as far as that is no slower.

A time is in inches of open ground. No answer depends on what was asked before, so a preview takes the way that the
turn will.
"""

from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import pairwise
from math import dist, inf, sqrt
from typing import Any

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from skirmish.rules.shape import Floats, Numbers, Patches, Shape, polygons_of
from skirmish.rules.terrain import Spot

NEIGHBOURS = 10  # How many of the nearest points a figure or its goal is linked to.
ANCHORS = 3  # How many of a goal's links the whole mesh is searched from.
LOOK_AHEAD = 10  # How many points along a way are tried for a short cut.
REMEMBERED = 500_000  # Times kept from past searches.
GATE = 12  # The detour that a figure makes rather than batter a gate.
STEP = 1.5  # Nothing so near is worth a detour.


def mesh_points(room: BaseGeometry, guides: Sequence[BaseGeometry]) -> tuple[Floats, Numbers]:
    """The points, and pairs of them that are neighbours. `room` is where they may be."""
    left, top, right, bottom = np.nan_to_num(room.bounds)
    gap = max(4, sqrt(room.area) / 14)
    rings = shapely.segmentize(shapely.get_rings(np.array(polygons_of(room), dtype=object)), gap * 1.5)
    rims, ring_of = shapely.get_coordinates(rings, return_index=True)
    lines = np.array(guides, dtype=object)
    guided = shapely.get_coordinates(shapely.segmentize(lines, max(3, shapely.length(lines).sum() / 800)))
    lattice = np.mgrid[left + gap / 2 : right : gap, top + gap / 2 : bottom : gap].reshape(2, -1).T
    inner = np.concatenate([guided, lattice])
    inner = inner[shapely.contains_xy(room, inner)]
    # Complex numbers sort and compare as whole points.
    rim_keys = rims.round(3) @ (1, 1j)
    keys = np.unique(np.concatenate([rim_keys, inner.round(3) @ (1, 1j)]))
    points = np.stack([keys.real, keys.imag], axis=1)
    along = np.searchsorted(keys, np.stack([rim_keys[:-1], rim_keys[1:]], axis=1)[ring_of[:-1] == ring_of[1:]])
    sides = shapely.get_coordinates(shapely.delaunay_triangles(shapely.multipoints(points), only_edges=True))
    across = np.searchsorted(keys, sides @ (1, 1j)).reshape(-1, 2)
    return points, np.unique(np.sort(np.concatenate([along, across]), axis=1), axis=0)


class Ways:
    """`extra` is each going's slowness less 1, and `least` the lowest slowness. `gates` would have to be battered."""

    def __init__(self, blocks: Shape, mesh: tuple[Floats, Numbers], extra: Patches, least: float, gates: Shape) -> None:
        self.blocks, self.extra, self.least, self.gates = blocks, extra, least, gates
        self.points, self._neighbours = mesh
        self.x, self.y = self.points.T.copy()
        self.spots: list[Spot] = [(x, y) for x, y in self.points.tolist()]
        self._links = lru_cache(maxsize=1024)(self._find_links)
        self._tree = lru_cache(maxsize=REMEMBERED // (len(self.spots) + 1))(self._search)
        self._first_leg = lru_cache(maxsize=1024)(self._find_first_leg)
        self._short_cut = lru_cache(maxsize=1024)(self._find_short_cut)

    def _times(self, starts: Floats, ends: Floats) -> Floats:
        """Along straight lines. It is infinite through anything solid."""
        run = ends - starts
        times: Floats = np.hypot(run[:, 0], run[:, 1])
        if not self.extra.empty:
            times *= 1 + self.extra.means(starts, ends)
        if not self.gates.empty:
            times += GATE * ~self.gates.missed_by(starts, ends)
        times[~self.blocks.missed_by(starts, ends)] = inf
        return times

    @cached_property
    def _graph(self) -> Any:
        from scipy.sparse import csr_array, triu

        def linking(first: Numbers, second: Numbers) -> Any:
            times = self._times(self.points[first], self.points[second])
            kept = np.isfinite(times)
            ends = first[kept].astype(np.int32), second[kept].astype(np.int32)
            graph = csr_array((times[kept], ends), shape=(len(self.spots),) * 2)
            return graph + graph.T

        near = linking(*self._neighbours.T)
        linked = near.astype(bool)
        return near + linking(*triu((linked @ linked) > linked, 1).nonzero())

    def _search(self, point: int) -> tuple[NDArray[np.float32], NDArray[np.int32]]:
        """For each point of the mesh, the time to this one, and the next point on the way."""
        from scipy.sparse.csgraph import dijkstra

        times, following = dijkstra(self._graph, indices=point, return_predecessors=True)
        return times.astype(np.float32), following

    def _find_links(self, spot: Spot) -> dict[int, float]:
        """Some of the nearest points that can be walked to straight, quickest first, with the time to each."""
        apart = (self.x - spot[0]) ** 2 + (self.y - spot[1]) ** 2
        for count in (NEIGHBOURS, 6 * NEIGHBOURS, 60 * NEIGHBOURS):
            nearest = np.argpartition(apart, count)[:count] if count < len(apart) else np.arange(len(apart))
            times = self._times(np.array([spot]), self.points[nearest]).tolist()
            links = {point: time for time, point in sorted(zip(times, nearest.tolist(), strict=True)) if time < inf}
            if links or self.blocks.holds(spot):
                break
        return links

    def _through_mesh(self, start: Spot, goal: Spot) -> tuple[tuple[int, float], ...]:
        """The points on the way, each with the time from it to the goal."""
        firsts, lasts = self._links(start), self._links(goal)
        best, found = inf, None
        for tried, (last, last_time) in enumerate(lasts.items()):
            if not firsts or (tried >= ANCHORS and found):
                break
            times, following = self._tree(last)
            total, first = min((time + times.item(point) + last_time, point) for point, time in firsts.items())
            if total < best:
                best, found = total, (first, last_time, times, following)
        if not found:
            return ()
        point, last_time, times, following = found
        way = []
        while point >= 0:
            way.append((point, times.item(point) + last_time))
            point = following.item(point)
        saved, end = max((left - lasts[point], -index) for index, (point, left) in enumerate(way) if point in lasts)
        return tuple((point, left - saved) for point, left in way[: 1 - end])

    def _find_short_cut(self, start: Spot, way: tuple[tuple[int, float], ...], goal: Spot) -> tuple[int, float]:
        """How many of the way's points to skip, and the whole time then. Past the last of them is the goal."""
        ahead = way[:LOOK_AHEAD]
        times = self._times(np.array([start]), np.array([*(self.spots[point] for point, _ in ahead), goal])).tolist()
        totals = [time + left for time, (_, left) in zip(times, ahead, strict=False)]
        best = min([*totals, times[-1]]) + 0.01
        if times[-1] <= best:
            return len(way), times[-1]
        skipped = max(index for index, total in enumerate(totals) if total <= best)
        return skipped, totals[skipped]

    def _plainly_straight(self, start: Spot, goal: Spot) -> bool:
        if self.blocks.meets(start, goal) or self.gates.meets(start, goal):
            return False
        if self.extra.empty or dist(start, goal) <= STEP:
            return True
        return 1 + self.extra.mean(start, goal) <= self.least + 1e-6

    def _find_first_leg(self, start: Spot, goal: Spot) -> tuple[tuple[int, float], ...] | None:
        """The points that are left after the first short cut. None if there is no way."""
        if self._plainly_straight(start, goal):
            return ()
        way = self._through_mesh(start, goal)
        skipped, time = self._short_cut(start, way, goal)
        return way[skipped:] if time < inf else None

    def steps(self, start: Spot, goal: Spot) -> Iterator[Spot]:
        """The places to walk through after `start`, ending at `goal`, each worked out only when it is wanted."""
        way = self._first_leg(start, goal)
        if way is None:
            return
        while way:
            here, way = self.spots[way[0][0]], way[1:]
            yield here
            if way:
                way = way[self._short_cut(here, way, goal)[0] :]
        yield goal

    def way(self, start: Spot, goal: Spot) -> list[Spot]:
        """Empty if there is no way."""
        return list(self.steps(start, goal))

    def joins(self, start: Spot, goal: Spot) -> bool:
        return self._first_leg(start, goal) is not None

    def length(self, start: Spot, goal: Spot) -> float:
        """Of the quickest way, in inches."""
        way = self.way(start, goal)
        return sum(dist(*step) for step in pairwise([start, *way])) if way else inf

    def time(self, start: Spot, goal: Spot) -> float:
        way = np.array([start, *self.way(start, goal)])
        return float(self._times(way[:-1], way[1:]).sum()) if len(way) > 1 else inf

    def soonest(self, start: Spot, among: Numbers) -> Spot | None:
        """Whichever of these points of the mesh can be reached first."""
        first = next(iter(self._links(start)), None)
        if first is None or not len(among):
            return None
        times = self._tree(first)[0][among]
        return self.spots[among[times.argmin()]] if times.min() < inf else None
