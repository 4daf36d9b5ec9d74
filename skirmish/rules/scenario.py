"""What a scenario file holds: terrain, forces, special rules and victory."""

from collections import Counter
from collections.abc import Iterator
from typing import Literal, Self

from pydantic import ConfigDict, Field, model_validator

from tabletop.model import Model

Spot = tuple[float, float]
Box = tuple[float, float, float, float]


class Fixed(Model):
    """Hashable, so that the geometry made from it can be cached."""

    model_config = ConfigDict(frozen=True)


class Trail(Fixed):
    key: str
    name: str
    points: tuple[Spot, ...] = Field(min_length=2)
    post: Spot
    width: float = 3.5


class Quarter(Fixed):
    key: str
    name: str
    at: Spot
    compound: bool = False


class Pen(Fixed):
    key: str
    name: str
    box: Box
    captives: int
    guards: tuple[Spot, ...] = ()

    @property
    def middle(self) -> Spot:
        left, top, right, bottom = self.box
        return (left + right) / 2, (top + bottom) / 2


class Terrain(Fixed):
    size: float = Field(ge=12, le=240)
    village: Box
    compound: tuple[Spot, ...] = Field(min_length=3)
    stockade: tuple[tuple[Spot, ...], ...] = ()
    huts: tuple[tuple[float, float, float], ...] = ()
    fields: tuple[Box, ...] = ()
    trails: tuple[Trail, ...] = ()
    quarters: tuple[Quarter, ...]
    pens: tuple[Pen, ...] = ()
    landmarks: dict[str, Spot] = {}

    def __hash__(self) -> int:
        return hash((self.size, self.stockade, self.huts))


class Prize(Model):
    name: str
    at: Spot
    shape: Literal["crown", "bell"] = "crown"


class Special(Model):
    mist: bool = False
    asleep: bool = False
    prize: Prize
    muskets: int = 0
    sticks: int = 0
    cattle: int = 0
    escort: int = 6
    pen_guards: str | None = None


class Victory(Model):
    turns: int = Field(ge=1)
    guns_to_win: int
    guns_to_end: int


class Troop(Model):
    name: str
    weapon: str
    shield: bool = False
    leader: bool = False
    trained: bool = False
    loots: bool = False


class Muster(Model):
    """One named figure, or `count` who are numbered after their troop."""

    troop: str
    count: int = Field(1, ge=1)
    key: str = ""
    name: str = ""
    wounded: bool = False
    leader: bool = False


class Company(Model):
    key: str
    name: str
    quality: int = Field(ge=1, le=10)
    compound: bool = False
    figures: list[Muster] = Field(min_length=1)


class Scenario(Model):
    name: str
    story: str = ""
    lessons: list[str] = []
    terrain: Terrain
    special: Special
    victory: Victory
    troops: dict[str, Troop]
    attackers: list[Company] = Field(min_length=1)
    defenders: list[Company] = Field(min_length=1)

    @property
    def companies(self) -> list[Company]:
        return [*self.attackers, *self.defenders]

    def roster(self) -> Iterator[tuple[Company, Muster, str, str]]:
        """Every figure, with its key and name."""
        counts: Counter[str] = Counter()
        for company in self.companies:
            for muster in company.figures:
                for _ in range(muster.count):
                    counts[muster.troop] += not muster.key
                    number = counts[muster.troop]
                    name = muster.name or f"{self.troops[muster.troop].name} {number}"
                    yield company, muster, muster.key or f"{muster.troop}-{number}", name

    def landmarks(self) -> dict[str, Spot]:
        """Places that an order can name. A trail's name is its end at the table's edge."""
        terrain = self.terrain
        return {
            self.special.prize.name.split()[-1]: self.special.prize.at,
            **terrain.landmarks,
            **{quarter.key: quarter.at for quarter in terrain.quarters},
            **{pen.key: pen.middle for pen in terrain.pens},
            **{trail.key: trail.points[0] for trail in terrain.trails},
            **{f"{trail.key}-post": trail.post for trail in terrain.trails},
        }

    @model_validator(mode="after")
    def _hangs_together(self) -> Self:
        for company in self.companies:
            for muster in company.figures:
                if muster.troop not in self.troops:
                    raise ValueError(f"{company.name} has a figure of the troop {muster.troop}, which isn't listed.")
        keys = Counter([company.key for company in self.companies] + [key for _, _, key, _ in self.roster()])
        if twice := [key for key, count in keys.items() if count > 1]:
            raise ValueError(f"The key {twice[0]} is used twice.")
        for inside, where in ((True, "in the compound"), (False, "outside the compound")):
            groups = sum(company.compound == inside for company in self.defenders)
            if groups > sum(quarter.compound == inside for quarter in self.terrain.quarters):
                raise ValueError(f"{groups} units sleep {where}, and there are too few quarters for them.")
        guarded = any(pen.guards for pen in self.terrain.pens)
        if guarded and self.special.pen_guards not in [company.key for company in self.defenders]:
            raise ValueError("pen_guards must name the defending unit that guards the pens.")
        return self
