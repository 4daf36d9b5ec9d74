"""What every ruling shares."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from functools import partial
from random import Random
from typing import Any

from realms.rules.clerk import annal, tell
from realms.rules.rulings.position import position
from realms.rules.state import Country, Identity, Named, identity
from realms.rules.view import Campaign, View
from tabletop.errors import Illegal
from tabletop.fields import Choice, Option, Text
from tabletop.offers import Move
from tabletop.rulings import FormRuling

RULE = "CH9"
refusal = partial(Illegal.by, RULE)
NAME = Text("name", "Name", longest=40, optional=True, help="Left out, one is made up.")


class RealmRuling(FormRuling[Campaign, View]):
    rule = RULE

    def shows(self, view: View, move: Move) -> Mapping[str, str]:
        return position(view)


def record(table: Campaign, deed: str, *countries: Country, **details: Any) -> None:
    """Enter a ruling in the chronicle."""
    tell(table, f"By the GM's ruling, {deed}.", RULE, countries[0], fact=annal(table, *countries, **details))


def country_field(view: View, name: str = "country", label: str = "Country") -> Choice:
    return Choice(name, label, [Option(key, each.name) for key, each in view.world.countries.items()])


def city_field(view: View, capitals: bool = True) -> Choice:
    cities = [city for key in view.world.countries for city in view.world.cities_of(key)]
    offered = [city for city in cities if capitals or not city.capital]
    return Choice("city", "City", [Option(city.key, city.name, view.name(city.owner), at=city.hex) for city in offered])


def hex_field(view: View, label: str = "Hex", sea: bool = False) -> Choice:
    world, terrain = view.world, view.world.map.terrain
    notes = {
        hex: f"{city.name if hex == city.hex else f'{terrain[hex]} near {city.name}'}, {view.name(city.owner)}"
        for city in world.cities.values()
        for hex in city.lands
    }
    offered = terrain if sea else world.map.land
    return Choice("hex", label, [Option(hex, hex, notes.get(hex, terrain[hex]), at=hex) for hex in offered])


def either(name: str, label: str, yes: str, no: str, optional: bool = False) -> Choice:
    return Choice(name, label, [Option("yes", yes), Option("no", no)], optional=optional)


def country_in(table: Campaign, move: Move, name: str = "country") -> Country:
    return table.state.world.countries[move[name]]


def two_countries(table: Campaign, move: Move, one: str, other: str) -> tuple[Country, Country]:
    if move[one] == move[other]:
        raise refusal("Choose two different countries.", other)
    return country_in(table, move, one), country_in(table, move, other)


def unused(name: str, others: Iterable[Named], reserved: Collection[str] = ()) -> str:
    """Orders name things by key or by name, so a name may be neither of another's."""
    name = " ".join(name.split())
    if not any(map(str.isalpha, name)):
        raise refusal("A name needs letters, so that it can be typed in an order.", "name")
    if name.casefold() in {*reserved, *(word for each in others for word in (each.key, each.name.casefold()))}:
        raise refusal(f"The name {name} is taken.", "name")
    return name[0].upper() + name[1:]


def new_name(
    move: Move, others: Sequence[Named], make_up: Callable[[Random, list[str]], str], reserved: Collection[str] = ()
) -> Identity:
    """One that is made up takes no draw, so that a preview comes true."""
    keys = [*(each.key for each in others), *reserved]
    name = move["name"] or make_up(Random(" ".join(keys)), [*keys, *(each.name for each in others)])
    return identity(unused(name, others, reserved), keys)
