"""The land under everything: open ground, areas, hills, rivers, roads and trees."""

from collections.abc import Iterator
from math import dist, sqrt
from random import Random
from typing import NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from skirmish.rules.country import band, country_of, deck, united
from skirmish.rules.drawing.scale import INCH, INK, ROUNDED, along, at, curve, loops, rectangle, scaled, use
from skirmish.rules.terrain import Area, Crossing, Spot, Terrain
from skirmish.rules.works import inside_of
from tabletop.drawing.svg import Child, Svg, join, path, tag

MOST_PLANTS = 900  # Of each kind. They are spread more thinly over a big table.
WATER, SHALLOWS, ROAD, TRAIL, YARD = "#6fa3b8", "#a9cdd0", "#e0cfa3", "#cdb27a", "#cfb784"
FORD = "#c4d6c6"
FILLS = {"woods": "#55753f", "rough": "#6f8a52", "marsh": "#8ba888", "field": "#d9bd62", "fallow": "#c4a873"}
LEAVES = {"woods": ("#3f6334", "#34562e", "#4c7039"), "rough": ("#54733f", "#456538", "#638349")}


class Surface(NamedTuple):
    fill: str
    blotch: str
    tuft: str


SURFACES = {
    "grass": Surface("#b7c586", "#a5b873", "#8da35c"),
    "earth": Surface("#dccb9c", "#d3c38e", "#b3ab6e"),
    "sand": Surface("#ead9a8", "#e0c990", "#cdb67c"),
    "snow": Surface("#eef1f2", "#d9e2e8", "#b9c4c9"),
    "stone": Surface("#cbc6ba", "#bdb8ab", "none"),
}


def _pattern(name: str, width: float, height: float, *children: Child) -> Svg:
    return tag("pattern", children, id=f"rr-{name}", width=width, height=height, patternUnits="userSpaceOnUse")


TEXTURES = join(
    tag(
        "g",
        tag("circle", cx=2, cy=3, r=11, fill="#2c4224", opacity=0.35),
        path(
            "M-10 2a5.5 5.5 0 0 1 3-9a6 6 0 0 1 11-2a5.5 5.5 0 0 1 6 8a5.5 5.5 0 0 1-5 9a6 6 0 0 1-10 0a5 5 0 0 1-5-6z"
        ),
        path("M-5-2a5 5 0 0 1 7-3", "none", stroke="#a9c27b", opacity=0.5, stroke_width=1.4, stroke_linecap="round"),
        id="rr-tree",
    ),
    tag(
        "g",
        path("M-7 1h14M-3 3.5h8", stroke="#6a9db0", stroke_width=2.2, stroke_linecap="round"),
        path("M0 0v-7M-1.5 0l-2-5M1.5 0l2.2-5.5", stroke="#44603a", stroke_width=0.9, stroke_linecap="round"),
        id="rr-reeds",
    ),
    _pattern(
        "fallow",
        4.7,
        8.5,
        path("M0 4.2h4.7", stroke="#ad8f5c", stroke_width=3.5),
        tag("circle", cx=2.3, cy=4.2, r=1.3, fill="#8fa054"),
    ),
    _pattern(
        "field",
        4,
        6,
        path("M0 5.4h4", stroke="#c2a348", stroke_width=1.2),
        path("M2 4.6v-3.8M2 3.4l-1.2-1.6M2 3.4l1.2-1.6", stroke="#a3832f", stroke_width=0.55),
    ),
)


