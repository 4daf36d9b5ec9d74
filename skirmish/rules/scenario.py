"""What a scenario file holds: terrain, forces, special rules and victory."""

from collections import Counter
from collections.abc import Iterator
from typing import Annotated, Any, Literal, Self

from pydantic import ConfigDict, Field, model_validator

from skirmish.rules.terrain import Key, Place, Spot, Terrain
from tabletop.editable import OneOf, Prose, SetAtStart
from tabletop.model import Model
from tabletop.table_types import Name

MOST_TURNS = 100
MOST_FIGURES = 700
NOBODY = "nobody"


def _weapons(tables: Any) -> dict[str, str]:
    return {key: weapon.name.capitalize() for key, weapon in tables.weapons.items()}


def _troops(tables: Any) -> dict[str, str]:
    return {key: troop.name for key, troop in tables.scenario.troops.items()}


def _defenders(tables: Any) -> dict[str, str]:
    return {company.key: company.name for company in tables.scenario.defenders}


class Prize(Model):
    name: Name = Field(title="Name", description="As it reads in a sentence: “the regalia”.")
    at: Annotated[Place, SetAtStart()] = Field(title="Its place", description="In the compound (R22).")
    shape: Annotated[Literal["crown", "bell"], OneOf({"crown": "A crown", "bell": "A bell"})] = Field(
        "crown", title="Drawn as"
    )


class Special(Model):
    mist: Annotated[bool, SetAtStart()] = Field(False, title="The raid starts in mist")
    asleep: Annotated[bool, SetAtStart()] = Field(False, title="The camp starts asleep")
    prize: Prize = Field(title="The prize")
    muskets: Annotated[int, SetAtStart()] = Field(
        0, title="Guns to hand out", description="The attackers' commander does so (R2).", ge=0, le=100
    )
    musket: Annotated[str, OneOf(_weapons), SetAtStart()] = Field("musket", title="The kind of gun handed out")
    sticks: Annotated[int, SetAtStart()] = Field(
        0, title="Sticks of dynamite", description="In all (R17).", ge=0, le=40
    )
    cattle: Annotated[int, SetAtStart()] = Field(0, title="Cattle in each field", ge=0, le=20)
    escort: Annotated[int, SetAtStart()] = Field(
        6, title="Largest escort", description="The most who may sleep in a court beside a leader (R4).", ge=0, le=100
    )
    fewest: Annotated[int, SetAtStart()] = Field(
        2, title="Figures that a unit keeps together", description="However many sentries it finds (R5).", ge=1, le=20
    )
    pen_guards: Annotated[str | None, OneOf(_defenders), SetAtStart()] = Field(None, title="Who guards the pens")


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


class Scenario(Model):
    name: Annotated[Name, SetAtStart()] = Field(title="Name")
    story: Annotated[str, Prose()] = Field("", title="Story", max_length=2000)
    lessons: list[Annotated[str, Field(title="Lesson", max_length=500)]] = Field(
        [], title="Lessons", description="For the attackers: one with the plan, and then one a turn.", max_length=30
    )
    terrain: Annotated[Terrain, SetAtStart()] = Field(title="Terrain", description="A place is inches across and down.")
    special: Special = Field(title="Special rules")
    victory: Victory = Field(title="Victory")
    troops: dict[Key, Troop] = Field(title="Kinds of figure", max_length=40)
    attackers: Annotated[list[Company], SetAtStart()] = Field(title="Attacking units", min_length=1, max_length=12)
    defenders: Annotated[list[Company], SetAtStart()] = Field(title="Defending units", min_length=1, max_length=12)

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
                if muster.count > 1 and (muster.key or muster.name):
                    raise ValueError(f"In {company.name}, {muster.name or muster.key} names one figure, not a group.")
        if sum(muster.count for company in self.companies for muster in company.figures) > MOST_FIGURES:
            raise ValueError(f"There is room for {MOST_FIGURES} figures in all.")
        keys = Counter([NOBODY, *(company.key for company in self.companies), *(key for _, _, key, _ in self.roster())])
        if twice := [key for key, count in keys.items() if count > 1]:
            raise ValueError(f"“{twice[0]}” is taken: each unit and figure needs a short name of its own.")
        for inside, where in ((True, "in the compound"), (False, "outside the compound")):
            groups = sum(company.compound == inside for company in self.defenders)
            if groups > sum(quarter.compound == inside for quarter in self.terrain.quarters):
                raise ValueError(f"{groups} units sleep {where}, and there are too few quarters for them.")
        return self

    @model_validator(mode="after")
    def _pens_are_guarded(self) -> Self:
        posts = sum(len(pen.guards) for pen in self.terrain.pens)
        unit = next((company for company in self.defenders if company.key == self.special.pen_guards), None)
        if posts and unit is None:
            raise ValueError("The pens have guards' posts, so choose the defending unit that guards them.")
        if unit and sum(muster.count for muster in unit.figures if not self.leads(muster)) < posts:
            raise ValueError(f"{unit.name} has too few figures, leaders aside, for the {posts} posts at the pens.")
        return self
