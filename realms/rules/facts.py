"""What public events say to the record. Countries are named by key."""

from pydantic import Field

from tabletop.events import Fact


class Founded(Fact, name="founded"):
    country: str
    name: str
    number: int
    seat: str | None
    capital: str
    ruler: str


class Annal(Fact, name="annal"):
    """An event that belongs in the chronicle, in its own words. `replay` is the key of a battle's fixture."""

    year: int
    season: str
    countries: list[str]
    replay: str = Field("", exclude_if=lambda replay: not replay)


class Crowned(Annal, name="crowned"):
    ruler: str


class CapitalMoved(Annal, name="capital-moved"):
    capital: str


class Renamed(Annal, name="renamed"):
    """What the record calls the country, its capital and its ruler from now on."""

    name: str
    capital: str
    ruler: str


class TreatyMade(Annal, name="treaty-made"):
    number: int
    kind: str
    title: str
    terms: list[str]


class TreatyEnded(Annal, name="treaty-ended"):
    number: int
    broken_by: str | None


class Mustered(Annal, name="mustered"):
    pass


class WarBegun(Annal, name="war-begun"):
    pass


class BattleFought(Annal, name="battle-fought"):
    place: str
    winner: str
    on_table: bool
    losses: list[int]


class ScholarAppeared(Annal, name="scholar-appeared"):
    speciality: str


class Written(Annal, name="written"):
    title: str
    author: str
    text: str
    markdown: bool = False


class Accounts(Fact, name="accounts"):
    country: str
    year: int
    opening: int
    lines: list[tuple[str, int]]
    closing: int
    population: int
    elements: int
    score: int


ANNALS = (
    Annal,
    Crowned,
    CapitalMoved,
    Renamed,
    TreatyMade,
    TreatyEnded,
    Mustered,
    WarBegun,
    BattleFought,
    ScholarAppeared,
    Written,
)
