"""A court as its GM describes it. A blank or None is left to the generator."""

from collections.abc import Iterator
from typing import Annotated, Literal

from pydantic import ConfigDict, Field

from courts.rules.numbers import Points, Quality
from courts.rules.state import Rank
from courts.rules.tables import Tables
from tabletop.editable import OneOf
from tabletop.model import Model
from tabletop.names import Sex
from tabletop.scenarios import Name, Scenario, Side

Reference = Annotated[str, Field(max_length=60)]
StandardOffice = Annotated[Reference, OneOf(lambda world: {key: it.name for key, it in world.tables.offices.items()})]
OfficeHeld = Annotated[Reference, OneOf(lambda world: world.scenario.office_names(world.tables))]
OpenProblem = Annotated[Reference, OneOf(lambda world: {key: it.name for key, it in world.tables.problems.items()})]


class Figure(Model):
    model_config = ConfigDict(title="Person")

    name: Name = Field("", title="Name")
    sex: Annotated[Sex | None, OneOf({"male": "Man", "female": "Woman"})] = Field(None, title="Sex")
    ability: Quality | None = Field(None, title="Ability")
    status: Quality | None = Field(None, title="Status")


class Henchman(Figure):
    model_config = ConfigDict(title="Henchman")


class Courtier(Figure):
    model_config = ConfigDict(title="Courtier")

    office: OfficeHeld = Field("", title="Office")


class Follower(Courtier):
    model_config = ConfigDict(title="Follower")

    role: Literal["spouse", "courtier", "henchman"] | None = Field(None, title="Role")


class Claimant(Figure):
    model_config = ConfigDict(title="Royal")

    patron: Annotated[Reference, OneOf(lambda world: world.sides)] = Field("", title="Patron")


class Country(Model):
    model_config = ConfigDict(title="Foreign country")

    name: Name = Field("", title="Name")
    refuge: bool = Field(False, title="Shelters the pretender")


class Titles(Model):
    king: Name = Field("", title="King")
    queen: Name = Field("", title="Queen")
    prince: Name = Field("", title="Prince")
    princess: Name = Field("", title="Princess")


class NobleHouse(Side):
    noble: Courtier = Field(Courtier(), title="Noble", description="The player may still choose another name.")
    followers: list[Follower] | None = Field(
        None, max_length=12, title="Family and followers", description="A spouse, courtiers and henchmen."
    )
    pp: Points | None = Field(None, title="Prestige", description="In PP.")
    ip: Points | None = Field(None, title="Influence", description="In IP.")


class CourtScenario(Scenario[NobleHouse]):
    realm: Name = Field("", title="Realm")
    monarch: Figure = Field(Figure(), title="Monarch")
    heirs: list[Claimant] = Field(
        [], max_length=10, title="Line of succession", description="First in line first. A patron's house has the heir."
    )
    pretender: Claimant = Field(Claimant(), title="Pretender")
    titles: Titles = Field(Titles(), title="Royal titles")
    countries: list[Country] = Field(
        [], max_length=12, title="Foreign countries", description="The first ones have the embassies."
    )
    offices: dict[StandardOffice, Name] = Field(
        {}, max_length=30, title="Names of the offices", description="House rules can add one, or change its worth."
    )
    problems: list[OpenProblem] = Field([], max_length=40, title="Problems at the start")
    crowd: int | None = Field(None, ge=0, le=100, title="Neutral courtiers", description="In all.")
    courtiers: list[Courtier] = Field([], max_length=100, title="Courtiers")
    henchmen: list[Henchman] = Field([], max_length=50, title="Henchmen for hire")

    def cast(self) -> Iterator[tuple[Figure, Rank, str]]:
        """Everyone, with their rank, and the key of any house that has them."""
        for house in self.sides:
            yield house.noble, "noble", house.key
        yield self.monarch, "royal", ""
        for claimant in (*self.heirs, self.pretender):
            yield claimant, "royal", claimant.patron
        for courtier in self.courtiers:
            yield courtier, "courtier", ""
        # Each house's first follower comes before any house's second.
        for place in range(max((len(house.followers or ()) for house in self.sides), default=0)):
            for house in self.sides:
                for follower in (house.followers or [])[place : place + 1]:
                    yield follower, "henchman" if follower.role == "henchman" else "courtier", house.key
        for henchman in self.henchmen:
            yield henchman, "henchman", ""

    def office_names(self, tables: Tables) -> dict[str, str]:
        """An embassy that has no name of its own follows its country's."""
        countries = {key: own.name for key, own in zip(tables.countries, self.countries, strict=False) if own.name}
        names = {}
        for key, office in tables.offices.items():
            name = office.name
            if office.country in countries:
                name = name.replace(tables.countries[office.country], countries[office.country])
            names[key] = name if self.offices.get(key) in (None, "", office.name) else self.offices[key]
        return names
