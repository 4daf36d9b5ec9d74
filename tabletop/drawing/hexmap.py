"""The hex map that every game draws. It shows all that it is given, so build its arguments from a seat's view."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from itertools import groupby

from tabletop import hexes
from tabletop.drawing import terrain
from tabletop.drawing.arms import Arms
from tabletop.drawing.glyphs import GROUNDS
from tabletop.drawing.legend import legend as draw_legend
from tabletop.drawing.legend import swatch
from tabletop.drawing.markers import Marker, Stamps, label, pieces, told
from tabletop.drawing.outlines import HALF_HEIGHT, HEXAGON, SIDE, arrow, centre, curve, outline
from tabletop.drawing.palette import INK, PAPER
from tabletop.drawing.svg import SANS, SERIF, Svg, document, join, move, path, tag, text
from tabletop.drawing.terrain import Sheet
from tabletop.hexes import Hex
from tabletop.maps import HexMap, Terrain
from tabletop.scenario_maps import Backdrop

__all__ = ["Marker", "Route", "framed", "hexmap"]

MOST_NAMED = 1000
"""A map with more hexes has letters and numbers along its edges, and only its marked hexes have elements."""
_NARROWEST = 340
_SMALL_PRINT = {"font_family": SANS, "fill": "#6b5f4c"}
_PICTURE = "hexmap-picture"
_HALO: Mapping[str, str | float] = {"stroke": PAPER, "stroke_width": 3, "paint_order": "stroke"}
_GLOW = {**_HALO, "stroke_width": 2, "stroke_opacity": 0.6}  # A picture may be dark anywhere.


@dataclass(frozen=True)
class Route:
    """An arrow from the first hex through the rest, in the colour of its arms. Dashed suits a plan or a trade lane."""

    hexes: Sequence[Hex]
    arms: Arms | None = None
    dashed: bool = False


def hexmap(
    ground: HexMap,
    title: str,
    *,
    owners: Mapping[Hex, Arms] | None = None,
    markers: Iterable[Marker] = (),
    roads: Iterable[Sequence[Hex]] = (),
    routes: Iterable[Route] = (),
    highlight: Collection[Hex] = (),
    houses: Mapping[str, Arms] | None = None,
    legend: bool = True,
    rivers: Iterable[Sequence[Hex]] = (),
    unclaimed: bool = False,
    backdrop: Backdrop | None = None,
    backdrop_url: str = "",
) -> Svg:
    """Each road and river is a run of hexes. The legend under the map has the title, `houses` by name, and the terrain.

    `unclaimed` greys the land that has no owner. A backdrop that is `shown` and has an address covers the terrain.
    """
    picture = _picture(backdrop, backdrop_url) if backdrop and backdrop.shown and backdrop_url else None
    return _draw(
        ground.grid,
        title,
        tuple((owners or {}).items()),
        tuple(markers),
        tuple(map(tuple, roads)),
        tuple(map(tuple, rivers)),
        tuple(replace(route, hexes=tuple(route.hexes)) for route in routes),
        frozenset(highlight),
        tuple((houses or {}).items()) if legend else None,
        unclaimed,
        picture,
    )


@lru_cache(maxsize=16)
def _draw(
    grid: str,
    title: str,
    owned: Sequence[tuple[Hex, Arms]],
    markers: Sequence[Marker],
    roads: Sequence[Sequence[Hex]],
    rivers: Sequence[Sequence[Hex]],
    routes: Sequence[Route],
    highlight: Collection[Hex],
    houses: Sequence[tuple[str, Arms]] | None,
    unclaimed: bool,
    picture: Svg | None,
) -> Svg:
    """Kept, since everyone at a table is shown the same map at the same moment."""
    ground, owners = HexMap(grid=grid), dict(owned)
    standing: dict[Hex, list[Marker]] = defaultdict(list)
    for marker in markers:
        standing[marker.hex].append(marker)
    if strays := {*standing, *owners, *highlight} - ground.terrain.keys():
        raise ValueError(f"{min(strays)} isn't on the map.")
    stamps, sheet = Stamps(title + grid), _sheet(grid)
    large = len(ground.terrain) > MOST_NAMED
    tiled = large or picture is not None
    wild = tuple(hex for hex in ground.land if hex not in owners) if unclaimed else ()
    left, top, width, height = sheet.values()
    margin = 30 if large else 12
    key, key_height = None, 0.0
    if houses is not None:
        key, key_height = draw_legend(title, dict(houses), _swatches(grid, bool(rivers), bool(wild)), width, stamps)
    box = (left - margin, top - margin, width + 2 * margin, height + 2 * margin + key_height)
    lined = {hex for run in (*roads, *rivers) for hex in run}
    cells = (
        _hex(ground, hex, standing.get(hex, []), hex in lined, tiled, stamps)
        for hex in (standing if large else ground.terrain)
    )
    cut = terrain.cut_at(grid)
    land = join(
        terrain.washes(ground, sheet, stamps),
        terrain.tiled(ground, standing, stamps) if tiled else None,
        _greyed(_outline(wild, cut)) if wild else None,
        terrain.rivers(ground, rivers, stamps),
        picture,
        terrain.grid_lines(sheet, stamps, 0.25 if picture else 0.14) if tiled else None,
        _borders(owners, cut, stamps),
    )
    body = join(
        tag("rect", x=box[0], y=box[1], width=box[2], height=box[3], fill=PAPER),
        tag("g", land, clip_path=stamps.clip(tag("rect", **sheet))),
        _roads(roads, stamps),
        _rulers(grid) if large else None,
        tag("g", cells, class_="hexmap-cells", font_size=8.5, **_SMALL_PRINT, **(_GLOW if picture else {})),
        tag(
            "g",
            _frame(sheet),
            (stamps.use(_HIGHLIGHT, *centre(hex)) for hex in hexes.ordered(highlight)),
            map(_route, routes),
            (pieces(hex, standing[hex], stamps) for hex in sorted(standing, key=lambda hex: centre(hex)[::-1])),
            tag("g", (label(hex, here) for hex, here in standing.items()), font_weight=600, **_HALO),
            tag("g", key, transform=move(left, top + height + 6), text_anchor="start"),
            pointer_events="none",
            stroke_linejoin="round",
        ),
    )
    look = {"font_family": SERIF, "text_anchor": "middle", "fill": INK, "data_large": "" if large else None}
    return document(title, box, stamps.definitions(), body, scale=1, class_="hexmap", data_grid=grid, **look)


def framed(picture: Svg, name: str = "Map", *, focus: Hex | None = None) -> Svg:
    """The HTML that lets hexmap.js scroll, zoom and pick from a map.

    `name` tells a page's maps apart. Where the whole map would be too small to read, it opens zoomed in on `focus`.
    """
    buttons = (("out", "−", "Zoom out"), ("in", "+", "Zoom in"), ("fit", "Fit", "Fit the whole map"))
    tools = (tag("button", face, type="button", data_hex_zoom=way, aria_label=said) for way, face, said in buttons)
    switch = tag("button", "Picture", type="button", data_hex_picture="", aria_pressed="true")
    status = tag("div", class_="hexmap-status", role="status")
    return tag(
        "div",
        tag("div", picture, class_="hexmap-scroll", tabindex=0, role="group", aria_label=name),
        tag("div", status, switch if f'class="{_PICTURE}"' in picture else None, tools, class_="hexmap-tools"),
        class_="hexmap-frame",
        data_name=name,
        data_focus=focus,
    )


_HIGHLIGHT = path(HEXAGON, "#ffd54a", fill_opacity=0.3, stroke="#8a5a00", stroke_width=2.2, transform="scale(.9)")
_CELL = path(HEXAGON, "none", stroke=INK, stroke_opacity=0.09, stroke_width=0.8, pointer_events="all")
_UNLINED = path(HEXAGON, "none", pointer_events="all")


@lru_cache(maxsize=32)
def _sheet(grid: str) -> Sheet:
    ground = HexMap(grid=grid)
    xs, ys = zip(*map(centre, ground.terrain), strict=True)
    clear = 0 if ground.sea else 18
    width = max(max(xs) - min(xs) + 2 * (SIDE + clear), _NARROWEST)
    height = max(ys) - min(ys) + 2 * (HALF_HEIGHT + clear)
    return {"x": (min(xs) + max(xs) - width) / 2, "y": min(ys) - HALF_HEIGHT - clear, "width": width, "height": height}


def _frame(sheet: Sheet) -> Svg:
    left, top, width, height = sheet.values()
    outer = {"x": left - 4, "y": top - 4, "width": width + 8, "height": height + 8}
    lines = (tag("rect", stroke_width=0.7, **sheet), tag("rect", stroke_width=2, **outer))
    return tag("g", lines, fill="none", stroke=INK)


@lru_cache(maxsize=32)
def _rulers(grid: str) -> Svg:
    sheet = _sheet(grid)
    columns, rows = (sorted(set(each)) for each in zip(*map(hexes.position, HexMap(grid=grid).terrain), strict=True))
    letters = (text(hexes.name(column, 0)[:-1], 45 * column, sheet["y"] - 11) for column in columns)
    numbers = (text(str(row + 1), sheet["x"] - 17, 2 * HALF_HEIGHT * row + 5) for row in rows)
    return tag("g", letters, numbers, font_size=14, **_SMALL_PRINT)


def _picture(backdrop: Backdrop, address: str) -> Svg:
    """The terrain is still drawn under it, for wherever the picture can't be fetched, as in a letter."""
    down = 2 * HALF_HEIGHT / hexes.ROOT_3
    return tag(
        "image",
        href=address,
        x=backdrop.left * SIDE,
        y=backdrop.top * down,
        width=backdrop.width * SIDE,
        height=backdrop.height * down,
        preserveAspectRatio="none",
        class_=_PICTURE,
    )


