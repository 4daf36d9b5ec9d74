"""Hex geometry. A hex is its name, such as "C7": column letters, then a row number, with A1 at the top left.

Hexes are flat-topped, and columns B, D, F... sit half a hex lower. The grid has no right or bottom edge: a map says
which hexes exist. Every result comes in a fixed order, so that a seeded game plays the same everywhere.
"""

import heapq
import math
import re
from collections.abc import Callable, Collection, Iterable, Iterator
from functools import lru_cache

Hex = str
Point = tuple[float, float]
Cost = Callable[[Hex, Hex], float | None]
"""The positive cost of a step from one hex into the next, or None if the step can't be made."""

ROOT_3 = math.sqrt(3)
_NAME = re.compile(r"([A-Z]{1,2})([1-9][0-9]{0,2})")
_COLUMNS, _ROWS = 26 * 27, 999
_CACHED = 1 << 14


def name(column: int, row: int) -> Hex:
    """The hex at a column and row counted from 0."""
    if not (0 <= column < _COLUMNS and 0 <= row < _ROWS):
        raise ValueError(f"Column {column}, row {row} is off the grid.")
    first, last = divmod(column, 26)
    return f"{chr(64 + first) if first else ''}{chr(65 + last)}{row + 1}"


@lru_cache(_CACHED)
def position(hex: Hex) -> tuple[int, int]:
    """Column and row, counted from 0. As a sort key, it puts C2 before C10."""
    found = _NAME.fullmatch(hex)
    if not found:
        raise ValueError(f"“{hex[:20]}” isn't a hex. Give a column letter and a row number, such as C7.")
    column = 0
    for letter in found[1]:
        column = column * 26 + ord(letter) - 64
    return column - 1, int(found[2]) - 1


def parse(typed: str) -> Hex:
    """The hex that somebody meant by " c07 ". Raises ValueError with a message fit to show them."""
    return name(*position(re.sub(r"(?<=[A-Z])0+", "", typed.strip().upper())))


def ordered(hexes: Iterable[Hex]) -> list[Hex]:
    return sorted(hexes, key=position)


@lru_cache(_CACHED)
def sides(hex: Hex) -> tuple[Hex | None, ...]:
    """What lies across each side, clockwise from north; None where the grid ends."""
    column, row = position(hex)
    low = row + column % 2
    around = [(0, row - 1), (1, low - 1), (1, low), (0, row + 1), (-1, low), (-1, low - 1)]
    return tuple(name(column + c, r) if 0 <= column + c < _COLUMNS and 0 <= r < _ROWS else None for c, r in around)


@lru_cache(_CACHED)
def neighbours(hex: Hex) -> tuple[Hex, ...]:
    """Clockwise from north."""
    return tuple(other for other in sides(hex) if other)


@lru_cache(_CACHED)
def _axial(hex: Hex) -> tuple[int, int]:
    column, row = position(hex)
    return column, row - column // 2


def distance(a: Hex, b: Hex) -> int:
    (aq, ar), (bq, br) = _axial(a), _axial(b)
    q, r = aq - bq, ar - br
    return (abs(q) + abs(r) + abs(q + r)) // 2


@lru_cache(_CACHED)
def within(hex: Hex, radius: int) -> tuple[Hex, ...]:
    """Every hex no further than `radius`, nearest first, starting with `hex` itself."""
    found = {hex: 0}
    queue = [hex]
    for here in queue:
        if found[here] >= radius:
            break
        for there in neighbours(here):
            if there not in found:
                found[there] = found[here] + 1
                queue.append(there)
    return tuple(queue)


def ring(hex: Hex, radius: int) -> list[Hex]:
    """The hexes at exactly `radius`, clockwise from north."""
    x, y = centre(hex)

    def bearing(other: Hex) -> float:
        east, south = centre(other)
        return math.atan2(east - x, y - south) % math.tau

    return sorted((other for other in within(hex, radius) if distance(hex, other) == radius), key=bearing)


def over(passable: Collection[Hex]) -> Cost:
    """The cost of moving only through these hexes, at 1 a step."""
    return lambda _, there: 1 if there in passable else None


def _spread(start: Hex, cost: Cost, limit: float) -> Iterator[tuple[Hex, Hex, float]]:
    """Each hex in reach, cheapest first, with the hex it is entered from and the cost of getting there."""
    best: dict[Hex, float] = {start: 0}
    queue: list[tuple[float, int, Hex, Hex]] = [(0, 0, start, start)]
    pushed = 0
    while queue:
        spent, _, here, before = heapq.heappop(queue)
        if spent > best[here]:
            continue
        yield here, before, spent
        for there in neighbours(here):
            known = best.get(there, math.inf)
            if known <= spent or (step := cost(here, there)) is None:
                continue
            total = spent + step
            if total < known and total <= limit:
                best[there] = total
                pushed += 1
                heapq.heappush(queue, (total, pushed, there, here))


def reach(start: Hex, cost: Cost, limit: float = math.inf) -> dict[Hex, float]:
    """What it costs to get to each hex within `limit`, cheapest first. The start costs 0."""
    return {here: spent for here, _, spent in _spread(start, cost, limit)}


def path(start: Hex, goal: Hex | Collection[Hex], cost: Cost, limit: float = math.inf) -> list[Hex] | None:
    """The hexes entered on a cheapest way to the goal, or to the nearest of several goals.

    The start is left out, so the way to where one stands is []. None if there is no way within `limit`.
    """
    goals = (goal,) if isinstance(goal, str) else goal
    came_from: dict[Hex, Hex] = {}
    for here, before, _ in _spread(start, cost, limit):
        came_from[here] = before
        if here in goals:
            steps = []
            while here != start:
                steps.append(here)
                here = came_from[here]
            return steps[::-1]
    return None


def regions(hexes: Iterable[Hex]) -> list[list[Hex]]:
    """The connected groups among these hexes."""
    left = set(hexes)
    found = []
    for first in ordered(left):
        if first in left:
            found.append(list(reach(first, over(left))))
            left.difference_update(found[-1])
    return found


def centre(hex: Hex, size: float = 1) -> Point:
    """Where the hex is drawn. `size` is the length of a side, A1 is at (0, 0), and y runs down."""
    column, row = position(hex)
    return 1.5 * size * column, ROOT_3 * size * (row + column % 2 / 2)


def corners(hex: Hex, size: float = 1) -> list[Point]:
    """Clockwise from the top left, so that side i of `sides` runs from corner i to corner i + 1."""
    x, y = centre(hex, size)
    half, high = size / 2, size * ROOT_3 / 2
    around = [(-half, -high), (half, -high), (size, 0), (half, high), (-half, high), (-size, 0)]
    return [(x + dx, y + dy) for dx, dy in around]
