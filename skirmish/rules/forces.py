"""The forces that a scenario lists: kinds of figure, units, and the zones in which they deploy."""

from typing import Annotated, Any, Literal

from pydantic import ConfigDict, Field
from shapely import Polygon, make_valid

from skirmish.rules.terrain import Key, Place, Spot
from tabletop.editable import OneOf, SetAtStart
from tabletop.model import Model
from tabletop.table_types import Name

Side = Literal["attackers", "defenders"]
ATTACKERS: Side = "attackers"
DEFENDERS: Side = "defenders"
SIDES = (ATTACKERS, DEFENDERS)

MOST_TURNS = 100
MOST_FIGURES = 700
MOST_UNITS = 40
MOST_ZONES = 12


def enemy_of(side: Side) -> Side:
    return DEFENDERS if side == ATTACKERS else ATTACKERS


def _weapons(tables: Any) -> dict[str, str]:
    return {key: weapon.name.capitalize() for key, weapon in tables.weapons.items()}


def _armours(tables: Any) -> dict[str, str]:
    return {key: armour.name.capitalize() for key, armour in tables.armours.items()}


def _mounts(tables: Any) -> dict[str, str]:
    return {key: mount.name.capitalize() for key, mount in tables.mounts.items()}


def _troops(tables: Any) -> dict[str, str]:
    return {key: troop.name for key, troop in tables.scenario.troops.items()}


def _zones(tables: Any) -> dict[str, str]:
    return {zone.key: zone.name for zone in tables.scenario.zones}


class Troop(Model):
    model_config = ConfigDict(title="Kind of figure")

    name: Name = Field(title="Name", description="Figures are numbered after it as they join the battle.")
    weapon: Annotated[str, OneOf(_weapons)] = Field(title="Weapon", description="The one that a figure starts with.")
    armour: Annotated[str | None, OneOf(_armours)] = Field(None, title="Armour", description="RH16.")
    mount: Annotated[str | None, OneOf(_mounts)] = Field(None, title="Mount", description="RH17.")
    shield: bool = Field(False, title="Has a shield")
    skill: int = Field(0, title="Skill", description="Added to its rolls to shoot and to fight (RH16).", ge=-3, le=3)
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
        description="Of a single figure, for orders by mail and for objectives.",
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
    zone: Annotated[str | None, OneOf(_zones)] = Field(
        None, title="Deploys in", description="Left empty, in any of its side's zones (RH11)."
    )
    hidden: bool = Field(False, title="Sets up hidden", description="The enemy isn't shown where it is (RH12).")
    arrives: int = Field(
        0, title="Arrives on turn", description="With 0, it is there from the start (RH13).", ge=0, le=MOST_TURNS
    )
    at: Place | None = Field(
        None,
        title="Its usual place",
        description="Where it deploys unless its player chooses. One that arrives later uses the nearest edge.",
    )

    @property
    def strength(self) -> int:
        return sum(muster.count for muster in self.figures)


class Zone(Model):
    model_config = ConfigDict(title="Deployment zone")

    key: Key
    name: Name = Field(title="Name")
    side: Side = Field(title="For")
    points: tuple[Place, ...] = Field(title="Corners", min_length=3, max_length=60)

    @property
    def middle(self) -> Spot:
        """A place near its centre that is inside it, whatever its shape."""
        inside = make_valid(Polygon(self.points)).representative_point()
        return round(inside.x, 1), round(inside.y, 1)
