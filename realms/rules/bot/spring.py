"""The bot's spring at home. Everything is valued in treasury points, at the rate that the final score gives them."""

from collections.abc import Iterator
from random import Random
from typing import Any

from realms.rules import economy
from realms.rules.bot.diplomacy import might, proposals, quarry, repudiated
from realms.rules.geography import landlocked, neighbours, shares_water
from realms.rules.missions import mission_fee
from realms.rules.people import adults, temper
from realms.rules.proposals import read_proposals
from realms.rules.scholars import school_for, stations
from realms.rules.spring_orders import VERB, works
from realms.rules.state import SCHOOLS, City, Person
from realms.rules.view import View
from tabletop.offers import Move
from tabletop.sums import total

STANDING_ARMY = {"warlike": 10, "diplomatic": 6, "benevolent": 6}


def spring_orders(view: View, rng: Random) -> Move:
    country, victim = view.country, quarry(view, rng)
    rows = proposals(view, rng, avoid=victim)
    planned = read_proposals(view, rows)
    purse = country.treasury - sum(
        mission_fee(view, each) + each.donations * view.tables.printed.donation for each in planned
    )
    purse -= max(0, -total(economy.forecast(view, country)))
    recruits, purse = _recruit(view, purse, at_war=bool(victim or view.world.enemies(country.key)))
    build, launch = _invest(view, purse)
    args: dict[str, Any] = {
        "tax": max(view.tables.taxes, key=lambda tax: _tax_worth(view, tax)),
        "build": build,
        "recruit": recruits,
        "launch": launch,
        "post": _posts(view, [each.envoy for each in planned]),
        "propose": rows,
        "break": repudiated(view),
        "declare": [victim] if victim else [],
    }
    if view.options.piracy:
        args["patrol"] = country.warships + launch.get("warships", 0)
    return Move(verb=VERB, args=args)


def _head(view: View) -> int:
    """What one point of population is worth at the end."""
    return view.tables.score.population * view.tables.score.treasury_a_point


def _tax_worth(view: View, tax: str) -> float:
    span, left, rate = view.options.span, view.years_left, view.tables.taxes[tax]
    # Money is worth more while there are still good things to build with it.
    thrift = 2.5 if view.country.treasury < 150 * span and left > 8 else 1
    worth = 0.0
    for city in view.world.cities_of(view.country.key):
        revenue, risk = economy.tax_from(view, city, tax), max(0, total(economy.disorder(view, city, tax))) / 13
        life = economy.population(view, city) / city.people * _head(view)
        lasting = left <= 2 * span or city.people > city.size
        worth += thrift * revenue * span * (1 - risk) - risk * (life if lasting else revenue / city.people * 3)
        if rate.growth and city.size <= city.people < city.size + view.tables.economy.most_growth:
            gain = min(span, city.size + view.tables.economy.most_growth - city.people)
            worth += (14 - rate.growth) / 13 * gain * 0.7 * (life + revenue / city.people * (left - span))
    return worth * (1.1 if temper(view.country) == "benevolent" and rate.disorder <= 0 else 1)


def _recruit(view: View, purse: int, at_war: bool) -> tuple[dict[str, int], int]:
    country, world, elements = view.country, view.world, view.tables.elements
    most = view.tables.war.most_elements
    feared = max((world.countries[key].elements for key in neighbours(world, country.key)), default=0)
    wanted = most if at_war else min(most, max(STANDING_ARMY[temper(country)], feared - 2))
    if not at_war and view.years_left <= view.options.span:
        wanted = 0
    budget, recruits = purse if at_war else purse // 4, dict[str, int]()
    for _ in range(wanted - country.elements):
        affordable = [key for key, element in elements.items() if element.cost <= budget]
        if not affordable:
            break
        key = max(
            affordable,
            key=lambda key: (
                might(view, {key: 1}) - elements[key].cost / 12 - (country.army.get(key, 0) + recruits.get(key, 0)) / 5
            ),
        )
        recruits[key] = recruits.get(key, 0) + 1
        budget, purse = budget - elements[key].cost, purse - elements[key].cost
    return recruits, purse


def _invest(view: View, purse: int) -> tuple[list[str], dict[str, int]]:
    """Buy whatever repays its cost best, while the money lasts."""
    build, launch, ships = list[str](), dict[str, int](), 0
    room = view.tables.economy.most_ships - view.country.transports - view.country.warships
    for key, cost, worth in sorted(_prospects(view), key=lambda each: -each[2] / each[1]):
        if worth <= cost or cost > purse:
            continue
        if key not in ("transports", "warships"):
            build.append(key)
        elif ships < room:
            launch[key], ships = launch.get(key, 0) + 1, ships + 1
        else:
            continue
        purse -= cost
    return build, launch


