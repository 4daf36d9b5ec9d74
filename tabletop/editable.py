"""Marks for the fields of a game's tables, which the house-rules editor reads from `Annotated[...]`.

A field's label, help and bounds are Pydantic's own: `Field(title=..., description=..., ge=..., le=...)`.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True, eq=False)
class OneOf:
    """On a text or a Literal: the values that it may take, with their labels, or a function of the tables for them.

    In a scenario's model the function is given a `scenarios.cast.world.World`, which has the tables and the scenario.
    """

    choices: Mapping[str, str] | Callable[[Any], Mapping[str, str]]

    def given(self, tables: Any) -> Mapping[str, str]:
        return self.choices(tables) if callable(self.choices) else self.choices


@dataclass(frozen=True)
class SetAtStart:
    """The game reads this only as it starts, so it can be changed only in the lobby."""


@dataclass(frozen=True)
class FixedKeys:
    """On a dict or a list: the rules name its entries, so they can be edited but not added or removed."""


@dataclass(frozen=True)
class Internal:
    """Not for the GM: the editor neither shows it nor changes it, and a new entry takes its default."""


@dataclass(frozen=True)
class Prose:
    """On a text: it may run to several lines."""
