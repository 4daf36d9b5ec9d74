"""What a campaign has riding on a battle, as its scenario carries it (RH19)."""

from pydantic import Field

from tabletop.battles import Fate
from tabletop.model import Model


class Elements(Model):
    """A campaign's troops of one kind, from one contingent. `troops` are the kinds of figure that stand for them."""

    contingent: str
    kind: str
    name: str
    count: int = Field(ge=0)
    troops: list[str]


class General(Model):
    """A campaign's leader. `risks` is the chance of each fate for one who is beaten in the quick way."""

    key: str
    name: str
    figure: str  # Empty for one who is not on the table.
    risks: dict[Fate, float]


class Stake(Model):
    """`rate` is how many elements each lost figure costs."""

    rate: float = Field(ge=0, le=1000)
    elements: list[Elements]
    generals: list[General]


class Toll(Model):
    """What the battle cost a side: elements by contingent and kind, and each general's fate."""

    losses: dict[str, dict[str, int]] = {}
    fates: dict[str, Fate] = {}
    lines: list[str] = []
    working: list[str] = []
