"""Rulings on cities, and on who holds which land."""

from dataclasses import replace

from realms.rules.facts import CapitalMoved
from realms.rules.geography import province
from realms.rules.numbers import GROUND, MOST_PEOPLE
from realms.rules.picture import runs_within
from realms.rules.rulings.base import (
    NAME,
    RealmRuling,
    city_field,
    country_field,
    country_in,
    either,
    hex_field,
    new_name,
    record,
    refusal,
)
from realms.rules.rulings.position import treaty_name
from realms.rules.sieges import hand_over
from realms.rules.state import POSTS, City, World
from realms.rules.view import Campaign, View, view_of
from tabletop import names
from tabletop.fields import Choice, Number, Option
from tabletop.hexes import Hex
from tabletop.maps import HexMap
from tabletop.offers import Move
from tabletop.rulings import Fields, set_given


class Cede(RealmRuling, verb="cede", label="Give a city to another country"):
    help = "Its province goes with it. A capital must be moved first."

    def fields(self, view: View) -> Fields:
        cities = city_field(view, capitals=False)
        return [cities, country_field(view, "to", "To")]

    def make(self, table: Campaign, move: Move) -> None:
        world, taker = table.state.world, country_in(table, move, "to")
        city = world.cities[move["city"]]
        owner = world.countries[city.owner]
        if owner is taker:
            raise refusal(f"{taker.name} holds {city.name} already.", "to")
        hand_over(world, city, taker)
        record(table, f"{city.name} passes from {owner.name} to {taker.name}", taker, owner)


def _detach(world: World, hex: Hex) -> City | None:
    """Take a hex out of its province, and say whose it was."""
    city = province(world, hex)
    if city and city.hex == hex:
        raise refusal(f"{city.name} itself stands at {hex}.", "hex")
    if city:
        city.lands.remove(hex)
    return city


class Border(RealmRuling, verb="border", label="Add a hex to a province"):
    help = "It then belongs to whoever holds that city. With no city, it becomes unclaimed."

    def fields(self, view: View) -> Fields:
        return [hex_field(view), replace(city_field(view), optional=True)]

    def make(self, table: Campaign, move: Move) -> None:
        _detach(table.state.world, move["hex"])
        if move["city"]:
            table.state.world.cities[move["city"]].lands.append(move["hex"])


class Capital(RealmRuling, verb="capital", label="Move a capital"):
    help = "It becomes its holder's capital. Roads stay where they are."

    def fields(self, view: View) -> Fields:
        return [city_field(view, capitals=False)]

    def make(self, table: Campaign, move: Move) -> None:
        world = table.state.world
        city = world.cities[move["city"]]
        country = world.countries[city.owner]
        world.cities[country.capital].capital, city.capital, country.capital = False, True, city.key
        record(table, f"{city.name} becomes the capital of {country.name}", country, of=CapitalMoved, capital=city.name)


class Found(RealmRuling, verb="found", label="Found a city"):
    help = "It belongs to the holder of the hex, which is all of its province until you add to it."

    def fields(self, view: View) -> Fields:
        size = Number("size", "Population", 1, MOST_PEOPLE, initial=view.tables.start.city)
        return [hex_field(view), NAME, size]

    def make(self, table: Campaign, move: Move) -> None:
        world, hex, size = table.state.world, move["hex"], move["size"]
        others = [*world.countries.values(), *world.cities.values()]
        named = new_name(move, others, lambda rng, taken: names.place(rng, taken, "ancient"), POSTS)
        mother = _detach(world, hex)
        if mother is None:
            raise refusal(f"{hex} is unclaimed. Add it to a province first.", "hex")
        city = City(**named, hex=hex, lands=[hex], owner=mother.owner, size=size, people=size)
        world.cities[city.key] = city
        country = world.countries[city.owner]
        record(table, f"{country.name} founds {city.name} at {hex}", country)


class Populate(RealmRuling, verb="city", label="Set a city's population or unrest"):
    help = "What is left out stays."

    def fields(self, view: View) -> Fields:
        return [
            city_field(view),
            Number("people", "Population", 1, MOST_PEOPLE, optional=True, help="Before buildings multiply it."),
            Number("size", "Natural size", 1, MOST_PEOPLE, optional=True, help="What the population recovers to."),
            Number("unrest", "Years of unrest", 0, 200, optional=True, help="Counting this one."),
        ]

    def make(self, table: Campaign, move: Move) -> None:
        world = table.state.world
        set_given(world.cities[move["city"]], move, "people", "size")
        if move["unrest"] is not None:
            world.cities[move["city"]].unrest_until = world.year + move["unrest"] - 1


class Build(RealmRuling, verb="building", label="Put up or pull down a building"):
    help = "It costs nothing."

    def fields(self, view: View) -> Fields:
        kinds = Choice("building", "Building", [Option(key, each.label) for key, each in view.tables.buildings.items()])
        return [city_field(view), kinds, either("stands", "Change", "Put it up", "Pull it down")]

    def make(self, table: Campaign, move: Move) -> None:
        city, key, stands = table.state.world.cities[move["city"]], move["building"], move["stands"] == "yes"
        if stands == (key in city.buildings):
            label = table.tables.buildings[key].label.lower()
            raise refusal(f"{city.name} {'already has its' if stands else 'has no'} {label}.", "building")
        (city.buildings.append if stands else city.buildings.remove)(key)


class Adorn(RealmRuling, verb="wonder", label="Add or remove a Wonder or an artwork"):
    def fields(self, view: View) -> Fields:
        works = Choice("work", "Work", [Option("wonder", "A Wonder"), Option("artwork", "An artwork")])
        return [city_field(view), works, either("stands", "Change", "Add one", "Remove the newest")]

    def make(self, table: Campaign, move: Move) -> None:
        city, wonder = table.state.world.cities[move["city"]], move["work"] == "wonder"
        works = city.wonders if wonder else city.artworks
        if move["stands"] == "yes":
            works.append(f"The {'Wonder' if wonder else 'murals'} of {city.name}")
        elif works:
            works.pop()
        else:
            raise refusal(f"{city.name} has none.", "work")


class Ground(RealmRuling, verb="ground", label="Repaint a hex"):
    help = "New land is unclaimed. Land that sinks leaves its province, and loses its road."

    def fields(self, view: View) -> Fields:
        kinds = [Option(key, label) for key, label in (GROUND | {"sea": "Sea"}).items()]
        return [hex_field(view, sea=True), Choice("ground", "Ground", kinds)]

    def make(self, table: Campaign, move: Move) -> None:
        world = table.state.world
        if move["ground"] == "sea":
            _sink(table, move["hex"])
        world.map = HexMap.of({**world.map.terrain, move["hex"]: move["ground"]})


def _sink(table: Campaign, hex: Hex) -> None:
    world = table.state.world
    if world.fighting:
        raise refusal("A battle waits for its result. No land can sink until it has one.", "ground")
    _detach(world, hex)
    for country in world.countries.values():
        if country.camp == hex:
            raise refusal(f"The army of {country.name} camps at {hex}. Move it first.", "hex")
    for treaty in world.treaties:
        if hex in treaty.road:
            raise refusal(f"{treaty_name(view_of(table), treaty)} has its road through {hex}. End it first.", "hex")
    dry = world.map.land - {hex}
    world.roads = [" ".join(run) for run in runs_within(map(str.split, world.roads), dry)]
