"""Puts on the map what the GM didn't: seats, and on a map that has none, free towns and resources."""

from random import Random

from settlements.rules.numbers import RESOURCES
from settlements.rules.scenario.model import CAPITAL, SETTLEMENT, TOWNS, Holding, RoyalScenario
from settlements.rules.tables import Tables
from tabletop import hexes
from tabletop.hexes import Hex
from tabletop.scenario_maps import Site

# A seat on unclaimed land gains nothing by lying further than this from every settlement.
ELBOW_ROOM = 7


def town_hexes(scenario: RoyalScenario) -> list[Hex]:
    return [site.hex for site in scenario.map.sites if site.kind in TOWNS]


def missing_seats(scenario: RoyalScenario) -> dict[str, Hex | None]:
    """Where each house with no settlement will have its seat, or None if there is no room.

    It draws nothing, so that the check and the game agree.
    """
    map, towns = scenario.map, town_hexes(scenario)
    land = map.ground.land
    unclaimed = [hex for hex in land if hex not in map.owners]
    homeless = {side.key: map.lands_of(side.key) for side in scenario.sides if not scenario.seat_of(side.key)}
    found: dict[str, Hex | None] = {}
    for key in sorted(homeless, key=lambda key: not homeless[key]):
        own, area = bool(homeless[key]), homeless[key] or unclaimed
        crowded = {hex for town in towns for hex in hexes.within(town, 1)}
        room = [hex for hex in area if hex in land and hex not in crowded]
        found[key] = hex = (_middle(room, area) if own else _loneliest(room, towns)) if room else None
        if hex:
            towns.append(hex)
    return found


def _middle(room: list[Hex], area: list[Hex]) -> Hex:
    xs, ys = zip(*map(hexes.centre, area), strict=True)
    middle = complex(sum(xs), sum(ys)) / len(area)
    return min(room, key=lambda hex: abs(complex(*hexes.centre(hex)) - middle))


def _loneliest(room: list[Hex], towns: list[Hex]) -> Hex:
    """The most inland of those that have most elbow room, and of those the nearest to the middle."""
    for radius in range(ELBOW_ROOM - 1, 0, -1):
        near = {hex for town in towns for hex in hexes.within(town, radius)}
        if apart := [hex for hex in room if hex not in near]:
            break
    land = set(room)
    shelter = {hex: sum(other in land for other in hexes.neighbours(hex)) for hex in apart}
    best = max(shelter.values())
    return _middle([hex for hex in apart if shelter[hex] == best], room)


def _add(scenario: RoyalScenario, kind: str, hex: Hex) -> Site:
    """Its key is new, even to rows that were written for a place that has gone."""
    rows = [*scenario.free_towns, *(town for house in scenario.sides for town in house.settlements)]
    taken, key = {site.key for site in scenario.map.sites} | {row.site for row in rows}, f"{kind}-{hex.lower()}"
    keys = (key + (f"-{number}" if number else "") for number in range(len(taken) + 1))
    scenario.map.sites.append(Site(key=next(each for each in keys if each not in taken), kind=kind, hex=hex))
    return scenario.map.sites[-1]


def place_sites(scenario: RoyalScenario, rng: Random, tables: Tables) -> None:
    map = scenario.map
    for key, hex in missing_seats(scenario).items():
        assert hex
        map.owners[hex] = key
        _add(scenario, CAPITAL, hex)
    seats = [site.hex for side in scenario.sides if (site := scenario.seat_of(side.key))]
    near = {seat: list(hexes.reach(seat, hexes.over(map.ground.land), 3)) for seat in seats}
    if len(town_hexes(scenario)) == len(seats):
        for seat in seats:
            _add_free_town(scenario, rng, near[seat])
    if not any(site.kind in RESOURCES for site in map.sites):
        for kind in tables.start.resources:
            for seat in seats:
                taken = {site.hex for site in map.sites}
                if room := [hex for hex in near[seat] if hex not in taken]:
                    _add(scenario, kind, rng.choice(room))


def _add_free_town(scenario: RoyalScenario, rng: Random, near: list[Hex]) -> None:
    taken = {hex for town in town_hexes(scenario) for hex in hexes.within(town, 1)}
    taken.update(site.hex for site in scenario.map.sites)
    if room := [hex for hex in near if hex not in taken]:
        site = _add(scenario, SETTLEMENT, rng.choice(room))
        if owner := scenario.side(scenario.map.owners.get(site.hex, "")):
            owner.settlements.append(Holding(site=site.key, standing="free"))