def _swatches(grid: str, rivers: bool, unclaimed: bool) -> list[tuple[str, Svg]]:
    found = [(kind.title(), swatch(kind)) for kind in terrain.patches(grid)]
    plain = path(HEXAGON, GROUNDS["plains"].fill, stroke="#8b7040")
    if rivers:
        found.append(
            ("River", join(plain, path("M-22 13Q0 13 0 0T22-13", "none", stroke=terrain.RIVER, stroke_width=7)))
        )
    if unclaimed:
        found.append(("Unclaimed", join(plain, _greyed(HEXAGON))))
    return found


def _greyed(d: str) -> Svg:
    return path(d, "#8d8778", fill_opacity=0.2)


_outline = lru_cache(maxsize=128)(outline)


def _borders(owners: Mapping[Hex, Arms], cut: tuple[int, int] | None, stamps: Stamps) -> list[Svg]:
    """As in an atlas: a pale tint, and a stronger band just inside the border."""
    lands = defaultdict(list)
    for hex, arms in owners.items():
        lands[arms].append(hex)
    drawn = []
    for arms, land in lands.items():
        line = stamps.shape(_outline(tuple(land), cut))
        band = tag(
            "g",
            tag("use", href=line, fill=arms.colour, fill_opacity=0.1, stroke_width=15, stroke_opacity=0.22),
            tag("use", href=line, fill="none", stroke_width=5, stroke_opacity=0.8),
            stroke=arms.colour,
            clip_path=stamps.clip(tag("use", href=line)),
        )
        drawn.append(join(band, tag("use", href=line, fill="none", stroke=INK, stroke_width=0.8)))
    return drawn


