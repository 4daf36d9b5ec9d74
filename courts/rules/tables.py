"""The shape of `courts/data/`, of which every campaign keeps its own copy for its GM to edit."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Annotated, Any, Literal, Self, get_args

from pydantic import ConfigDict, Field, StringConstraints, model_validator

from courts.rules import numbers
from courts.rules.effects import AT_SEA, LABELS, LEADS_TO, CrownEffect, Effect
from courts.rules.numbers import Points, Quality
from courts.rules.state import HOME, SEA, Card
from tabletop.editable import FixedKeys, Internal, OneOf
from tabletop.model import Model
from tabletop.roll_tables import RollTable, Row, find_cycle
from tabletop.table_types import Key, Name

DATA = Path(__file__).parent.parent / "data"
PRIVATEERING = "privateering"
SCHEMES = {
    "recruit": "Recruit a neutral",
    "court": "Court a royal",
    "propose": "Propose marriage",
    "intrigue": "Steal a card",
    "treachery": "Turn a rival's ally",
    "assassinate": "Assassinate",
}
PLOTS = (*SCHEMES, "expose", "duel", "travel", "usurp")
CARDS = {card: card.title() for card in get_args(Card)}
OPEN_TO = {"all": "Everyone", "men": "Men, if only men may swashbuckle", "counselors": "Officers and Counselors"}
STORIES = "\n\nWhere the journal tells a result, {name}, {his}, {him}, {monarch} and {captain} are filled in."
# Results call results four tables deep, so one roll can lead to this number to the fourth power.
MOST_EFFECTS = 6

Word = Annotated[str, StringConstraints(pattern=r"^[a-z][a-z0-9]*$", max_length=60)]
Country = Annotated[str, OneOf(lambda tables: {HOME: "Fandonia", **tables.countries})]
OfficeKey = Annotated[
    str, Field(title="Office"), OneOf(lambda tables: {key: each.name for key, each in tables.offices.items()})
]


class Pastime(RollTable[Effect]):
    """A table that a noble rolls on as an activity."""

    model_config = ConfigDict(title="Activity table")

    rule: Annotated[str, Internal()] = Field("FH4", pattern=r"^FH?[0-9]{1,2}$", title="Rule")
    cost: Points = Field(0, title="Cost in IP")
    open_to: Annotated[Literal["all", "men", "counselors"], OneOf(OPEN_TO)] = Field(
        "all", title="Open to", description="On a table for officers and Counselors, a gain of IP also wins favour."
    )

    def wins_favour(self, row: Row[Effect]) -> bool:
        """Whether the row is an audience with the monarch that went well."""
        return self.open_to == "counselors" and any(effect.do == "ip" and effect.amount > 0 for effect in row.effects)


class Office(Model):
    model_config = ConfigDict(title="Office")

    name: Name = Field(title="Name")
    status: Quality = Field(title="Status", description="Added to the holder's own.")
    income: Points = Field(title="IP a turn")
    power: Points = Field(title="Power")
    country: Country = Field(HOME, title="Held in", description="An office abroad is an embassy.")
    judges: bool = Field(False, title="Leans on trials", description="Of several such offices, the first that is held.")


class Problem(Model):
    model_config = ConfigDict(title="Problem")

    name: Name = Field(title="Name")
    story: str = Field(
        min_length=1, max_length=300, title="How it begins", description="A sentence, with no full stop."
    )
    pp: Points = Field(0, title="PP lost", description="By every house, in each turn that it isn't solved.")
    ip: Points = Field(0, title="IP lost", description="By every house, in each turn that it isn't solved.")
    solved_on: int = Field(ge=1, le=20, title="Solved on", description="One die, and 1 for each officer who helps.")
    offices: list[OfficeKey] = Field(
        min_length=1, max_length=30, title="Offices that may lean on it", description="The first takes the blame."
    )
    privateers: bool = Field(False, title="Privateers may sail")


class Tables(Model):
    model_config = ConfigDict(title="Fandonia's tables")

    pastimes: dict[Word, Pastime] = Field(
        max_length=40, title="Activity tables", description=f"Each can be rolled on as an activity (F1–F10).{STORIES}"
    )
    scandal: RollTable[Effect] = Field(
        title="Scandal table", description=f"Rolled when a scandal breaks (FH6).{STORIES}"
    )
    hearing: RollTable[Effect] = Field(title="Hearing table", description=f"A bribe adds to the roll (FH5).{STORIES}")
    trial: RollTable[Effect] = Field(title="Trial table", description=f"Justice may shift the roll (FH5).{STORIES}")
    crown: RollTable[CrownEffect] = Field(title="Crown events", description=f"Rolled each turn (FH3).{STORIES}")
    countries: dict[Word, Annotated[Name, Field(title="Country")]] = Field(
        min_length=1, max_length=12, title="Foreign countries", description="For embassies, exiles and the pretender."
    )
    offices: dict[Key, Office] = Field(
        max_length=30, title="Offices", description="Vacancies are filled in this order (FH2)."
    )
    problems: dict[Key, Problem] = Field(
        max_length=40, title="Problems", description="The troubles of the realm (FH3)."
    )
    deck: Annotated[
        dict[Annotated[Card, OneOf(CARDS)], Annotated[int, Field(ge=0, le=100, title="Cards")]], FixedKeys()
    ] = Field(title="The deck", description="How many it holds of each card. Spent cards go straight back (FH4).")
    cast: numbers.Cast = Field(title="The cast", description="Who is at court, and who comes later (FH1).")
    start: numbers.Start = Field(title="What a house starts with", description="FH1.")
    printed: numbers.Printed = Field(
        title="Modifiers, privateers and bribes", description="The printed numbers that stand in no table."
    )
    house: numbers.HouseNumbers = Field(title="Houses and turns", description="Income, followers, heirs and victory.")
    schemes: Annotated[dict[Annotated[str, OneOf(SCHEMES)], numbers.Scheme], FixedKeys()] = Field(
        title="Schemes", description="Each is paid for, and then rolled for (FH4)."
    )
    plots: numbers.Plots = Field(title="Travel, royals and rebuffs", description="FH4.")
    counsels: numbers.Counsels = Field(
        title="Counsels", description="The numbers to reach with 2d6 and the speaker's Status, and their bonuses (FH4)."
    )
    justice: numbers.Justice = Field(title="Justice", description="Accusations, hearings and trials (FH5).")
    duels: numbers.Duels = Field(title="Duels", description="Each side rolls one die and adds Ability (FH6).")
    usurpation: numbers.Usurpation = Field(title="Usurpation", description="Each side adds 2d6 to its strength (FH7).")
    power: numbers.Power = Field(title="Power", description="What counts at the turn limit, beside offices (FH7).")

    @model_validator(mode="after")
    def _names_agree(self) -> Self:
        for office in self.offices.values():
            if office.country not in (HOME, *self.countries):
                raise ValueError(f"The {office.name} lives in “{office.country}”, which is not among the countries.")
        for problem in self.problems.values():
            if unknown := [key for key in problem.offices if key not in self.offices]:
                raise ValueError(f"{problem.name} names the office “{unknown[0]}”, and there is none.")
            if len(set(problem.offices)) < len(problem.offices):
                raise ValueError(f"{problem.name} names an office twice.")
        for taken in (
            self.offices.keys() & self.problems.keys(),
            {"bribe", "throne"} & {*self.offices, *self.problems},
            self.pastimes.keys() & {*PLOTS, "send"},
            self.countries.keys() & {HOME, SEA},
        ):
            if taken:
                raise ValueError(f"“{min(taken)}” already means something else in an order. Choose another name.")
        if self.schemes.keys() != SCHEMES.keys():
            raise ValueError(f"The schemes are {', '.join(SCHEMES)}, and none can be added or removed.")
        if not any(count for card, count in self.deck.items() if card != "counselor"):
            raise ValueError("The deck needs some cards besides Counselors.")
        return self

    @model_validator(mode="after")
    def _results_come_to_an_end(self) -> Self:
        called = {"scandal": self.scandal, "hearing": self.hearing, "trial": self.trial}
        everything: list[RollTable[Any]] = [*called.values(), *self.pastimes.values(), self.crown]
        for table in everything:
            if crowded := next((row for row in table.rows if len(row.effects) > MOST_EFFECTS), None):
                raise ValueError(f"{table.name}: “{crowded.label}” has more than {MOST_EFFECTS} effects.")
            if table is not self.pastimes.get(PRIVATEERING) and (wet := _effects(table) & AT_SEA):
                raise ValueError(f"{table.name}: “{LABELS[min(wet)]}” can happen only on a voyage.")
        calls = {key: {LEADS_TO[do] for do in _effects(table) if do in LEADS_TO} for key, table in called.items()}
        if cycle := find_cycle(calls):
            names = " leads to ".join(called[key].name for key in cycle)
            raise ValueError(f"These tables would call each other without end: {names}.")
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
