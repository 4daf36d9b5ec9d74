"""What is wrong with a scenario, and what its GM may not have meant."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator

from realms.rules.geography import road_between, shares_water, waters
from realms.rules.options import Options
from realms.rules.scenarios.layout import by_side, lay_out
from realms.rules.scenarios.making import with_cities
from realms.rules.scenarios.model import AGREEMENTS, Agreement, Quarrel, Realm, Scenario
from realms.rules.state import World
from realms.rules.tables import Tables
from realms.rules.ways import landmasses
from tabletop.scenarios import Problem, repeated
from tabletop.wording import counted

MOST_CITIES = 200
Called = Callable[[str], str]


def check(scenario: Scenario, options: Options, tables: Tables, called: Called) -> Iterator[Problem]:
    """`called` gives a side's name by its key."""
    yield from _site_problems(scenario)
    for side in scenario.sides:
        yield from _side_problems(scenario, side, tables, called(side.key))
    yield from _town_problems(scenario, tables)
    yield from _dealing_problems(scenario, called)
    if scenario.year == 0:
        yield Problem("There was no year 0. Give −1 for 1 BC, or 1 for AD 1.")
    if len(scenario.sides) == 1:
        yield Problem("A world needs at least two countries. The second can be automated.")
    if len(scenario.map.sites) > MOST_CITIES:
        yield Problem(f"The map has {len(scenario.map.sites)} cities, and the limit is {MOST_CITIES}.")
        return
    settled = with_cities(scenario, options)
    if len(settled.sides) > 1 and all(settled.map.sites_of(side.key, "capital") for side in settled.sides):
        yield from _world_problems(settled, lay_out(settled, options, tables), called)


def _site_problems(scenario: Scenario) -> Iterator[Problem]:
    drawn = scenario.map
    for site in drawn.sites_of(None):
        if site.hex in drawn.ground.land:
            name = site.name or f"The city at {site.hex}"
            yield Problem(f"{name} is on unclaimed land. Give it to a country, which can be automated.", [site.hex])
    for hex in repeated(site.hex for site in drawn.sites):
        yield Problem(f"Two cities stand at {hex}.", [hex])
    for name in repeated(site.name.casefold() for site in drawn.sites if site.name):
        twins = [site for site in drawn.sites if site.name.casefold() == name]
        yield Problem(f"Two cities are called {twins[0].name}.", [site.hex for site in twins])


def _side_problems(scenario: Scenario, side: Realm, tables: Tables, name: str) -> Iterator[Problem]:
    capitals = scenario.map.sites_of(side.key, "capital")
    if side.key not in scenario.map.owners.values():
        yield Problem(f"{name} has no land. Paint its borders on the map.", side=side.key)
    if len(capitals) > 1:
        yield Problem(f"{name} has {len(capitals)} capitals.", [site.hex for site in capitals], side.key)
    if side.camp and all(site.key != side.camp for site in scenario.map.sites_of(side.key)):
        yield Problem(f"The army of {name} must start at one of its own cities.", side=side.key)
    named: list[tuple[str, str, Collection[str]]] = [
        *(("element", key, tables.elements) for key in side.army),
        *(("building", key, tables.buildings) for key in side.buildings or []),
        *([("tax", side.tax, tables.taxes)] if side.tax else []),
    ]
    for what, key, known in named:
        if key not in known:
            yield Problem(f"{name} has the {what} “{key}”, which the tables lack.", side=side.key)
    court = [person.name for person in (side.ruler, *side.family) if person.name]
    for twin in repeated(court):
        yield Problem(f"Two people of {name} are called {twin}. Give one a second name.", side=side.key)
    if (elements := sum(side.army.values())) > tables.war.most_elements:
        message = f"{name} has {elements} elements, and can recruit none until it has under {tables.war.most_elements}."
        yield Problem(message, side=side.key, warning=True)
    sites = {site.key: site for site in scenario.map.sites}
    for goal in side.goals:
        site = sites.get(goal.site)
        foreign = site is not None and scenario.map.owners.get(site.hex) != side.key
        if site and goal.kind == "hold" and site.kind == "capital" and foreign:
            message = f"{name} can’t hold another’s capital, which is sacked and never taken. It can storm it."
            yield Problem(message, [site.hex], side.key, warning=True)
        if goal.side == side.key and goal.kind in ("ally", "trade", "outgrow"):
            yield Problem(f"A goal of {name} names {name} itself.", side=side.key)