def _prospects(view: View) -> Iterator[tuple[str, int, float]]:
    country, rules, printed, left = view.country, view.tables.economy, view.tables.printed, view.years_left
    for key, (_, cost) in works(view).items():
        building, _, where = key.rpartition("-")
        if city := view.world.cities.get(where):
            yield key, cost, _building_worth(view, city, building) - rules.building_upkeep * left
        else:
            yield key, cost, cost / rules.road_cost * rules.road_trade * left * 0.7
    if landlocked(view.world, country.key):
        return
    yield from _fleet_for_war(view)
    storms = view.options.storms and not view.options.five_year
    afloat = min(left, 13 / max(printed.ship_sunk, 1)) * (1 - printed.ship_sunk / 13) if storms else left
    cargo = printed.transport_trade * (100 - economy.piracy_percent(view, country.warships + 1)) / 100
    berths = len(economy.berths(view, country))
    for _ in range(berths - country.transports):
        yield "transports", rules.transport_cost, (cargo - rules.transport_upkeep) * afloat
    saved = min(berths, country.transports + 1) * printed.transport_trade * printed.patrol_percent / 100
    for more in range(2):
        if economy.piracy_percent(view, country.warships + more):
            yield "warships", rules.warship_cost, (saved - rules.warship_upkeep) * left


def _fleet_for_war(view: View) -> Iterator[tuple[str, int, float]]:
    """Where armies can land, a fleet as large as the enemy's both guards the coast and carries the war over."""
    world, country, cost = view.world, view.country, view.tables.economy.warship_cost
    if not view.longest_voyage:
        return
    foes = [world.countries[key] for key in world.enemies(country.key) if shares_water(world, country.key, key)]
    for _ in range(min(2, max((foe.warships + 1 for foe in foes), default=0) - country.warships)):
        yield "warships", cost, 6 * cost
    for goal in (
        goal for goal in country.goals if goal.kind == "warships" and view.years_left <= 4 * view.options.span
    ):
        for _ in range(min(goal.number - country.warships, view.tables.economy.most_ships)):
            yield "warships", cost, goal.points * view.tables.score.treasury_a_point / (goal.number - country.warships)


def _building_worth(view: View, city: City, key: str) -> float:
    country, building, left = view.country, view.tables.buildings[key], view.years_left
    rate = view.tables.taxes[country.tax].percent / 100
    worth = (economy.production(view, city, key) - economy.production(view, city)) * rate * left
    worth += (economy.population(view, city, key) - economy.population(view, city)) * _head(view) * min(1, 5 / left)
    if building.calm and total(economy.disorder(view, city)) > 0:
        worth += building.calm * (economy.tax_from(view, city) * left * 2 + _head(view)) / 13
    if building.defence:
        danger = 1.5 if view.world.enemies(country.key) else 0.7
        worth += danger * (1 + len(country.serving("engineer"))) * economy.population(view, city) * _head(view) / 13
    if key in SCHOOLS and left > view.tables.printed.scholar_years:
        favourite = "staff-college" if temper(country) == "warlike" else "university"
        worth += left * (3 + 4 * (key == favourite) + 3 * (not view.world.has(country.key, key)))
    if any(not scholar.spent for scholar in country.serving("architect")):
        worth += view.tables.score.wonder * view.tables.score.treasury_a_point
    return worth + 40 * any(not scholar.spent for scholar in country.serving("artist"))


def _posts(view: View, envoys: list[str]) -> dict[str, str]:
    country, rules = view.country, view.tables
    loyalty, wanted = view.loyalty[country.key], {}
    free = [person for person in adults(view, country) if person.key not in envoys]

    def skill(person: Person) -> int:
        return person.military + len({"tactician", "strategist"}.intersection(person.taught))

    general = max(free, key=skill, default=None)
    if general and skill(general) > skill(country.sovereign) and view.world.enemies(country.key):
        wanted[general.key] = "general"
    liked = [each for each in free if each.popularity >= rules.disorder.popular_from and each.key not in wanted]
    trusted = sorted(
        (each for each in liked if loyalty[each.key] > rules.people.disloyal_to), key=lambda each: -each.popularity
    )
    cities = sorted(view.world.cities_of(country.key), key=lambda city: -economy.production(view, city))
    wanted.update({person.key: city.key for person, city in zip(trusted, cities, strict=False)})
    schools = [school for school in SCHOOLS if school_for(view, country.key, school)]
    mentored = any(rules.specialities[each.speciality].school == "staff-college" for each in country.scholars.values())
    for person in free:
        martial = mentored or person.military >= person.political
        wanted.setdefault(person.key, schools[-1 if martial else 0] if schools else "court")
    held = {person.key: person.at if person.post == "governor" else person.post for person in free}
    posts = {key: post for key, post in wanted.items() if post != held[key]}
    for scholar in country.scholars.values():
        if (places := stations(view, country, scholar)) and scholar.at not in places:
            posts[scholar.key] = next(iter(places))
    return posts
