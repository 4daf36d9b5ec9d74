"""The bot in the field."""

from random import Random
from typing import Any

from realms.rules.bot.diplomacy import edge
from realms.rules.economy import population
from realms.rules.forces import besiegers, defences, walls
from realms.rules.geography import holder, march_cost, march_route, nearest_city, sea_route, shares_water
from realms.rules.goals import coveted
from realms.rules.landings import blockader, chance_to_land, hire
from realms.rules.marching_orders import VERB
from realms.rules.people import temper
from realms.rules.state import City
from realms.rules.view import View
from tabletop import hexes
from tabletop.cards import Card
from tabletop.hexes import Hex
from tabletop.offers import Move
from tabletop.sums import total

NERVE = {"warlike": 0.7, "diplomatic": 0.85, "benevolent": 0.85}
# What the bot reckons that a failed landing costs, in treasury points.
TURNED_BACK = 25


def marching_orders(view: View, rng: Random) -> Move:
    country = view.country
    args = _army(view) if country.army else {}
    for enemy in (view.world.countries[key] for key in view.world.enemies(country.key)):
        worth_it = country.warships > enemy.warships + 1 and enemy.transports > country.transports
        if worth_it and shares_water(view.world, country.key, enemy.key):
            args |= {"sail": enemy.key, "all-ships": True}
    return Move(verb=VERB, args=args)


def _luck(view: View, country: str) -> int:
    """How far a foreseen card is from an average one."""
    return Card(view.foreseen[country]) - 7 if country in view.foreseen else 0


def _army(view: View) -> dict[str, Any]:
    world, country, me = view.world, view.country, view.country.key
    for key, relation in country.relations.items():
        city = nearest_city(world, key, country.camp)
        if (
            relation.threat
            and edge(view, world.countries[key]) > 0.9
            and march_route(view, me, city.hex, key) is not None
        ):
            return {"march": city.key, "stance": "raid", "invade": True}
    enemies = [world.countries[key] for key in world.enemies(me)]
    if not enemies:
        return {}
    foe = min(enemies, key=lambda enemy: hexes.distance(enemy.camp, country.camp))
    odds = edge(view, foe) + (_luck(view, me) - _luck(view, foe.key)) / 12
    invaded = foe.army and holder(world, foe.camp) == me
    within_reach = invaded and not _far_off(view, foe.camp) and march_route(view, me, foe.camp) is not None
    if within_reach and odds >= NERVE[temper(country)]:
        return {"march": foe.key}
    if invaded and odds >= 1 and hire(view, country) <= country.treasury and sea_route(view, me, foe.camp):
        return {"march": foe.key, "by-sea": True}
    # A weaker army can strike before a distant enemy comes.
    if odds >= (0.6 if _far_off(view, foe.camp) else 0.95) and (attack := _offensive(view)):
        return attack
    towns = [city for city in world.cities_of(me) if march_route(view, me, city.hex) is not None]
    if world.scale:
        towns = [city for city in towns if not _far_off(view, city.hex)]
    if not towns:
        return {}
    exposed = min(towns, key=lambda city: hexes.distance(city.hex, foe.camp) + city.capital - bool(walls(view, city)))
    if odds >= NERVE[temper(country)]:
        return {"march": exposed.key}
    refuge = (
        exposed
        if walls(view, exposed) or odds >= 0.55
        else max(towns, key=lambda city: hexes.distance(city.hex, foe.camp))
    )
    return {"march": refuge.key, "stance": "shelter" if walls(view, refuge) else "fight"}


def _far_off(view: View, hex: Hex) -> bool:
    """Whether a place on a scenario's map is over the sea, or beyond a year's marching."""
    return bool(view.world.scale) and _seasons_by_land(view, hex, 2) > 2


def _offensive(view: View) -> dict[str, Any] | None:
    world, country = view.world, view.country
    time, plans = 2 if world.season == "summer" else 1, []
    for city in (city for city in world.cities.values() if world.war(country.key, city.owner)):
        seasons = _seasons_by_land(view, city.hex, time)
        if seasons <= time:
            plans += [(worth / seasons, stance, city.key, False) for stance, worth in _spoils(view, city).items()]
        if seasons > 1 and (landing := _landing(view, city, time)):
            plans.append(landing)
    if not plans:
        return _draw_nearer(view) if world.scale else None
    _, stance, key, by_sea = max(plans)
    return {"march": key, "stance": stance, "by-sea": True} if by_sea else {"march": key, "stance": stance}


def _seasons_by_land(view: View, goal: Hex, time: int) -> int:
    """More than `time` if it can't be reached in that."""
    if hexes.distance(view.country.camp, goal) > time * view.pace:
        return time + 1
    route = march_route(view, view.country.key, goal)
    return time + 1 if route is None else max(1, -(-march_cost(view, route) // view.pace))


def _landing(view: View, city: City, time: int) -> tuple[float, str, str, bool] | None:
    country, price = view.country, hire(view, view.country)
    if price > country.treasury or hexes.distance(country.camp, city.hex) > time * view.pace + view.longest_voyage:
        return None
    voyage = sea_route(view, country.key, city.hex)
    seasons = 1 if voyage and voyage.beach == city.hex else 2
    if voyage is None or seasons > time:
        return None
    guard = blockader(view.world, country, voyage.beach)
    chance = chance_to_land(view, country, guard) if guard else 1
    worth, stance = max((worth, stance) for stance, worth in _spoils(view, city).items())
    worth = (chance * worth - (1 - chance) * TURNED_BACK - price) / seasons
    return (worth, stance, city.key, True) if worth > 0 and chance > 0.4 else None


def _draw_nearer(view: View) -> dict[str, Any] | None:
    """With no enemy city in reach, go to the city of our own that is nearest to one, and winter there."""
    world, country = view.world, view.country
    targets = [city.hex for city in world.cities.values() if world.war(country.key, city.owner)]
    base = min(world.cities_of(country.key), key=lambda city: min(hexes.distance(city.hex, hex) for hex in targets))
    if _seasons_by_land(view, base.hex, 2) <= 2:
        return {"march": base.key}
    if hire(view, country) <= country.treasury // 2 and sea_route(view, country.key, base.hex):
        return {"march": base.key, "by-sea": True}
    return None


def _spoils(view: View, city: City) -> dict[str, float]:
    country, rules, owner = view.country, view.tables, view.world.countries[city.owner]
    needed = total(defences(view, city)) - total(besiegers(view, country)) - _luck(view, country.key)
    chance = max(0, min(13, 13 - needed)) / 13
    head = rules.score.population * rules.score.treasury_a_point
    prize = owner.treasury * rules.war.sack_percent / 100 if city.capital else population(view, city) * head
    prize += coveted(country, city.key) * rules.score.treasury_a_point
    plunder = min(owner.treasury, country.elements * rules.war.plunder_an_element * view.options.span)
    return {"siege": chance * prize - (1 - chance) * 10, "raid": plunder}
