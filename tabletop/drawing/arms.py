"""A coat of arms for each house, drawn from its seed and its seat's colour.

Ordinaries are cut to the shield here rather than by a clip path, so the markup has no ids and can repeat on a page.

Each shield's outline is filled with its seat's own arms, if the page or file holds `own_fields` for that seat, and
otherwise with nothing. So no drawing needs to know whose arms are their own.
"""

import hashlib
import math
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import NamedTuple

from shapely import Polygon, get_parts

from tabletop.drawing import palette
from tabletop.drawing.svg import Svg, document, join, move, path, points, tag

WIDTH, HEIGHT = 100, 116
_SHIELD = "M4 4H96V52Q96 94 50 112Q4 94 4 52Z"


def _star(rays: int, outer: float, inner: float) -> str:
    tips = [(inner if i % 2 else outer, i * math.pi / rays) for i in range(2 * rays)]
    return "M" + points(*((r * math.sin(angle), -r * math.cos(angle)) for r, angle in tips)) + "Z"


# Each fits a box of 40 by 40 about the origin.
CHARGES = {
    "star": _star(5, 21, 8.5),
    "sun": _star(12, 21, 12) + "M-9 0a9 9 0 1 0 18 0a9 9 0 1 0-18 0M-7 0a7 7 0 1 0 14 0a7 7 0 1 0-14 0",
    "crescent": "M-9-16A18 18 0 1 0 9-16A13.5 13.5 0 1 1-9-16Z",
    "ring": "M-17 0a17 17 0 1 0 34 0a17 17 0 1 0-34 0M-10 0a10 10 0 1 0 20 0a10 10 0 1 0-20 0",
    "lozenge": "M0-21L15 0 0 21-15 0ZM0-9L6 0 0 9-6 0Z",
    "tower": "M-14-19h7v5h4v-5h6v5h4v-5h7v10l-4 4 1 18 4 2v4H5V9a5 5 0 0 0-10 0v10h-10v-4l4-2 1-18-4-4ZM-2-8h4v7h-4Z",
    "crown": "M-16 8L-20-13-9-3 0-18 9-3 20-13 16 8ZM-16 11H16V17H-16Z",
    "lily": "M0-22Q11-10 3 3H-3Q-11-10 0-22ZM5 3C7-14 22-12 20-1Q19 5 14 5Q16-4 9 3ZM-5 3C-7-14-22-12-20-1Q-19 5-14 5"
    "Q-16-4-9 3ZM-9 5H9V9H-9ZM3 10H6Q8 14 12 14Q8 20 4 15L0 22-4 15Q-8 20-12 14Q-8 14-6 10Z",
    "cross": "M-10-19H10Q3-10 3-3Q10-3 19-10V10Q10 3 3 3Q3 10 10 19H-10Q-3 10-3 3Q-10 3-19 10V-10"
    "Q-10-3-3-3Q-3-10-10-19Z",
    "heart": "M0 19C-34-6-10-28 0-9C10-28 34-6 0 19Z",
    "trefoil": "M-5-3A9.5 9.5 0 1 1 5-3A9.5 9.5 0 1 1 2 7Q2 16 6 20H-6Q-2 16-2 7A9.5 9.5 0 1 1-5-3Z",
    "eagle": "M-10-14L-5-20Q4-23 4-14L3-7Q11-5 19-18L21-7 17-7 20 0 15-1 16 6 5 2 5 6 13 12 10 15 3 10 6 19 0 22-6 19"
    "-3 10-10 15-13 12-5 6-5 2-16 6-15-1-20 0-17-7-21-7-19-18Q-11-5-3-7L-4-14Z",
    "cup": "M-15-19H15Q15 0 3 3V12L12 16V20H-12V16L-3 12V3Q-15 0-15-19Z",
    "shell": "M-9-18H9L7-11Q22-2 19 7Q17 12 13 12Q11 18 5 17Q0 22-5 17Q-11 18-13 12Q-17 12-19 7Q-22-2-7-11Z"
    "M-1-8L-6 14H-4ZM1-8L6 14H4ZM-4-8L-13 9-11 10ZM4-8L13 9 11 10Z",
}

Shape = list[tuple[float, float]]
Spot = tuple[float, float, float]


class _Pattern(NamedTuple):
    """Shapes in metal on the coloured field; then where charges go (x, y, scale) on the field and on the metal."""

    shapes: list[Shape]
    on_field: tuple[Spot, ...] = ()
    on_metal: tuple[Spot, ...] = ()


