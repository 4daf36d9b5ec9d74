"""One figure's way across the table, timed in parts of a turn."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from math import dist, inf, sqrt

from skirmish.rules.ground import Ground, between
from skirmish.rules.terrain import Spot

SPACING = 0.85  # The least room between two figures' centres.
SLACK = 1e-9


@dataclass
class Walk:
    """`times[i]` is when `points[i]` is reached, and `arrivals` when each goal is."""

    ground: Ground
    pace: float
    rough_pace: float
    points: list[Spot]
    times: list[float] = field(default_factory=lambda: [0.0])
    arrivals: list[float] = field(default_factory=list)
    side: str | None = None  # It ends at a gate that is barred against this side.

    @property
    def end(self) -> Spot:
        return self.points[-1]

    @property
    def time(self) -> float:
        return self.times[-1]

    @property
    def top_pace(self) -> float:
        """No turn of it goes further than this."""
        return max(self.pace, self.ground.paces.on("road", self.pace, self.rough_pace))

    def step_to(self, spot: Spot) -> None:
        for end, going in self.ground.stretches(self.end, spot):
            if length := dist(self.end, end):
                self.times.append(self.time + length / self.ground.paces.on(going, self.pace, self.rough_pace))
                self.points.append(end)

    def visit(self, goals: Iterable[Spot], limit: float = inf) -> "Walk":
        """Go round obstacles to each goal in turn, looking no further ahead than `limit`."""
        ways = self.ground.ways_for(self.side)
        for goal in goals:
            spot = None
            for spot in ways.steps(self.end, goal):
                if ways.gates.meets(self.end, spot):
                    self._stop_before(ways.gates.stopped(self.end, [spot])[0])
                    return self
                self.step_to(spot)
                if self.time > limit:
                    break
            if spot != goal:
                return self
            self.arrivals.append(self.time)
            if self.time > limit:
                return self
        return self

    def _stop_before(self, bar: Spot) -> None:
        if (length := dist(self.end, bar)) > 0.1:
            self.step_to(between(self.end, bar, 1 - 0.05 / length))

    def until(self, time: float) -> "Walk":
        kept = sum(reached <= time + SLACK for reached in self.times) or 1
        points, times = self.points[:kept], self.times[:kept]
        if kept < len(self.times) and time > times[-1] + SLACK:
            part = (time - times[-1]) / (self.times[kept] - times[-1])
            points, times = [*points, between(points[-1], self.points[kept], part)], [*times, time]
        arrivals = [arrival for arrival in self.arrivals if arrival <= time + SLACK]
        return Walk(self.ground, self.pace, self.rough_pace, points, times, arrivals, self.side)

    def short_by(self, inches: float) -> "Walk":
        for index in range(len(self.points) - 1, 0, -1):
            length = dist(self.points[index - 1], self.points[index])
            if inches <= length:
                return self.until(self.times[index] - (self.times[index] - self.times[index - 1]) * inches / length)
            inches -= length
        return self.until(0)

    def first_within(self, centre: Spot, reach: float) -> float:
        """When the walk first comes within `reach` of `centre`. A figure that stands still never does."""
        for index in range(len(self.points) - 1):
            (x, y), (to_x, to_y) = self.points[index : index + 2]
            along_x, along_y, off_x, off_y = to_x - x, to_y - y, x - centre[0], y - centre[1]
            outside = off_x * off_x + off_y * off_y - reach * reach
            if outside <= SLACK:
                return self.times[index]
            square, closing = along_x * along_x + along_y * along_y, -(off_x * along_x + off_y * along_y)
            if closing > 0 and (root := closing * closing - square * outside) >= 0:
                part = (closing - sqrt(root)) / square
                if part <= 1:
                    return self.times[index] + (self.times[index + 1] - self.times[index]) * part
        return inf


class Crowd:
    """Where figures stand, by the square inch."""

    def __init__(self, spots: Iterable[Spot] = ()) -> None:
        self.cells: dict[tuple[int, int], list[Spot]] = {}
        for spot in spots:
            self.add(spot)

    def add(self, spot: Spot) -> None:
        self.cells.setdefault((int(spot[0]), int(spot[1])), []).append(spot)

    def remove(self, spot: Spot) -> None:
        if spot in (cell := self.cells.get((int(spot[0]), int(spot[1])), [])):
            cell.remove(spot)

    def has_room(self, spot: Spot) -> bool:
        column, row = int(spot[0]), int(spot[1])
        for x in (column, column - 1, column + 1):
            for y in (row, row - 1, row + 1):
                for other in self.cells.get((x, y), ()):
                    if dist(spot, other) < SPACING:
                        return False
        return True

    def fit(self, walk: Walk, limit: float) -> Walk:
        """The walk, or if its end is taken, one that falls in beside or behind. This is how a unit keeps formation."""
        if self.has_room(walk.end):
            return walk
        for base, spot in _fallbacks(walk):
            if self.has_room(spot) and walk.ground.free(spot) and walk.ground.clear(base.end, spot):
                shifted = base.until(base.time)
                shifted.step_to(spot)
                if shifted.time <= limit + SLACK:
                    return shifted
        return walk.until(0)


def _fallbacks(walk: Walk) -> Iterator[tuple[Walk, Spot]]:
    if len(walk.points) < 2:
        return
    (from_x, from_y), (to_x, to_y) = walk.points[-2:]
    length = dist(walk.points[-2], walk.end)
    across_x, across_y = (from_y - to_y) / length, (to_x - from_x) / length
    for rank in range(1, 9):
        base = walk.short_by(rank)
        x, y = base.end
        for file in (0, 1, -1, 2, -2)[: 2 * rank + 1]:
            yield base, (x + across_x * file, y + across_y * file)
        if not base.time:
            return
