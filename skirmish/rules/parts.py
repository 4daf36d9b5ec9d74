"""The special rules that a scenario may use. Each is left out unless it says otherwise."""

from typing import Annotated, Literal

from pydantic import Field

from skirmish.rules.terrain import Place
from tabletop.model import Model
from tabletop.table_types import Name


class Prize(Model):
    name: Name = "the prize"  # As it reads in a sentence.
    at: Place
    shape: Literal["crown", "bell"] = "crown"


class Parts(Model):
    """Sleeping places, sentries' posts, pens and fields are on the table, so the terrain holds them."""

    mist: bool = False
    asleep: bool = False
    prize: Prize | None = None
    muskets: int = Field(0, ge=0, le=100)  # Guns to hand out, of the kind `musket`.
    musket: Annotated[str, Field(max_length=80)] = "musket"
    sticks: int = Field(0, ge=0, le=40)
    cattle: int = Field(0, ge=0, le=20)  # In each field.
    escort: int = Field(6, ge=0, le=100)  # The most who may sleep in the compound beside a leader.
    fewest: int = Field(2, ge=1, le=20)  # Those whom a unit keeps together, however many sentries it finds.
    pen_guards: Annotated[str, Field(max_length=80)] | None = None  # The unit that finds them.
