"""Armies as they stand on the field (CH6)."""

from collections.abc import Mapping

from realms.rules.geography import province
from realms.rules.numbers import Warfare
from realms.rules.state import City, Country
from realms.rules.terms import styled
from realms.rules.view import View
from tabletop.battles import Fate
from tabletop.hexes import Hex
from tabletop.model import Model
from tabletop.sums import Term
from tabletop.wording import listed

Troops = dict[str, int]


class Side(Model):
    """`troops` is by country: the side's own first, and then its friends' contingents."""

    country: str
    general: str
    troops: dict[str, Troops]


class Field(Model):
    """A battle about to be fought. The attacker's side is first. `landed` are those just off their ships."""

    hex: Hex
    place: str
    terrain: str
    chooser: str
    sides: list[Side]
    landed: list[str] = []
    river: bool = False


def strength(view: View, troops: Mapping[str, int], in_the_open: bool = True) -> int:
    elements = view.tables.elements
    return sum(count * (elements[key].open if in_the_open else elements[key].rough) for key, count in troops.items())


def side_strength(view: View, side: Side, terrain: str) -> int:
    return sum(strength(view, troops, terrain in view.tables.war.open_ground) for troops in side.troops.values())


def roll_call(view: View, troops: Mapping[str, int]) -> str:
    return listed([f"{count} × {view.tables.elements[key].label}" for key, count in troops.items()]) or "nothing"


def cheapest(view: View, troops: Mapping[str, int], count: int) -> Troops:
    picked: Troops = {}
    for key in sorted(troops, key=lambda key: view.tables.elements[key].cost):
        if taken := min(troops[key], count - sum(picked.values())):
            picked[key] = taken
    return picked


def remove(country: Country, losses: Mapping[str, int]) -> Troops:
    """Gives what was there to be removed."""
    taken = {key: min(count, country.army[key]) for key, count in losses.items() if key in country.army}
    left = {key: count - taken.get(key, 0) for key, count in country.army.items()}
    country.army = {key: count for key, count in left.items() if count > 0}
    return taken


def lose_elements(view: View, country: Country, count: int) -> Troops:
    return remove(country, cheapest(view, country.army, count))


def _owed(view: View, country: str, owner: str) -> dict[str, int]:
    """Allies send their contingents anywhere, and other partners only to defend the country's own land (CH5)."""
    owed: dict[str, int] = {}
    for treaty in view.world.treaties_of(country):
        friend = treaty.other(country)
        if friend in treaty.contingents and (owner == country or treaty.kind == "alliance"):
            owed[friend] = max(owed.get(friend, 0), treaty.contingents[friend] * view.tables.printed.contingent)
    return owed


def muster_side(view: View, country: Country, enemy: str, owner: str) -> Side:
    """For a battle in the land of `owner`. A friend who owes troops to both sides sends none."""
    torn, owed = _owed(view, enemy, owner), _owed(view, country.key, owner)
    lent = {
        key: cheapest(view, view.world.countries[key].army, count) for key, count in owed.items() if key not in torn
    }
    troops = {country.key: dict(country.army), **{friend: sent for friend, sent in lent.items() if sent}}
    return Side(country=country.key, general=country.general.key, troops=troops)


def walls(view: View, city: City) -> list[Term]:
    """An Engineer's value takes the place of a fortification's own (C6)."""
    engineer = next(iter(view.world.countries[city.owner].serving("engineer")), None)
    found = [building for key in city.buildings if (building := view.tables.buildings[key]).defence]
    if engineer:
        better = view.tables.specialities["engineer"].value
        return [Term(f"{each.label}, by {styled(view, engineer)}", max(better, each.defence)) for each in found]
    return [Term(each.label, each.defence) for each in found]


def generalship(view: View, country: Country, teacher: str) -> list[Term]:
    general, speciality = country.general, view.tables.specialities[teacher]
    schooling = [Term(f"{general.name} studied under the {speciality.label}", speciality.value)]
    return [Term(f"{general.name}'s Military Aptitude", general.military), *schooling * (teacher in general.taught)]


def walls_behind(view: View, field: Field) -> list[Term]:
    """Those of the defender's own city, if the battle is there."""
    city = province(view.world, field.hex)
    return walls(view, city) if city and (city.hex, city.owner) == (field.hex, field.sides[1].country) else []


def position(view: View, field: Field, side: Side) -> list[Term]:
    defends, crossings = side is field.sides[1], view.tables.crossings
    terms = walls_behind(view, field) if defends else []
    if defends and field.river:
        terms.append(Term("Holding the river", crossings.river))
    if side.country in field.landed:
        terms.append(Term("Just landed from the sea", crossings.landing))
    return terms


def advantages(view: View, field: Field, side: Side) -> list[Term]:
    """All that a side adds to its card."""
    country = view.world.countries[side.country]
    power, a_point = side_strength(view, side, field.terrain), view.tables.war.strength_a_point
    return [
        Term(f"Strength of {country.name}, {power} ÷ {a_point}", power // a_point),
        *generalship(view, country, "tactician"),
        *position(view, field, side),
    ]


def losses_by_card(rules: Warfare, lead: int) -> tuple[int, int]:
    """The attacker's and the defender's, when the attacker's total is higher by `lead`."""
    margin = abs(lead)
    victor, beaten = int(margin <= rules.close_margin), min(rules.most_losses, 1 + margin // rules.margin_a_loss)
    return (victor, beaten) if lead > 0 else (beaten, victor)


def fate_by_card(rules: Warfare, card: int) -> Fate:
    """A beaten general's."""
    limits: dict[Fate, int] = {
        "killed": rules.general_killed,
        "captured": rules.general_captured,
        "wounded": rules.general_wounded,
    }
    return next((fate for fate, limit in limits.items() if card <= limit), "unhurt")


def siegecraft(country: Country) -> Term:
    return Term(f"Half {country.general.name}'s Military Aptitude", country.general.military // 2)


def besiegers(view: View, country: Country) -> list[Term]:
    points = country.elements // view.tables.war.besiegers_a_point
    return [Term(f"{country.elements} elements besieging", points), siegecraft(country)]


def defences(view: View, city: City) -> list[Term]:
    rules, owner = view.tables.war, view.world.countries[city.owner]
    garrison = owner.elements if owner.camp == city.hex else 0
    terms = [
        Term(f"The defence of {city.name}", rules.siege),
        Term("A capital", rules.siege_capital * city.capital),
        Term(f"A garrison of {garrison}", garrison // rules.garrison_a_point),
        *walls(view, city),
    ]
    return [term for term in terms if term.value]
