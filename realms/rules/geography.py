"""Who holds which land, and the ways across it."""

from collections.abc import Collection
from functools import lru_cache
from typing import NamedTuple

from realms.rules.state import City, World
from realms.rules.view import View
from tabletop import hexes
from tabletop.hexes import Hex


class Road(NamedTuple):
    """From the sender's capital to the host's. One more section, across the border, may go to either."""

    hexes: list[Hex]
    senders: int
    hosts: int


def province(world: World, hex: Hex) -> City:
    return next(city for city in world.cities.values() if hex in city.lands)


def lands(world: World, countries: Collection[str]) -> frozenset[Hex]:
    return frozenset(hex for city in world.cities.values() if city.owner in countries for hex in city.lands)


def place(world: World, hex: Hex) -> str:
    """Such as "at Tyros" or "near Tyros (C7)"."""
    city = province(world, hex)
    return f"at {city.name}" if city.hex == hex else f"near {city.name} ({hex})"


def neighbours(world: World, country: str) -> list[str]:
    border = _around(lands(world, [country]))
    touching = {city.owner for city in world.cities.values() if not border.isdisjoint(city.lands)}
    return [key for key in world.countries if key in touching and key != country]


@lru_cache(512)
def _around(area: frozenset[Hex]) -> frozenset[Hex]:
    return frozenset(other for hex in area for other in hexes.neighbours(hex))


def nearest_city(world: World, country: str, hex: Hex) -> City:
    return min(world.cities_of(country), key=lambda city: hexes.distance(city.hex, hex))


def road_between(world: World, sender: str, host: str) -> Road | None:
    """The shortest road over the two countries, and over any that lets the sender through."""
    start, goal = (world.cities[world.countries[key].capital].hex for key in (sender, host))
    through = [sender, host, *world.granting(sender, "transit"), *world.granting(sender, "passage")]
    way = _shortest(start, goal, lands(world, through))
    if way is None:
        return None
    hosts = len(lands(world, [host]).intersection(way)) - 1
    return Road([start, *way], len(way) - 1 - hosts, hosts)


@lru_cache(2048)
def _shortest(start: Hex, goal: Hex, over: frozenset[Hex]) -> tuple[Hex, ...] | None:
    way = hexes.path(start, goal, hexes.over(over))
    return None if way is None else tuple(way)


def going(view: View, hex: Hex) -> int:
    """What it costs an army to enter a hex."""
    return view.tables.war.slow_ground.get(view.world.map.terrain[hex], 1)


def march_route(view: View, country: str, goal: Hex, invading: str | None = None) -> list[Hex] | None:
    """The quickest way over the army's own land, its enemies' and that of those who let it pass."""
    world, camp = view.world, view.world.countries[country].camp
    through = [country, province(world, camp).owner, *world.enemies(country), *world.granting(country, "passage")]
    open_land = lands(world, [*through, invading or country])
    return hexes.path(camp, goal, lambda _, there: going(view, there) if there in open_land else None)
