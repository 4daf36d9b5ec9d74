"""A small known world, and a deck that can be stacked."""

from dataclasses import dataclass

import pytest

from realms.rules import RULES
from realms.rules.bargaining import assess
from realms.rules.marching import Marching
from realms.rules.options import Options
from realms.rules.spring_orders import proposals_in
from realms.rules.state import City, Country, Person, Scholar, Treaty, War, World
from realms.rules.view import view_of
from realms.rules.year import Year
from tabletop.cards import PACK, Card
from tabletop.errors import Illegal
from tabletop.maps import HexMap
from tabletop.offers import Move
from tabletop.testing import Sitting

# Three countries in a row on the plains of column B, with their capitals at B2, B7 and B12.
#   Aria: B1-B5 (Argos B2, Akra B4)    Boria: B6-B9 (Byblos B7, Bura B9)    Caria: B10-B13 (Cyme B12, Cos B13)
MAP = HexMap(grid="/".join(["~p~"] * 13))
CITIES = {
    "Aria": {"Argos": (2, [1, 2]), "Akra": (4, [3, 4, 5])},
    "Boria": {"Byblos": (7, [6, 7]), "Bura": (9, [8, 9])},
    "Caria": {"Cyme": (12, [10, 11, 12]), "Cos": (13, [13])},
}
FAMILY = (("Rex", "Royal", 40), ("Heir", "Royal", 20), ("Elder", "Noble", 47), ("Cadet", "Noble", 19))


@dataclass
class Die:
    """A draw that isn't a card, counted from 1."""

    face: int


def lay_out(state, seats):
    """Everyone is average in everything. Aria's young people are men, and the others' are women."""
    state.world = world = World(map=MAP, countries={}, cities={}, ordering=True)
    state.loyalty = {}
    for number, (name, cities) in enumerate(CITIES.items()):
        key, sex = name.lower(), "female" if number else "male"
        for place, (city, (row, rows)) in enumerate(cities.items()):
            size, lands = 4 if place else 8, [f"B{each}" for each in rows]
            world.cities[city.lower()] = City(
                name=city, hex=f"B{row}", lands=lands, owner=key, capital=not place, size=size, people=size
            )
        average = {"popularity": 3, "military": 3, "political": 3, "sex": sex}
        people = [Person(name=n, house=h, age=age, spouse="Someone" * (age > 30), **average) for n, h, age in FAMILY]
        capital = world.cities_of(key)[0]
        world.countries[key] = Country(
            name=name, number=number, seat=seats[number] if number < len(seats) else None, capital=capital.key,
            ruler="rex", people={person.key: person for person in people}, treasury=200, opening=200, tax="fair",
            army={"spears": 6}, camp=capital.hex,
        )  # fmt: skip
        state.loyalty[key] = dict.fromkeys(world.countries[key].people, 3)
    state.deck.left = list(PACK)


class Realm(Sitting):
    """In its first spring, with a seat for each of the first `players` countries."""

    def __init__(self, players=3, moderated=True, **options):
        super().__init__(
            RULES, players, Options(**{"countries": 3, "cards_decide": True, **options}), moderated=moderated
        )
        lay_out(self.state, self.table.players)
        self.world = self.state.world
        self.aria, self.boria, self.caria = self.world.countries.values()
        self.argos, self.akra, self.byblos, self.bura = list(self.world.cities.values())[:4]
        self.table.events.clear()

    @property
    def public(self):
        return view_of(self.table)

    def stack(self, *draws):
        """The next cards, by rank, from a full deck."""
        self.state.deck.left = [face for face in PACK if face not in self.state.deck.held]
        left, faces = list(self.state.deck.left), []
        for each in draws:
            if isinstance(each, Die):
                faces.append(each.face)
            else:
                faces.append(1 + next(index for index, face in enumerate(left) if Card(face) == each))
                del left[faces[-1] - 1]
        self.load(*faces)

    def scholar(self, speciality, at="", country=None, city="argos"):
        country = country or self.aria
        scholar = Scholar(name=f"Sage{len(country.scholars) or ''}", speciality=speciality, city=city, at=at)
        country.scholars[scholar.key] = scholar
        return scholar

    def treaty(self, kind, sender="aria", host="boria", **terms):
        self.world.treaties_made += 1
        self.world.treaties.append(
            Treaty(number=self.world.treaties_made, kind=kind, sender=sender, host=host, year=1, **terms)
        )
        return self.world.treaties[-1]

    def war(self, attacker="aria", defender="boria", lead=0):
        self.world.wars.append(War(attacker=attacker, defender=defender, since=1, last_fought=1, lead=lead))

    def odds(self, treaty, **terms):
        """Of Aria's proposal to Boria, put through the same offer and checks as a player's."""
        move = Move(verb="govern", args={"propose": [{"to": "boria", "treaty": treaty, **terms}]})
        move = self.game.check(self.ask("p1").prompt, move)
        return assess(self.view("p1"), proposals_in(self.view("p1"), move)[0])

    def spring(self, *cards, **orders):
        """Aria's orders. Caria musters, so that the game stops at summer."""
        self.play("p1", "govern", **orders)
        self.play("p3", "govern", muster=True)
        self.stack(*cards)
        self.close()

    def propose(self, treaty, *cards, **terms):
        self.spring(*cards, propose=[{"to": "boria", "treaty": treaty, **terms}])

    def next_spring(self):
        """Without the seasons between."""
        self.world.year += self.table.options.span
        self.run(Year())

    def march(self, *cards, boria=None, **orders):
        """A summer by itself."""
        self.world.season, self.world.ordering, self.aria.mustered = "summer", True, True
        self.run(Marching(season="summer"))
        self.play("p1", "campaign", **orders)
        if boria:
            self.play("p2", "campaign", **boria)
        self.stack(*cards)
        self.close()

    def said(self, rule=None):
        return "\n".join(line for event in self.told("gm", rule) for line in (event.text, *event.working))

    def refusal(self, seat, verb, **args):
        """The rules that an illegal move names. It must change nothing."""
        before = self.game.dump()
        with pytest.raises(Illegal) as refused:
            self.play(seat, verb, **args)
        assert self.game.dump() == before
        return {fault.rule for fault in refused.value.faults}
