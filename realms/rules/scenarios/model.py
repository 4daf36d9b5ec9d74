"""A scenario as the editors have it. None, or a blank name, is left alone. Choices are functions of the cast editor."""

from typing import Annotated, Any, Literal

from pydantic import ConfigDict, Field

from realms.rules.numbers import MOST_PEOPLE, MOST_QUALITY, MOST_UNITS, OLDEST
from realms.rules.state import LARGEST_SCALE
from tabletop.editable import OneOf
from tabletop.model import Model
from tabletop.names import Sex
from tabletop.scenario_maps import HexScenario
from tabletop.scenarios import Name, Names, Side

Kind = Literal["road", "sea", "passage", "marriage", "pact", "alliance", "peace"]
AGREEMENTS = {
    "road": "Overland trade agreement",
    "sea": "Sea trade agreement",
    "passage": "Right of way",
    "marriage": "Royal marriage",
    "pact": "Defensive pact",
    "alliance": "Alliance",
    "peace": "Peace treaty",
}


def _labels(rows: dict[str, Any]) -> dict[str, str]:
    return {key: row.label for key, row in rows.items()}


Key = Annotated[str, Field(max_length=60)]
SideKey = Annotated[Key, OneOf(lambda world: world.sides)]
SiteKey = Annotated[Key, OneOf(lambda world: world.sites)]
TaxKey = Annotated[Key, OneOf(lambda world: _labels(world.tables.taxes))]
BuildingKey = Annotated[Key, OneOf(lambda world: _labels(world.tables.buildings))]
ElementKey = Annotated[Key, Field(title="Kind"), OneOf(lambda world: _labels(world.tables.elements))]
Elements = Annotated[int, Field(ge=0, le=MOST_UNITS, title="Elements")]


class Character(Model):
    model_config = ConfigDict(title="Person")

    name: Name = Field("", title="Name")
    sex: Annotated[Sex | None, OneOf({"male": "Man", "female": "Woman"})] = Field(None, title="Man or woman")
    age: int | None = Field(None, ge=0, le=OLDEST, title="Age")
    house: Name = Field("", title="House", description="Left alone, a relative is of the ruler’s house.")
    spouse: Name = Field("", title="Spouse")
    popularity: int | None = Field(None, ge=1, le=MOST_QUALITY, title="Popularity", description="Usually 1 to 5.")
    military: int | None = Field(None, ge=1, le=MOST_QUALITY, title="Military Aptitude")
    political: int | None = Field(None, ge=1, le=MOST_QUALITY, title="Political Ability")
    loyalty: int | None = Field(
        None, ge=1, le=MOST_QUALITY, title="Loyalty", description="Left alone, it is secret. Set here, all can read it."
    )


class Realm(Side):
    model_config = ConfigDict(title="Country")

    ruler: Character = Field(Character(), title="Ruler")
    title: Annotated[Name, Field(max_length=24)] = Field(
        "", title="Ruler’s title", description="Such as Consul. Left alone, it is King or Queen."
    )
    family: list[Character] = Field(
        [], max_length=24, title="Family and nobles", description="More are made up, to give three houses."
    )
    treasury: int | None = Field(None, ge=0, le=100_000, title="Treasury")
    army: dict[ElementKey, Elements] = Field(
        {}, max_length=30, title="Army", description="For no army at all, give 0 of any kind."
    )
    camp: SiteKey = Field("", title="The army starts at", description="One of its own cities. Left alone, the capital.")
    warships: int | None = Field(None, ge=0, le=MOST_UNITS, title="Warships")
    transports: int | None = Field(None, ge=0, le=MOST_UNITS, title="Transports")
    buildings: list[BuildingKey] | None = Field(None, max_length=30, title="Buildings in the capital")
    tax: TaxKey = Field("", title="Tax")
    faith: Name = Field("", title="Faith", description="Such as “The Olympians”. Only a schism has an effect.")
    schism: int | None = Field(None, ge=0, le=200, title="Years of schism", description="It adds to disorder.")
    head_start: int | None = Field(
        None, ge=-1000, le=1000, title="Head start", description="Points added to its score, to make up for weakness."
    )
    names: Names = Field(Names(), title="Names for its newborn", description="Left alone, the world’s lists are used.")


class Town(Model):
    model_config = ConfigDict(title="City")

    site: SiteKey = Field("", title="City")
    population: int | None = Field(
        None, ge=1, le=MOST_PEOPLE, title="Population", description="Before buildings multiply it."
    )
    buildings: list[BuildingKey] = Field([], max_length=30, title="Buildings")
    wonder: Name = Field("", title="Wonder", description="The name of one that stands there.")


class Agreement(Model):
    model_config = ConfigDict(title="Treaty")

    kind: Annotated[Kind | None, OneOf(AGREEMENTS)] = Field(None, title="Treaty")
    one: SideKey = Field("", title="Between", description="With a right of way, this is the country that gains it.")
    other: SideKey = Field("", title="And")


class Quarrel(Model):
    model_config = ConfigDict(title="War")

    one: SideKey = Field("", title="Attacker")
    other: SideKey = Field("", title="Defender")


class Scenario(HexScenario[Realm]):
    treaties: list[Agreement] = Field([], max_length=200, title="Treaties")
    wars: list[Quarrel] = Field([], max_length=100, title="Wars")
    cities: list[Town] = Field(
        [], max_length=1000, title="Cities", description="For those on the map that don’t start as usual."
    )
    scale: int | None = Field(
        None,
        ge=1,
        le=LARGEST_SCALE,
        title="Scale",
        description="Marches, voyages and sections of road are this many times as long. Left alone, it suits the map.",
    )
