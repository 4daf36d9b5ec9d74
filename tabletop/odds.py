"""The chances of plain dice, for showing odds and for bots."""

from collections import Counter
from collections.abc import Mapping
from functools import cache, lru_cache


@cache
def ways(count: int, sides: int) -> Mapping[int, int]:
    """In how many of their `sides ** count` ways the dice make each total."""
    totals = Counter({0: 1})
    for _ in range(count):
        before, totals = totals, Counter()
        for total, times in before.items():
            for face in range(1, sides + 1):
                totals[total + face] += times
    return totals


@lru_cache(maxsize=256)
def chance_to_reach(target: int, count: int = 2, sides: int = 6) -> float:
    """That the dice come to `target` or more."""
    totals = ways(count, sides)
    return sum(times for total, times in totals.items() if total >= target) / sum(totals.values())


def chance_to_beat(lead: int, dice: int) -> float:
    """That one side's six-sided dice and `lead` come to more than as many dice of the other side."""
    return chance_to_reach(7 * dice - lead + 1, 2 * dice)