def _box(left: float, top: float, right: float, bottom: float) -> Shape:
    return [(left, top), (right, top), (right, bottom), (left, bottom)]


def _wave(y: float) -> Shape:
    line = [(x, y + 3 * math.sin((x - 42) / 5)) for x in range(0, 104, 4)]
    return [*line, *((x, y + 9) for x, y in reversed(line))]


_CHEVRON: Shape = [(0, 80), (50, 34), (100, 80), (100, 104), (50, 58), (0, 104)]
_BEND: Shape = [(-8, 8), (10, -8), (108, 90), (90, 106)]
_FORK: Shape = [(4, -4), (50, 44), (96, -4), (108, 10), (59, 60), (59, 116), (41, 116), (41, 60), (-8, 10)]
_TEETH = [(96 - i * 11.5, 34 if i % 2 else 20) for i in range(9)]
_CHEQUERS = [_box(4 + i * 18.4, 4 + i % 2 * 17, 22.4 + i * 18.4, 21 + i % 2 * 17) for i in range(5)]
_BATTLEMENTS = [(x + dx, y) for x in range(-5, 100, 22) for dx, y in ((0, 76), (11, 76), (11, 85), (22, 85))]
# Seat n has pattern n or n + 12, so no two of a dozen houses differ by colour alone.
PATTERNS = {
    "chevron": _Pattern([_CHEVRON], ((23, 25, 0.65), (77, 25, 0.65), (50, 87, 0.6))),
    "waves": _Pattern([_wave(70), _wave(88)], ((50, 36, 1.2),)),
    "fess": _Pattern([_box(0, 42, 100, 66)], ((28, 23, 0.68), (72, 23, 0.68), (50, 86, 0.72))),
    "plain field": _Pattern([], ((50, 53, 1.6),)),
    "bend": _Pattern([_BEND], ((74, 27, 0.75), (33, 77, 0.62))),
    "toothed chief": _Pattern([[(0, 0), (100, 0), *_TEETH]], ((50, 68, 1.2),)),
    "quartered field": _Pattern([_box(50, 0, 100, 54), _box(0, 54, 50, 116)], ((27, 29, 0.82), (68, 74, 0.62))),
    "cross": _Pattern([_box(42, 0, 58, 116), _box(0, 43, 100, 59)], ((23, 24, 0.65), (77, 24, 0.65))),
    "pile": _Pattern([[(16, 0), (84, 0), (50, 100)]], (), ((50, 27, 0.85),)),
    "wall": _Pattern([[*_BATTLEMENTS, (105, 116), (0, 116)]], ((50, 39, 1.25),)),
    "pale": _Pattern([_box(32, 0, 68, 116)], (), ((50, 25, 0.66), (50, 55, 0.66), (50, 85, 0.66))),
    "chief": _Pattern([_box(0, 0, 100, 32)], ((50, 67, 1.25),)),
    "chequered chief": _Pattern(_CHEQUERS, ((50, 70, 1.2),)),
    "three charges": _Pattern([], ((28, 30, 0.9), (72, 30, 0.9), (50, 77, 1))),
    "diamond": _Pattern([[(50, 10), (86, 54), (50, 100), (14, 54)]], (), ((50, 54, 0.9),)),
    "saltire": _Pattern([_BEND, [(100 - x, y) for x, y in _BEND]], ((50, 18, 0.5), (50, 87, 0.6))),
    "bars": _Pattern([_box(0, 50, 100, 62), _box(0, 74, 100, 86)], ((29, 27, 0.8), (71, 27, 0.8))),
    "flanks": _Pattern(
        [[(0, 0), (28, 50), (0, 100)], [(100, 0), (72, 50), (100, 100)]], ((50, 28, 0.85), (50, 77, 0.85))
    ),
    "canton": _Pattern([_box(0, 0, 42, 42)], ((55, 69, 1.1),)),
    "mountain": _Pattern([[(0, 108), (50, 52), (100, 108), (50, 120)]], ((28, 32, 0.85), (72, 32, 0.85))),
    "pallets": _Pattern([_box(14, 0, 26, 116), _box(74, 0, 86, 116)], ((50, 31, 0.9), (50, 76, 0.9))),
    "slanted field": _Pattern([[(100, 8), (100, 116), (0, 116), (0, 102)]], ((32, 31, 0.95),), ((62, 75, 0.7),)),
    "fork": _Pattern([_FORK], ((50, 21, 0.62),)),
    "halved field": _Pattern([_box(50, 0, 100, 116)], ((27, 48, 0.85),), ((73, 48, 0.85),)),
}


