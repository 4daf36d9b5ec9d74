"""The quickest ways over land, across rivers and by sea (BH11, BH12)."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

from settlements.rules.state import Realm
from settlements.rules.tables import Tables
from tabletop import hexes
from tabletop.hexes import Cost, Hex
from tabletop.maps import HexMap

Runs = Iterable[Sequence[Hex]]


@dataclass(frozen=True)
class Ways:
    """`sailing` is how many hexes of sea an army crosses in a turn, and 0 in a world without ships."""

    ground: HexMap
    rivers: frozenset[Hex]
    bridges: frozenset[Hex]
    sailing: int

    def fords(self, here: Hex, there: Hex) -> bool:
        """Whether this step takes an army on foot down to a river where there is no bridge."""
        wet = there in self.rivers and there not in self.bridges
        return wet and here not in self.rivers and here in self.ground.land and there in self.ground.land

    def embarks(self, here: Hex, there: Hex) -> bool:
        return here in self.ground.land and there in self.ground.sea

    def joined(self, start: Hex, goal: Hex) -> bool:
        regions = _regions(self.ground, bool(self.sailing))
        return start == goal or regions.get(start, -1) == regions.get(goal)

    def route(self, start: Hex, stops: Sequence[Hex]) -> list[Hex]:
        """Every hex entered, by the quickest way from each stop to the next."""
        route: list[Hex] = []
        for stop in stops:
            route += _leg(self, route[-1] if route else start, stop)
        return route

    def within(self, start: Hex, turns: int) -> Mapping[Hex, int]:
        """The land that an army can reach in so many turns, with how many each hex takes."""
        return _within(self, start, turns)

    def cost(self) -> Cost:
        """In parts of a turn, as many to a turn as the hexes that a ship sails.

        Taking ship is priced at two turns: one on the shore, and the one that any voyage's last hexes use up.
        """
        land, sea, turn = self.ground.land, self.ground.sea if self.sailing else (), self.sailing or 1
        rivers, fords = self.rivers, self.rivers - self.bridges

        def step(here: Hex, there: Hex) -> int | None:
            if there in land:
                return 2 * turn if there in fords and here not in rivers and here in land else turn
            if there in sea:
                return 1 if here in sea else 2 * turn
            return None

        return step


def ways_over(ground: HexMap, rivers: Runs, roads: Runs, sailing: int) -> Ways:
    wet = frozenset(hex for river in rivers for hex in river)
    return Ways(ground, wet, wet.intersection(hex for road in roads for hex in road), sailing)


def ways_of(realm: Realm, tables: Tables) -> Ways:
    return ways_over(realm.map, realm.rivers, realm.roads, tables.campaign.sailing if realm.ships else 0)


@lru_cache(32)
def _regions(ground: HexMap, by_sea: bool) -> dict[Hex, int]:
    regions = hexes.regions(ground.terrain if by_sea else ground.land)
    return {hex: number for number, region in enumerate(regions) for hex in region}


@lru_cache(1024)
def _leg(ways: Ways, start: Hex, goal: Hex) -> list[Hex]:
    return hexes.path(start, goal, ways.cost()) or []


@lru_cache(256)
def _within(ways: Ways, start: Hex, turns: int) -> dict[Hex, int]:
    land, turn = ways.ground.land, ways.sailing or 1
    afloat = 0 if start in land else turn - 1
    reached = hexes.reach(start, ways.cost(), (turns + 1) * turn - 1 - afloat)
    return {hex: int(cost + afloat) // turn for hex, cost in reached.items() if hex in land}
