"""A scene on its terrain. `static/skirmish/scene.js` draws the same layers from the same definitions."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from math import dist
from random import Random
from typing import NamedTuple

from skirmish.rules.drawing.aims import aim_pieces, label_boxes, marked
from skirmish.rules.drawing.kit import KIT, Kit, kit_of, kits
from skirmish.rules.drawing.land import INCH, INK, at, box_of, land, scaled, use
from skirmish.rules.drawing.pieces import PALE, PIECES, SIDES, UNITS, prize
from skirmish.rules.ground import middle
from skirmish.rules.reel import Mark, Reel, Scene
from skirmish.rules.scenario import Scenario
from skirmish.rules.tables import Tables
from tabletop.drawing.svg import SERIF, Svg, document, join, path, tag, text, text_width


class Colours(NamedTuple):
    name: str
    side: str
    colour: str


def unit_colours(tables: Tables) -> dict[str, Colours]:
    scenario = tables.scenario
    return {
        company.key: Colours(company.name, side, UNITS[index % len(UNITS)])
        for side, companies in (("attackers", scenario.attackers), ("defenders", scenario.defenders))
        for index, company in enumerate(companies)
    }


def leaders(tables: Tables) -> list[str]:
    scenario = tables.scenario
    return [key for _, entry, key, _ in scenario.roster() if scenario.leads(entry)]


def definitions(tables: Tables, backdrop: str = "") -> Svg:
    terrain, whims = tables.scenario.terrain, Random(3)
    _, _, width, depth = box_of(terrain)
    wisps = (
        tag("ellipse", cx=whims.uniform(0, width), cy=whims.uniform(0, depth), rx=width / 4, ry=depth / 14, opacity=0.4)
        for _ in range(14)
    )
    veil = tag("rect", width=width, height=depth, fill="#eef2f4", opacity=0.3)
    mist = tag("g", veil, wisps, id="rr-mist", fill="url(#rr-wisp)", clip_path="url(#rr-table)")
    wanted = tables.scenario.parts.prize
    return tag(
        "defs",
        PIECES,
        KIT,
        aim_pieces(tables.scenario),
        prize(wanted.shape) if wanted else None,
        land(terrain, backdrop),
        mist,
    )


@lru_cache(maxsize=1024)
def _figure(mark: Mark, unit: Colours, leader: bool, kit: Kit, wanted: bool, hidden: bool) -> Svg:
    extras = [mark.weapon, *["leader"] * leader, *["wounded"] * mark.wounded] if mark.pose == "up" else []
    mount, armour = kit if mark.pose == "up" else ("", "")
    pieces = ["marked" if wanted and mark.pose != "out" else "", mount, f"{unit.side}-{mark.pose}", armour, *extras]
    parts = map(use, filter(None, pieces))
    return tag("g", parts, transform=at((mark.x, mark.y), 1.1), fill=unit.colour, opacity=0.55 if hidden else None)


def _labels(scene: Scene, units: dict[str, Colours], scenario: Scenario) -> Iterator[Svg]:
    """Each unit's name, in the nearest gap to its figures."""
    terrain = scenario.terrain
    taken = label_boxes(scenario) + [(mark.x, mark.y, 0.6) for mark in scene.marks if mark.pose != "out"]
    taken += [(*scene.things.regalia, 0.8)] if scene.things.regalia else []
    for key, unit in units.items():
        spots = [
            (mark.x, mark.y) for mark in scene.marks if mark.unit == key and mark.pose != "out" and not mark.posted
        ]
        if not spots:
            continue
        name = f"{unit.name} (hidden)" if key in scene.things.hidden else unit.name
        (x, y), half = min(spots, key=lambda spot: dist(spot, middle(spots))), text_width(name, 1.15) / 2
        offsets = [(across * half, down * 0.7) for across in (0, -0.7, 0.7, -1.4, 1.4) for down in range(-9, 10)]
        for across, down in sorted(offsets, key=lambda offset: dist(offset, (0, -0.5))):
            place = min(max(x + across, half), terrain.width - half), min(max(y + down, 2), terrain.depth - 1)
            if not any(abs(place[0] - x) < half + room and abs(place[1] - y) < 1.35 for x, y, room in taken):
                break
        taken.append((*place, half))
        yield text(name, place[0] * INCH, place[1] * INCH + 4, fill=SIDES[unit.side])


