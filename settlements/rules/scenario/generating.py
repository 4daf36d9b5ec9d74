"""The fair world of a campaign that has no scenario (BH1)."""

from collections.abc import Iterable
from random import Random

from settlements.rules.scenario.model import CAPITAL, SETTLEMENT, House, RoyalScenario, Town
from settlements.rules.state import Settlement
from settlements.rules.tables import Tables
from settlements.rules.upgrades import public_table, slots
from tabletop import hexes, mapmaking, names
from tabletop.hexes import Hex
from tabletop.scenario_maps import ScenarioMap, Site
from tabletop.sites import fair_sites, scatter


def public_buildings(rng: Random, tables: Tables, growth: int, faith: str) -> list[str]:
    """What the people of a free town have filled its slots with."""
    choices = public_table(tables, Settlement(key="", name="", hex="", growth=growth, faith=faith, upgrades={}))
    return rng.sample(choices, min(slots(growth), len(choices)))


def _names(things: Iterable[House | Site]) -> list[str]:
    return [each.name for each in things]


def generate(rng: Random, tables: Tables, players: int) -> RoyalScenario:
    """Exports are verified by playing them again, so the draws must keep their order."""
    start = tables.start
    world = mapmaking.open_country(rng, players, spacing=start.spacing)
    free = fair_sites(rng, world, near=2, far=3)
    resources = scatter(rng, world, start.resources, taken=free)
    houses: list[House] = []
    sites: list[Site] = []
    owners: dict[Hex, str] = {}
    towns = []
    for number, hex in enumerate(world.starts, 1):
        houses.append(House(key=f"house-{number}", name=names.house(rng, _names(houses))))
        sites.append(Site(key=f"seat-{number}", kind=CAPITAL, hex=hex, name=names.place(rng, _names(sites))))
        owners |= {each: houses[-1].key for each in hexes.within(hex, 1) if each in world.map.land and each not in free}
    for number, hex in enumerate(free, 1):
        faith = rng.choice(list(tables.faiths))
        sites.append(Site(key=f"town-{number}", kind=SETTLEMENT, hex=hex, name=names.place(rng, _names(sites))))
        buildings = public_buildings(rng, tables, start.free_town_growth, faith)
        towns.append(Town(site=sites[-1].key, faith=faith, buildings=buildings))
    sites += [Site(key=f"{kind}-{hex.lower()}", kind=kind, hex=hex) for hex, kind in resources.items()]
    map = ScenarioMap(grid=world.map.grid, owners=owners, sites=sites)
    return RoyalScenario(sides=houses, map=map, free_towns=towns)
