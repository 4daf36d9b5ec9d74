"""The table's geometry: what blocks feet, what blocks eyes, and what is slow to cross."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property, lru_cache, partial
from math import cos, dist, pi, sin
from typing import TYPE_CHECKING, get_args

import numpy as np
import shapely
from shapely import Point, box
from shapely.geometry.base import BaseGeometry

from skirmish.rules.country import country_of, united
from skirmish.rules.going import GIVES_COVER, WET, Going, Paces
from skirmish.rules.screens import Screens
from skirmish.rules.shape import Floats, Numbers, Patches, Shape, polygons_of
from skirmish.rules.terrain import Spot, Terrain
from skirmish.rules.ways import Ways, mesh_points
from skirmish.rules.works import THICKNESS, Gateway, inside_of, works_of
from skirmish.rules.works import between as between

if TYPE_CHECKING:
    from skirmish.rules.tables import Tables

GOINGS: tuple[Going, ...] = get_args(Going)
ELBOW = 0.3  # How near a figure's centre may come to a building, a pen or a thick wall.
SQUEEZE = 0.1  # The same for a thin wall or a river's bank, so that a narrow door or bridge can be used.
BAR = 0.25  # The same for a barred gate.
BIG = 1000  # Sections of wall. The geometry of such a table takes tens of megabytes, so fewer are kept.


def ring(centre: Spot, radius: float, count: int = 8, turned: float = 0) -> list[Spot]:
    angles = [2 * pi * (step + turned) / count for step in range(count)]
    return [(centre[0] + radius * cos(angle), centre[1] + radius * sin(angle)) for angle in angles]


def middle(spots: Iterable[Spot]) -> Spot:
    xs, ys = zip(*spots, strict=True)
    return sum(xs) / len(xs), sum(ys) / len(ys)


def sections(terrain: Terrain) -> dict[str, tuple[Spot, Spot]]:
    return {key: (start, end) for key, (start, end, _) in works_of(terrain).sections.items()}


def _lines(shapes: Iterable[BaseGeometry]) -> BaseGeometry:
    return shapely.MultiLineString(shapely.get_parts(np.array(list(shapes), dtype=object)).tolist())


class Ground:
    """The terrain with some of its buildings, walls and gates brought down."""

    def __init__(self, terrain: Terrain, ruined: Sequence[str], paces: Paces) -> None:
        self.terrain, self.paces, self.width, self.depth = terrain, paces, terrain.width, terrain.depth
        self.works, self.country = works_of(terrain), country_of(terrain)
        self.built = {key: inside_of(each.points) for key, each in self.works.buildings.items()}
        cuts = self.works.sections
        lines = shapely.linestrings(np.array([cut[:2] for cut in cuts.values()]).reshape(-1, 2, 2))
        walls = shapely.buffer(lines, [THICKNESS[cut.kind] / 2 for cut in cuts.values()], cap_style="square")
        self.built |= zip(cuts, np.asarray(walls).tolist(), strict=True)
        self.standing = {key: shape for key, shape in self.built.items() if key not in ruined}
        self.pens = {pen.key: box(*pen.box) for pen in terrain.pens}
        self.gateways = {key: each for key, each in self.works.gateways.items() if key not in ruined}
        self.barred = {key: each for key, each in self.gateways.items() if each.gate.held_by}
        self.blocks = Shape(self._solids(1))
        self.bars = self._bars(self.barred.values())
        self._ways_for: dict[str, Ways] = {}

    def _solids(self, berth: float) -> BaseGeometry:
        """Where no figure's centre can be. With a `berth` over 1, it is kept that much further off."""
        thin = {key for key, cut in self.works.sections.items() if cut.kind == "thin"}
        shapes = [*self.standing.values(), *self.pens.values(), self.country.water]
        margins = [SQUEEZE if key in thin else ELBOW for key in self.standing] + [ELBOW] * len(self.pens) + [SQUEEZE]
        grown = shapely.buffer(shapes, np.array(margins) * berth, join_style="mitre", mitre_limit=2)
        return united(np.asarray(grown).tolist())

    @staticmethod
    def _bars(gateways: Iterable[Gateway]) -> Shape:
        return Shape(united([each.leaf.buffer(BAR, cap_style="square", join_style="mitre") for each in gateways]))

    @cached_property
    def screens(self) -> Screens:
        walls = [*(shape.boundary for shape in self.standing.values()), *(each.leaf for each in self.barred.values())]
        doors = [each.leaf for key, each in self.gateways.items() if key not in self.barred]
        return Screens(_lines(walls), _lines(doors), self.country, self.paces.numbers)

    @cached_property
    def _goings(self) -> Patches:
        return Patches((shape, GOINGS.index(going)) for going, shape in self.country.goings.items())

    @cached_property
    def _shelter(self) -> Shape:
        """A ruin still gives cover."""
        built = np.array([*self.built.values(), *self.pens.values()], dtype=object)
        return Shape(united(shapely.buffer(built, self.terrain.shelter, quad_segs=2).tolist()))

    @cached_property
    def _compound(self) -> Shape:
        corners = self.terrain.compound
        return Shape(inside_of(corners) if len(corners) > 2 else united([]))

    @cached_property
    def room(self) -> BaseGeometry:
        """Where ways can run. Its parts are cut off from each other."""
        room = box(0, 0, self.width, self.depth) - self._solids(4 / 3).simplify(0.01)
        return shapely.MultiPolygon(polygons_of(room))  # type: ignore[arg-type]

    @cached_property
    def _mesh(self) -> tuple[Floats, Numbers]:
        slow = [shape for going, shape in self.country.goings.items() if self.paces.slowness(going) > 1]
        verges = [shape.simplify(0.1).buffer(0.2, join_style="mitre", mitre_limit=2).boundary for shape in slow]
        roads = [shapely.LineString(each.points) for each in self.terrain.roads]
        crossings = [shapely.LineString(each.points) for each in self.terrain.crossings]
        return mesh_points(self.room, [*verges, *roads, *crossings])

    def _ways(self, gates: Shape) -> Ways:
        slowness = {going: self.paces.slowness(going) for going in self.country.goings}
        extra = Patches((shape, slowness[going] - 1) for going, shape in self.country.goings.items())
        return Ways(self.blocks, self._mesh, extra, min([1, *slowness.values()]), gates)

    @cached_property
    def ways(self) -> Ways:
        """As if every gate were open."""
        return self._ways(self._bars([]))

    def ways_for(self, side: str | None) -> Ways:
        """These go round a gate that is barred against the side, if the way round is short."""
        if not side or not self.barred:
            return self.ways
        if side not in self._ways_for:
            shut = self.barred_to(side).values()
            self._ways_for[side] = self._ways(self._bars(shut)) if shut else self.ways
        return self._ways_for[side]

    def barred_to(self, side: str) -> dict[str, Gateway]:
        return {key: each for key, each in self.barred.items() if each.gate.held_by != side}

    def free(self, spot: Spot) -> bool:
        on_table = 0 <= spot[0] <= self.width and 0 <= spot[1] <= self.depth
        return on_table and not self.blocks.holds(spot) and not self.bars.holds(spot)

    def clear(self, start: Spot, end: Spot) -> bool:
        """Whether any figure can walk straight from one to the other."""
        return not self.blocks.meets(start, end) and not self.bars.meets(start, end)

    def in_sight(self, start: Spot, ends: Sequence[Spot]) -> list[bool]:
        if len(ends) < 2:
            return [self.screens.sees(start, end) for end in ends]
        return list(self.screens.missed_by(np.array([start]), np.array(ends)).tolist())

    def going_at(self, spot: Spot) -> Going:
        return GOINGS[round(self._goings.at(spot))]

    def is_rough(self, spot: Spot) -> bool:
        """Whether the going is slower than in the open."""
        return self.paces.slowness(self.going_at(spot)) > 1

    def on_hill(self, spot: Spot) -> bool:
        return not self.screens.hills.empty and self.screens.hills.at(spot) > 0.5

    def above(self, spot: Spot, other: Spot) -> bool:
        return self.on_hill(spot) and not self.on_hill(other)

    def wading(self, spot: Spot) -> bool:
        return self.going_at(spot) in WET

    def sheltered(self, spot: Spot) -> bool:
        going = self.going_at(spot)
        return going in GIVES_COVER or (going not in WET and self._shelter.holds(spot))

    def in_compound(self, spot: Spot) -> bool:
        return self._compound.holds(spot)

    def stretches(self, start: Spot, end: Spot) -> Iterator[tuple[Spot, Going]]:
        """A straight line cut where the going changes: the end of each part, and its going."""
        for part, value in self._goings.cuts(start, end):
            yield end if part == 1 else between(start, end, part), GOINGS[round(value) % len(GOINGS)]

    def beside(self, spot: Spot, coming_from: Spot, least: float = 0) -> Spot:
        """The free place nearest to `spot`, and at least `least` from it, on the side that is quickest to reach."""
        if not least and self.free(spot):
            return spot
        for step in range(2 * int(max(self.width, self.depth))):
            if places := [place for place in ring(spot, least + step / 2) if self.free(place)]:
                self.ways.expect([(coming_from, place) for place in places])
                return min(places, key=lambda place: self.ways.length(coming_from, place))
        return coming_from

    def edges_from(self, spot: Spot) -> list[Spot]:
        x, y = min(max(spot[0], 0), self.width), min(max(spot[1], 0), self.depth)
        return [(x, 0.0), (self.width, y), (x, self.depth), (0.0, y)]

    @cached_property
    def _exits(self) -> Numbers:
        return np.flatnonzero([self.on_edge(spot) and self.free(spot) for spot in self.ways.spots])

    def edge_near(self, spot: Spot) -> Spot:
        """The nearest place on the table's edge where a figure can stand, if there is any."""
        edge = min(self.edges_from(spot), key=lambda each: dist(each, spot))
        if self.free(edge):
            return edge
        exits = [self.ways.spots[index] for index in self._exits.tolist()]
        return min(exits, key=lambda each: dist(each, edge), default=edge)

    def way_off(self, start: Spot, side: str | None = None) -> Spot | None:
        """A place on the edge that is about the quickest to reach. None if the way to every edge is shut."""
        return self.ways_for(side).soonest(start, self._exits)

    def on_edge(self, spot: Spot) -> bool:
        return min(*spot, self.width - spot[0], self.depth - spot[1]) < 0.01

    def within(self, spot: Spot, reach: float) -> list[str]:
        """The buildings, sections of wall and gates that still stand within `reach`."""
        shapes = self.standing | {key: each.leaf for key, each in self.gateways.items()}
        distances = shapely.distance(Point(spot), np.array(list(shapes.values()), dtype=object))
        return [key for key, distance in zip(shapes, distances.tolist(), strict=True) if distance <= reach]

    def room_around(self, centre: Spot, count: int, gap: float, taken: Sequence[Spot] = ()) -> list[Spot]:
        """Places for a group, nearest first, none of them behind a wall from `centre`."""
        places: list[Spot] = []
        for step in range(int(max(self.width, self.depth) / gap) + 1):
            around = ring(centre, step * gap, max(1, 6 * step), step / 2)
            in_reach = [place for place in around if self.free(place) and self.clear(centre, place)]
            places += [place for place in in_reach if all(dist(place, other) >= 1 for other in taken)]
            if len(places) >= count or not in_reach:
                break
        return self._spill(places, centre, count, taken)

    def _spill(self, places: list[Spot], centre: Spot, count: int, taken: Sequence[Spot]) -> list[Spot]:
        """A group that is too big for its room fills the corners, and then spreads out through the doors."""
        reached, met = [centre], {(0, 0)}
        for spot in reached:
            if len(places) >= count:
                break
            if self.free(spot) and all(dist(spot, other) >= 0.99 for other in (*places, *taken)):
                places.append(spot)
            for onward in ring(spot, 0.5, 4):
                cell = round(2 * (onward[0] - centre[0])), round(2 * (onward[1] - centre[1]))
                if cell not in met and self.free(onward) and self.clear(spot, onward):
                    met.add(cell)
                    reached.append(onward)
        return (places + [centre] * count)[:count]


class _Itself:
    """A key that matches only the very same terrain, since comparing two big ones takes milliseconds."""

    def __init__(self, terrain: Terrain) -> None:
        self.terrain = terrain

    def __hash__(self) -> int:
        return id(self.terrain)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Itself) and other.terrain is self.terrain


@lru_cache(maxsize=16)
def _shared(terrain: Terrain) -> Terrain:
    """Campaigns on equal terrain share one geometry."""
    return terrain


@lru_cache(maxsize=32)
def _maker(key: _Itself) -> Callable[[tuple[str, ...], Paces], Ground]:
    terrain = _shared(key.terrain)
    return partial(_big_grounds if len(works_of(terrain).sections) > BIG else _grounds, terrain)


_grounds, _big_grounds = lru_cache(maxsize=32)(Ground), lru_cache(maxsize=6)(Ground)


def ground_of(terrain: Terrain, ruined: Iterable[str] = (), tables: "Tables | None" = None) -> Ground:
    """Without `tables`, ways are weighed and lines of sight are measured by the standard numbers."""
    paces = Paces(tables.moving.open, tables.moving.rough, tables.ground) if tables else Paces()
    return _maker(_Itself(terrain))(tuple(sorted(ruined)), paces)
