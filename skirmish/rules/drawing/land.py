"""Everything on the table that never moves, drawn once."""

from collections.abc import Iterator
from functools import lru_cache
from random import Random

from skirmish.rules.drawing import buildings, countryside
from skirmish.rules.drawing.scale import INCH as INCH
from skirmish.rules.drawing.scale import INK as INK
from skirmish.rules.drawing.scale import at as at
from skirmish.rules.drawing.scale import rectangle, runs
from skirmish.rules.drawing.scale import scaled as scaled
from skirmish.rules.drawing.scale import use as use
from skirmish.rules.ground import middle
from skirmish.rules.terrain import River, Road, Spot, Terrain
from skirmish.rules.works import between, works_of
from tabletop.drawing.svg import SERIF, Child, Svg, join, path, tag, text, text_width


def box_of(terrain: Terrain) -> tuple[float, float, float, float]:
    """The table, as an SVG's `viewBox`."""
    return 0, 0, terrain.width * INCH, terrain.depth * INCH


def frame_of(terrain: Terrain) -> tuple[float, float, float, float]:
    """The same for the play page, whose frame is never tall and never a mere slit. The table is in its middle."""
    width = max(terrain.width, terrain.depth)
    depth = max(terrain.depth, width * 0.6)
    return (terrain.width - width) / 2 * INCH, (terrain.depth - depth) / 2 * INCH, width * INCH, depth * INCH


def _labels(terrain: Terrain) -> Iterator[tuple[str, Spot]]:
    yield from ((each.name, (each.at[0], each.at[1] + 4.2)) for each in terrain.quarters if not each.compound)
    yield from ((pen.name, (pen.middle[0], pen.box[3] + 1.3)) for pen in terrain.pens)
    for each in terrain.features():
        if not each.name:
            continue
        x, y = middle(each.points)
        if isinstance(each, Road | River):
            # Near its start, since its middle is where it is likely to be crossed.
            x, y = each.points[1] if len(each.points) > 2 else between(each.points[0], each.points[1], 0.2)
        elif each not in terrain.areas:
            y = max(point[1] for point in each.points) + getattr(each, "width", 0) / 2 + 1.2
        yield each.name, (x, y + 0.3)


def _names(terrain: Terrain, rulings: list[list[int]]) -> Svg:
    """The words that an order by mail can use, and a ruler along two edges."""
    size = 3.5 + max(terrain.width, terrain.depth) * 0.11
    places = []
    for name, (x, y) in _labels(terrain):
        if terrain.holds((x, y - 5)) or terrain.holds((x, y)):
            half = text_width(name, size) / INCH / 2 + 0.3
            places.append((name, min(max(x, half), terrain.width - half), min(max(y, 2.6), terrain.depth - 0.6), half))
    across, down = rulings
    down = [mark for mark in down if not any(x - half < 2 and abs(y - mark) < 1.3 for _, x, y, half in places)]
    return tag(
        "g",
        tag("g", (text(name, x * INCH, y * INCH) for name, x, y, _ in places), fill="#4d3c20", stroke="#e9dfbb"),
        tag(
            "g",
            (text(str(mark), mark * INCH, size + 0.5) for mark in across),
            (text(str(mark), size * 0.85, mark * INCH + size / 3) for mark in down),
            fill="#fbf6e6",
            stroke="#2f4427",
        ),
        font_family=SERIF,
        font_size=size,
        text_anchor="middle",
        stroke_width=size * 0.23,
        stroke_linejoin="round",
        paint_order="stroke",
    )


def _picture(terrain: Terrain, address: str) -> Svg | None:
    if not terrain.backdrop or not address:
        return None
    box = terrain.backdrop.model_dump(include={"left", "top", "width", "height"})
    x, y, width, height = (side * INCH for side in box.values())
    return tag("image", href=address, x=x, y=y, width=width, height=height, preserveAspectRatio="none")


def _country(terrain: Terrain, whims: Random) -> list[Child]:
    return [
        countryside.areas(terrain),
        tag("polygon", points=scaled(terrain.compound), fill=countryside.YARD) if terrain.compound else None,
        countryside.hills(terrain),
        countryside.roads(terrain),
        countryside.rivers(terrain),
        (countryside.crossing(terrain, each) for each in terrain.crossings),
        countryside.plants(terrain, whims),
        map(buildings.building, terrain.buildings),
    ]


def _outlines(terrain: Terrain) -> list[Child]:
    roofs = runs((*each.points, each.points[0]) for each in terrain.buildings)
    return [countryside.outlines(terrain), path(roofs, INK, fill_opacity=0.15, stroke=INK, stroke_width=0.8)]


@lru_cache(maxsize=8)
def land(terrain: Terrain, picture_url: str = "") -> Svg:
    """Definitions of `land`, and of each ruin and each pen's captives. Any terrain can be drawn, faults and all."""
    works, picture = works_of(terrain), _picture(terrain, picture_url)
    pictured = bool(picture and terrain.backdrop and terrain.backdrop.shows_terrain)
    longest = max(terrain.width, terrain.depth)
    gap = 4 if longest < 28 else 8 if longest <= 120 else 16
    across, down = rulings = [list(range(gap, int(side), gap)) for side in (terrain.width, terrain.depth)]
    grid = runs([*([(x, 0), (x, terrain.depth)] for x in across), *([(0, y), (terrain.width, y)] for y in down)])
    everything = tag(
        "g",
        countryside.surface(terrain, Random(1)),
        picture,
        _outlines(terrain) if pictured else _country(terrain, Random(2)),
        path(grid, stroke=INK, opacity=0.09, stroke_width=0.7),
        map(buildings.pen, terrain.pens),
        buildings.walls(works, faint=pictured),
        map(buildings.gate, terrain.gates),
        _names(terrain, rulings),
        id="rr-land",
        clip_path="url(#rr-table)",
    )
    table = tag("clipPath", rectangle((0, 0, terrain.width, terrain.depth)), id="rr-table")
    return join(table, countryside.TEXTURES, everything, buildings.ruins(works), map(buildings.captives, terrain.pens))