def surface(terrain: Terrain, whims: Random) -> Svg:
    """Open ground, mottled so that a big table doesn't look like a sheet of paper."""
    colours, room = SURFACES[terrain.surface], terrain.width * terrain.depth

    def anywhere() -> Spot:
        return whims.uniform(0, terrain.width), whims.uniform(0, terrain.depth)

    blotches = (
        tag("ellipse", rx=whims.uniform(30, 90), ry=whims.uniform(20, 50), transform=at(anywhere()))
        for _ in range(min(120, int(room / 70)))
    )
    tufts = "".join(f"M{scaled([anywhere()])}l-1.5-3m1.5 3v-4m0 4l1.5-3" for _ in range(min(400, int(room / 18))))
    stops = (tag("stop", offset=offset, stop_color=colours.blotch, stop_opacity=1 - offset) for offset in (0, 1))
    return join(
        tag("radialGradient", stops, id="rr-blotch"),
        rectangle((0, 0, terrain.width, terrain.depth), fill=colours.fill),
        tag("g", blotches, fill="url(#rr-blotch)"),
        path(tufts, "none", stroke=colours.tuft, stroke_width=0.8),
    )


def areas(terrain: Terrain) -> Iterator[Svg]:
    """Each as far as no later one lies over it, so a clearing shows the open ground beneath."""
    covered = united([])
    for area in reversed(terrain.areas):
        if area.kind != "hill":
            shape = inside_of(area.points)
            if area.kind != "clearing":
                yield _area(area, loops(united([shape - covered]), soft=area.kind in ("woods", "marsh")))
            covered = united([covered, shape])


def _area(area: Area, outline: str) -> Svg:
    fill = FILLS[area.kind]
    if area.kind in ("field", "fallow"):
        headland = path(outline, fill, stroke="#a88f54", stroke_width=1.2, **ROUNDED)
        return join(headland, path(outline, f"url(#rr-{area.kind})"))
    fringe = path(outline, "none", stroke=fill, stroke_width=7, opacity=0.35, **ROUNDED)
    return join(fringe, path(outline, fill))


def hills(terrain: Terrain) -> Iterator[Svg]:
    """Contours, lit from the top left. They are thin washes, so that a wood or a field on a hill shows through."""
    foot = country_of(terrain).hills
    if foot.is_empty:
        return
    yield path(
        loops(foot, soft=True), "none", stroke="#7a6a3a", stroke_width=8, stroke_dasharray="0.7 3.3", opacity=0.55
    )
    for step in range(4):
        level = foot.buffer(-1.7 * step - 1.2, quad_segs=2).buffer(1.2, quad_segs=4) if step else foot
        if not level.is_empty:
            shade = united([shapely.transform(level, lambda points: np.add(points, (0.4, 0.5))) - level.buffer(-0.1)])
            yield path(loops(shade, soft=True), INK, opacity=0.13)
            yield path(
                loops(level, soft=True), "#f0dca0", fill_opacity=0.3, stroke="#8a7543", stroke_width=0.7, **ROUNDED
            )


def rivers(terrain: Terrain) -> Svg:
    """One layer at a time, so that two which meet run together."""
    strokes = (("#8c9466", 1, 5), (SHALLOWS, 1, 0), (WATER, 0.8, 0), ("#6297b0", 0.4, 0))
    layers = [
        path(curve(river.points), stroke=colour, stroke_width=river.width * INCH * part + more)
        for colour, part, more in strokes
        for river in terrain.rivers
    ]
    courses = "".join(curve(river.points) for river in terrain.rivers)
    ripples = (
        path(courses, stroke="#e3f1f2", opacity=0.6, stroke_width=0.8, stroke_dasharray=dashes, transform=shift)
        for dashes, shift in (("9 27", "translate(-3 -2.5)"), ("0 15 6 22", "translate(3 2.5)"))
    )
    return tag("g", layers, ripples, fill="none", **ROUNDED) if layers else Svg()


def roads(terrain: Terrain) -> Svg:
    """Rivers are drawn over them, so a road that has no crossing is seen to be cut."""
    paved = [road for road in terrain.roads if road.kind == "road"]
    trails = [road for road in terrain.roads if road.kind == "trail"]
    return tag(
        "g",
        (path(curve(road.points), stroke=TRAIL, stroke_width=road.width * INCH) for road in trails),
        (path(curve(road.points), stroke="#a8935f", stroke_width=road.width * INCH + 1.6) for road in paved),
        (path(curve(road.points), stroke=ROAD, stroke_width=road.width * INCH - 0.4) for road in paved),
        (
            path(curve(road.points), stroke=colour, stroke_width=road.width * INCH * 0.42 + more)
            for colour, more in (("#c9b583", 1.2), (ROAD, -1.2))
            for road in paved
        ),
        fill="none",
        **ROUNDED,
    )


