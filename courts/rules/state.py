from typing import Literal

from pydantic import Field

from tabletop.model import Model
from tabletop.names import Sex

HOME = "fandonia"
SEA = "sea"
Card = Literal["counselor", "scandal", "evidence", "support", "alibi"]
Rank = Literal["noble", "courtier", "henchman", "royal"]
Plight = Literal["", "fugitive", "banished", "jailed", "captive"]


class Person(Model):
    """A `noble` is a player's own. `status` is before office and Counselor card. A plight ends after turn `until`."""

    key: str
    name: str
    sex: Sex
    rank: Rank
    ability: int
    status: int
    house: str | None = None
    office: str | None = None
    place: str = HOME
    plight: Plight = ""
    until: int = 0
    fled_bribe: int = 0
    counselor: bool = False

    @property
    def can_act(self) -> bool:
        return self.place != SEA and self.plight not in ("jailed", "captive")

    @property
    def may_counsel(self) -> bool:
        return not self.plight and (self.counselor or self.office is not None)

    @property
    def his(self) -> str:
        return "his" if self.sex == "male" else "her"

    @property
    def him(self) -> str:
        return "him" if self.sex == "male" else "her"


class Voyage(Model):
    captain: str | None = None
    cargo: int = 0
    modifier: int = 0


class Aim(Model):
    """A goal from the scenario. `kind` says which of the last three it uses, and `rival` is a seat."""

    kind: str
    points: int
    office: str
    rival: str
    number: int


class Renamed(Model):
    was: str
    now: str


class Realm(Model):
    """The names that a scenario or a ruling has given, by the keys of the tables."""

    name: str = "Fandonia"
    year: int | None = None
    titles: dict[str, str] = {"king": "King", "queen": "Queen", "prince": "Prince", "princess": "Princess"}
    countries: dict[str, Renamed] = {}
    more_countries: dict[str, str] = {}
    offices: dict[str, Renamed] = {}
    problems: dict[str, Renamed] = {}


class House(Model):
    """A faction. Its last four fields are turns: the one spoiled by gout, the last in the monarch's favour, and those
    of its last bribe and its last voyage's end."""

    name: str = Field("", exclude_if=lambda name: not name)
    goals: list[Aim] = Field(default_factory=list, exclude_if=lambda goals: not goals)
    noble: str
    pp: int
    ip: int
    spouse: str | None = None
    modifiers: dict[str, int] = {}
    voyage: Voyage | None = None
    gout: int = 0
    favoured: int = 0
    bribed: int = 0
    landed: int = 0


class Court(Model):
    """All that is public. `bought` has what each official has been bribed to do this turn, and `reign` counts the turns
    that have ended with the monarch in the same house. The `departed` are kept so that a ruling can bring them back."""

    turn: int = 0
    stage: Literal["arrival", "council", "plans", "resolving"] = "arrival"
    order: list[str]
    people: dict[str, Person] = {}
    departed: dict[str, Person] = {}
    houses: dict[str, House] = {}
    monarch: str = ""
    line: list[str] = []
    pretender: str = ""
    ill: bool = False
    reign: int = 0
    problems: list[str] = []
    bought: dict[str, str] = {}
    last_rising: int = 0
    realm: Realm | None = Field(None, exclude_if=lambda realm: realm is None)

    def noble(self, seat: str) -> Person:
        return self.people[self.houses[seat].noble]

    def members(self, seat: str | None) -> list[Person]:
        return [person for person in self.people.values() if person.house == seat]

    def allies(self, seat: str) -> list[Person]:
        return [person for person in self.members(seat) if person.rank != "noble" and person.key != self.monarch]

    def followers(self, seat: str) -> list[Person]:
        """The allies who count against the PP limit."""
        return [person for person in self.allies(seat) if person.key != self.houses[seat].spouse]

    def holders(self) -> dict[str, Person]:
        return {person.office: person for person in self.people.values() if person.office}

    @property
    def ruler(self) -> str | None:
        """The seat that controls the monarch."""
        return self.people[self.monarch].house

    def in_favour(self, seat: str | None) -> bool:
        return seat is not None and 0 < self.turn <= self.houses[seat].favoured

    def name(self, person: Person) -> str:
        if person.rank != "royal":
            return person.name
        if person.key == self.pretender:
            return f"{person.name} the Pretender"
        titles = ("king", "queen") if person.key == self.monarch else ("prince", "princess")
        title = titles[person.sex == "female"]
        return f"{self.realm.titles[title] if self.realm else title.title()} {person.name}"


class StandingBribe(Model):
    to: Literal["never", "pardon", "solve", "prolong", "ask"] = "never"
    ip: int = 3
    problem: str | None = None


class Standing(Model):
    free: Literal["take", "decline", "ask"] = "take"
    duel: Literal["prudent", "fight", "pay", "ask"] = "prudent"
    hearing: Literal["stand", "flee", "ask"] = "stand"
    trial: Literal["harsh", "fair", "lenient", "ask"] = "harsh"
    rising: Literal["prudent", "crown", "usurper", "neither", "ask"] = "ask"


class Secrets(Model):
    hand: list[Card] = []
    counters: list[str] = []
    standing: Standing = Field(default_factory=Standing)
    bribe: StandingBribe = Field(default_factory=StandingBribe)


class State(Model):
    """`turncoats` has the house that a captain at sea has secretly joined."""

    court: Court
    secrets: dict[str, Secrets]
    turncoats: dict[str, str] = {}
