"""The sealed orders of summer and autumn."""

from collections.abc import Iterator

from realms.rules.forces import walls
from realms.rules.geography import march_route, province
from realms.rules.view import View
from tabletop import hexes
from tabletop.errors import Fault, Illegal
from tabletop.fields import Choice, Field, Flag, Option
from tabletop.hexes import Hex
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
    pace = view.by_turn(view.tables.war.march)
    enemies = [world.countries[key] for key in world.enemies(country.key)]
    places = [Option(city.key, city.name, f"{view.name(city.owner)}, {city.hex}") for city in world.cities.values()]
    places += [Option(enemy.key, f"The army of {enemy.name}", "wherever it goes") for enemy in enemies]
    places += [Option(hex, hex) for hex in world.map.land if hexes.distance(hex, country.camp) <= pace]
    help = f"The army goes up to {pace} hexes toward it, by the quickest open way."
    fields: list[Field] = [
        Choice("march", "March to", places, optional=True, help=help),
        Choice("stance", "Stance", STANCES, optional=True, initial="fight"),
        Flag("invade", "Invade", help="Enter a country with which you are at peace. That starts a war."),
    ]
    if enemies and country.warships:
        fields.append(
            Choice("sail", "Send the fleet against", [Option(each.key, each.name) for each in enemies], optional=True)
        )
        fields.append(Flag("all-ships", "Take the patrols too", help="They then stop no pirates this year.", rule="C3"))
    return Offer(VERB, "Give marching orders", fields, help="With no orders, the army stands and fights.", rule="CH6")


def destination(view: View, country: str, march: str | None) -> Hex:
    world = view.world
    if march in world.cities:
        return world.cities[march].hex
    return world.countries[march].camp if march in world.countries else march or world.countries[country].camp


def victim(view: View, country: str, move: Move) -> str | None:
    """The country at peace that this order invades."""
    owner = province(view.world, destination(view, country, move["march"])).owner
    return owner if move["invade"] and owner != country and not view.world.war(country, owner) else None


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
    hostile = bool(invaded or world.war(me, city.owner))
    if not view.country.army and (move["march"] or move["invade"] or stance in ("raid", "siege")):
        yield Fault(
            "You have no army to send.",
            "CH6",
            ("march" if move["march"] else "invade" if move["invade"] else "stance",),
        )
    elif move["march"] and march_route(view, me, goal, invaded) is None:
        welcome = hostile or city.owner in (me, *world.granting(me, "passage"))
        why = (
            "the way lies through a country that grants no right of way"
            if welcome
            else f"you are at peace with {view.name(city.owner)}, and must choose to invade"
        )
        yield Fault(f"The army can't march to {goal}: {why}.", "CH6", ("march",))
    elif stance == "raid" and not hostile:
        yield Fault("A raid must end in enemy land.", "CH6", ("stance",))
    elif stance == "siege" and not (hostile and city.hex == goal):
        yield Fault("A siege must end at an enemy city.", "CH6", ("stance",))
    elif stance == "shelter" and not (city.owner == me and city.hex == goal and walls(view, city)):
        yield Fault("An army can shelter only in a fortified city of your own.", "CH6", ("stance",))
    if move.args.get("sail") and not squadron(view, me, move):
        yield Fault(
            "All your warships are on patrol. Take the patrols too, or keep the fleet at home.", "C3", ("sail",)
        )
