"""The countries and cities of a scenario, as the game holds them. Their people come in `founding`."""

from realms.rules.options import Options
from realms.rules.scenarios.making import usual_tax
from realms.rules.scenarios.model import Realm, Scenario, Town
from realms.rules.state import Aim, City, Country, World, identity
from realms.rules.tables import Tables
from tabletop import hexes


def lay_out(scenario: Scenario, options: Options, tables: Tables) -> World:
    """Every country must have a capital. Each has its scenario's key in `side`."""
    world = World(map=scenario.map.ground, countries={}, cities={}, first_year=scenario.year, scale=scenario.scale)
    world.roads = [" ".join(run) for run in scenario.map.roads]
    world.rivers = [" ".join(run) for run in scenario.map.rivers]
    world.backdrop = scenario.map.backdrop
    numbers, cities = scenario.numbers, dict[str, str]()
    # Where a country is called after a city, the city has the plain key, so that "march to Rome" means the city.
    reserved = {identity(site.name, ()).get("id") or site.name.lower() for site in scenario.map.sites}
    for side in sorted(scenario.sides, key=lambda side: numbers[side.key]):
        named = identity(side.name, [*world.keys_in_use, *reserved], "state")
        key = named.get("id") or side.name.lower()
        cities |= _found_cities(world, scenario, side, key, tables)
        capital = world.cities_of(key)[0]
        usual = tables.start.treasury.five_year if options.five_year else tables.start.treasury.yearly
        treasury = usual if side.treasury is None else side.treasury
        warships = tables.start.warships if side.warships is None else side.warships
        world.countries[key] = Country(
            **named,
            side=side.key,
            number=numbers[side.key],
            arms=side.arms_seed,
            arms_picture=side.arms_picture,
            seat=None,
            capital=capital.key,
            title=side.title,
            faith=side.faith,
            schism_until=side.schism or 0,
            head_start=side.head_start or 0,
            treasury=treasury,
            opening=treasury,
            tax=side.tax or usual_tax(tables),
            army={kind: count for kind, count in (side.army or tables.start.army).items() if count},
            camp=next((site.hex for site in scenario.map.sites_of(side.key) if site.key == side.camp), capital.hex),
            transports=side.transports or 0,
            warships=warships,
            patrol=warships,
        )
    countries = by_side(world)
    for side in scenario.sides:
        for goal in side.goals:
            other = countries[goal.side].key if goal.side in countries else ""
            aim = Aim(kind=goal.kind, points=goal.points, city=cities.get(goal.site, ""), other=other)
            aim.number = goal.number
            countries[side.key].goals.append(aim)
    return world


def by_side(world: World) -> dict[str, Country]:
    return {country.side: country for country in world.countries.values()}


def _found_cities(world: World, scenario: Scenario, side: Realm, owner: str, tables: Tables) -> dict[str, str]:
    """The capital comes first. Returns each city's key by its site's."""
    sites = scenario.map.sites_of(side.key, "capital") + scenario.map.sites_of(side.key, "city")
    towns, founded = {town.site: town for town in scenario.cities}, dict[str, City]()
    for site in sites:
        town, capital = towns.get(site.key, Town()), site is sites[0]
        size = town.population or (tables.start.capital if capital else tables.start.city)
        buildings = [*town.buildings, *(side.buildings or [] if capital else [])]
        city = City(
            **identity(site.name, [*world.keys_in_use, owner]),
            hex=site.hex,
            lands=[],
            owner=owner,
            capital=capital,
            size=size,
            people=size,
            buildings=list(dict.fromkeys(buildings)),
            wonders=[town.wonder] if town.wonder else [],
        )
        world.cities[city.key] = founded[site.key] = city
    # Where two cities are as near, the hex goes to the lesser one, so that each has land to lose.
    lesser_first = list(founded.values())[::-1]
    for hex in scenario.map.lands_of(side.key):
        min(lesser_first, key=lambda city: hexes.distance(city.hex, hex)).lands.append(hex)
    return {site: city.key for site, city in founded.items()}