def layers(tables: Tables, scene: Scene, name: str, under: Svg | None = None) -> Svg:
    """`name` keeps this scene's mask apart from the others on a page."""
    terrain, things, units, starred = tables.scenario.terrain, scene.things, unit_colours(tables), leaders(tables)
    _, _, width, depth = box_of(terrain)
    eyes = [(mark.x, mark.y) for mark in scene.marks if mark.pose == "up" and units[mark.unit].side == "defenders"]
    reach = (tables.mist.sight if things.alarm else tables.sentry.reach) * INCH
    clearings = (tag("circle", r=reach * 1.1, fill="url(#rr-clearing)", transform=at(eye)) for eye in eyes)
    mask = tag("mask", tag("rect", width=width, height=depth, fill="#fff"), clearings, id=f"rr-{name}")
    watch = (tag("circle", r=reach, transform=at(eye)) for eye in eyes if not things.alarm)
    fallen_first = sorted(scene.marks, key=lambda mark: (mark.pose != "out", mark.y))
    lifted = 0.9 if things.carrier else 0
    kitted, wanted = kits(tables), marked(tables.scenario)

    def figure(mark: Mark) -> Svg:
        key, hidden = mark.key, mark.unit in things.hidden
        return _figure(mark, units[mark.unit], key in starred, kit_of(kitted, key), key in wanted, hidden)

    return join(
        use("zones") if things.deploying else None,
        use("aims"),
        (use(f"ruin-{key}") for key in things.ruined),
        (use(f"captives-{pen.key}") for pen in terrain.pens if pen.key not in things.freed),
        (use("cow", transform=at(cow)) for cow in things.cattle),
        join(mask, use("mist", mask=f"url(#rr-{name})")) if things.mist else None,
        tag("g", watch, fill="none", stroke=SIDES["defenders"], stroke_dasharray="2 4", opacity=0.6),
        under,
        (use("fuse", transform=at(fuse)) for fuse in things.fuses),
        map(figure, fallen_first),
        use("regalia", transform=at((things.regalia[0], things.regalia[1] - lifted))) if things.regalia else None,
        tag(
            "g",
            _labels(scene, units, tables.scenario),
            font_family=SERIF,
            font_size=12.5,
            font_weight=700,
            text_anchor="middle",
            stroke=PALE,
            stroke_width=3,
            stroke_linejoin="round",
            paint_order="stroke",
        ),
    )


def traces(tables: Tables, reel: Reel) -> Svg:
    """Where a turn's figures walked, and where its shots and blasts fell."""
    units = unit_colours(tables)
    marks: Iterable[Mark] = (*reel.start.marks, *(mark for act in reel.acts for mark in act.changed))
    sides = {mark.key: units[mark.unit].side for mark in marks}
    tracks = [(sides.get(key, "attackers"), track) for act in reel.acts for key, track in act.tracks.items()]
    strokes = [stroke for act in reel.acts for beat in act.beats for stroke in beat.strokes]
    shots = "".join(f"M{scaled([each.start, each.end])}" for each in strokes if each.kind in ("shot", "arrow"))
    walked = {side: "".join(f"M{scaled(track)}" for whose, track in tracks if whose == side) for side in SIDES}
    return join(
        (path(d, "none", stroke=SIDES[side], opacity=0.4, stroke_width=1.3) for side, d in walked.items() if d),
        path(shots, stroke=INK, opacity=0.5, stroke_width=0.7, stroke_dasharray="2 3") if shots else None,
        (
            tag("circle", r=tables.dynamite.blast * INCH, fill="#f08a24", opacity=0.5, transform=at(each.start))
            for each in strokes
            if each.kind == "blast"
        ),
    )


def picture(tables: Tables, scene: Scene, title: str, backdrop: str = "") -> Svg:
    box = box_of(tables.scenario.terrain)
    return document(title, box, definitions(tables, backdrop), use("land"), layers(tables, scene, "sight"))