def _town_problems(scenario: Scenario, tables: Tables) -> Iterator[Problem]:
    sites, rows = {site.key: site for site in scenario.map.sites}, Counter(town.site for town in scenario.cities)
    for number, town in enumerate(scenario.cities, 1):
        site = sites.get(town.site)
        if site is None:
            yield Problem(f"Row {number} of the cities names none that is on the map, and is ignored.", warning=True)
            continue
        name = site.name or f"The city at {site.hex}"
        if rows.pop(town.site, 1) > 1:
            yield Problem(f"{name} is listed twice among the cities.", [site.hex])
        for key in town.buildings:
            if key not in tables.buildings:
                yield Problem(f"{name} has the building “{key}”, which the tables lack.", [site.hex])
            elif tables.buildings[key].capital_only and site.kind != "capital":
                label = tables.buildings[key].label.lower()
                yield Problem(f"{name} has a {label}, which only a capital can build.", [site.hex], warning=True)


def _dealing_problems(scenario: Scenario, called: Called) -> Iterator[Problem]:
    made: set[tuple[str | None, frozenset[str]]] = set()
    rows: list[tuple[str, str | None, Agreement | Quarrel]] = []
    rows += [(f"War {number}", "war", war) for number, war in enumerate(scenario.wars, 1)]
    rows += [(f"Treaty {number}", each.kind, each) for number, each in enumerate(scenario.treaties, 1)]
    for row, kind, dealing in rows:
        pair, names = frozenset((dealing.one, dealing.other)), f"{called(dealing.one)} and {called(dealing.other)}"
        if len(pair) < 2 or not all(map(scenario.side, pair)):
            yield Problem(f"{row} needs two different countries.")
        elif kind is None:
            yield Problem(f"{row}, between {names}, needs a kind.", side=dealing.one)
        elif (kind, pair) in made:
            yield Problem(f"{row} repeats an earlier one between {names}.", side=dealing.one)
        elif ("war", pair) in made:
            yield Problem(f"{names} are at war, and can’t have a treaty.", side=dealing.one)
        made.add((kind, pair))


def _world_problems(scenario: Scenario, world: World, called: Called) -> Iterator[Problem]:
    """Those that are found by the game's own rules of land and sea."""
    countries, masses = by_side(world), landmasses(world.map.grid)
    seats = {key: world.cities[country.capital].hex for key, country in countries.items()}
    for each in scenario.treaties:
        if each.kind not in ("road", "sea") or each.one == each.other or not {each.one, each.other} <= countries.keys():
            continue
        one, other = countries[each.one].key, countries[each.other].key
        if not (road_between(world, one, other) if each.kind == "road" else shares_water(world, one, other)):
            why = "no road can join their capitals" if each.kind == "road" else "they have no sea in common"
            treaty = f"{AGREEMENTS[each.kind].lower()} of {called(each.one)} and {called(each.other)}"
            yield Problem(f"The {treaty} can’t be kept: {why}.", [seats[each.one], seats[each.other]], each.one)
    ground = {
        key: {masses.get(hex) for city in world.cities_of(country.key) for hex in city.lands}
        for key, country in countries.items()
    }
    for side in scenario.sides:
        name, key, seat = called(side.key), countries[side.key].key, [seats[side.key]]
        if (ships := (side.warships or 0) + (side.transports or 0)) and not waters(world, key):
            yield Problem(f"{name} has {counted(ships, 'ship')}, and no coast.", seat, side.key, warning=True)
        others = [other for other in countries if other != side.key]
        if not any(ground[side.key] & ground[each] or shares_water(world, key, countries[each].key) for each in others):
            yield Problem(f"No other country can reach {name}, by land or by sea.", seat, side.key, warning=True)
    people = {key: sum(city.people for city in world.cities_of(each.key)) for key, each in countries.items()}
    greatest = max(people, key=people.__getitem__)
    for side in scenario.open_sides:
        if 3 * people[side.key] <= people[greatest] and not side.goals and not side.head_start:
            message = (
                f"{called(side.key)} has {people[side.key]} people to the {people[greatest]} of {called(greatest)}, "
                "and can hardly win without goals or a head start."
            )
            yield Problem(message, [seats[side.key]], side.key, warning=True)
