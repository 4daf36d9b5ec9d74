"""What changes in a campaign. Everything under `World` is public; secrets are kept beside it.

Countries, cities and people have keys, by which orders name them. A key has no hyphen, and never changes.
"""

import re
from collections.abc import Collection
from typing import Literal, NotRequired, TypedDict

from pydantic import Field

from tabletop.battle_ways import Preference
from tabletop.cards import Deck
from tabletop.hexes import Hex
from tabletop.maps import HexMap
from tabletop.model import Model
from tabletop.names import Sex, plain_letters
from tabletop.scenario_maps import Backdrop

Season = Literal["spring", "summer", "autumn", "winter"]
Post = Literal["court", "general", "governor", "envoy", "university", "staff-college"]
TreatyKind = Literal["trade", "passage", "marriage", "pact", "alliance", "peace"]
Threat = Literal["raid", "war"]

SCHOOLS: tuple[Post, Post] = ("university", "staff-college")
# Orders name a governor's post by its city, and a building's place too, beside these.
POSTS = ("court", "general", *SCHOOLS)
LARGEST_SCALE = 4
TREATIES: dict[TreatyKind, str] = {
    "trade": "trade agreement",
    "passage": "right of way",
    "marriage": "royal marriage",
    "pact": "defensive pact",
    "alliance": "alliance",
    "peace": "peace treaty",
}


class Named(Model):
    """`id` is its key, where that isn't its name in lower case."""

    name: str
    id: str = Field("", exclude_if=lambda id: not id)

    @property
    def key(self) -> str:
        return self.id or self.name.lower()


class Identity(TypedDict):
    name: str
    id: NotRequired[str]


def identity(name: str, taken: Collection[str], ending: str = "x") -> Identity:
    """A key has only plain letters, so that it can be typed, and is never taken for a hex or a number."""
    key = re.sub("[^a-z]", "", plain_letters(name))[:30] or "x"
    while key in taken:
        key += ending
    return {"name": name} if key == name.lower() else {"name": name, "id": key}


class Person(Named):
    """`at` is the city governed, or the country that hosts a mission or a student. `taught` lists specialities."""

    house: str
    sex: Sex
    age: int
    popularity: int
    military: int
    political: int
    spouse: str = ""
    title: str = Field("", exclude_if=lambda title: not title)
    post: Post = "court"
    at: str = ""
    taught: list[str] = []
    looks: int = 0


class Scholar(Named):
    """`city` has the school. `at` is where a Trader, Governor or Counselor serves. `spent`: a single use is over."""

    speciality: str
    city: str
    at: str = ""
    spent: bool = False
    written: bool = False


class City(Named):
    """`people` is the population before buildings multiply it, and `size` is what it recovers to."""

    hex: Hex
    lands: list[Hex]
    owner: str
    capital: bool = False
    size: int
    people: int
    buildings: list[str] = []
    wonders: list[str] = []
    artworks: list[str] = []
    unrest_until: int = 0


class Refusal(Model):
    """`target` is None once the mission that was refused has been lost."""

    year: int
    target: int | None
    times: int


class Relation(Model):
    """One country's standing at another's court. `donations` are those not yet counted in a proposal."""

    donations: int = 0
    refusals: dict[TreatyKind, Refusal] = {}
    threat: Threat | None = None
    unwelcome_until: int = 0


class Aim(Model):
    """A scenario's goal. `other` is a country. `done` is for a deed, which once done stays so."""

    kind: str
    points: int
    city: str = ""
    other: str = ""
    number: int = 0
    done: bool = False


class Country(Named):
    """A country without a seat is automated. `arms` seeds its shield. `ledger` is this turn's, from `opening`.

    `side` is its key in the scenario, and `title` is what its rulers are called, if not King or Queen.
    """

    number: int
    side: str = ""
    arms: str = ""
    arms_picture: str = ""
    title: str = ""
    faith: str = ""
    head_start: int = 0
    goals: list[Aim] = []
    seat: str | None
    capital: str
    ruler: str = ""
    people: dict[str, Person] = {}
    scholars: dict[str, Scholar] = {}
    mourned: str = ""
    treasury: int
    opening: int
    ledger: dict[str, int] = {}
    tax: str
    army: dict[str, int]
    camp: Hex
    transports: int = 0
    warships: int = 0
    patrol: int = 0
    patrol_fought: bool = False
    mustered: bool = False
    at_table: bool = False  # The API shows this. The rules read `World.battle_ways`.
    faithless: bool = False
    treacherous: bool = False
    schism_until: int = 0
    bankruptcies: int = 0
    relations: dict[str, Relation] = {}

    @property
    def sovereign(self) -> Person:
        return self.people[self.ruler]

    @property
    def court(self) -> list[Named]:
        """Its people and scholars, whose keys all differ."""
        return [*self.people.values(), *self.scholars.values()]

    @property
    def elements(self) -> int:
        return sum(self.army.values())

    @property
    def general(self) -> Person:
        """The ruler commands unless someone is appointed."""
        return self.holder("general") or self.sovereign

    def holder(self, post: Post, at: str = "") -> Person | None:
        return next((person for person in self.people.values() if person.post == post and person.at == at), None)

    def serving(self, speciality: str) -> list[Scholar]:
        return [scholar for scholar in self.scholars.values() if scholar.speciality == speciality]

    def toward(self, other: str) -> Relation:
        """For reading only: to change a relation, use `dealings`."""
        return self.relations.get(other) or Relation()

    def dealings(self, other: str) -> Relation:
        return self.relations.setdefault(other, Relation())


