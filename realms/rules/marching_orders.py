"""The sealed orders of summer and autumn."""

from collections.abc import Iterator
from functools import lru_cache

from realms.rules.forces import walls
from realms.rules.geography import holder, march_route, province, sea_route, shares_water
from realms.rules.landings import hire
from realms.rules.view import View
from realms.rules.ways import Voyage, landmasses
from tabletop import hexes
from tabletop.errors import Fault, Illegal
from tabletop.fields import Choice, Field, Flag, Option
from tabletop.hexes import Hex
from tabletop.maps import HexMap
from tabletop.offers import Move, Offer

VERB = "campaign"
STANCES = [
    Option("fight", "Give battle", "to any enemy army that comes near"),
    Option("raid", "Raid", "the enemy land where the march ends"),
    Option("siege", "Besiege", "the enemy city where the march ends"),
    Option("shelter", "Shelter", "in a fortified city of yours, and refuse battle"),
]


def marching_offer(view: View) -> Offer:
    world, country = view.world, view.country
    pace = view.pace
    enemies = [world.countries[key] for key in world.enemies(country.key)]
    places = [Option(city.key, city.name, f"{view.name(city.owner)}, {city.hex}") for city in world.cities.values()]
    places += [Option(enemy.key, f"The army of {enemy.name}", "wherever it goes") for enemy in enemies]
    places += _hexes_in_reach(world.map.grid, country.camp, pace, view.longest_voyage)
    help = f"The army goes up to {pace} hexes toward it, by the quickest open way."
    fields: list[Field] = [
        Choice("march", "March to", places, optional=True, help=help),
        Choice("stance", "Stance", STANCES, optional=True, initial="fight"),
        Flag("invade", "Invade", help="Enter a country with which you are at peace. That starts a war."),
    ]
    if view.longest_voyage and world.map.sea:
        price = hire(view, country)
        help = f"March to the coast, sail up to {view.longest_voyage} hexes, and land as near to the place as you can. "
        help += f"Hiring ships costs {price}." if price else "Your transports have room."
        fields.append(Flag("by-sea", "By sea", help=help, rule="CH11"))
    afloat = [Option(each.key, each.name) for each in enemies if shares_water(world, country.key, each.key)]
    if afloat and country.warships:
        fields.append(Choice("sail", "Send the fleet against", afloat, optional=True))
        fields.append(Flag("all-ships", "Take the patrols too", help="They then stop no pirates this year.", rule="C3"))
    return Offer(VERB, "Give marching orders", fields, help="With no orders, the army stands and fights.", rule="CH6")


@lru_cache(64)
def _hexes_in_reach(grid: str, camp: Hex, pace: int, voyage: int) -> tuple[Option, ...]:
    ground = HexMap(grid=grid)
    coast, by_sea = ground.coast, pace + voyage + 1 if voyage else pace
    return tuple(_option(hex) for hex in ground.land if hexes.distance(hex, camp) <= (by_sea if hex in coast else pace))


@lru_cache(10_000)
def _option(hex: Hex) -> Option:
    return Option(hex, hex)


def destination(view: View, country: str, march: str | None) -> Hex:
    world = view.world
    if march in world.cities:
        return world.cities[march].hex
    return world.countries[march].camp if march in world.countries else march or world.countries[country].camp


def victim(view: View, country: str, move: Move) -> str | None:
    """The country at peace that this order invades."""
    owner = holder(view.world, destination(view, country, move["march"]))
    return owner if move["invade"] and owner not in ("", country) and not view.world.war(country, owner) else None


def voyage_of(view: View, country: str, move: Move) -> Voyage | None:
    if not move.args.get("by-sea"):
        return None
    return sea_route(view, country, destination(view, country, move["march"]), victim(view, country, move))


def squadron(view: View, country: str, move: Move) -> int:
    fleet = view.world.countries[country]
    on_patrol = 0 if move.args.get("all-ships") or not view.options.piracy else min(fleet.patrol, fleet.warships)
    return fleet.warships - on_patrol


def check_marching(view: View, move: Move) -> None:
    if found := list(_faults(view, move)):
        raise Illegal(found)


def _faults(view: View, move: Move) -> Iterator[Fault]:
    world, me, stance = view.world, view.country.key, move["stance"]
    goal, invaded = destination(view, me, move["march"]), victim(view, me, move)
    city = province(world, goal)
    owner, at_city = city.owner if city else "", city is not None and city.hex == goal
    hostile = bool(invaded or world.war(me, owner))
    welcome = hostile or owner in ("", me, *world.granting(me, "passage"))
    if not view.country.army and (move["march"] or move["invade"] or stance in ("raid", "siege")):
        yield Fault(
            "You have no army to send.",
            "CH6",
            ("march" if move["march"] else "invade" if move["invade"] else "stance",),
        )
    elif move["march"] and not welcome and owner != holder(world, view.country.camp):
        why = f"you are at peace with {view.name(owner)}, and must choose to invade"
        yield Fault(f"The army can't march to {goal}: {why}.", "CH6", ("march",))
    elif fault := _way_fault(view, move, goal, invaded):
        yield fault
    elif stance == "raid" and not hostile:
        yield Fault("A raid must end in enemy land.", "CH6", ("stance",))
    elif stance == "siege" and not (hostile and at_city):
        yield Fault("A siege must end at an enemy city.", "CH6", ("stance",))
    elif stance == "shelter" and not (city and at_city and owner == me and walls(view, city)):
        yield Fault("An army can shelter only in a fortified city of your own.", "CH6", ("stance",))
    if move.args.get("sail") and not squadron(view, me, move):
        yield Fault(
            "All your warships are on patrol. Take the patrols too, or keep the fleet at home.", "C3", ("sail",)
        )


def _way_fault(view: View, move: Move, goal: Hex, invaded: str | None) -> Fault | None:
    country, masses = view.country, landmasses(view.world.map.grid)
    if not move.args.get("by-sea"):
        if not move["march"] or march_route(view, country.key, goal, invaded) is not None:
            return None
        why = "the way lies through a country that grants no right of way"
        if masses[goal] != masses[country.camp]:
            why = "it lies across the sea"
        advice = " It can go by sea." if sea_route(view, country.key, goal, invaded) else ""
        return Fault(f"The army can't march to {goal}: {why}.{advice}", "CH6", ("march",))
    if not move["march"]:
        return Fault("Say where the army is to go by sea.", "CH11", ("march",))
    if voyage_of(view, country.key, move) is None:
        why = (
            f"It must reach a coast in a march of {view.pace}, and sail no more than {view.longest_voyage} hexes "
            "to an open shore that is nearer to the place, and within two marches of it"
        )
        return Fault(f"The army can't go to {goal} by sea. {why}.", "CH11", ("by-sea",))
    if (price := hire(view, country)) > country.treasury:
        return Fault(f"Hiring ships costs {price}, and your treasury has {country.treasury}.", "CH11", ("by-sea",))
    return None
