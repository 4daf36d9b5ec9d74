"""The small drawings on a map. Each is about the origin, sized for a hex 60 wide and 52 high."""

from collections.abc import Mapping
from typing import NamedTuple

from tabletop.drawing.palette import GOLD, INK, SILVER
from tabletop.drawing.svg import Child, Svg, move, path, tag
from tabletop.maps import Terrain

_ROOF, _SHADE, _STEEL = "#b5654a", "#d8ccb2", "#c9cdd1"


def _inked(*parts: Child, ink: str = INK, width: float = 1) -> Svg:
    return tag("g", parts, fill="none", stroke=ink, stroke_width=width, stroke_linejoin="round", stroke_linecap="round")


def _placed(drawing: Child, *spots: tuple[float, float, float]) -> list[Svg]:
    return [tag("g", drawing, transform=move(*spot)) for spot in spots]


class Ground(NamedTuple):
    """A terrain's wash of colour, and drawings that its hexes take by turns so that no pattern shows."""

    fill: str
    drawings: tuple[Svg, ...]


_TREE = [path("M0 7V2"), path("M-3 3C-9 3-8-4-4-4C-5-10 5-10 4-4C8-4 9 3 3 3Z", "#a3b97f")]
_FIR = [path("M0 8V4"), path("M0-9L4-2H2L6 5H-6L-2-2H-4Z", "#8daa76")]
_HILL = [path("M-11 4Q-1-13 11 4", "#e0c994"), path("M3-1L2 2M6 1L5 4", stroke_width=0.7)]
_PEAK = [
    path("M-13 9L-5-4-3-5 0-12 13 9", "#efe8d8"),
    path("M0-12L2-3-1 1 3 9H13Z", "#a99d8b", stroke="none"),
    path("M-13 9L-5-4-3-5 0-12 13 9"),
]
_REEDS = path("M0 0V-7M-2 0L-4-5M2 0L4-5M-7 1H7M-3 4H4")
_GRASS = path("M0 0V-3M-2 0L-3-2M2 0L3-2")
_DUNE = [path("M-10 2Q-4 1 0-4Q4 1 10 2M0-4Q1 0-2 3"), path("M-6 6h0M3 6h0M8 7h0", stroke_width=1.3)]
_WAVE = path("M-8 0q2 3 4 0q2 3 4 0q2 3 4 0q2 3 4 0")
_BLANK = Svg("")

GROUNDS: Mapping[Terrain, Ground] = {
    "plains": Ground(
        "#f3ebcd",
        (
            _inked(_placed(_GRASS, (-9, 3, 1), (8, 12, 1)), ink="#b3ab77", width=0.8),
            _inked(_placed(_GRASS, (9, 1, 1), (-5, 13, 1)), ink="#b3ab77", width=0.8),
        ),
    ),
    "forest": Ground(
        "#d3dcb0",
        (
            _inked(_placed(_TREE, (-11, 0, 1), (11, 1, 0.95), (0, 10, 1.1)), ink="#56693f", width=0.9),
            _inked(_placed(_FIR, (-2, -2, 0.9), (11, 6, 1.05)), _placed(_TREE, (-10, 9, 1)), ink="#56693f", width=0.9),
        ),
    ),
    "hills": Ground(
        "#ebdbb0",
        (
            _inked(_placed(_HILL, (7, 0, 1), (-6, 9, 1.1)), ink="#8b7040"),
            _inked(_placed(_HILL, (-7, 0, 1), (5, 10, 1.15)), ink="#8b7040"),
        ),
    ),
    "mountains": Ground(
        "#dbd1bc",
        (
            _inked(_placed(_PEAK, (10, 1, 0.8), (-4, 6, 1.2)), ink="#5d5244"),
            _inked(_placed(_PEAK, (-10, 2, 0.8), (4, 6, 1.2)), ink="#5d5244"),
        ),
    ),
    "marsh": Ground(
        "#d3dfcb", (_inked(_placed(_REEDS, (-10, 2, 1), (10, 3, 0.9), (0, 14, 1)), ink="#5f8078", width=0.8),)
    ),
    "desert": Ground("#f6dfab", (_inked(_placed(_DUNE, (-6, -1, 1), (6, 10, 1)), ink="#b98f48", width=0.8),)),
    "sea": Ground("#c3d8d8", (_BLANK, _inked(_placed(_WAVE, (0, 4, 1)), ink="#8fb1b6", width=0.9), _BLANK, _BLANK)),
}

