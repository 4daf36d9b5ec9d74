"""Who holds which land, and the ways across it."""

from collections.abc import Collection
from functools import lru_cache
from typing import NamedTuple

from realms.rules.state import City, World
from realms.rules.view import View
from realms.rules.ways import FAR, Going, Voyage, going_over, landmasses, overland, oversea, seas_beside
from tabletop import hexes
from tabletop.hexes import Hex

# On a scenario's map, in hexes at a scale of 1 (CH10).
LONGEST_ROAD, NEAR = 12, 6


class Road(NamedTuple):
    """From the sender's capital to the host's. One more section, across the border, may go to either."""

    hexes: list[Hex]
    senders: int
    hosts: int


def province(world: World, hex: Hex) -> City | None:
    """None for unclaimed land."""
    return next((city for city in world.cities.values() if hex in city.lands), None)


def holder(world: World, hex: Hex) -> str:
    """A country's key, or "" for unclaimed land."""
    city = province(world, hex)
    return city.owner if city else ""


def lands(world: World, countries: Collection[str]) -> frozenset[Hex]:
    return frozenset(hex for city in world.cities.values() if city.owner in countries for hex in city.lands)


def _closed(world: World, open_to: Collection[str]) -> frozenset[Hex]:
    return frozenset().union(*(city.lands for city in world.cities.values() if city.owner not in open_to))


def place(world: World, hex: Hex) -> str:
    """Such as "at Tyros" or "near Tyros (C7)"."""
    city = province(world, hex)
    if city is None:
        return f"in unclaimed land ({hex})"
    return f"at {city.name}" if city.hex == hex else f"near {city.name} ({hex})"


def neighbours(world: World, country: str) -> list[str]:
    """Those that touch it. On a scenario's map, also those with a city near one of its own, on the same land."""
    border = _around(lands(world, [country]))
    touching = {city.owner for city in world.cities.values() if not border.isdisjoint(city.lands)}
    if world.scale:
        masses, near = landmasses(world.map.grid), NEAR * world.scale
        for own in world.cities_of(country):
            same_land = [city for city in world.cities.values() if masses[city.hex] == masses[own.hex]]
            touching.update(city.owner for city in same_land if hexes.distance(city.hex, own.hex) <= near)
    return [key for key in world.countries if key in touching and key != country]


def waters(world: World, country: str) -> frozenset[int]:
    """A number for each sea or lake on which it has a coast."""
    return frozenset().union(*(seas_beside(world.map.grid, tuple(city.lands)) for city in world.cities_of(country)))


def shares_water(world: World, one: str, other: str) -> bool:
    """Whether ships can sail between two countries. On a generated map they always can."""
    return not world.scale or not waters(world, one).isdisjoint(waters(world, other))


def landlocked(world: World, country: str) -> bool:
    return not shares_water(world, country, country)


def alarmed_by_muster(world: World, country: str) -> list[str]:
    """Its neighbours, and any that its army might reach by sea."""
    near = neighbours(world, country)
    others = [key for key in world.countries if key != country]
    return [key for key in others if key in near or (world.scale and shares_water(world, country, key))]


@lru_cache(512)
def _around(area: frozenset[Hex]) -> frozenset[Hex]:
    return frozenset(other for hex in area for other in hexes.neighbours(hex))


def nearest_city(world: World, country: str, hex: Hex) -> City:
    return min(world.cities_of(country), key=lambda city: hexes.distance(city.hex, hex))


def road_between(world: World, sender: str, host: str) -> Road | None:
    """The shortest road over the two countries, unclaimed land, and any country that lets the sender through."""
    start, goal = (world.cities[world.countries[key].capital].hex for key in (sender, host))
    through = [sender, host, *world.granting(sender, "transit"), *world.granting(sender, "passage")]
    scale, longest = world.scale or 1, LONGEST_ROAD * world.scale if world.scale else FAR
    if hexes.distance(start, goal) > longest or not {start, goal} <= world.map.land:
        return None
    level = going_over(world.map.grid, (), (), (), 0)
    way = overland(level, _closed(world, through), start, goal, bool(world.scale))
    if way is None or len(way) > longest:
        return None
    unclaimed = len(set(way).difference(*(city.lands for city in world.cities.values())))
    hosts = (len(lands(world, [host]).intersection(way)) - 1 + unclaimed // 2) // scale
    return Road([start, *way], (len(way) - 1) // scale - hosts, hosts)


def going(view: View) -> Going:
    world, slow = view.world, tuple(view.tables.war.slow_ground.items())
    return going_over(world.map.grid, slow, tuple(world.rivers), tuple(world.roads), view.tables.crossings.fording)


def march_cost(view: View, route: Collection[Hex]) -> int:
    costs = going(view).costs
    return sum(costs[hex] for hex in route)


def _barred(world: World, country: str, invading: str | None) -> frozenset[Hex]:
    """An army may cross its own land, unclaimed land, its enemies' and that of those who let it pass."""
    here = holder(world, world.countries[country].camp)
    return _closed(world, [country, here, *world.enemies(country), *world.granting(country, "passage"), invading or ""])


def march_route(view: View, country: str, goal: Hex, invading: str | None = None) -> tuple[Hex, ...] | None:
    world = view.world
    closed = _barred(world, country, invading)
    return overland(going(view), closed, world.countries[country].camp, goal, bool(world.scale))


def sea_route(view: View, country: str, goal: Hex, invading: str | None = None) -> Voyage | None:
    """This season's march to a coast, and the voyage from there (CH11)."""
    world = view.world
    if not view.longest_voyage:
        return None
    closed = _barred(world, country, invading)
    return oversea(going(view), closed, world.countries[country].camp, goal, view.pace, view.longest_voyage)
