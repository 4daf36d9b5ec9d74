"""What is built on the land: buildings, walls, gates and pens, and the ruin of each."""

from collections.abc import Iterator
from math import dist

import shapely

from skirmish.rules.drawing.pieces import SIDES
from skirmish.rules.drawing.scale import INCH, INK, ROUNDED, TIMBER, along, at, loops, rectangle, runs, scaled, use
from skirmish.rules.ground import middle, ring
from skirmish.rules.terrain import Building, Gate, Pen, Spot
from skirmish.rules.works import Works, between, inside_of
from tabletop.drawing.svg import Svg, join, number, path, tag

THATCH, TILE, STONE, MORTAR = "#c79a4b", "#b5674a", "#b9b3a5", "#565148"
RUBBLE, CHAR = "#a6926c", "#4d4135"
SHADOW = "translate(2.5 3)"


def building(each: Building) -> Svg:
    outline = scaled(each.points)
    roofs = {"hut": _thatch, "house": _tiles, "tower": _battlements}
    return join(tag("polygon", points=outline, fill=INK, opacity=0.25, transform=SHADOW), roofs[each.kind](each.points))


def _thatch(corners: tuple[Spot, ...]) -> Svg:
    centre = middle(corners)
    shaded = [centre, corners[-1], *corners[: len(corners) * 3 // 8]]
    return join(
        tag("polygon", points=scaled(corners), fill=THATCH, stroke=TIMBER, stroke_width=1.2, **ROUNDED),
        tag("polygon", points=scaled(shaded), fill=TIMBER, opacity=0.22),
        path(runs([centre, corner] for corner in corners), stroke="#8d672c", stroke_width=0.7),
        tag("circle", r=2.2, fill=TIMBER, transform=at(centre)),
    )


def _tiles(corners: tuple[Spot, ...]) -> Svg:
    """Courses of tiles follow the eaves. A house of four sides has a hipped roof as well."""
    shape = inside_of(corners)
    courses = "".join(loops(shape.buffer(-0.38 * step, join_style="mitre")) for step in range(1, 12))
    roof = join(
        tag("polygon", points=scaled(corners), fill=TILE, stroke="#5e3222", stroke_width=1.2, **ROUNDED),
        path(courses, "none", stroke="#8f4a33", stroke_width=0.5),
    )
    if len(corners) != 4 or shape.area < 0.99 * shape.convex_hull.area or shape.is_empty:
        return roof
    a, b, c, d = corners if dist(*corners[:2]) >= dist(*corners[1:3]) else (*corners[1:], corners[0])
    one, other = between(a, d, 0.5), between(b, c, 0.5)
    hip = min(0.5, dist(b, c) / 2 / (dist(one, other) or 1))
    one, other = between(one, other, hip), between(other, one, hip)
    lee = max([a, b, other, one], [d, c, other, one], key=lambda slope: sum(middle(slope)))
    return join(
        roof,
        tag("polygon", points=scaled(lee), fill=INK, opacity=0.22),
        path(runs([[a, one, other, b], [d, one], [c, other]]), "none", stroke="#6f3826", stroke_width=1.1, **ROUNDED),
    )


def _battlements(corners: tuple[Spot, ...]) -> Svg:
    shape = inside_of(corners)
    parapet, floor = (loops(shape.buffer(-inset, join_style="mitre")) for inset in (0.25, 0.5))
    return join(
        tag("polygon", points=scaled(corners), fill=STONE, stroke=MORTAR, stroke_width=1.2, **ROUNDED),
        path(parapet, "none", stroke="#7d776b", stroke_width=4, stroke_dasharray="2.2 3.6"),
        path(floor, "#9d978a", stroke=MORTAR, stroke_width=0.7),
    )


def pen(each: Pen) -> Svg:
    posts = rectangle(each.box, fill="none", stroke=TIMBER, stroke_width=3, stroke_dasharray="0.1 6.9", **ROUNDED)
    return join(rectangle(each.box, fill="#b99f70", stroke=TIMBER, stroke_width=1.2), posts)


def captives(each: Pen) -> Svg:
    left, top, right, bottom = each.box
    spots = ring(each.middle, min(right - left, bottom - top) * 0.28, min(each.captives, 10))
    chain = tag("polygon", points=scaled(spots), fill="none", stroke="#4a4a4a", stroke_dasharray="1.5 1")
    people = (tag("circle", r=2.6, fill="#f1e7d0", stroke=INK, stroke_width=0.8, transform=at(spot)) for spot in spots)
    return tag("g", chain, people, id=f"rr-captives-{each.key}")


def _courses(works: Works, kind: str) -> str:
    cuts = [
        [[round(part, 3) for part in end] for end in cut[:2]] for cut in works.sections.values() if cut.kind == kind
    ]
    merged = shapely.line_merge(shapely.MultiLineString(cuts)).simplify(0.005)
    return runs(shapely.get_coordinates(line).tolist() for line in shapely.get_parts(merged).tolist())


def walls(works: Works, faint: bool) -> Iterator[Svg]:
    """`faint` is for over a picture that shows them."""
    for kind in sorted({cut.kind for cut in works.sections.values()}):
        line = _courses(works, kind)
        if faint:
            strokes = [path(line, stroke="#fff", opacity=0.35, stroke_width=1.1), path(line, stroke_width=0.45)]
        elif kind == "thin":
            strokes = [path(line, stroke_width=1.6)]
        elif kind == "stockade":
            logs = path(line, stroke="#b0834a", stroke_width=3, stroke_dasharray="0.1 3.9")
            strokes = [path(line, stroke=TIMBER, stroke_width=5), logs]
        else:
            blocks = path(line, stroke=STONE, stroke_width=5, stroke_dasharray="5 0.8", stroke_linecap="butt")
            strokes = [path(line, stroke=MORTAR, stroke_width=7), blocks]
        shadow = None if faint or kind == "thin" else path(line, opacity=0.22, stroke_width=6, transform=SHADOW)
        yield tag("g", shadow, strokes, fill="none", stroke=INK, **ROUNDED)


def gate(each: Gate) -> Svg:
    """A barred one has a bar in its holders' colour."""
    length, thick = dist(*each.points) * INCH, 4 if each.kind == "gate" else 1.8
    leaf = tag("rect", y=-thick / 2, width=length, height=thick, fill="#c8964f", stroke=TIMBER, stroke_width=thick / 5)
    parts = [leaf]
    if each.kind == "gate":
        parts.append(path(f"M{number(length / 2)} -2v4", stroke=TIMBER))
        parts += [tag("rect", x=x - 3, y=-4, width=6, height=8, rx=1, fill=TIMBER) for x in (-1.5, length + 1.5)]
    if each.held_by:
        bar = f"M{number(length * 0.15)} 0H{number(length * 0.85)}"
        parts.append(path(bar, stroke=SIDES[each.held_by], stroke_width=thick * 0.6, stroke_linecap="round"))
    return tag("g", parts, transform=along(*each.points))


def ruins(works: Works) -> Iterator[Svg]:
    """Each is laid over what it replaces."""
    for name, width in (("breach", 11), ("crack", 3.4)):
        gap = path("M0 0h40", stroke=RUBBLE, stroke_width=width)
        splinters = path("M2 0h38", stroke=CHAR, stroke_width=width * 0.36, stroke_dasharray="1 6 1.5 9")
        yield tag("g", gap, splinters, id=f"rr-{name}")
    cuts = [(key, cut[:2], cut.kind == "thin") for key, cut in works.sections.items()]
    cuts += [(key, each.gate.points, each.gate.kind == "door") for key, each in works.gateways.items()]
    for key, ends, thin in cuts:
        stretched = f"{along(*ends)} scale({number(dist(*ends) / 4, 2)} 1)"
        yield use("crack" if thin else "breach", id=f"rr-ruin-{key}", transform=stretched)
    for key, each in works.buildings.items():
        corners, count = each.points, len(each.points)
        beams = runs([corners[one % count], corners[(one + count // 2 - count // 8) % count]] for one in (0, 2, 3))
        scorch = tag("polygon", points=scaled(corners), fill=RUBBLE, stroke=RUBBLE, stroke_width=9, **ROUNDED)
        embers = path(beams, stroke=CHAR, stroke_width=1.8, stroke_dasharray="6 4")
        yield tag("g", scorch, embers, id=f"rr-ruin-{key}")
