"""The shape of `courts/data/`, of which every campaign keeps its own copy."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, Field, NonNegativeInt, PositiveInt, StringConstraints, model_validator

from courts.rules.effects import AT_SEA, LEADS_TO, CrownEffect, Effect
from courts.rules.state import HOME, SEA, Card
from tabletop.model import Model
from tabletop.roll_tables import RollTable, Row, find_cycle

DATA = Path(__file__).parent.parent / "data"
PRIVATEERING = "privateering"
SCHEMES = ("recruit", "court", "propose", "intrigue", "treachery", "assassinate")
PLOTS = (*SCHEMES, "expose", "duel", "travel", "usurp")


def _in_order(span: tuple[int, int]) -> tuple[int, int]:
    if span[0] > span[1]:
        raise ValueError("Give the lower number first.")
    return span


Key = Annotated[str, StringConstraints(pattern=r"^[a-z][a-z0-9-]*$")]
Word = Annotated[str, StringConstraints(pattern=r"^[a-z][a-z0-9]*$")]
Span = Annotated[tuple[int, int], AfterValidator(_in_order)]
Percent = Annotated[int, Field(ge=0, le=100)]


class Pastime(RollTable[Effect]):
    """A table that a noble rolls on as an activity."""

    rule: str = "FH4"
    cost: NonNegativeInt = 0
    open_to: Literal["all", "men", "counselors"] = "all"

    def wins_favour(self, row: Row[Effect]) -> bool:
        """Whether the row is an audience with the monarch that went well."""
        return self.open_to == "counselors" and any(effect.do == "ip" and effect.amount > 0 for effect in row.effects)


class Office(Model):
    name: str
    status: NonNegativeInt
    income: NonNegativeInt
    power: NonNegativeInt
    country: str = HOME


class Problem(Model):
    name: str
    story: str
    pp: NonNegativeInt = 0
    ip: NonNegativeInt = 0
    solved_on: int
    offices: list[str] = Field(min_length=1)
    privateers: bool = False


class Cast(Model):
    courtiers: int = Field(ge=0, le=100)
    henchmen: int = Field(ge=0, le=50)
    royals: int = Field(ge=1, le=10)
    ability: Span
    status: Span
    henchman_status: NonNegativeInt
    royal_status: Span


class Start(Model):
    pp: NonNegativeInt
    ip: NonNegativeInt
    status: NonNegativeInt
    ability: NonNegativeInt
    henchmen: int = Field(ge=0, le=5)
    cards: int = Field(ge=0, le=20)


class Printed(Model):
    most_modifier: NonNegativeInt
    hired_captain: NonNegativeInt
    fleet_ships: PositiveInt
    most_solicited: PositiveInt
    counselor_status: NonNegativeInt


class HouseNumbers(Model):
    estate: NonNegativeInt
    pp_per_follower: PositiveInt
    counter: int
    envoy: int
    most_status: PositiveInt
    solver_pp: NonNegativeInt
    heir_percent: Percent
    turns_to_hold: PositiveInt


class Scheme(Model):
    cost: NonNegativeInt
    need: int


class Plots(Model):
    travel_cost: NonNegativeInt
    rivals_royal: int
    royal_guard: int
    spurned_pp: NonNegativeInt


class Counsels(Model):
    dismiss: int
    pardon: int
    recall: int
    inquiry: int
    honour: int
    evidence_bonus: int
    throne_bonus: int
    audience_bonus: int
    honour_pp: NonNegativeInt


class Justice(Model):
    suspicion_pp: NonNegativeInt
    flight_pp: NonNegativeInt
    alibi: int
    most_lean: NonNegativeInt


class Duels(Model):
    apology_ip: NonNegativeInt
    stake_pp: NonNegativeInt
    fatal_margin: PositiveInt


class Usurpation(Model):
    cost: NonNegativeInt
    first_turn: PositiveInt
    guard: int
    ally: int
    office: int
    backer_office: int
    neutral_officer: int
    support: int
    problem: int
    stake_pp: NonNegativeInt


class Power(Model):
    monarch: NonNegativeInt
    royal: NonNegativeInt
    ally: NonNegativeInt
    pp_per_point: PositiveInt


class Tables(Model):
    pastimes: dict[Word, Pastime]
    scandal: RollTable[Effect]
    hearing: RollTable[Effect]
    trial: RollTable[Effect]
    crown: RollTable[CrownEffect]
    countries: dict[Word, str] = Field(min_length=1)
    offices: dict[Key, Office]
    problems: dict[Key, Problem]
    deck: dict[Card, Annotated[int, Field(ge=0, le=100)]]
    cast: Cast
    start: Start
    printed: Printed
    house: HouseNumbers
    schemes: dict[str, Scheme]
    plots: Plots
    counsels: Counsels
    justice: Justice
    duels: Duels
    usurpation: Usurpation
    power: Power

    @model_validator(mode="after")
    def _names_agree(self) -> Self:
        for office in self.offices.values():
            if office.country not in (HOME, *self.countries):
                raise ValueError(f"The {office.name} lives in “{office.country}”, which is not among the countries.")
        for problem in self.problems.values():
            if unknown := [key for key in problem.offices if key not in self.offices]:
                raise ValueError(f"{problem.name} names the office “{unknown[0]}”, and there is none.")
        for taken in (
            self.offices.keys() & self.problems.keys(),
            {"bribe", "throne"} & {*self.offices, *self.problems},
            self.pastimes.keys() & {*PLOTS, "send"},
            self.countries.keys() & {HOME, SEA},
        ):
            if taken:
                raise ValueError(f"The key “{min(taken)}” already means something else in an order.")
        if set(self.schemes) != set(SCHEMES):
            raise ValueError(f"The schemes are {', '.join(SCHEMES)}.")
        if not any(count for card, count in self.deck.items() if card != "counselor"):
            raise ValueError("The deck needs some cards besides Counselors.")
        return self

    @model_validator(mode="after")
    def _results_come_to_an_end(self) -> Self:
        called = {"scandal": self.scandal, "hearing": self.hearing, "trial": self.trial}
        ashore = [*called.values(), *(table for key, table in self.pastimes.items() if key != PRIVATEERING)]
        for table in ashore:
            if wet := _effects(table) & AT_SEA:
                raise ValueError(f"{table.name}: “{min(wet)}” can happen only on a voyage.")
        calls = {key: {LEADS_TO[do] for do in _effects(table) if do in LEADS_TO} for key, table in called.items()}
        if cycle := find_cycle(calls):
            raise ValueError(f"These tables would call each other without end: {', '.join(cycle)}.")
        return self

    def place(self, key: str) -> str:
        return "Fandonia" if key == HOME else "the high seas" if key == SEA else self.countries.get(key, key.title())


def _effects(table: RollTable[Effect]) -> set[str]:
    return {effect.do for row in table.rows for effect in row.effects}


@cache
def _read() -> dict[str, Any]:
    data: dict[str, Any] = {"pastimes": {}}
    for path in sorted(DATA.rglob("*.toml")):
        part = tomllib.loads(path.read_text(encoding="utf-8"))
        data["pastimes"] |= part.pop("pastimes", {})
        data |= part
    return data


def default_tables() -> Tables:
    return Tables.model_validate(_read())
