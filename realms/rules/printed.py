"""The designer's own numbers and learned characters, labelled for the house-rules editor."""

from typing import Annotated, Literal

from pydantic import ConfigDict, Field, StringConstraints

from realms.rules.numbers import CHANCE, Bonus, Chance, Count, Money, Price, Years
from tabletop.editable import OneOf
from tabletop.model import Model
from tabletop.table_types import Percent

Label = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=40)]
SCHOOL_NAMES = {"university": "University", "staff-college": "Staff college"}


class Advantages(Model):
    model_config = ConfigDict(title="Advantages")

    roads: Bonus = Field(title="Each section of road more than the other side's")
    transit: Bonus = Field(title="Right of way for trade")
    schools: Bonus = Field(title="Use of a university or a staff college")
    noble_marriage: Bonus = Field(title="A marriage between noble houses")
    ability: Bonus = Field(title="Each point of Political Ability more than the other side's")
    similar: Bonus = Field(title="A similar treaty stands")
    donation: Bonus = Field(title="Each donation")
    refused: Bonus = Field(title="A similar proposal was refused")
    passage: Bonus = Field(title="Right of way for the army")
    army: Bonus = Field(title="A far larger army")
    raid_threat: Bonus = Field(title="Threat of a raid")
    contingent: Bonus = Field(title="Each contingent")
    broken_faith: Bonus = Field(title="A ruler who has broken faith")
    hostilities: Bonus = Field(title="The end of hostilities")
    royal_marriage: Bonus = Field(title="A royal marriage")
    surprise: Bonus = Field(title="An invasion without warning")
    whole_army: Bonus = Field(title="Going to war with the whole army")
    war_threat: Bonus = Field(title="Threat of war")


class Printed(Model):
    model_config = ConfigDict(title="The printed numbers")

    ruler_replaced: Chance = Field(title="The fast game replaces a ruler on", description=f"{CHANCE} (C1)")
    ruler_replaced_five_year: Chance = Field(title="The same, in five-year turns", description="C1.")
    ship_sunk: Chance = Field(title="A storm sinks a transport on", description=f"{CHANCE} (C2)")
    transport_trade: Money = Field(title="Trade of a transport", description="For one year (C3).")
    piracy_percent: Percent = Field(title="Percentage of sea trade that pirates take", description="C3.")
    patrol_percent: Percent = Field(title="Percentage points saved by each patrol", description="C3.")
    scholar_appears: Chance = Field(title="A learned character appears on", description=f"{CHANCE} (C4)")
    scholar_years: Years = Field(title="Years between draws for learned characters", description="They serve as long.")
    schism_percent: Percent = Field(title="Percentage chance that a Priest causes a schism", description="C5.")
    base_target: Bonus = Field(title="Target of any proposal", description="A higher card agrees (C8).")
    donation: Price = Field(title="Size of a donation", description="C9.")
    contingent: int = Field(ge=1, le=20, title="Elements in a contingent", description="C9.")
    outnumbered: int = Field(
        ge=1, le=10, title="A far larger army", description="It has more than this many times the elements (C9)."
    )
    most_refusals: int = Field(ge=1, le=20, title="Refusals that lose a mission", description="C12.")
    five_year_target: Chance = Field(title="In five-year turns, a proposal is agreed on", description=f"{CHANCE} (C13)")
    advantages: Advantages = Field(title="Advantages", description="What each is worth to a target, either way (C9).")


class Speciality(Model):
    model_config = ConfigDict(title="Learned character")

    label: Label = Field(title="Name")
    school: Annotated[Literal["university", "staff-college"], OneOf(SCHOOL_NAMES)] = Field(title="School")
    value: Count = Field(0, title="Value", description="The size of a printed effect. One that you add has no effect.")
    effect: str = Field(max_length=300, title="What players are told", description="{value} stands for the value.")
    work: str = Field(min_length=1, max_length=120, title="Work to write up", description="Such as “a poem” (C7).")

    @property
    def does(self) -> str:
        return self.effect.replace("{value}", str(self.value))
