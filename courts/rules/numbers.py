"""The parts of the tables that are plain numbers, labelled for the house-rules editor."""

from random import Random
from typing import Annotated, Self

from pydantic import ConfigDict, Field, model_validator

from courts.rules.effects import MOST_AMOUNT
from tabletop.editable import SetAtStart
from tabletop.model import Model
from tabletop.table_types import Percent

MOST_QUALITY = 20
Points = Annotated[int, Field(ge=0, le=MOST_AMOUNT)]
Divisor = Annotated[int, Field(ge=1, le=MOST_AMOUNT)]
Quality = Annotated[int, Field(ge=0, le=MOST_QUALITY)]
Bonus = Annotated[int, Field(ge=-20, le=20)]
Need = Annotated[int, Field(ge=0, le=50)]
Few = Annotated[int, Field(ge=0, le=6)]
Turns = Annotated[int, Field(ge=1, le=40)]


class Span(Model):
    model_config = ConfigDict(title="Range")

    low: Quality = Field(title="Lowest")
    high: Quality = Field(title="Highest")

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        if self.low > self.high:
            raise ValueError(f"The lowest, {self.low}, is above the highest, {self.high}.")
        return self

    def pick(self, rng: Random) -> int:
        return rng.randint(self.low, self.high)


class Cast(Model):
    model_config = ConfigDict(title="The cast")

    courtiers: Annotated[int, SetAtStart()] = Field(ge=0, le=100, title="Courtiers")
    henchmen: Annotated[int, SetAtStart()] = Field(ge=0, le=50, title="Henchmen", description="With the houses' own.")
    royals: int = Field(ge=1, le=10, title="Royals in line", description="After a death, cousins make up this number.")
    ability: Span = Field(title="Ability", description="Of everyone but the players' nobles.")
    status: Span = Field(title="A courtier's Status")
    henchman_status: Quality = Field(title="A henchman's Status")
    royal_status: Span = Field(title="A royal's Status")


class Start(Model):
    model_config = ConfigDict(title="What a house starts with")

    pp: Annotated[Points, SetAtStart()] = Field(title="PP")
    ip: Annotated[Points, SetAtStart()] = Field(title="IP")
    status: Quality = Field(title="The noble's Status", description="An heir has it too.")
    ability: Quality = Field(title="The noble's Ability", description="An heir has it too.")
    henchmen: Annotated[int, SetAtStart()] = Field(ge=0, le=5, title="Henchmen")
    cards: Annotated[int, SetAtStart()] = Field(ge=0, le=20, title="Cards")


class Printed(Model):
    model_config = ConfigDict(title="Modifiers, privateers and bribes")

    most_modifier: int = Field(
        ge=0, le=10, title="Largest table modifier", description="Either way (F10). One already earned lasts one roll."
    )
    hired_captain: Quality = Field(title="A hired captain's Ability", description="F14.")
    fleet_ships: int = Field(
        ge=1, le=10, title="Ships in the treasure fleet", description="The most prizes taken (F21)."
    )
    storm_percent: Percent = Field(title="Cargo lost in a storm", description="A percentage, rounded up (F20).")
    most_solicited: int = Field(ge=1, le=6, title="Largest bribe solicited", description="In IP (F22).")
    counselor_status: Quality = Field(title="Status from a Counselor card", description="F29.")


