"""A generated world (CH1), and making up whatever a GM left alone."""

import math
from collections.abc import Collection
from random import Random

from realms.rules.options import Options
from realms.rules.scenarios.model import Character, Realm, Scenario
from realms.rules.state import LARGEST_SCALE, SCHOOLS
from realms.rules.tables import Tables
from tabletop import hexes, mapmaking, names
from tabletop.hexes import Hex
from tabletop.scenario_maps import ScenarioMap, Site
from tabletop.sites import fair_sites

# The ages within each house, the royal one first. The eldest of each is married.
HOUSES = ((44, 21, 17), (47, 22), (38, 18))
# As on a generated map, whose scale is 1.
HEXES_A_CITY = 5


def generate(rng: Random, options: Options, tables: Tables, players: int) -> Scenario:
    """Only the map and its names. The order of the draws is fixed, since a finished campaign is verified by replay."""
    land = mapmaking.countries(rng, max(players, options.countries), size=tables.start.hexes)
    places = [land.starts]
    for _ in range(options.cities):
        places.append(fair_sites(rng, land, taken=[hex for each in places[1:] for hex in each]))
    sides: list[Realm] = []
    sites: list[Site] = []
    owners: dict[Hex, str] = {}
    for number, home in enumerate(land.homes):
        name = names.country(rng, [each.name for each in sides] + [site.name for site in sites], "ancient")
        sides.append(Realm(key=name.lower(), name=name, arms=name, run_by="player" if number < players else "rules"))
        owners |= dict.fromkeys(home, name.lower())
        for each in places:
            called = names.place(rng, [side.name for side in sides] + [site.name for site in sites], "ancient")
            kind = "capital" if each is places[0] else "city"
            sites.append(Site(key=called.lower(), kind=kind, hex=each[number], name=called))
    return Scenario(sides=sides, map=ScenarioMap(grid=land.map.grid, owners=owners, sites=sites))


def with_cities(scenario: Scenario, options: Options) -> Scenario:
    """A copy in which each country with land has a capital, and the map has a scale. No chance is used."""
    sites, land = [site.model_copy() for site in scenario.map.sites], scenario.map.ground.land
    drawn = scenario.map.model_copy(update={"sites": sites})
    for side in scenario.sides:
        own = drawn.sites_of(side.key, "capital", "city")
        if own and not any(site.kind == "capital" for site in own):
            own[0].kind = "capital"
        if not own:
            home = [hex for hex in drawn.lands_of(side.key) if hex in land]
            for number, hex in enumerate(_spread_out(home, 1 + options.cities)):
                key = f"made-{hex.lower()}"
                while any(site.key == key for site in sites):
                    key += "x"
                sites.append(Site.model_construct(key=key, kind="city" if number else "capital", hex=hex, name=""))
    fitting = round(math.sqrt(len(drawn.owners) / max(1, len(sites)) / HEXES_A_CITY))
    scale = scenario.scale or max(1, min(LARGEST_SCALE - 1, fitting))
    return scenario.model_copy(update={"map": drawn, "scale": scale})


def _spread_out(home: list[Hex], count: int) -> list[Hex]:
    """The middle of a country, and then the places furthest from those before, while there is room."""
    if not home:
        return []
    xs, ys = zip(*map(hexes.centre, home), strict=True)
    middle = sum(xs) / len(home), sum(ys) / len(home)
    found = [min(home, key=lambda hex: math.dist(hexes.centre(hex), middle))]
    while len(found) < count:
        gaps = {hex: min(hexes.distance(hex, other) for other in found) for hex in home}
        best = max(home, key=gaps.__getitem__)
        if gaps[best] < 2:
            break
        found.append(best)
    return found


def fill(scenario: Scenario, rng: Random, options: Options, tables: Tables) -> Scenario:
    """Each thing has chance of its own, so that typing one name leaves the others as they were shown."""
    seed, filled = rng.random(), with_cities(scenario, options)
    filled.sides = [side.model_copy(deep=True) for side in filled.sides]
    taken = [side.name for side in filled.sides] + [site.name for site in filled.map.sites]
    for side in filled.sides:
        side.name = side.name or _unused_name(Random(f"{seed} side {side.key}"), taken, country=True)
        _fill_forces(filled, side, Random(f"{seed} school {side.key}"), options, tables)
        _fill_court(filled, side, f"{seed} court {side.key}", tables)
    for site in filled.map.sites:
        site.name = site.name or _unused_name(Random(f"{seed} site {site.key}"), taken, country=False)
    return filled