class Treaty(Model):
    """`sections`, `grants` and `contingents` are by the country that builds, grants or sends them."""

    number: int
    kind: TreatyKind
    sender: str
    host: str
    year: int
    road: list[Hex] = []
    sections: dict[str, int] = {}
    built: list[str] = []
    grants: dict[str, list[str]] = {}
    contingents: dict[str, int] = {}
    coerced: bool = False

    @property
    def title(self) -> str:
        if self.kind == "trade":
            return "overland trade agreement" if self.road else "sea trade agreement"
        return TREATIES[self.kind]

    def other(self, country: str) -> str:
        return self.host if country == self.sender else self.sender

    def key(self, country: str) -> str:
        """What `country` calls it in an order."""
        kind = ("road" if self.road else "sea") if self.kind == "trade" else self.kind
        return f"{kind}-{self.other(country)}"


class War(Model):
    """`lead` is the attacker's victories less the defender's."""

    attacker: str
    defender: str
    since: int
    last_fought: int
    lead: int = 0

    def lead_of(self, country: str) -> int:
        return self.lead if country == self.attacker else -self.lead


class World(Model):
    """`year` counts from 1, and `date` names it. Each road or river is its hexes, with spaces between.

    Only a scenario's world has a `scale`, and with it the rules for real maps (CH10, CH11).
    `battle_ways` has the seats' preferences.
    """

    year: int = 1
    first_year: int | None = None
    scale: int | None = None
    season: Season = "spring"
    ordering: bool = False
    map: HexMap
    roads: list[str] = []
    rivers: list[str] = []
    backdrop: Backdrop | None = None
    countries: dict[str, Country]
    cities: dict[str, City]
    treaties: list[Treaty] = []
    treaties_made: int = 0
    wars: list[War] = []
    battle_ways: dict[str, Preference] = {}

    @property
    def fighting(self) -> bool:
        """Whether the season's marches are over. A game at rest then waits for the result of a battle."""
        return self.season in ("summer", "autumn") and not self.ordering

    @property
    def keys_in_use(self) -> list[str]:
        """Those that a new country or city can't have."""
        return [*self.countries, *self.cities, *POSTS]

    def calendar(self, year: int) -> int:
        """The number by which a year is known. Those BC are negative, and there is no year 0."""
        first = self.first_year or 1
        number = first + year - 1
        return number + 1 if first < 0 <= number else number

    def date(self, year: int, last: int | None = None) -> str:
        """Such as "year 3", "years 1–5", "280 BC" or "AD 14"."""
        if self.first_year is None:
            return f"year {year}" if last in (None, year) else f"years {year}–{last}"
        start, end = self.calendar(year), self.calendar(last or year)
        if start < 0 < end:
            return f"{-start} BC–AD {end}"
        span = f"{abs(start)}" if start == end else f"{abs(start)}–{abs(end)}"
        return f"{span} BC" if start < 0 else f"AD {span}"

    def cities_of(self, country: str) -> list[City]:
        return [city for city in self.cities.values() if city.owner == country]

    def has(self, country: str, building: str) -> bool:
        return any(city.owner == country and building in city.buildings for city in self.cities.values())

    def treaties_of(self, country: str) -> list[Treaty]:
        return [treaty for treaty in self.treaties if country in (treaty.sender, treaty.host)]

    def between(self, one: str, other: str) -> list[Treaty]:
        return [treaty for treaty in self.treaties_of(one) if treaty.other(one) == other]

    def granting(self, country: str, right: str) -> list[str]:
        """The countries that grant `country` a right, such as "passage"."""
        treaties = self.treaties_of(country)
        return [each.other(country) for each in treaties if right in each.grants.get(each.other(country), ())]

    def war(self, one: str, other: str) -> War | None:
        return next((war for war in self.wars if (war.attacker, war.defender) in ((one, other), (other, one))), None)

    def enemies(self, country: str) -> list[str]:
        return [other for other in self.countries if self.war(country, other)] if self.wars else []


class Foreseen(Model):
    """A country's next card, drawn early for an Astrologer or a Spy's student."""

    face: str
    seen_by: list[str] = []


class State(Model):
    world: World
    deck: Deck = Deck()
    loyalty: dict[str, dict[str, int]] = {}
    foreseen: dict[str, Foreseen] = {}
