"""The shape of `data/*.toml`, whose comments say what the numbers mean."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import Field, NonNegativeInt, PositiveInt

from tabletop.model import Model

DATA = Path(__file__).parent.parent / "data"
Pair = Annotated[list[NonNegativeInt], Field(min_length=2, max_length=2)]
"""A number for yearly turns, and one for five-year turns."""


class Advantages(Model):
    roads: int
    transit: int
    schools: int
    noble_marriage: int
    ability: int
    similar: int
    donation: int
    refused: int
    passage: int
    army: int
    raid_threat: int
    contingent: int
    broken_faith: int
    hostilities: int
    royal_marriage: int
    surprise: int
    whole_army: int
    war_threat: int


class Printed(Model):
    ruler_replaced: int
    ruler_replaced_five_year: int
    ship_sunk: int
    transport_trade: NonNegativeInt
    piracy_percent: NonNegativeInt
    patrol_percent: NonNegativeInt
    scholar_appears: int
    scholar_years: PositiveInt
    schism_percent: int
    base_target: int
    donation: PositiveInt
    contingent: PositiveInt
    most_refusals: PositiveInt
    five_year_target: int
    advantages: Advantages


class Speciality(Model):
    label: str
    school: Literal["university", "staff-college"]
    value: int = 0
    effect: str
    work: str

    @property
    def does(self) -> str:
        return self.effect.replace("{value}", str(self.value))


class Start(Model):
    hexes: int = Field(ge=7, le=60)
    capital: PositiveInt
    city: PositiveInt
    treasury: Pair
    army: dict[str, PositiveInt]
    warships: NonNegativeInt


class Tax(Model):
    label: str
    percent: NonNegativeInt
    disorder: int
    growth: int | None = None


class Building(Model):
    label: str
    cost: PositiveInt
    population: PositiveInt = 100
    production: PositiveInt = 100
    calm: int = 0
    defence: int = 0
    guards: Literal["plague", "famine"] | None = None
    capital_only: bool = False


class Economy(Model):
    building_upkeep: NonNegativeInt
    road_cost: PositiveInt
    road_trade: NonNegativeInt
    transport_cost: PositiveInt
    transport_upkeep: NonNegativeInt
    transports_an_agreement: PositiveInt
    warship_cost: PositiveInt
    warship_upkeep: NonNegativeInt
    most_ships: PositiveInt
    most_growth: NonNegativeInt
    desertion: PositiveInt


class Disorder(Model):
    base: int
    crowded_from: int
    crowded: int
    unrest: int
    conquest_years: int
    popular_from: int
    unpopular_to: int
    royal_marriage: int
    riot_deaths: NonNegativeInt


class Calamity(Model):
    plague: Pair
    famine: Pair
    defeated: int
    guarded: int
    deaths: NonNegativeInt


class People(Model):
    by_card: list[PositiveInt] = Field(min_length=13, max_length=13)
    ceiling: PositiveInt
    adult: int
    largest_family: PositiveInt
    study: Pair
    weds_from: int
    wedding: Pair
    births_until: int
    birth: Pair
    old: int
    ageing: PositiveInt
    disloyal_to: int
    embezzled_percent: NonNegativeInt
    wedding_loyalty: NonNegativeInt
    throne: int
    palace: int


class Diplomacy(Model):
    mission_cost: NonNegativeInt
    mission_upkeep: NonNegativeInt
    most_proposals: PositiveInt
    most_donations: PositiveInt
    most_contingents: PositiveInt
    plain_target: int
    unwelcome_years: int
    peace_years: int
    repudiate_years: int


class Element(Model):
    label: str
    cost: PositiveInt
    open: PositiveInt
    rough: PositiveInt


class Warfare(Model):
    most_elements: PositiveInt
    element_upkeep: NonNegativeInt
    march: Pair
    slow_ground: dict[str, PositiveInt]
    open_ground: list[str]
    strength_a_point: PositiveInt
    margin_a_loss: PositiveInt
    most_losses: PositiveInt
    close_margin: int
    general_killed: int
    general_captured: int
    general_wounded: int
    ransom: NonNegativeInt
    plunder_an_element: NonNegativeInt
    siege: int
    siege_capital: int
    besiegers_a_point: PositiveInt
    garrison_a_point: PositiveInt
    sack_percent: int = Field(ge=0, le=100)
    ship_points: int
    lapse_years: int


class Score(Model):
    population: int
    treasury_a_point: PositiveInt
    wonder: int


class Tables(Model):
    printed: Printed
    specialities: dict[str, Speciality]
    start: Start
    taxes: dict[str, Tax]
    buildings: dict[str, Building]
    economy: Economy
    disorder: Disorder
    calamity: Calamity
    people: People
    diplomacy: Diplomacy
    elements: dict[str, Element]
    war: Warfare
    score: Score


@cache
def read_data(name: str) -> dict[str, Any]:
    return tomllib.loads((DATA / f"{name}.toml").read_text(encoding="utf-8"))


def read_tables() -> Tables:
    return Tables.model_validate(
        {**read_data("house"), "printed": read_data("printed"), "specialities": read_data("specialities")}
    )
