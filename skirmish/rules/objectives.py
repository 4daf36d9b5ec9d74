"""What each side is fighting for, as a scenario states it (RH14, RH15). `progress.py` says how each aim stands."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal

from pydantic import ConfigDict, Field

from skirmish.rules.forces import ATTACKERS, MOST_FIGURES, MOST_TURNS, Side
from skirmish.rules.terrain import Place
from tabletop.editable import OneOf
from tabletop.model import Model

Kind = Literal["hold", "carry", "guns", "escape", "kill", "protect", "break", "last"]
Edge = Literal["north", "east", "south", "west", "any"]
Tie = Literal["draw", "attackers", "defenders", "losses"]

KINDS = {
    "hold": "Hold a place",
    "carry": "Carry off the prize",
    "guns": "Carry off captured guns",
    "escape": "Escape by an edge",
    "kill": "Kill a figure or a unit",
    "protect": "Protect a figure or a unit",
    "break": "Break the enemy",
    "last": "Last until a turn",
}
EDGES = {"north": "North (top)", "east": "East (right)", "south": "South (bottom)", "west": "West (left)", "any": "Any"}
TIES = {
    "draw": "It is a draw",
    "attackers": "The attackers win",
    "defenders": "The defenders win",
    "losses": "The side that lost the smaller share of its figures wins",
}
# The fields of an objective that each kind reads, besides `kind` and `words`.
FIELDS_OF: dict[Kind, tuple[str, ...]] = {
    "hold": ("place", "at", "radius", "turns", "at_once"),
    "carry": ("at_once",),
    "guns": ("count", "at_once"),
    "escape": ("edge", "who", "count", "at_once"),
    "kill": ("who", "at_once"),
    "protect": ("who",),
    "break": ("percent", "at_once"),
    "last": ("turn",),
}


def _named(tables: Any) -> dict[str, str]:
    companies = tables.scenario.companies
    figures = {each.key: each.name or each.key for company in companies for each in company.figures if each.key}
    return figures | {company.key: company.name for company in companies}


class Objective(Model):
    model_config = ConfigDict(title="Objective")

    kind: Annotated[Kind, OneOf(KINDS)] = Field(title="Aim")
    words: str = Field("", title="In your own words", description="Left empty, it is worded for you.", max_length=120)
    at_once: bool = Field(
        True, title="Counts as soon as it is met", description="Otherwise it counts only when the battle ends (RH15)."
    )
    place: str = Field("", title="The place's name", description="As in a sentence: “the bridge”.", max_length=60)
    at: Place | None = Field(None, title="The place")
    radius: float = Field(4, title="Held within", description="Inches.", ge=1, le=48)
    turns: int = Field(1, title="For how many turns running", ge=1, le=MOST_TURNS)
    edge: Annotated[Edge, OneOf(EDGES)] = Field("any", title="By which edge")
    who: Annotated[str | None, OneOf(_named)] = Field(
        None, title="Figure or unit", description="For an escape, left empty, any of the side's figures count."
    )
    count: int = Field(1, title="How many", ge=1, le=MOST_FIGURES)
    percent: int = Field(
        50, title="Share of the enemy", description="Per cent. With 100, none may be left on the table.", ge=1, le=100
    )
    turn: int | None = Field(None, title="Until turn", description="Left empty, the last.", ge=1, le=MOST_TURNS)


class Terms(Model):
    model_config = ConfigDict(title="A side's objectives")

    objectives: list[Objective] = Field([], title="Objectives", max_length=8)
    needs: int = Field(1, title="How many of them win", description="With 1, any one does.", ge=1, le=8)


def _break_them() -> Terms:
    return Terms(objectives=[Objective(kind="break")])


class Victory(Model):
    turns: int = Field(12, title="Last turn", ge=1, le=MOST_TURNS)
    attackers: Terms = Field(default_factory=_break_them, title="The attackers")
    defenders: Terms = Field(default_factory=_break_them, title="The defenders")
    both: Annotated[Tie, OneOf(TIES)] = Field("losses", title="If both sides meet their terms")
    neither: Annotated[Tie, OneOf(TIES)] = Field("losses", title="If neither does")

    def terms(self, side: Side) -> Terms:
        return self.attackers if side == ATTACKERS else self.defenders

    def aims(self, side: Side, kind: Kind) -> list[Objective]:
        return [each for each in self.terms(side).objectives if each.kind == kind]


def upgraded_victory(old: Mapping[str, Any]) -> dict[str, Any]:
    """1.0.0's terms, which were a last turn and two counts of guns (R24, R25)."""
    guns = [{"kind": "guns", "count": old["guns_to_end"]}]
    if old["guns_to_win"] < old["guns_to_end"]:
        guns.insert(0, {"kind": "guns", "count": old["guns_to_win"], "at_once": False})
    sweep = {"kind": "break", "percent": 100}
    return {
        "turns": old["turns"],
        "attackers": {"objectives": [{"kind": "carry"}, sweep, *guns]},
        "defenders": {"objectives": [{**sweep, "at_once": False}, {"kind": "last"}]},
        "both": "attackers",
        "neither": "defenders",
    }
