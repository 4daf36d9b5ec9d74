"""The kinds of number that the rules are made of, each with its limits."""

from typing import Annotated

from pydantic import Field

from skirmish.rules.terrain import LARGEST_TABLE

Inches = Annotated[float, Field(ge=0, le=LARGEST_TABLE)]
Pace = Annotated[float, Field(ge=1, le=48)]
PartOfTurn = Annotated[float, Field(ge=0, le=1)]
Modifier = Annotated[int, Field(ge=-10, le=10)]
D6 = Annotated[int, Field(ge=0, le=7)]
D10 = Annotated[int, Field(ge=0, le=20)]
Few = Annotated[int, Field(ge=0, le=10)]
SomeDice = Annotated[int, Field(ge=1, le=20)]
