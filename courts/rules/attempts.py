"""The one roll behind every scheme and counsel: 2d6 and bonuses against a number."""

from collections.abc import Iterable
from fractions import Fraction
from typing import NamedTuple

from courts.rules.view import CourtTable
from tabletop.dice import Roll
from tabletop.roll_tables import ways

Parts = tuple[tuple[str, int], ...]
WAYS_TO_REACH = {least: sum(ways(2, 6)[total] for total in range(least, 13)) for least in range(3, 13)}


class Tried(NamedTuple):
    won: bool
    dice: Roll
    working: str


class Attempt(NamedTuple):
    """Two ones always fail, and two sixes always succeed."""

    need: int
    parts: Parts

    @property
    def least(self) -> int:
        """The lowest dice that succeed."""
        return max(3, min(12, self.need - sum([amount for _, amount in self.parts])))

    @property
    def chance(self) -> float:
        return WAYS_TO_REACH[self.least] / 36

    def roll(self, table: CourtTable, why: str) -> Tried:
        dice = table.roll(2, 6, why)
        luck = {2: " Two ones always fail.", 12: " Two sixes always succeed."}.get(dice, "")
        return Tried(dice >= self.least, dice, f"{added([('dice', dice), *self.parts])}, needing {self.need}.{luck}")


def added(parts: Iterable[tuple[str, int]]) -> str:
    """A sum in words: "7 dice + 5 Status − 2 their Status = 10"."""
    parts = list(parts)
    terms = " ".join(f"{'+' if amount > 0 else '−'} {abs(amount)} ({label})" for label, amount in parts if amount)
    return f"{terms.removeprefix('+ ') or 0} = {str(sum(amount for _, amount in parts)).replace('-', '−')}"


def percent(chance: float | Fraction) -> str:
    return f"{float(chance):.0%}"


def chance_to_beat(lead: int, dice: int) -> float:
    """That one side's dice and `lead` come to more than the other side's dice."""
    totals = ways(2 * dice, 6)
    return sum(times for total, times in totals.items() if total - 7 * dice + lead > 0) / sum(totals.values())
