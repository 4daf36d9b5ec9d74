"""The ground of a map: sea, land, each terrain's colour and drawings, rivers, and the grid."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cache, lru_cache

from tabletop import hexes
from tabletop.drawing.glyphs import GROUNDS
from tabletop.drawing.markers import Stamps
from tabletop.drawing.outlines import HALF_HEIGHT, centre, curve, outline
from tabletop.drawing.palette import INK
from tabletop.drawing.svg import Child, Svg, join, move, path, tag
from tabletop.hexes import Hex
from tabletop.maps import HexMap, Terrain

RIVER = "#5b8fa8"
_RIPPLE = "#a5c2c5"
_SHORE = "#4d4a3e"
_TILE_COLUMNS, _TILE_ROWS = 6, 5

Sheet = Mapping[str, float]
"""The x, y, width and height of the paper inside the map's frame."""


@lru_cache(maxsize=32)
def cut_at(grid: str) -> tuple[int, int] | None:
    """The columns and rows of a map that is cut from a larger world. Land at its edge has no coast there."""
    rows = grid.split("/")
    whole = "." not in grid and len(set(map(len, rows))) == 1
    return (len(rows[0]), len(rows)) if whole and "~" in grid and min(len(rows), len(rows[0])) >= 8 else None


@lru_cache(maxsize=32)
def patches(grid: str) -> dict[Terrain, str]:
    """The outline of each terrain that the map has."""
    areas = defaultdict(list)
    for hex, kind in HexMap(grid=grid).terrain.items():
        areas[kind].append(hex)
    return {kind: outline(areas[kind], cut_at(grid)) for kind in GROUNDS if kind in areas}


@lru_cache(maxsize=32)
def _shore(grid: str) -> str:
    return outline(HexMap(grid=grid).land, cut_at(grid))


def washes(ground: HexMap, sheet: Sheet, stamps: Stamps) -> Svg:
    """The sea with its ripples, the land, and a patch of colour for each terrain."""
    shore, sea = stamps.shape(_shore(ground.grid)), GROUNDS["sea"].fill
    ripples = ((_RIPPLE, 30, 0.45), (sea, 28, 1), (_RIPPLE, 18, 0.8), (sea, 16, 1), (_RIPPLE, 8, 1))
    water: Child = [
        tag("rect", fill=sea, **sheet),
        (tag("use", href=shore, fill="none", stroke=ink, stroke_width=w, stroke_opacity=o) for ink, w, o in ripples),
    ]
    return join(
        water if ground.sea else None,
        tag("use", href=shore, fill=GROUNDS["plains"].fill),
        (
            tag("use", href=stamps.shape(patch), fill=GROUNDS[kind].fill)
            for kind, patch in patches(ground.grid).items()
            if kind not in ("plains", "sea")
        ),
        tag("use", href=shore, fill="none", stroke=_SHORE, stroke_width=1.4),
    )


def drawing_at(hex: Hex, kind: Terrain) -> Svg:
    column, row = hexes.position(hex)
    drawings = GROUNDS[kind].drawings
    return drawings[(column * 31 + row * 57) ** 2 % 101 % len(drawings)]


def tiled(ground: HexMap, bare: Collection[Hex], stamps: Stamps) -> Svg:
    """The drawings of every hex but `bare`, as one pattern for each terrain, so that size costs nothing."""
    return join(
        (
            tag("use", href=stamps.shape(patch), fill=pattern(kind, stamps))
            for kind, patch in patches(ground.grid).items()
        ),
        (stamps.use(_cover(ground.terrain[hex]), *centre(hex)) for hex in bare if hex in ground.land),
    )


def pattern(kind: Terrain, stamps: Stamps) -> str:
    """A fill that puts a terrain's drawing in every hex."""
    inside = join(tag("use", href=f"#{stamps.define(drawing)}", x=x, y=y) for drawing, x, y in _tile(kind))
    size = {"width": 45 * _TILE_COLUMNS, "height": 2 * HALF_HEIGHT * _TILE_ROWS}
    return f"url(#{stamps.define(inside, 'pattern', patternUnits='userSpaceOnUse', x=-22, y=-HALF_HEIGHT, **size)})"


@cache
def _tile(kind: Terrain) -> list[tuple[Svg, int, int]]:
    """The last hex of a low column hangs over the tile's foot, so it comes again at the head."""
    found = []
    for column in range(_TILE_COLUMNS):
        for row in range(-(column % 2), _TILE_ROWS):
            if drawing := drawing_at(hexes.name(column, row % _TILE_ROWS), kind):
                found.append((drawing, 45 * column + 22, HALF_HEIGHT * (2 * row + column % 2 + 1)))
    return found


@cache
def _cover(kind: Terrain) -> Svg:
    return tag("ellipse", cy=3, rx=23, ry=19, fill=GROUNDS[kind].fill)


def grid_lines(sheet: Sheet, stamps: Stamps, opacity: float) -> Svg:
    edges = "M-15-26H15L30 0 15 26H-15M30 0H60M75-26L60 0 75 26"
    lines = path(edges, "none", stroke=INK, stroke_width=0.8, transform=move(15, HALF_HEIGHT))
    fill = stamps.define(lines, "pattern", patternUnits="userSpaceOnUse", x=-15, y=-HALF_HEIGHT, width=90, height=52)
    return tag("rect", fill=f"url(#{fill})", fill_opacity=opacity, **sheet)


def rivers(ground: HexMap, runs: Iterable[Sequence[Hex]], stamps: Stamps) -> Svg | None:
    """A river that runs on into a hex of sea is drawn as far as the shore."""
    d = "".join(curve([centre(hex) for hex in run]) for run in runs if len(run) > 1)
    if not d:
        return None
    line = stamps.shape(d)
    return tag(
        "g",
        tag("use", href=line, stroke=RIVER, stroke_width=7),
        tag("use", href=line, stroke="#b4d3dc", stroke_width=3.6),
        fill="none",
        stroke_linecap="round",
        stroke_linejoin="round",
        clip_path=stamps.clip(tag("use", href=stamps.shape(_shore(ground.grid)))),
    )