class HouseNumbers(Model):
    model_config = ConfigDict(title="Houses and turns")

    estate: Points = Field(title="IP from estates", description="For each house, each turn (FH2).")
    cards_a_turn: Few = Field(title="Cards drawn", description="By each house, each turn (FH3).")
    counters_a_turn: Few = Field(title="Loyalty counters drawn", description="By each house, each turn (FH3).")
    problems_a_turn: Few = Field(title="New problems a turn", description="FH3.")
    blame_on: Few = Field(
        title="Highest die that finds a scapegoat", description="For an unsolved problem. With 0, none does (FH3)."
    )
    pp_per_follower: Divisor = Field(title="PP for each follower kept", description="FH1.")
    counter: Bonus = Field(title="Bonus from a loyalty counter", description="To recruit, court or turn (FH4).")
    envoy: Bonus = Field(title="Modifier for an envoy", description="When an ally woos in the noble's place (FH4).")
    most_status: Quality = Field(title="Highest Status from honours", description="Offices and cards add to it (FH4).")
    solver_pp: Points = Field(title="PP for solving a problem", description="For each officer who helped (FH3).")
    heir_percent: Percent = Field(
        title="An heir's share", description="The percentage of PP and IP that is kept (FH6)."
    )
    turns_to_hold: Turns = Field(title="Turns on the throne that win", description="FH7.")


class Scheme(Model):
    model_config = ConfigDict(title="Scheme")

    cost: Points = Field(title="Cost in IP")
    need: Need = Field(title="Number to reach", description="With 2d6 and any bonuses.")


class Plots(Model):
    model_config = ConfigDict(title="Travel, royals and rebuffs")

    travel_cost: Points = Field(title="Cost of travel in IP")
    rivals_royal: Bonus = Field(title="Modifier to court a rival's royal")
    royal_guard: Bonus = Field(title="Modifier to assassinate a royal")
    spurned_pp: Points = Field(title="PP lost by a rebuff", description="When a proposal or a treachery fails.")


class Counsels(Model):
    model_config = ConfigDict(title="Counsels")

    dismiss: Need = Field(title="To dismiss an officer", description="Their Status is added to it.")
    pardon: Need = Field(title="To pardon")
    recall: Need = Field(title="To recall an exile")
    inquiry: Need = Field(title="To order an inquiry", description="Their Status is added to it.")
    honour: Need = Field(title="To honour someone", description="Their Status is added to it.")
    evidence_bonus: Bonus = Field(title="Bonus from an Evidence card")
    throne_bonus: Bonus = Field(title="Bonus for the ruling house")
    audience_bonus: Bonus = Field(title="Bonus for a house in favour", description="With 0, nobody wins favour.")
    honour_pp: Points = Field(title="PP from an honour")


class Justice(Model):
    model_config = ConfigDict(title="Justice")

    suspicion_pp: Points = Field(title="PP lost to a charge that fails")
    flight_pp: Points = Field(title="PP lost by fleeing")
    alibi: Bonus = Field(title="Modifier from an Alibi card", description="To the roll for a hearing.")
    most_lean: Few = Field(title="Largest shift of a trial", description="Either way, by the house that holds Justice.")


class Duels(Model):
    model_config = ConfigDict(title="Duels")

    apology_ip: Points = Field(title="IP to avoid a duel")
    stake_pp: Points = Field(title="PP won and lost")
    fatal_margin: int = Field(ge=1, le=30, title="Margin that kills")


class Usurpation(Model):
    model_config = ConfigDict(title="Usurpation")

    cost: Points = Field(title="Cost in IP")
    first_turn: Turns = Field(title="First turn for a rising")
    guard: Need = Field(title="Strength of the palace guard")
    ally: Bonus = Field(title="Strength of each ally", description="Of the usurper, and of the ruling house.")
    office: Bonus = Field(title="Strength of each of the usurper's offices")
    backer_office: Bonus = Field(title="Strength of each of a backer's offices")
    neutral_officer: Bonus = Field(title="Strength of each neutral officer", description="For the crown.")
    support: Bonus = Field(title="Strength of each Support card")
    problem: Bonus = Field(title="Strength of each open problem", description="For the usurper.")
    stake_pp: Points = Field(title="PP won or lost by a backer")


class Power(Model):
    model_config = ConfigDict(title="Power")

    monarch: Points = Field(title="For the monarch")
    royal: Points = Field(title="For each other royal")
    ally: Points = Field(title="For each other ally")
    pp_per_point: Divisor = Field(title="PP that make one point of power")
