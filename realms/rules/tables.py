"""The shape of `data/*.toml`, of which every campaign keeps its own copy for its GM to edit."""

import tomllib
from functools import cache
from math import prod
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import ConfigDict, Field, model_validator

from realms.rules import numbers
from realms.rules.numbers import MOST_PEOPLE, MOST_UNITS, Bonus, Count, Price
from realms.rules.printed import SCHOOL_NAMES, Label, Printed, Speciality
from tabletop.editable import OneOf, SetAtStart
from tabletop.model import Model
from tabletop.table_types import Key

DATA = Path(__file__).parent.parent / "data"
# The specialities that only write for the chronicle. The rules name all the other printed ones.
AUTHORS = ("writer", "reporter", "lawyer", "historian", "cartographer")
MOST_MULTIPLE = 1000

ElementKey = Annotated[
    str, Field(title="Kind"), OneOf(lambda tables: {key: each.label for key, each in tables.elements.items()})
]


@cache
def read_data(name: str) -> dict[str, Any]:
    return tomllib.loads((DATA / f"{name}.toml").read_text(encoding="utf-8"))


class Start(Model):
    model_config = ConfigDict(title="What a country starts with")

    hexes: int = Field(ge=7, le=60, title="Hexes of land")
    capital: int = Field(ge=1, le=MOST_PEOPLE, title="Population of the capital")
    city: int = Field(ge=1, le=MOST_PEOPLE, title="Population of each other city")
    treasury: numbers.Sums = Field(title="Treasury")
    army: dict[ElementKey, Annotated[int, Field(ge=1, le=MOST_UNITS, title="Number of elements")]] = Field(
        max_length=30, title="Army", description="How many elements of each kind."
    )
    warships: Count = Field(title="Warships")


class Tax(Model):
    model_config = ConfigDict(title="Rate of tax")

    label: Label = Field(title="Name")
    percent: int = Field(ge=0, le=1000, title="Percentage of production collected")
    disorder: Bonus = Field(title="Disorder", description="Countries start at the rate whose disorder is nearest 0.")
    growth: int | None = Field(
        None,
        ge=1,
        le=13,
        title="A calm city grows on",
        description="This card or a higher one. Left out, it never does.",
    )


class Building(Model):
    model_config = ConfigDict(title="Building")

    label: Label = Field(title="Name")
    cost: Price = Field(title="Cost")
    population: int = Field(100, ge=10, le=1000, title="Population", description="A percentage: 150 adds a half.")
    production: int = Field(100, ge=10, le=1000, title="Production", description="A percentage: 150 adds a half.")
    calm: Bonus = Field(0, title="Calm", description="Taken from the city's disorder.")
    defence: Count = Field(
        0, title="Defence", description="In a siege or a battle. Above 0, an army can shelter there."
    )
    guards: Literal["plague", "famine"] | None = Field(None, title="Guards against")
    capital_only: bool = Field(False, title="Only in a capital")


class Element(Model):
    model_config = ConfigDict(title="Kind of element")

    label: Label = Field(title="Name")
    cost: Price = Field(title="Cost", description="The cheapest are lost first.")
    open: int = Field(ge=1, le=100, title="Strength on open ground")
    rough: int = Field(ge=1, le=100, title="Strength on rough ground")


class Tables(Model):
    model_config = ConfigDict(title="The tables of Civilized Campaigns")

    printed: Printed = Field(title="The printed numbers", description="The designer's own (C1–C13).")
    specialities: dict[Key, Speciality] = Field(
        max_length=80, title="Learned characters", description="Each is as likely as any other of its school (C4–C6)."
    )
    start: Annotated[Start, SetAtStart()] = Field(title="What a country starts with", description="CH1.")
    taxes: dict[Key, Tax] = Field(min_length=1, max_length=12, title="Taxes", description="The rates on offer (CH3).")
    buildings: dict[Key, Building] = Field(max_length=30, title="Buildings", description="One of each a city (CH3).")
    economy: numbers.Economy = Field(title="Trade and upkeep", description="Trade and upkeep are for one year (CH3).")
    disorder: numbers.Disorder = Field(
        title="Disorder", description="A city riots on a card no higher than its disorder (CH3)."
    )
    calamity: numbers.Calamity = Field(title="Plague and famine", description="One card a country each winter (CH3).")
    people: numbers.People = Field(title="Characters", description="Their qualities, families and rebellions (CH4).")
    diplomacy: numbers.Diplomacy = Field(title="Diplomacy", description="Missions and treaties (CH5).")
    elements: dict[Key, Element] = Field(min_length=1, max_length=30, title="Elements", description="The troops (CH6).")
    war: numbers.Warfare = Field(title="War", description="Marches, battles, sieges and sea fights (CH6).")
    crossings: numbers.Crossings = Field(
        default_factory=lambda: numbers.Crossings(**read_data("house")["crossings"]),
        title="Seas and rivers",
        description="For a scenario's map (CH10, CH11).",
    )
    score: numbers.Score = Field(title="Scoring", description="What counts after the last winter (CH8).")

    @model_validator(mode="after")
    def _has_what_the_rules_name(self) -> Self:
        for key, printed in read_data("specialities").items():
            if key not in self.specialities and key not in AUTHORS:
                raise ValueError(f"The rules name the {printed['label']}, who can't be removed. Set the value to 0.")
        for key, name in SCHOOL_NAMES.items():
            if key not in self.buildings:
                raise ValueError(f"The rules name the {name.lower()}, so it can't be removed from the buildings.")
            if all(each.school != key for each in self.specialities.values()):
                raise ValueError(f"The {name.lower()} needs at least one kind of learned character.")
        if self.people.by_card.keys() != numbers.CARDS.keys():
            raise ValueError("Each card from Ace to King needs a quality.")
        if unknown := {*self.war.slow_ground, *self.war.open_ground} - numbers.GROUND.keys():
            raise ValueError(f"“{min(unknown)}” is no kind of ground. There are: {', '.join(numbers.GROUND)}.")
        if ships := self.elements.keys() & {"transports", "warships"}:
            raise ValueError(f"“{min(ships)}” already means ships in an order. Give the element another name.")
        return self

    @model_validator(mode="after")
    def _cities_stay_countable(self) -> Self:
        percentages = (
            each for building in self.buildings.values() for each in (building.population, building.production)
        )
        if prod(max(1, each / 100) for each in percentages) > MOST_MULTIPLE:
            raise ValueError(f"Together, the buildings would multiply a city more than {MOST_MULTIPLE:,} times.")
        return self


def read_tables() -> Tables:
    return Tables.model_validate(
        {**read_data("house"), "printed": read_data("printed"), "specialities": read_data("specialities")}
    )