@dataclass(frozen=True)
class Arms:
    """The same seed and seat always give the same arms, so make the seed something that lasts."""

    seed: str
    seat: int

    @property
    def colour(self) -> str:
        return palette.colour(self.seat)

    @property
    def description(self) -> str:
        pattern, charge, metal = _blazon(self)
        return f"{palette.colour_name(self.seat)} and {metal}, {pattern}, {charge}"

    def picture(self, size: float = 24, title: str | None = None) -> Svg:
        """A picture of its own, `size` pixels high."""
        title = title or f"Arms: {self.description}"
        return document(title, (0, 0, WIDTH, HEIGHT), _drawn(self), scale=size / HEIGHT, class_="arms")

    def at(self, x: float, y: float, size: float) -> Svg:
        """A part of another picture, centred on a point and `size` high."""
        scale = size / HEIGHT
        return tag("g", _drawn(self), transform=move(x - WIDTH * scale / 2, y - size / 2, scale))


def _blazon(arms: Arms) -> tuple[str, str, str]:
    digest = hashlib.sha256(f"{arms.seat}:{arms.seed}".encode(errors="replace")).digest()
    pattern = list(PATTERNS)[(arms.seat + 12 * digest[0]) % len(PATTERNS)]
    charge = list(CHARGES)[digest[1] % len(CHARGES)]
    too_like_gold = palette.colour_name(arms.seat) in ("orange", "ochre")
    return pattern, charge, "silver" if too_like_gold or digest[2] % 2 else "gold"


@cache
def _cut_to_shield(pattern: str) -> str:
    curve = [(t * t * 46, 84 * t - 24 * t * t) for t in (i / 6 for i in range(7))]
    shield = Polygon(
        [(4, 4), (96, 4), *((96 - x, 52 + y) for x, y in curve), *((4 + x, 52 + y) for x, y in curve[::-1])]
    )
    pieces = [piece for shape in PATTERNS[pattern].shapes for piece in get_parts(Polygon(shape) & shield)]
    return "".join(f"M{points(*piece.exterior.coords[:-1])}Z" for piece in pieces)


@lru_cache(512)
def _drawn(arms: Arms) -> Svg:
    """Metal lies only on colour and colour only on metal: the rule of tincture, and why arms read when small."""
    name, charge, metal_name = _blazon(arms)
    pattern, metal = PATTERNS[name], palette.GOLD if metal_name == "gold" else palette.SILVER
    charges = [(spot, metal) for spot in pattern.on_field] + [(spot, arms.colour) for spot in pattern.on_metal]
    return join(
        path(_SHIELD, arms.colour),
        path(_cut_to_shield(name), metal) if pattern.shapes else None,
        (path(CHARGES[charge], fill, fill_rule="evenodd", transform=move(*spot)) for spot, fill in charges),
        path("M50 4H96V52Q96 94 50 112Z", palette.INK, opacity=0.08),
        _outline(arms.seat),
    )


def _outline(seat: int) -> Svg:
    return path(_SHIELD, f"url(#own-arms-{seat}) none", stroke=palette.INK, stroke_width=4, stroke_linejoin="round")


def own_fields(pictures: Mapping[int, str]) -> Svg:
    """From the address of a picture for each seat's number. It draws nothing itself."""
    fields = [
        tag(
            "pattern",
            tag("rect", width=92, height=108, fill=palette.SILVER),
            tag("image", href=address, width=92, height=108, preserveAspectRatio="xMidYMid slice"),
            id=f"own-arms-{seat}",
            width=1,
            height=1,
            viewBox="0 0 92 108",
        )
        for seat, address in pictures.items()
    ]
    return tag("svg", fields, class_="unseen", aria_hidden="true") if fields else Svg()


def with_own_fields(drawing: str, fields: Svg) -> Svg:
    """For a drawing that is a file of its own."""
    start, end, _ = drawing.rpartition("</svg>")
    return Svg(start + fields + end)


def own_shield(address: str) -> Svg:
    return document("Arms", (0, 0, WIDTH, HEIGHT), own_fields({0: address}), _outline(0))