_HOUSE = [path("M-5 0V7H5V0", SILVER), path("M-7 0L0-7 7 0Z", _ROOF), path("M-1 7V3H1V7Z", INK)]
_TURRET = [path("M-4 10V-4H4V10Z", SILVER), path("M-5-4L0-12 5-4Z", _ROOF), path("M0 0V3")]
_WALL = [path("M-11 10V0h3v2h3V0h3v2h4V0h3v2h3V0h3V10Z", _SHADE), path("M-3 10V7a3 3 0 0 1 6 0v3Z", INK)]
_SWORD = [path("M-7 5L8-10H11V-7L-4 8Z", SILVER), path("M-9 3L-2 10M-6 7L-10 11", stroke_width=2.2)]

PIECES: Mapping[str, Svg] = {
    "settlement": _inked(_placed(_HOUSE, (6, -1, 0.95), (-4, 2, 1.15))),
    "city": _inked(_placed(_HOUSE, (0, -4, 1)), _WALL, _placed(_TURRET, (-11, 1.5, 0.85), (11, 1.5, 0.85))),
    "capital": _inked(
        path("M-6 4V-13h3v2h2v-2h2v2h2v-2h3V4Z", SILVER),
        path("M0-7v3"),
        path("M-23-17L-25-24-21-21-18-25-15-21-11-24-13-17Z", GOLD, stroke_width=0.8),
        _WALL,
        _placed(_TURRET, (-12, 0, 1), (12, 0, 1)),
    ),
    "camp": _inked(path("M-13 10L0-8 13 10Z", SILVER), path("M0-1L4 10H-4Z", INK), path("M0-8V-15L6-13 0-11", _ROOF)),
    "ruin": _inked(path("M-12 10V-6l3-2 2 4 2-1V3l4 2 4-3V-2l4-2 2 5 3 2V10Z", _SHADE), path("M-9 0v3M6 3v3")),
    "army": _inked(
        path("M-11 12L9-13M11 12L-9-13", stroke_width=1.5), path("M13-18L11-11 7-14ZM-13-18L-11-11-7-14Z", _STEEL)
    ),
    "fleet": _inked(
        path("M0 7V-16"),
        path("M-11-13H11Q14-4 11 4H-11Q-8-4-11-13Z", SILVER),
        path("M-18 1Q-14 7-9 7H9Q14 7 18 1Q17 14 8 14H-8Q-17 14-18 1Z", "#8a6238"),
    ),
    "battle": _inked(
        tag("circle", r=13, fill="#c4372f", stroke=SILVER, stroke_width=1.5),
        tag("g", _SWORD, tag("g", _SWORD, transform="scale(-1 1)"), transform="scale(.85)"),
    ),
}

_GRAIN = _inked(
    path(
        "M0 7V-3M0 5Q-5 4-5 0Q0 1 0 5Q5 4 5 0Q0 1 0 5M0 1Q-4 0-4-4Q0-3 0 1Q4 0 4-4Q0-3 0 1M0-2Q-3-5 0-8Q3-5 0-2", GOLD
    ),
    width=0.7,
)
_LOGS = _inked(
    (
        [tag("circle", cx=x, cy=y, r=3.2, fill="#d2a467"), path(f"M{x} {y}h0")]
        for x, y in ((-3.3, 2), (3.3, 2), (0, -3.5))
    ),
    width=0.8,
)
_COINS = _inked((tag("ellipse", cy=y, rx=5.5, ry=2.5, fill=GOLD) for y in (3, 0, -3)), width=0.8)
RESOURCES: Mapping[str, Svg] = {
    "grain": _GRAIN,
    "timber": _LOGS,
    "wood": _LOGS,
    "gold": _COINS,
    "silver": _inked((tag("ellipse", cy=y, rx=5.5, ry=2.5, fill=_STEEL) for y in (3, 0, -3)), width=0.8),
    "iron": _inked(path("M-7-4H6V-1Q2-1 2 2L5 5H-4L-1 2Q-1-1-7-4Z", "#6d737b"), width=0.8),
    "stone": _inked(path("M-6 0H0V5H-6ZM0 0H6V5H0ZM-3-5H3V0H-3Z", _STEEL), width=0.8),
    "horses": _inked(path("M-4 6Q-4 1 0-1L-4 0-6-2-1-6 0-8 1-6Q7-3 5 6Z", "#9a6a3c"), width=0.8),
    "wine": _inked(path("M-5-5H5Q5 1 0 1Q-5 1-5-5Z", "#8c2f4f"), path("M0 1V5M-3 6H3"), width=0.9),
    "fish": _inked(path("M-7 0Q-2-7 4-1L7-3V3L4 1Q-2 7-7 0Z", "#8fb1b6"), path("M-4 0h0"), width=0.8),
    "salt": _inked(path("M-7 4Q-3 1 0-6Q3 1 7 4Z", "#fff"), path("M0 0h0M-2 2h0M2 2h0"), width=0.8),
}