def _unused_name(rng: Random, taken: list[str], country: bool) -> str:
    """The first try ignores the other names, so that it changes only if one of them is the same."""
    make_up = names.country if country else names.place
    name = make_up(rng, (), "ancient")
    if name.casefold() in map(str.casefold, taken):
        name = make_up(rng, taken, "ancient")
    taken.append(name)
    return name


def usual_tax(tables: Tables) -> str:
    return min(tables.taxes, key=lambda key: abs(tables.taxes[key].disorder))


def _fill_forces(scenario: Scenario, side: Realm, rng: Random, options: Options, tables: Tables) -> None:
    start, coast = tables.start, scenario.map.ground.coast
    if side.treasury is None:
        side.treasury = start.treasury.five_year if options.five_year else start.treasury.yearly
    if side.warships is None:
        side.warships = 0 if coast.isdisjoint(scenario.map.lands_of(side.key)) else start.warships
    if side.buildings is None:
        side.buildings = [rng.choice(SCHOOLS)]
    side.transports = side.transports or 0
    side.army = side.army or dict(start.army)
    side.tax = side.tax or usual_tax(tables)


def _fill_court(scenario: Scenario, side: Realm, seed: str, tables: Tables) -> None:
    royal_ages, *noble_ages = HOUSES
    side.ruler.house = side.ruler.house or names.house(Random(seed), [each.house for each in side.family], "ancient")
    spellings = {side.ruler.house.casefold(): side.ruler.house}
    for person in side.family:
        person.house = spellings.setdefault(person.house.casefold(), person.house) if person.house else side.ruler.house
    if all(person.house != side.ruler.house for person in side.family):
        side.family += [Character(house=side.ruler.house, age=age) for age in royal_ages[1:]]
    made_heads = [] if side.ruler.name else [side.ruler]
    for ages in noble_ages[len(spellings) - 1 :]:
        house = names.house(Random(f"{seed} {ages}"), spellings.values(), "ancient")
        spellings[house.casefold()] = house
        side.family += [Character(house=house, age=age) for age in ages]
        made_heads.append(side.family[-len(ages)])
    court = [side.ruler, *side.family]
    for number, person in enumerate(court):
        rng = Random(f"{seed} {number}")
        _fill_qualities(person, rng, tables, usual_age=rng.randint(17, 40) if number else royal_ages[0])
        lists = [each for each in (side.names, scenario.names) if person.name in [*each.male, *each.female]]
        if not person.sex and lists:
            person.sex = "male" if person.name in lists[0].male else "female"
        person.sex = person.sex or rng.choice(names.SEXES)
        person.name = person.name or name_for(rng, person.sex, [each.name for each in court], scenario, side)
        if not person.spouse and any(person is head for head in made_heads):
            partner: names.Sex = "female" if person.sex == "male" else "male"
            person.spouse = name_for(rng, partner, [each.name for each in court], scenario, side)


def _fill_qualities(person: Character, rng: Random, tables: Tables, usual_age: int) -> None:
    popularity, military, political = rng.choices(sorted(tables.people.by_card.values()), k=3)
    person.popularity = person.popularity or popularity
    person.military = person.military or military
    person.political = person.political or political
    if person.age is None:
        person.age = usual_age


def name_for(rng: Random, sex: names.Sex, taken: Collection[str], scenario: Scenario, side: Realm | None) -> str:
    """From the country's list, or else the world's. When all of those are in use, one is made up."""
    listed: list[str] = (getattr(side.names, sex) if side else []) or getattr(scenario.names, sex)
    used = {name.casefold() for name in taken}
    free = [name for name in listed if name and name.casefold() not in used]
    return rng.choice(free) if free else names.person(rng, sex, taken, "ancient")
