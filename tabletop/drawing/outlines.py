"""Paths through the hex grid that look drawn with a pen: coasts and borders, roads, and arrows."""

import math
from collections.abc import Iterable, Sequence
from itertools import pairwise

from tabletop import hexes
from tabletop.drawing.svg import points
from tabletop.hexes import Hex, Point

SIDE = 30
HALF_HEIGHT = 26
HEXAGON = "M-15-26H15L30 0 15 26H-15L-30 0Z"
_CORNERS = ((-15, -26), (15, -26), (30, 0), (15, 26), (-15, 26), (-30, 0))


def centre(hex: Hex) -> tuple[int, int]:
    """On a grid of whole numbers, so that neighbours' corners are equal and the markup is short."""
    column, row = hexes.position(hex)
    return 45 * column, HALF_HEIGHT * (2 * row + column % 2)


def outline(area: Iterable[Hex], size: tuple[int, int] | None = None) -> str:
    """The edge of an area, rounded and a little uneven. Two areas that touch share the very same line.

    Given a map's columns and rows, an area that reaches the map's edge runs on past it.
    """
    inside = set(map(hexes.position, area))
    if size:
        columns, rows = size
        inside |= {(-1 if c == 0 else columns, r) for c, r in inside if c in (0, columns - 1)}
        inside |= {(c, -1 if r == 0 else rows) for c, r in inside if r in (0, rows - 1)}
    onward = {}
    for column, row in sorted(inside):
        low = row + column % 2
        x, y = 45 * column, HALF_HEIGHT * (row + low)
        around = ((0, row - 1), (1, low - 1), (1, low), (0, row + 1), (-1, low), (-1, low - 1))
        for side, (aside, other_row) in enumerate(around):
            if (column + aside, other_row) not in inside:
                (from_x, from_y), (to_x, to_y) = _CORNERS[side], _CORNERS[(side + 1) % 6]
                onward[x + from_x, y + from_y] = (x + to_x, y + to_y)
    loops = []
    while onward:
        corner = next(iter(onward))
        loop = []
        while corner in onward:
            loop.append(_nudged(*corner))
            corner = onward.pop(corner)
        # The line runs through the middle of each side, bent towards each corner, which `t` works out for itself.
        steps = (
            f"{(c[0] - a[0]) / 2:g} {(c[1] - a[1]) / 2:g}" for a, c in zip(loop, [*loop[2:], loop[0]], strict=False)
        )
        start = f"M{points(_between(loop[-1], loop[0]))}Q{points(loop[0], _between(loop[0], loop[1]))}"
        loops.append(f"{start}t{' '.join(steps).replace(' -', '-')}Z")
    return "".join(loops)


def curve(through: Sequence[Point]) -> str:
    """A line from the first point to the last that rounds off the turns between."""
    turns = (f"L{points(_between(a, b))}Q{points(b, _between(b, c))}" for (a, b), (_, c) in pairwise(pairwise(through)))
    return f"M{points(through[0])}{''.join(turns)}L{points(through[-1])}"


def arrow(through: Sequence[Point]) -> tuple[str, str]:
    """The shaft and head of an arrow through two or more points, stopping short of whatever stands at its end."""
    (x0, y0), (x, y) = through[-2:]
    length = math.hypot(x - x0, y - y0)
    dx, dy = (x - x0) / length, (y - y0) / length

    def back(along: float, aside: float = 0) -> Point:
        return x - along * dx - aside * dy, y - along * dy + aside * dx

    return curve([*through[:-1], back(18)]), f"M{points(back(8), back(23, 7.5), back(19), back(23, -7.5))}Z"


def _nudged(x: int, y: int) -> Point:
    mixed = (x * 7919 + y * 104729) ** 2 % 9973
    return x + 2 * (mixed % 5 - 2), y + 2 * (mixed // 5 % 5 - 2)


def _between(a: Point, b: Point) -> Point:
    return (a[0] + b[0]) / 2, (a[1] + b[1]) / 2