def crossing(terrain: Terrain, each: Crossing) -> Svg:
    length, half = dist(*each.points) * INCH, each.width * INCH / 2
    if each.kind == "ford":
        wet = united([deck(each) & united([band(river) for river in terrain.rivers])])
        rows = "".join(f"M{shift} {half * part:.1f}H{length:.1f}" for shift, part in ((0, -0.6), (3, 0), (1, 0.6)))
        stones = path(rows, "none", stroke="#8d8a78", stroke_width=2.6, stroke_dasharray="0.8 5.6", **ROUNDED)
        return join(path(loops(wet), FORD), tag("g", stones, transform=along(*each.points)))
    span, sides = f"M-2 0H{length + 2:.1f}", f"M-3 {-half:.1f}H{length + 3:.1f}M-3 {half:.1f}H{length + 3:.1f}"
    return tag(
        "g",
        path(span, stroke=INK, opacity=0.25, stroke_width=2 * half + 8),
        path(span, stroke="#d6c7a4", stroke_width=2 * half),
        path(span, stroke="#b3a17a", stroke_width=2 * half, stroke_dasharray="0.6 3.4"),
        path(sides, stroke="#5f594d", stroke_width=3.6, stroke_linecap="round"),
        path(sides, stroke="#b5ad9b", stroke_width=2.2, stroke_dasharray="4.4 0.8"),
        transform=along(*each.points),
    )


def _scattered(shape: BaseGeometry, gap: float, whims: Random) -> list[Spot]:
    if shape.is_empty:
        return []
    left, top, right, bottom = shape.bounds
    gap = max(gap, sqrt(shape.area / MOST_PLANTS))
    spots = np.mgrid[top : bottom + gap : gap, left : right + gap : gap][::-1].reshape(2, -1).T
    spots += np.random.default_rng(whims.getrandbits(32)).uniform(-0.38 * gap, 0.38 * gap, spots.shape)
    return [(x, y) for x, y in spots[shapely.contains_xy(shape, spots)].tolist()]


def plants(terrain: Terrain, whims: Random) -> Iterator[Svg]:
    """Only where the going is slow, so that what looks slow is slow."""
    country, table = country_of(terrain), shapely.box(-1, -1, terrain.width + 1, terrain.depth + 1)
    dry = {going: united([(shape & table) - country.water]).buffer(-0.6, 2) for going, shape in country.goings.items()}
    for spot in _scattered(dry.get("marsh", united([])), 2, whims):
        yield use("reeds", transform=at(spot))
    for going, gap, smallest, largest in (("rough", 2.2, 0.6, 1.1), ("woods", 1.6, 0.85, 1.3)):
        for spot in _scattered(dry.get(going, united([])), gap, whims):  # type: ignore[call-overload]
            size = round(whims.uniform(smallest, largest), 2)
            yield use("tree", transform=at(spot, size), fill=whims.choice(LEAVES[going]))


def outlines(terrain: Terrain) -> Iterator[Svg]:
    """Over a picture that shows the land itself: only where each going begins and ends."""
    country = country_of(terrain)
    colours = FILLS | {"road": ROAD, "ford": SHALLOWS}
    shapes = [(shape, colours[going]) for going, shape in country.goings.items() if going != "hill"]
    for shape, colour in [*shapes, (country.hills, "#f0dca0"), (country.water, WATER)]:
        yield path(loops(shape), colour, fill_opacity=0.18, stroke=colour, stroke_width=1, stroke_dasharray="3 2")
