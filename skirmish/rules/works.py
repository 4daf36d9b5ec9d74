"""What is built on a table, in the pieces that can each be brought down: buildings, sections of wall, and gates."""

from functools import lru_cache
from itertools import pairwise
from math import ceil, dist
from typing import NamedTuple

import numpy as np
import shapely
from shapely import LineString, Polygon
from shapely.geometry.base import BaseGeometry

from skirmish.rules.shape import polygons_of
from skirmish.rules.terrain import Building, Gate, Spot, Terrain

SECTION = 4  # The longest stretch of wall that falls as one.
THICKNESS = {"stockade": 0.4, "stone": 0.4, "thin": 0.08}
ASTRIDE = {"stockade": 0.6, "stone": 0.6, "thin": 0.15}  # How far off a wall's line a gate may be, and still open it.


class Section(NamedTuple):
    start: Spot
    end: Spot
    kind: str


class Gateway(NamedTuple):
    """`leaf` is the gate's own line, with the pieces of wall that it took the place of, so that it leaves no chink."""

    gate: Gate
    leaf: BaseGeometry


class Works(NamedTuple):
    """Each by the key under which a game lists it as ruined."""

    buildings: dict[str, Building]
    sections: dict[str, Section]
    gateways: dict[str, Gateway]

    def outlines(self) -> dict[str, tuple[Spot, ...]]:
        """A building's corners, or the two ends of anything else."""
        return {
            **{key: each.points for key, each in self.buildings.items()},
            **{key: (cut.start, cut.end) for key, cut in self.sections.items()},
            **{key: each.gate.points for key, each in self.gateways.items()},
        }

    def nouns(self, key: str) -> tuple[str, str]:
        """What to call one of these, and several."""
        if key in self.sections:
            stuff = "stockade" if self.sections[key].kind == "stockade" else "wall"
            return f"section of {stuff}", f"sections of {stuff}"
        kind = self.buildings[key].kind if key in self.buildings else self.gateways[key].gate.kind
        return kind, f"{kind}s"


def between(start: Spot, end: Spot, part: float) -> Spot:
    return start[0] + (end[0] - start[0]) * part, start[1] + (end[1] - start[1]) * part


def inside_of(points: tuple[Spot, ...]) -> BaseGeometry:
    """An outline may cross itself, or have no inside at all."""
    return shapely.MultiPolygon(polygons_of(shapely.make_valid(Polygon(points))))  # type: ignore[arg-type]


@lru_cache(maxsize=16)
def works_of(terrain: Terrain) -> Works:
    runs = [Section(*pair, wall.kind) for wall in terrain.walls for pair in pairwise(wall.points) if pair[0] != pair[1]]
    pieces, gateways = _open_gateways(runs, terrain.gates)
    sections = []
    for start, end, kind in pieces:
        count = ceil(dist(start, end) / SECTION)
        cuts = pairwise(between(start, end, step / count) for step in range(count + 1))
        sections += [Section(*cut, kind) for cut in cuts]
    return Works(
        {f"{each.kind}-{number}": each for number, each in enumerate(terrain.buildings, 1)},
        {f"wall-{number}": each for number, each in enumerate(sections, 1)},
        {f"{each.gate.kind}-{number}": each for number, each in enumerate(gateways, 1)},
    )


def _open_gateways(runs: list[Section], gates: tuple[Gate, ...]) -> tuple[list[Section], list[Gateway]]:
    """Take out of each wall whatever a gate lies along."""
    lines = shapely.linestrings(np.array([run[:2] for run in runs]).reshape(-1, 2, 2))
    tree, gateways = shapely.STRtree(np.asarray(lines)), []
    gaps: dict[int, list[tuple[float, float]]] = {}
    for gate in gates:
        if gate.points[0] == gate.points[1]:
            continue
        leaf = [gate.points]
        for index in tree.query(LineString(gate.points), "dwithin", max(ASTRIDE.values())).tolist():
            run = runs[index]
            if gap := _gap_in(run, gate):
                gaps.setdefault(index, []).append(gap)
                leaf.append((between(run.start, run.end, gap[0]), between(run.start, run.end, gap[1])))
        gateways.append(Gateway(gate, shapely.MultiLineString(leaf)))
    pieces = []
    for index, (start, end, kind) in enumerate(runs):
        reached = 0.0
        for low, high in [*sorted(gaps.get(index, [])), (1, 1)]:
            if low > reached + 1e-6:
                pieces.append(Section(between(start, end, reached), between(start, end, low), kind))
            reached = max(reached, high)
    return pieces, gateways


def _gap_in(run: Section, gate: Gate) -> tuple[float, float] | None:
    """The parts of the run's length between which the gate opens it. A wall that meets a gate end on stays whole."""
    (x, y), (to_x, to_y) = gate.points
    width = dist(*gate.points)
    cos, sin = (to_x - x) / width, (to_y - y) / width
    (along, off), (end_along, end_off) = (
        ((at[0] - x) * cos + (at[1] - y) * sin, (at[1] - y) * cos - (at[0] - x) * sin) for at in (run.start, run.end)
    )
    if abs(end_along - along) <= abs(end_off - off):
        return None
    low, high = sorted(min(max((edge - along) / (end_along - along), 0), 1) for edge in (0, width))
    astride = abs(off + (end_off - off) * (low + high) / 2) <= ASTRIDE[run.kind]
    return (low, high) if astride and high - low > 1e-6 else None
