"""Roll tables as data: every total has exactly one row, and a row's effects are a game's own typed models."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from graphlib import CycleError, TopologicalSorter
from typing import Any, Generic, Protocol, Self, TypeVar

from pydantic import ConfigDict, Field, field_validator, model_validator

from tabletop.dice import Roll
from tabletop.model import Model
from tabletop.odds import ways
from tabletop.wording import plus_or_minus, signed

EffectT = TypeVar("EffectT")
MOST_DICE = 10
MOST_SIDES = 100


class Roller(Protocol):
    def roll(self, count: int, sides: int, why: str) -> Roll: ...


def read_dice(dice: str) -> tuple[int, int]:
    """The count and the sides of "2d6" or "d10"."""
    found = re.fullmatch(r"([0-9]{0,2})d([0-9]{1,3})", dice.strip().lower())
    count, sides = (int(found[1] or 1), int(found[2])) if found else (0, 0)
    if not (1 <= count <= MOST_DICE and 2 <= sides <= MOST_SIDES):
        raise ValueError(f"Write the dice like 2d6: up to {MOST_DICE} dice, of 2 to {MOST_SIDES} sides.")
    return count, sides


class Totals(Model):
    """The totals from `low` to `high`, which may be left out for one total."""

    low: int = Field(title="From")
    high: int = Field(title="To")

    @model_validator(mode="before")
    @classmethod
    def _one_total(cls, data: Any) -> Any:
        return {"high": data["low"], **data} if isinstance(data, dict) and "low" in data else data

    @property
    def totals(self) -> str:
        return totals_label(self.low, self.high)


def totals_label(low: int, high: int) -> str:
    if low < 0:
        return signed(low) if low == high else f"{low} to {high}".replace("-", "−")
    return str(low) if low == high else f"{low}–{high}"


class Row(Totals, Generic[EffectT]):
    """`modifier` is for later rolls on the same table, and `story` is how the journal tells the result."""

    model_config = ConfigDict(title="Row")

    label: str = Field(title="Result")
    effects: list[EffectT] = Field([], title="Effects")
    modifier: int = Field(0, title="Later rolls")
    story: str = Field("", title="How the journal tells it")


class BadRows(ValueError):
    """`faults` are messages, each with the index of the row that it is about, if there is one."""

    def __init__(self, name: str, faults: list[tuple[int | None, str]]) -> None:
        super().__init__(f"{name}: {' '.join(message for _, message in faults[:20])}")
        self.faults = faults


def check_rows(
    name: str, rows: Sequence[tuple[int, int, str]], least: int, most: int, faces: Sequence[int] | None = None
) -> None:
    """Each row is a low, a high and a label. With `faces`, only those totals need a row."""
    faults: list[tuple[int | None, str]] = [] if rows else [(None, "It has no rows.")]

    def gap(index: int, low: int, high: int) -> None:
        if low <= high and (faces is None or any(low <= face <= high for face in faces)):
            faults.append((index, f"No row covers {low}." if low == high else f"No row covers {low} to {high}."))

    furthest: int | None = None
    for index in sorted(range(len(rows)), key=lambda each: rows[each][0]):
        low, high, label = rows[index]
        if low > high:
            faults.append((index, f"The row “{label[:60]}” runs backwards, from {low} to {high}."))
        if furthest is not None and low <= rows[furthest][1]:
            faults.append((index, f"“{rows[furthest][2][:60]}” and “{label[:60]}” both cover {low}."))
        gap(index, least if furthest is None else rows[furthest][1] + 1, low - 1)
        if furthest is None or high > rows[furthest][1]:
            furthest = index
    if furthest is not None:
        gap(furthest, rows[furthest][1] + 1, most)
    if faults:
        raise BadRows(name, faults)


@dataclass(frozen=True)
class Rolled(Generic[EffectT]):
    """`total` is the dice plus the modifier, clamped to the table."""

    dice: Roll
    modifier: int
    total: int
    row: Row[EffectT]

    @property
    def working(self) -> str:
        if not self.modifier:
            return f"Rolled {self.total}: {self.row.label}"
        raw = self.dice + self.modifier
        sum_ = f"{int(self.dice)} {plus_or_minus(self.modifier)} = {raw}".replace("-", "−")
        return f"Rolled {sum_}{'' if raw == self.total else f', which counts as {self.total}'}: {self.row.label}"


class RollTable(Model, Generic[EffectT]):
    """Rows may reach past the dice, for modified rolls. A total past the first or the last row reads that row."""

    name: str = Field(title="Name")
    dice: str = Field("2d6", title="Dice", description="Such as 2d6 or d20.")
    rows: list[Row[EffectT]] = Field(
        title="Rows",
        description="A modified roll past either end reads the nearest row. “Later rolls” is added to later rolls on "
        "this table.",
    )

    @field_validator("dice")
    @classmethod
    def _real_dice(cls, dice: str) -> str:
        return "{}d{}".format(*read_dice(dice))

    @model_validator(mode="after")
    def _one_row_for_each_total(self) -> Self:
        count, sides = read_dice(self.dice)
        check_rows(self.name, [(row.low, row.high, row.label) for row in self.rows], count, count * sides)
        self.rows.sort(key=lambda row: row.low)
        return self

    def clamp(self, total: int) -> int:
        return max(self.rows[0].low, min(self.rows[-1].high, total))

    def row(self, total: int) -> Row[EffectT]:
        return next((row for row in self.rows if total <= row.high), self.rows[-1])

    def odds(self, modifier: int = 0) -> list[Fraction]:
        """The exact chance of each row, in the order of `rows`."""
        return list(_odds(self.dice, tuple(row.high for row in self.rows), modifier))

    def mean(self, worth: Callable[[Row[EffectT]], float], modifier: int = 0) -> float:
        return sum(worth(row) * float(odds) for row, odds in zip(self.rows, self.odds(modifier), strict=True) if odds)

    def roll(self, roller: Roller, modifier: int = 0, why: str = "") -> Rolled[EffectT]:
        dice = roller.roll(*read_dice(self.dice), why or self.name)
        total = self.clamp(dice + modifier)
        return Rolled(dice, modifier, total, self.row(total))


@cache
def _odds(dice: str, highs: tuple[int, ...], modifier: int) -> tuple[Fraction, ...]:
    count, sides = read_dice(dice)
    hits = [0] * len(highs)
    for total, times in ways(count, sides).items():
        hits[next((index for index, high in enumerate(highs) if total + modifier <= high), -1)] += times
    return tuple(Fraction(times, sides**count) for times in hits)


def find_cycle(calls: Mapping[str, Iterable[str]]) -> list[str]:
    """Tables that call one another without end, as ["a", "b", "a"]; or nothing. `calls` names what each one calls."""
    try:
        TopologicalSorter(calls).prepare()
    except CycleError as error:
        return list(reversed(error.args[1]))
    return []
