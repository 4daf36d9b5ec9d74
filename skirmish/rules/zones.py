"""Where a unit may deploy, where it usually does, and how its figures form up there (RH11, RH13)."""

from collections.abc import Collection, Iterator, Mapping
from functools import lru_cache
from itertools import cycle, islice
from math import ceil, dist, sqrt
from random import Random

import numpy as np
import shapely
from shapely import Polygon
from shapely.geometry.base import BaseGeometry

from skirmish.rules.forces import Company, Side, Zone, enemy_of
from skirmish.rules.ground import Ground, ground_of, middle
from skirmish.rules.scenario import Scenario
from skirmish.rules.shape import Floats
from skirmish.rules.state import DEFENDERS, RaidTable
from skirmish.rules.terrain import Spot, Terrain

FILE = 1.25  # The room that each figure takes in a rank.
BREADTH = 2.5  # A unit forms up about this many times as wide as it is deep.
OVERHANG = 0.9  # How far outside a very thin zone a figure may stand.
INTERVAL = 2  # The room between two units in the usual line.


def zones_for(scenario: Scenario, company: Company) -> list[Zone]:
    return [zone for zone in scenario.zones_of(scenario.side_of(company)) if company.zone in (None, zone.key)]


def shape_of(zones: Collection[Zone]) -> BaseGeometry:
    return shapely.union_all([shapely.make_valid(Polygon(zone.points)) for zone in zones])


def room_for(scenario: Scenario, company: Company) -> BaseGeometry:
    return shape_of(zones_for(scenario, company))


@lru_cache(maxsize=64)
def _grid(points: tuple[Spot, ...], width: float, depth: float) -> Floats:
    """Figures deploy on one grid, so no two of them can overlap. A zone that falls between its rows takes the next."""
    xs, ys = np.meshgrid(np.arange(0.75, width - 0.5, FILE), np.arange(0.75, depth - 0.5, FILE))
    shape = shapely.make_valid(Polygon(points))
    inside = shapely.intersects_xy(shape, xs, ys)
    if not inside.any():
        inside = shapely.intersects_xy(shape.intersection(shapely.box(0, 0, width, depth)).buffer(OVERHANG), xs, ys)
    return np.column_stack([xs[inside], ys[inside]])


def places_in(terrain: Terrain, zones: Collection[Zone], near: Spot, scale: Spot = (1, 1)) -> Iterator[Spot]:
    """The places where a figure can stand, in growing rectangles round `near`. `scale` sets their shape."""
    ground = ground_of(terrain)
    grid = np.unique(np.concatenate([_grid(zone.points, terrain.width, terrain.depth) for zone in zones]), axis=0)
    offsets = np.abs(grid - near) * scale
    gaps = offsets.max(axis=1) + offsets.sum(axis=1) / 100
    return ((x, y) for x, y in grid[np.argsort(gaps, kind="stable")].tolist() if ground.free((x, y)))


def facing(scenario: Scenario, side: Side, spot: Spot) -> Spot:
    """One step across or down the table, toward the enemy."""
    theirs = [point for zone in scenario.zones_of(enemy_of(side)) for point in zone.points]
    x, y = middle(theirs) if theirs else (scenario.terrain.width / 2, scenario.terrain.depth / 2)
    if abs(x - spot[0]) > abs(y - spot[1]):
        return (1 if x > spot[0] else -1), 0
    return 0, (1 if y > spot[1] else -1)


def formation(scenario: Scenario, company: Company, near: Spot, taken: Collection[Spot] = ()) -> list[Spot]:
    """A place for each figure, or for as many as have room. If it can, it keeps to one side of a wall."""
    side, zones, ground = scenario.side_of(company), zones_for(scenario, company), ground_of(scenario.terrain)
    zone = min(zones, key=lambda each: shape_of([each]).distance(shapely.Point(near)))
    scale = (BREADTH, 1) if facing(scenario, side, middle(zone.points))[0] else (1, BREADTH)
    free = (spot for spot in places_in(scenario.terrain, zones, near, scale) if spot not in taken)
    spots = list(islice(free, 4 * company.strength))
    together = list(islice((spot for spot in spots if ground.clear(spots[0], spot)), company.strength))
    return list(dict.fromkeys([*together, *spots]))[: company.strength]


def formations(scenario: Scenario, places: Mapping[str, Spot]) -> dict[str, list[Spot]]:
    """Hidden units form up last, so that no gap in the line betrays them."""
    taken: set[Spot] = set()
    formed = {}
    for company in sorted(scenario.companies, key=lambda each: (each.hidden, each.zone is None)):
        if company.key in places:
            formed[company.key] = formation(scenario, company, places[company.key], taken)
            taken.update(formed[company.key])
    return formed


