"""What public events say to the record of nobles, offices and fortunes."""

from courts.rules.state import Rank
from tabletop.events import Fact
from tabletop.model import Model
from tabletop.names import Sex

THRONE = "throne"


class Portrait(Model):
    """A person as an event leaves them. The monarch's office is `THRONE`."""

    key: str
    name: str
    sex: Sex
    rank: Rank
    ability: int
    status: int
    house: str | None
    office: str | None
    office_name: str
    gone: bool


class Deed(Fact, name="deed"):
    """`table` and `row` say which row of which table came up, if one did."""

    turn: int
    people: list[Portrait]
    table: str = ""
    row: int = 0


class Fortune(Model):
    pp: int
    ip: int
    power: int


class Reckoning(Fact, name="reckoning"):
    turn: int
    houses: dict[str, Fortune]
