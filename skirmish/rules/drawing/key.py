"""The key to a table's ground: a swatch of each kind that is on it, and what it does under these house rules."""

from collections.abc import Iterator
from typing import NamedTuple

from skirmish.rules.drawing import buildings
from skirmish.rules.drawing.countryside import FILLS, FORD, LEAVES, ROAD, SURFACES, TRAIL, WATER
from skirmish.rules.drawing.scale import INK, TIMBER, use
from skirmish.rules.going import Going, Paces
from skirmish.rules.tables import Tables
from skirmish.rules.terrain import Gate
from tabletop.drawing.svg import Child, Svg, path, tag


class Entry(NamedTuple):
    swatch: Svg
    name: str
    effect: str


def _swatch(fill: str, *over: Child) -> Svg:
    square = tag("rect", x=-12, y=-12, width=24, height=24, fill=fill)
    return tag("svg", square, over, viewBox="-12 -12 24 24", aria_hidden="true")


def _band(colour: str, width: float, dashes: str | None = None) -> Svg:
    return path("M-12 0h24", stroke=colour, stroke_width=width, stroke_dasharray=dashes)


def _signed(modifier: int) -> str:
    return f"{modifier:+}".replace("-", "−")


def _country(tables: Tables, open: str) -> dict[str, Entry]:
    numbers, moving = tables.ground, tables.moving
    paces = Paces(moving.open, moving.rough, numbers)

    def move(going: Going) -> str:
        return f'Move {paces.on(going, moving.open, moving.rough):g}"'

    def texture(kind: str) -> Svg:
        return _swatch(FILLS[kind], _band(f"url(#rr-{kind})", 24))

    def trees(kind: str, scale: float) -> Svg:
        return _swatch(FILLS[kind], use("tree", fill=LEAVES[kind][1], transform=f"scale({scale})"))

    cover, wading = (
        f"Cover, {_signed(tables.shooting.cover)} to hit",
        f"No cover, {_signed(numbers.shot_wading)} to hit",
    )
    contours = (tag("circle", r=radius, fill="#f0dca0", fill_opacity=0.5, stroke="#8a7543") for radius in (10, 5))
    height = f"{_signed(numbers.shot_uphill)} to hit from below, and {_signed(numbers.higher_ground)} hand to hand"
    return {
        "open": Entry(_swatch(open), "Open ground", f"{move('open')}."),
        "road": Entry(_swatch(open, _band("#a8935f", 14), _band(ROAD, 12)), "Road", f"{move('road')}."),
        "trail": Entry(_swatch(open, _band(TRAIL, 12)), "Trail", f"{move('open')}."),
        "fallow": Entry(texture("fallow"), "Fallow field", f"{move('open')}."),
        "field": Entry(texture("field"), "Crops", f'{move("field")}. {cover}. See through {numbers.field_sight:g}".'),
        "rough": Entry(trees("rough", 0.6), "Rough", f"{move('rough')}. {cover}."),
        "woods": Entry(trees("woods", 1), "Woods", f'{move("woods")}. {cover}. See through {numbers.woods_sight:g}".'),
        "hill": Entry(_swatch(open, contours), "Hill", f"{move('hill')}. Hides what is behind it. {height}."),
        "marsh": Entry(_swatch(FILLS["marsh"], use("reeds", y=2)), "Marsh", f"{move('marsh')}. {wading}."),
        "river": Entry(_swatch(WATER), "River", "Crossed only by a bridge or a ford."),
        "bridge": Entry(_swatch(WATER, _band("#5f594d", 15), _band("#d6c7a4", 11)), "Bridge", f"{move('road')}."),
        "ford": Entry(
            _swatch(WATER, _band(FORD, 12), _band("#8d8a78", 3, "3 3")), "Ford", f"{move('ford')}. {wading}."
        ),
    }


def _built(tables: Tables, open: str) -> Iterator[Entry]:
    terrain = tables.scenario.terrain
    solid = f'Stops feet, sight and shots. Cover within {terrain.shelter:g}".'
    if terrain.buildings:
        roofs = {"hut": buildings.THATCH, "house": buildings.TILE, "tower": buildings.STONE}
        roof = tag("rect", x=-8, y=-8, width=16, height=16, fill=roofs[terrain.buildings[0].kind], stroke=TIMBER)
        yield Entry(_swatch(open, roof, path("M-8-8L8 8M8-8L-8 8", stroke=TIMBER, opacity=0.6)), "Building", solid)
    if terrain.walls:
        looks = {
            "stockade": (_band(TIMBER, 5), _band("#b0834a", 3, "3 1")),
            "stone": (_band(buildings.MORTAR, 7), _band(buildings.STONE, 5, "5 0.8")),
            "thin": (_band(INK, 1.6),),
        }
        yield Entry(_swatch(open, looks[terrain.walls[0].kind]), "Wall", solid)
    for gate in {(each.held_by, each.held_by and each.strength): each for each in terrain.gates}.values():
        swatch = _swatch(open, buildings.gate(gate.model_copy(update={"points": ((-0.9, 0), (0.9, 0))})))
        yield Entry(swatch, *_gate_words(tables, gate))


def _gate_words(tables: Tables, gate: Gate) -> tuple[str, str]:
    if not gate.held_by:
        return gate.kind.title(), f'Anyone passes. See through it only from within {tables.ground.doorway:g}".'
    holders, most = tables.scenario.side_name(gate.held_by), tables.ground.batterers
    return (
        f"Barred {gate.kind}",
        f"Only {holders} pass. Up to {most} enemies a turn roll a d10: {gate.strength}+ forces it.",
    )


def ground_key(tables: Tables) -> list[Entry]:
    terrain = tables.scenario.terrain
    open = SURFACES[terrain.surface].fill
    present = {"open", *(each.kind for things in (terrain.areas, terrain.roads, terrain.crossings) for each in things)}
    present |= {"river"} if terrain.rivers else set()
    return [*(entry for kind, entry in _country(tables, open).items() if kind in present), *_built(tables, open)]
