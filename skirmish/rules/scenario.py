"""A skirmish as a scenario: two sides, the terrain, the forces, the special rules and victory."""

from collections import Counter
from collections.abc import Iterator
from typing import Annotated, Any, Self

from pydantic import ConfigDict, Field, model_validator

from skirmish.rules.parts import Parts
from skirmish.rules.terrain import Key, Spot, Terrain
from tabletop import scenarios
from tabletop.editable import OneOf, SetAtStart
from tabletop.model import Model
from tabletop.table_types import Name

MOST_TURNS = 100
MOST_FIGURES = 700
NOBODY = "nobody"
SIDES = ("attackers", "defenders")


def _weapons(tables: Any) -> dict[str, str]:
    return {key: weapon.name.capitalize() for key, weapon in tables.weapons.items()}


def _troops(tables: Any) -> dict[str, str]:
    return {key: troop.name for key, troop in tables.scenario.troops.items()}


class Victory(Model):
    turns: int = Field(title="Last turn", description="The defenders win if time runs out (RH1).", ge=1, le=MOST_TURNS)
    guns_to_win: int = Field(
        title="Guns that win", description="Carried off by the end of the raid (R24).", ge=1, le=MOST_FIGURES
    )
    guns_to_end: int = Field(
        title="Guns that end the raid", description="As soon as they are carried off (R25).", ge=1, le=MOST_FIGURES
    )

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        if self.guns_to_end < self.guns_to_win:
            raise ValueError("It can't take fewer guns to end the raid than to win it.")
        return self


class Troop(Model):
    model_config = ConfigDict(title="Kind of figure")

    name: Name = Field(title="Name", description="Figures are numbered after it as they join the battle.")
    weapon: Annotated[str, OneOf(_weapons)] = Field(title="Weapon", description="The one that a figure starts with.")
    shield: bool = Field(False, title="Has a shield")
    leader: Annotated[bool, SetAtStart()] = Field(False, title="Is a leader")
    trained: bool = Field(False, title="Is a regular or an adventurer", description="For R12, R20 and RH5.")
    loots: bool = Field(False, title="Takes guns", description="As an attacker, from gunmen slain hand to hand (R13).")


class Muster(Model):
    model_config = ConfigDict(title="Figure or group")

    troop: Annotated[str, OneOf(_troops)] = Field(title="Kind")
    count: int = Field(1, title="How many", ge=1, le=200)
    key: str = Field(
        "",
        title="Short name",
        description="Of a single figure, for orders by mail.",
        pattern="^[a-z0-9-]*$",
        max_length=40,
    )
    name: str = Field("", title="Name", description="Left empty, they are numbered after their kind.", max_length=60)
    wounded: bool = Field(False, title="Starts wounded")
    leader: bool = Field(False, title="Leads the unit")


class Company(Model):
    model_config = ConfigDict(title="Unit")

    key: Key
    name: Name = Field(title="Name")
    quality: int = Field(title="Quality", description="A morale test passes on a d10 no higher (RH6).", ge=1, le=10)
    compound: bool = Field(False, title="Sleeps in the compound", description="Of a defending unit (R4).")
    figures: list[Muster] = Field(title="Figures", min_length=1, max_length=30)


def _two_sides() -> list[scenarios.Side]:
    return [scenarios.Side(key=key, name=f"The {key}") for key in SIDES]


class Scenario(scenarios.Scenario[scenarios.Side]):
    teams = True

    sides: list[scenarios.Side] = Field(default_factory=_two_sides)
    # For the attackers: one with the plan, and then one a turn.
    lessons: list[Annotated[str, Field(max_length=500)]] = Field([], max_length=30)
    terrain: Terrain
    parts: Parts = Parts()
    victory: Victory
    troops: dict[Key, Troop] = Field(title="Kinds of figure", max_length=40)
    attackers: Annotated[list[Company], SetAtStart()] = Field(title="Attacking units", min_length=1, max_length=12)
    defenders: Annotated[list[Company], SetAtStart()] = Field(title="Defending units", min_length=1, max_length=12)

    def side_name(self, side: str) -> str:
        """As it reads inside a sentence: "the attackers", or "Duke Odo's men"."""
        name = self.sides[SIDES.index(side)].name or f"the {side}"
        return f"the {name[4:]}" if name.startswith("The ") else name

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

    def leads(self, muster: Muster) -> bool:
        return muster.leader or self.troops[muster.troop].leader

    def pictures(self) -> list[str]:
        backdrop = self.terrain.backdrop
        return [*super().pictures(), *([backdrop.picture] if backdrop else [])]

    def landmarks(self) -> dict[str, Spot]:
        """Places that an order can name. A trail's name is its end at the table's edge."""
        terrain, prize = self.terrain, self.parts.prize
        return {
            **({prize.name.split()[-1]: prize.at} if prize else {}),
            **terrain.places(),
        }

    @model_validator(mode="after")
    def _has_two_sides(self) -> Self:
        if tuple(side.key for side in self.sides) != SIDES:
            raise ValueError("A skirmish has two sides: the attackers, and then the defenders.")
        return self
