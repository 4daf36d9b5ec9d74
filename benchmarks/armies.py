"""Orders of battle for `benchmarks.battles`: armies drawn by chance, with each game's own odds for the quick way."""

from functools import cache
from random import Random

from realms.rules import RULES as CIVILIZED
from realms.rules import forces
from realms.rules.orders_of_battle import battle_order, siege_order
from realms.rules.state import Country
from realms.rules.view import View, view_of
from settlements.rules import RULES as ROYALE
from settlements.rules.battle import field_side, town_side
from settlements.rules.orders_of_battle import order_of_battle
from settlements.rules.state import Army, Court, Realm
from tabletop.battles import OrderOfBattle
from tabletop.selfplay import Playout
from tabletop.testing import Sitting

KINDS = ("Civilized battle", "Civilized siege", "Royale battle", "Royale assault")
TERRAINS = ("plains", "desert", "forest", "hills", "mountains", "marsh")
RIVERS = 0.3


def order_for(seed: int) -> tuple[str, OrderOfBattle]:
    """The kinds of battle come in turn."""
    kind, rng = KINDS[seed % len(KINDS)], Random(seed)
    game, what = kind.split()
    order = (_civilized if game == "Civilized" else _royale)(rng, at_a_town=what != "battle")
    order.name += f" ({seed})"
    return kind, order


@cache
def _sitting(game: str) -> Sitting:
    sitting = Sitting(CIVILIZED if game == "Civilized" else ROYALE, 4)
    if game == "Royale":
        founding = Playout(ROYALE, 0, 4, checks=False)
        founding.take_up(sitting.game)
        while not sitting.state.realm.courts:
            founding.play_phase()
    return sitting


def _raise_army(view: View, country: Country, rng: Random) -> None:
    kinds = rng.sample(list(view.tables.elements), rng.randint(1, 5))
    drawn = rng.choices(kinds, k=rng.randint(1, view.tables.war.most_elements))
    country.army = {kind: drawn.count(kind) for kind in kinds if kind in drawn}
    country.general.military = rng.randint(1, 6)


def _civilized(rng: Random, at_a_town: bool) -> OrderOfBattle:
    view = view_of(_sitting("Civilized").table)
    attacker, defender, friend = list(view.world.countries.values())[:3]
    city = next(city for city in view.world.cities.values() if city.owner == defender.key)
    for country in (attacker, defender):
        _raise_army(view, country, rng)
    city.buildings = ["fortification"] if rng.random() < (0.6 if at_a_town else 0.15) else []
    terrain, river = rng.choice(TERRAINS), rng.random() < RIVERS
    if at_a_town:
        city.capital = rng.random() < 0.3
        defender.camp = city.hex if rng.random() < 0.4 else attacker.camp
        order = siege_order(view, attacker, city)
        order.ground.terrain, order.ground.river = terrain, river
        return order
    sides = [forces.muster_side(view, attacker, defender.key, ""), forces.muster_side(view, defender, attacker.key, "")]
    if rng.random() < 0.3:
        rng.choice(sides).troops[friend.key] = {rng.choice(list(view.tables.elements)): rng.randint(1, 3)}
    place = f"near {city.name}"
    field = forces.Field(hex=city.hex, place=place, terrain=terrain, chooser=attacker.key, sides=sides, river=river)
    return battle_order(view, field)


def _muster(realm: Realm, court: Court, hex: str, troops: int, rng: Random) -> None:
    ruler = realm.ruler(court)
    ruler.prowess = rng.randint(-1, 2)
    realm.armies[court.key] = Army(hex=hex, troops=troops, leader=ruler.key if troops and rng.random() < 0.7 else None)


def _royale(rng: Random, at_a_town: bool) -> OrderOfBattle:
    table = _sitting("Royale").table
    realm, tables = table.state.realm, table.tables
    attacker, defender = list(realm.courts.values())[:2]
    town = realm.town(defender)
    realm.armies.clear()
    realm.map.terrain[town.hex] = rng.choice(TERRAINS)
    realm.rivers = [[town.hex]] if rng.random() < RIVERS else []
    _muster(realm, attacker, town.hex, rng.randint(1, 14), rng)
    _muster(realm, defender, town.hex, rng.randint(0, 4) if at_a_town else rng.randint(1, 12), rng)
    if at_a_town:
        town.guard, town.growth = rng.randint(0, 3), rng.randint(10, 45)
        defence = town_side(realm, tables, town, walls=False)
        defence.dice["walls"] = rng.randint(0, 4)
    else:
        defence = field_side(realm, tables, defender, defending=True)
    return order_of_battle(table, field_side(realm, tables, attacker), defence, town.hex)