def _hex(ground: HexMap, hex: Hex, here: Sequence[Marker], haloed: bool, tiled: bool, stamps: Stamps) -> Svg:
    kind = ground.terrain[hex]
    title = "; ".join([f"{hex}, {kind}", *map(told, here)]) if here else ""
    cell = _UNLINED if tiled else _cell(hex, kind, bare=bool(here))
    return _labelled_cell(hex, kind == "sea", stamps.define(cell), title, haloed)


@lru_cache(maxsize=2048)
def _cell(hex: Hex, kind: Terrain, bare: bool) -> Svg:
    return _with_edge(None if bare else terrain.drawing_at(hex, kind))


@cache
def _with_edge(drawing: Svg | None) -> Svg:
    return join(_CELL, drawing)


@lru_cache(maxsize=2048)
def _labelled_cell(hex: Hex, at_sea: bool, stamp: str, title: str, haloed: bool) -> Svg:
    """Kept, since few hexes change from one turn to the next."""
    return tag(
        "g",
        tag("title", title) if title else None,
        tag("use", href=f"#{stamp}"),
        text(hex, 0, -17 if title else -15, fill="#5d7c80" if at_sea else None, **(_HALO if haloed else {})),
        data_hex=hex,
        transform=move(*centre(hex)),
    )


def _roads(roads: Iterable[Sequence[Hex]], stamps: Stamps) -> Svg | None:
    d = "".join(curve([centre(hex) for hex in road]) for road in roads if len(road) > 1)
    if not d:
        return None
    return tag(
        "g",
        tag("use", href=stamps.shape(d), stroke="#6f5330", stroke_width=4.2),
        tag("use", href=stamps.shape(d), stroke="#f1dfb4", stroke_width=2.2),
        fill="none",
        stroke_linecap="round",
    )


def _route(route: Route) -> Svg | None:
    through = [centre(hex) for hex, _ in groupby(route.hexes)]
    if len(through) < 2:
        return None
    shaft, head = arrow(through)
    colour = route.arms.colour if route.arms else INK
    return join(
        path(shaft, "none", stroke=PAPER, stroke_width=6.5, opacity=0.8),
        path(shaft, "none", stroke=colour, stroke_width=3.5, stroke_dasharray="7 4" if route.dashed else None),
        path(head, colour, stroke=PAPER, stroke_width=2, paint_order="stroke"),
    )
