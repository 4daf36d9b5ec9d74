"""The ruling that renames anything. Keys stay, so orders that are already sealed still hold."""

from collections.abc import Iterator, Mapping

from realms.rules.facts import Renamed
from realms.rules.people import titled
from realms.rules.rulings.base import RealmRuling, record, unused
from realms.rules.state import POSTS, Country, Named, World
from realms.rules.view import Campaign, View
from tabletop.fields import Choice, Option, Text
from tabletop.offers import Move
from tabletop.rulings import Fields


def _houses(country: Country) -> dict[str, str]:
    """Each house's name, by the key of its first member."""
    first: dict[str, str] = {}
    for person in country.people.values():
        first.setdefault(person.house, person.key)
    return {key: house for house, key in first.items()}


def _everything(world: World) -> Iterator[Option]:
    """A key is a kind, a country or a city, and then whatever else is needed to find the thing."""
    for key, country in world.countries.items():
        yield Option(f"country-{key}", country.name, "a country")
    for key, city in world.cities.items():
        yield Option(f"city-{key}", city.name, "a city", at=city.hex)
        yield from (Option(f"wonder-{key}-{n}", name, f"in {city.name}") for n, name in enumerate(city.wonders))
        yield from (Option(f"artwork-{key}-{n}", name, f"in {city.name}") for n, name in enumerate(city.artworks))
    for key, country in world.countries.items():
        yield from (Option(f"person-{key}-{each.key}", each.name, f"of {country.name}") for each in country.court)
        for member, house in _houses(country).items():
            yield Option(f"house-{key}-{member}", house, f"a house of {country.name}")


class Rename(RealmRuling, verb="rename", label="Rename anything"):
    help = "A country, a city, a person, a house, a Wonder or an artwork. The chronicle keeps the names of its day."

    def fields(self, view: View) -> Fields:
        return [Choice("what", "What", list(_everything(view.world))), Text("name", "New name", longest=40)]

    def make(self, table: Campaign, move: Move) -> None:
        world, (kind, key, *rest) = table.state.world, move["what"].split("-")
        old, name = _name_of(world, move), unused(move["name"], ())
        country = world.countries[world.cities[key].owner if key in world.cities else key]
        if kind == "country":
            country.arms = country.arms or country.name
            _rename(country, name, list(world.countries.values()))
        elif kind == "city":
            _rename(world.cities[key], unused(name, (), POSTS), list(world.cities.values()))
        elif kind == "person":
            _rename(next(each for each in country.court if each.key == rest[0]), name, country.court)
        elif kind == "house":
            unused(name, (), [house.casefold() for house in _houses(country).values() if house != old])
            for person in country.people.values():
                person.house = name if person.house == old else person.house
        else:
            (world.cities[key].wonders if kind == "wonder" else world.cities[key].artworks)[int(rest[0])] = name
        now = {"name": country.name, "capital": world.cities[country.capital].name, "ruler": titled(country.sovereign)}
        record(table, f"{old} is now called {name}", country, of=Renamed, **now)

    def shows(self, view: View, move: Move) -> Mapping[str, str]:
        return {"The name": _name_of(view.world, move)}


def _name_of(world: World, move: Move) -> str:
    return next(option.label for option in _everything(world) if option.key == move["what"])


def _rename(thing: Named, name: str, among: list[Named]) -> None:
    unused(name, (each for each in among if each is not thing))
    thing.id, thing.name = thing.key, name
