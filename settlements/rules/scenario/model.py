"""What a GM can say of a world (BH13). None, or a blank, means that it was left alone."""

from collections.abc import Callable, Mapping
from typing import Annotated, Any, Literal

from pydantic import ConfigDict, Field, StringConstraints

from settlements.rules.numbers import OLDEST, STRONGEST_TRAIT
from tabletop.editable import OneOf
from tabletop.model import Model
from tabletop.names import Sex
from tabletop.scenario_maps import HexScenario, Site
from tabletop.scenarios import Name, Names, Side

CAPITAL, SETTLEMENT = "capital", "settlement"
TOWNS = (CAPITAL, SETTLEMENT)
MOST_GROWTH = 200

Role = Literal["spouse", "child", "earlier-child", "sibling", "parent", "courtier"]
Standing = Literal["vassal", "occupied", "free"]
TreatyKind = Literal["peace", "war", "homage"]

ROLES = {
    "spouse": "Spouse",
    "child": "Child",
    "earlier-child": "Child of an earlier marriage",
    "sibling": "Brother or sister",
    "parent": "Parent",
    "courtier": "Courtier",
}
STANDINGS = {"vassal": "Ruled by a vassal", "occupied": "Occupied", "free": "A free town"}
TREATIES = {"peace": "Peace", "war": "War", "homage": "Homage: the first kneels to the second"}


def _catalogue(part: str) -> Callable[[Any], Mapping[str, str]]:
    return lambda world: {key: each.name for key, each in getattr(world.tables, part).items()}


def _other_towns(world: Any) -> Mapping[str, str]:
    """On a house's page, its settlements apart from its seat. Otherwise, those on unclaimed land."""
    sites = world.scenario.map.sites_of(world.side.key if world.side else None, *TOWNS)
    seat = world.scenario.seat_of(world.side.key) if world.side else None
    return {site.key: world.sites[site.key] for site in sites if site is not seat}


def _number(title: str, low: int, high: int, description: str | None = None) -> Any:
    return Field(None, title=title, description=description, ge=low, le=high)


Choice = Annotated[str, StringConstraints(max_length=100, pattern=r"^[^\x00-\x1f\x7f]*$")]
Faith = Annotated[Choice, OneOf(_catalogue("faiths"))]
Building = Annotated[Choice, OneOf(_catalogue("upgrades")), Field(title="Building")]
OtherTown = Annotated[Choice, OneOf(_other_towns)]
HouseKey = Annotated[Choice, OneOf(lambda world: world.sides)]

TREASURY_HELP = "Extra income in the first round. Income is never saved."
TROOPS_HELP = "For the first campaign, on top of those that its buildings give."


class Person(Model):
    model_config = ConfigDict(title="Ruler")

    name: Name = Field("", title="Name")
    sex: Annotated[Sex, OneOf({"male": "Male", "female": "Female"})] | None = Field(None, title="Sex")
    age: int | None = _number("Age", 0, OLDEST)
    constitution: int | None = _number("Constitution", -STRONGEST_TRAIT, STRONGEST_TRAIT, "Added to survival rolls.")
    charisma: int | None = _number("Charisma", -STRONGEST_TRAIT, STRONGEST_TRAIT, "Added to income.")
    prowess: int | None = _number("Prowess", -STRONGEST_TRAIT, STRONGEST_TRAIT, "Dice added in battle.")


class Member(Person):
    model_config = ConfigDict(title="Person")

    role: Annotated[Role, OneOf(ROLES)] = Field("courtier", title="Role", description="What they are to the ruler.")
    title: Annotated[Choice, OneOf(_catalogue("titles"))] = Field("", title="Title")
    faith: Faith = Field("", title="Faith", description="If it isn’t that of the house.")
    rules: OtherTown = Field("", title="Rules", description="Another of the house’s settlements, as a vassal.")
    at: OtherTown = Field(
        "", title="Lives at", description="With a vassal. The role is then what they are to that vassal."
    )


class Town(Model):
    model_config = ConfigDict(title="Settlement")

    site: OtherTown = Field("", title="Settlement")
    growth: int | None = _number("Growth", 1, MOST_GROWTH, "Every 10 gives a slot.")
    buildings: list[Building] = Field([], title="Buildings", max_length=60)
    faith: Faith = Field("", title="Faith")


class Holding(Town):
    standing: Annotated[Standing, OneOf(STANDINGS)] = Field("vassal", title="Held as")
    treasury: int | None = _number("Treasury", 0, 100, TREASURY_HELP)
    troops: int | None = _number("Extra troops", 0, 30, TROOPS_HELP)


class House(Side):
    model_config = ConfigDict(title="House")

    ruler: Person = Field(Person(), title="Ruler")
    family: list[Member] = Field([], title="Family and court", max_length=200)
    faith: Faith = Field("", title="Faith", description="Left alone, its player chooses.")
    treasury: int | None = _number("Treasury", 0, 100, TREASURY_HELP)
    troops: int | None = _number("Extra troops", 0, 30, TROOPS_HELP)
    growth: int | None = _number("Growth of its seat", 1, MOST_GROWTH, "Every 10 gives a slot.")
    buildings: list[Building] = Field(
        [], title="Buildings at its seat", description="It always has a keep.", max_length=60
    )
    settlements: list[Holding] = Field([], title="Its other settlements", max_length=200)
    names: Names = Field(Names(), title="Names for its newborn", description="Used before the world’s own lists.")


class Treaty(Model):
    model_config = ConfigDict(title="Treaty or war")

    kind: Annotated[TreatyKind, OneOf(TREATIES)] = Field("peace", title="Kind")
    one: HouseKey = Field("", title="First house")
    other: HouseKey = Field("", title="Second house")
    rounds: int = Field(2, title="Rounds", description="How long a peace or a war lasts.", ge=1, le=100)


class RoyalScenario(HexScenario[House]):
    treaties: list[Treaty] = Field([], title="Treaties and wars", max_length=60)
    free_towns: list[Town] = Field([], title="Free towns", description="Those on unclaimed land.", max_length=200)

    def seat_of(self, house: str) -> Site | None:
        """A house with no seat marked on its land takes its first settlement that is neither occupied nor free."""
        side = self.side(house)
        unruled = {row.site for row in side.settlements if row.standing != "vassal"} if side else set()
        towns = [site for site in self.map.sites_of(house, SETTLEMENT) if site.key not in unruled]
        return next(iter([*self.map.sites_of(house, CAPITAL), *towns]), None)

    def free_sites(self) -> set[str]:
        """The keys of the free towns that stand on some house's land."""
        return {site.key for house in self.sides for site, town in self.holdings(house) if town.standing == "free"}

    def holdings(self, house: House) -> list[tuple[Site, Holding]]:
        """Every settlement on its land but its seat, with what the GM has said of it.

        The map may have changed since a row was written, so rows are always read through this and `unclaimed`.
        """
        rows, seat = {row.site: row for row in house.settlements}, self.seat_of(house.key)
        sites = [site for site in self.map.sites_of(house.key, *TOWNS) if site is not seat]
        return [(site, rows.get(site.key) or Holding(site=site.key)) for site in sites]

    def unclaimed(self) -> list[tuple[Site, Town]]:
        rows = {row.site: row for row in self.free_towns}
        return [(site, rows.get(site.key) or Town(site=site.key)) for site in self.map.sites_of(None, *TOWNS)]
