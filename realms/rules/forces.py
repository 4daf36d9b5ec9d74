"""Armies as they stand on the field (CH6)."""

from collections.abc import Mapping

from realms.rules.state import City, Country
from realms.rules.terms import styled
from realms.rules.view import View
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


def remove(country: Country, losses: Mapping[str, int]) -> None:
    left = {key: count - losses.get(key, 0) for key, count in country.army.items()}
    country.army = {key: count for key, count in left.items() if count > 0}


def lose_elements(view: View, country: Country, count: int) -> Troops:
    losses = cheapest(view, country.army, count)
    remove(country, losses)
    return losses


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


def besiegers(view: View, country: Country) -> list[Term]:
    general = country.general
    return [
        Term(f"{country.elements} elements besieging", country.elements // view.tables.war.besiegers_a_point),
        Term(f"Half {general.name}'s Military Aptitude", general.military // 2),
    ]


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