def stand(table: RaidTable, places: Mapping[str, Spot]) -> None:
    """Put these units on the table, each round its place. Figures that find no room double up."""
    scenario = table.tables.scenario
    for unit, spots in formations(scenario, places).items():
        spots = spots or [ground_of(scenario.terrain).beside(places[unit], places[unit])]
        figures = sorted(table.state.members(unit, "waiting"), key=lambda figure: not figure.leader)
        for figure, spot in zip(figures, cycle(spots)):
            figure.at = spot
            figure.pose = "asleep" if figure.side == DEFENDERS and not table.state.alerted else "up"


def usual_places(scenario: Scenario, side: Side) -> dict[str, Spot]:
    """The scenario's own places, and for the rest a line along the front of their zone, with riders on its wings."""
    companies, zones = scenario.zoned(side), scenario.zones_of(side)
    lines: dict[str, list[Company]] = {zone.key: [] for zone in zones}
    for company in sorted(companies, key=lambda each: each.zone is None):
        if not company.at:
            zone = max(
                zones_for(scenario, company),
                key=lambda each: shape_of([each]).area / (1 + sum(unit.strength for unit in lines[each.key])),
            )
            lines[zone.key].append(company)
    wanted = {key: spot for zone in zones for key, spot in _line(scenario, zone, lines[zone.key])}
    return {each.key: _settled(scenario, each, each.at or wanted[each.key]) for each in companies}


def _frontage(company: Company) -> float:
    return ceil(sqrt(company.strength * BREADTH)) * FILE + INTERVAL


def _line(scenario: Scenario, zone: Zone, companies: list[Company]) -> Iterator[tuple[str, Spot]]:
    """The foot fill the front from its middle outward. Units that the front has no room for stand behind."""
    left, top, right, bottom = Polygon(zone.points).bounds
    x, y = (left + right) / 2, (top + bottom) / 2
    across, down = facing(scenario, zone.side, (x, y))
    front, deep = (bottom - top, right - left) if across else (right - left, bottom - top)
    rows: list[list[Company]] = [[]]
    for company in sorted(companies, key=scenario.rides):
        if rows[-1] and sum(map(_frontage, [*rows[-1], company])) > front + INTERVAL:
            rows.append([])
        rows[-1].insert(len(rows[-1]) if len(rows[-1]) % 2 else 0, company)
    step = min(5, deep / len(rows))
    for number, row in enumerate(rows):
        ahead, along = deep / 2 - step * (number + 0.5), -sum(map(_frontage, row)) / 2
        for company in row:
            centre = along + _frontage(company) / 2
            yield company.key, (x + across * ahead + abs(down) * centre, y + down * ahead + abs(across) * centre)
            along += _frontage(company)


def _settled(scenario: Scenario, company: Company, near: Spot) -> Spot:
    """The nearest place that will do. A hidden unit that the scenario hasn't placed looks for cover."""
    ground = ground_of(scenario.terrain)
    seeks_cover = company.hidden and not company.at
    spots = list(islice(places_in(scenario.terrain, zones_for(scenario, company), near), 200 if seeks_cover else 1))
    x, y = next((spot for spot in spots if ground.sheltered(spot)), spots[0] if spots else near)
    return round(x, 1), round(y, 1)


def hiding_place(scenario: Scenario, company: Company, usual: Spot, rng: Random) -> Spot:
    """By lot, and in cover if there is enough to leave the enemy guessing. One that the scenario places stays near."""
    ground, near = ground_of(scenario.terrain), places_in(scenario.terrain, zones_for(scenario, company), usual)
    spots = list(islice(near, 30 if company.at else 400))
    covered = [spot for spot in spots if ground.sheltered(spot)]
    x, y = rng.choice(covered if len(covered) >= (1 if company.at else 30) else spots or [usual])
    return round(x, 1), round(y, 1)


def entry_of(scenario: Scenario, company: Company) -> Spot | None:
    """Where a unit that arrives later comes on: at the edge nearest its usual place, or else nearest its zone."""
    corners = [point for zone in zones_for(scenario, company)[:1] for point in zone.points]
    if not company.at and not corners:
        return None
    ground, (x, y) = ground_of(scenario.terrain), company.at or middle(corners)
    near = min(max(x, 0), scenario.terrain.width), min(max(y, 0), scenario.terrain.depth)
    return min(edge_places(scenario.terrain, ground, near), key=lambda spot: dist(spot, near), default=None)


def edge_places(terrain: Terrain, ground: Ground, near: Spot) -> list[Spot]:
    """Free places all round the table's edge, among them those straight out from `near`."""
    xs, ys = [near[0], *range(1, int(terrain.width), 2)], [near[1], *range(1, int(terrain.depth), 2)]
    spots = [(x, y) for x in xs for y in (0, terrain.depth)] + [(x, y) for y in ys for x in (0, terrain.width)]
    return [(float(x), float(y)) for x, y in spots if ground.free((x, y))]
