"""The quickest ways across a table, round what is solid and with the going weighed.

Ways run through a mesh of points: the corners of everything solid, the borders of each kind of going, the roads, and
a lattice over the rest. Each point is linked to its neighbours and to theirs, so the mesh grows only in step with the
table. A way that is found through it is then pulled straight, as far as that is no slower.

A time is in inches of open ground. No answer depends on what was asked before, so a preview takes the way that the
turn will.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import chain, islice, pairwise
from math import dist, inf, sqrt
from typing import Generic, TypeVar

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from skirmish.rules.graph import Graph, two_links_apart
from skirmish.rules.shape import Floats, Numbers, Patches, Shape, polygons_of
from skirmish.rules.terrain import Spot

NEIGHBOURS = 8  # How many of the nearest points a figure or its goal is linked to.
ANCHORS = 2  # How many of a goal's links the whole mesh is searched from.
LOOK_AHEAD = 10  # How many points along a way are tried for a short cut.
REMEMBERED = 200_000  # Times kept from past searches.
GATE = 12  # The detour that a figure makes rather than batter a gate.
STEP = 1.5  # Nothing so near is worth a detour.

# Some of the nearest points that a place has a straight way to, quickest first, with the time to each.
Links = dict[int, float]
# The points on the way to a goal, each with the time from it to the goal.
Way = tuple[tuple[int, float], ...]
Question = TypeVar("Question")
Answer = TypeVar("Answer")


class Answers(Generic[Question, Answer]):
    """A cache of a function that answers many different questions at once. Threads may share it."""

    def __init__(self, find: Callable[[Sequence[Question]], list[Answer]], most: int) -> None:
        self.find, self.most, self.known = find, most, dict[Question, Answer]()

    def of(self, questions: Sequence[Question]) -> dict[Question, Answer]:
        """It has at least these."""
        if len(self.known) > self.most:
            self.known = {}
        known = self.known
        if new := [each for each in dict.fromkeys(questions) if each not in known]:
            known.update(zip(new, self.find(new), strict=True))
        return known

    def one(self, question: Question) -> Answer:
        return self.of([question])[question]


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
        self._tree = lru_cache(maxsize=REMEMBERED // (len(self.spots) + 1))(self._search)
        self._links = Answers(self._find_links, 3000)
        self._ways = Answers(self._find_ways, 400)
        self._short_cuts = Answers(self._cut_short, 400)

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

    def _passable(self, pairs: Numbers) -> tuple[Numbers, Floats]:
        """Those of the pairs of points that a straight way joins, with the time for each."""
        times = self._times(self.points[pairs[:, 0]], self.points[pairs[:, 1]])
        kept = (times > 0) & (times < inf)
        return pairs[kept], times[kept]

    @cached_property
    def _graph(self) -> Graph:
        near, near_times = self._passable(self._neighbours)
        far, far_times = self._passable(two_links_apart(len(self.spots), near))
        return Graph(len(self.spots), np.concatenate([near, far]), np.concatenate([near_times, far_times]))

    def _search(self, point: int) -> tuple[NDArray[np.float32], NDArray[np.int32]]:
        """For each point of the mesh, the time to this one, and the next point on the way."""
        times = self._graph.times_to(point)
        return times.astype(np.float32), self._graph.next_points(times).astype(np.int32)

    def _fans(self, starts: Sequence[Spot], ends: Sequence[Sequence[Spot]]) -> list[list[float]]:
        """The time from each start to each of its own ends."""
        counts = [len(each) for each in ends]
        times = iter(self._times(np.repeat(starts, counts, axis=0), np.array([*chain(*ends)])).tolist())
        return [list(islice(times, count)) for count in counts]

    def _find_links(self, spots: Sequence[Spot]) -> list[Links]:
        found: dict[Spot, Links] = {spot: {} for spot in spots}
        for count in (NEIGHBOURS, 6 * NEIGHBOURS, 60 * NEIGHBOURS):
            unlinked = [spot for spot, links in found.items() if not links and not self.blocks.holds(spot)]
            if not unlinked or not self.spots:
                break
            starts, count = np.array(unlinked), min(count, len(self.spots))
            apart = (self.x - starts[:, :1]) ** 2 + (self.y - starts[:, 1:]) ** 2
            nearest = np.argpartition(apart, count - 1)[:, :count]
            times = self._times(starts.repeat(count, axis=0), self.points[nearest.ravel()]).reshape(-1, count)
            for spot, its_times, points in zip(unlinked, times.tolist(), nearest.tolist(), strict=True):
                found[spot] = {point: time for time, point in sorted(zip(its_times, points, strict=True)) if time < inf}
        return list(found.values())

    def _through_mesh(self, firsts: Links, lasts: Links) -> Way:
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
        # It may pass a point from which the goal is quicker to reach than by going on to the last.
        saved, end = max((left - lasts[point], -index) for index, (point, left) in enumerate(way) if point in lasts)
        return tuple((point, left - saved) for point, left in way[: 1 - end])

    def _cut_short(self, walks: Sequence[tuple[Spot, Way, Spot]]) -> list[Way | None]:
        """What is left of each way, after the points that it is no slower to skip. None if there is no way."""
        ends = [[*(self.spots[point] for point, _ in way[:LOOK_AHEAD]), goal] for _, way, goal in walks]
        found: list[Way | None] = []
        for (_, way, _), (*times, straight) in zip(walks, self._fans([each[0] for each in walks], ends), strict=True):
            totals = [time + left for time, (_, left) in zip(times, way, strict=False)]
            best = min([*totals, straight]) + 0.01
            if straight <= best:
                found.append(() if straight < inf else None)
            else:
                found.append(way[max(index for index, total in enumerate(totals) if total <= best) :])
        return found

    def _plainly_straight(self, start: Spot, goal: Spot) -> bool:
        """Of a line that nothing solid blocks."""
        if self.gates.meets(start, goal):
            return False
        if self.extra.empty or dist(start, goal) <= STEP:
            return True
        return 1 + self.extra.mean(start, goal) <= self.least + 1e-6

    def _find_ways(self, journeys: Sequence[tuple[Spot, Spot]]) -> list[Way | None]:
        found: dict[tuple[Spot, Spot], Way | None] = dict.fromkeys(journeys, ())
        if len(journeys) > 2:
            clear = self.blocks.missed_by(*np.array(journeys).transpose(1, 0, 2)).tolist()
        else:
            clear = [not self.blocks.meets(*journey) for journey in journeys]
        if hard := [
            each for each, ok in zip(journeys, clear, strict=True) if not (ok and self._plainly_straight(*each))
        ]:
            squares = [self._square_of(start) for start, _ in hard]
            found.update(zip(hard, self._set_out(hard, squares), strict=True))
            # The middle of a square may see a corner that the figure doesn't.
            if lost := [each for each, square in zip(hard, squares, strict=True) if square and found[each] is None]:
                found.update(zip(lost, self._set_out(lost, [None] * len(lost)), strict=True))
        return list(found.values())

    def _square_of(self, spot: Spot) -> Spot | None:
        """In the clear, the middle of a square inch can stand for all of it, so its links are found only once."""
        clear = self.blocks.is_far_from(spot) and self.gates.is_far_from(spot)
        return (int(spot[0]) + 0.5, int(spot[1]) + 0.5) if clear else None

    def _set_out(self, journeys: Sequence[tuple[Spot, Spot]], squares: Sequence[Spot | None]) -> list[Way | None]:
        stand_ins = [square or start for (start, _), square in zip(journeys, squares, strict=True)]
        links = self._links.of([*stand_ins, *(goal for _, goal in journeys)])
        return self._cut_short(
            [
                (start, self._through_mesh(links[stand_in], links[goal]), goal)
                for (start, goal), stand_in in zip(journeys, stand_ins, strict=True)
            ]
        )

    def expect(self, journeys: Sequence[tuple[Spot, Spot]]) -> None:
        """Finding many ways at once is much quicker than finding each when it is asked for."""
        self._ways.of(journeys)

    def steps(self, start: Spot, goal: Spot) -> Iterator[Spot]:
        """The places to walk through after `start`, ending at `goal`, each worked out only when it is wanted."""
        way = self._ways.one((start, goal))
        if way is None:
            return
        while way:
            here, way = self.spots[way[0][0]], way[1:]
            yield here
            way = way and self._short_cuts.one((here, way, goal))
        yield goal

    def way(self, start: Spot, goal: Spot) -> list[Spot]:
        """Empty if there is no way."""
        return list(self.steps(start, goal))

    def joins(self, start: Spot, goal: Spot) -> bool:
        return self._ways.one((start, goal)) is not None

    def _roughly(self, start: Spot, goal: Spot) -> list[Spot]:
        """The way with only its first leg pulled straight, which is within a few per cent and much quicker to find."""
        way = self._ways.one((start, goal))
        return [] if way is None else [start, *(self.spots[point] for point, _ in way), goal]

    def length(self, start: Spot, goal: Spot) -> float:
        """Of the quickest way, in inches."""
        way = self._roughly(start, goal)
        return sum(dist(*step) for step in pairwise(way)) if way else inf

    def time(self, start: Spot, goal: Spot) -> float:
        way = np.array(self._roughly(start, goal))
        return float(self._times(way[:-1], way[1:]).sum()) if len(way) else inf

    def soonest(self, start: Spot, among: Numbers) -> Spot | None:
        """Whichever of these points of the mesh can be reached first."""
        first = next(iter(self._links.one(start)), None)
        if first is None or not len(among):
            return None
        times = self._tree(first)[0][among]
        return self.spots[among[times.argmin()]] if times.min() < inf else None
