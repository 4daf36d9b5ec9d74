"""Searches of the map. They take only plain values, so that their answers can be kept from one move to the next."""

import heapq
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from tabletop import hexes
from tabletop.hexes import Hex
from tabletop.maps import HexMap

FAR = 10**6


@dataclass(frozen=True, eq=False)
class Going:
    """What it costs an army to enter each hex of land."""

    map: HexMap
    costs: dict[Hex, int]
    rivers: frozenset[Hex]


class Voyage(NamedTuple):
    """The army marches to `port`, and sails through `sea` to `beach`."""

    port: Hex
    sea: tuple[Hex, ...]
    beach: Hex


@lru_cache(32)
def going_over(
    grid: str, slow: tuple[tuple[str, int], ...], rivers: tuple[str, ...], roads: tuple[str, ...], fording: int
) -> Going:
    ground, slowness = HexMap(grid=grid), dict(slow)
    wet, paved = (frozenset(" ".join(runs).split()) for runs in (rivers, roads))
    terrain = ground.terrain
    costs = {hex: 1 if hex in paved else slowness.get(terrain[hex], 1) + fording * (hex in wet) for hex in ground.land}
    return Going(ground, costs, wet)


def _numbered(area: Iterable[Hex]) -> dict[Hex, int]:
    return {hex: number for number, region in enumerate(hexes.regions(area)) for hex in region}


@lru_cache(32)
def landmasses(grid: str) -> dict[Hex, int]:
    return _numbered(HexMap(grid=grid).land)


@lru_cache(32)
def _seas(grid: str) -> dict[Hex, int]:
    return _numbered(HexMap(grid=grid).sea)


@lru_cache(2048)
def seas_beside(grid: str, area: tuple[Hex, ...]) -> frozenset[int]:
    """A number for each sea or lake that the area touches."""
    seas = _seas(grid)
    return frozenset(seas[other] for hex in area for other in hexes.neighbours(hex) if other in seas)


def _spread(
    going: Going, closed: frozenset[Hex], start: Hex, limit: int, toward: Hex | None = None
) -> Iterator[tuple[Hex, Hex, int]]:
    """Each hex in reach, with the hex before it and its cost: cheapest first, or those that lead `toward` a goal."""
    costs, best, pushed = going.costs, {start: 0}, 0
    queue = [(0, 0, 0, 0, start, start)]
    while queue:
        _, _, _, spent, here, before = heapq.heappop(queue)
        if spent > best[here]:
            continue
        yield here, before, spent
        for there in hexes.neighbours(here):
            total = spent + costs.get(there, FAR)
            if total < best.get(there, limit + 1) and there not in closed:
                best[there], pushed = total, pushed + 1
                left = hexes.distance(there, toward) if toward else 0
                heapq.heappush(queue, (total + left, left, pushed, total, there, here))


@lru_cache(256)
def overland(going: Going, closed: frozenset[Hex], start: Hex, goal: Hex, aimed: bool) -> tuple[Hex, ...] | None:
    """A quickest way, without its start. An `aimed` search is far shorter, but may choose another of equal ways."""
    masses = landmasses(going.map.grid)
    if masses[start] != masses[goal] or (goal in closed and goal != start):
        return None
    came_from = {}
    for here, before, _ in _spread(going, closed, start, FAR - 1, goal if aimed else None):
        came_from[here] = before
        if here == goal:
            return _way_back(came_from, goal)[1:]
    return None


def _way_back(came_from: dict[Hex, Hex], end: Hex) -> tuple[Hex, ...]:
    way = [end]
    while came_from[way[-1]] != way[-1]:
        way.append(came_from[way[-1]])
    return tuple(way[::-1])


@lru_cache(64)
def _sailing(
    going: Going, closed: frozenset[Hex], start: Hex, pace: int, longest: int
) -> tuple[dict[Hex, Hex], dict[Hex, int]]:
    """From the coasts within a march: the hex before each hex of sea or shore, and the sea crossed to each shore."""
    sea, coast = going.map.sea, going.map.coast
    front = [hex for hex, _, _ in _spread(going, closed, start, pace) if hex in coast]
    came_from, shores = {port: port for port in front}, {}
    for sailed in range(longest + 1):
        reached = []
        for here in front:
            for there in hexes.neighbours(here):
                if there in came_from:
                    continue
                if there in sea:
                    came_from[there] = here
                    reached.append(there)
                elif sailed and there in coast and there not in closed:
                    came_from[there], shores[there] = here, sailed
        front = reached
    return came_from, shores


@lru_cache(256)
def oversea(going: Going, closed: frozenset[Hex], start: Hex, goal: Hex, pace: int, longest: int) -> Voyage | None:
    """The voyage to the shore nearest the goal. None if that is over two marches from it, or the army is nearer."""
    came_from, shores = _sailing(going, closed, start, pace, longest)
    if goal in closed:
        return None
    for here, _, _ in _spread(going, closed, goal, 2 * pace):
        if here in shores:
            port, *sea, beach = _way_back(came_from, here)
            return Voyage(port, tuple(sea), beach)
        if here in came_from or here == start:
            break
    return None
