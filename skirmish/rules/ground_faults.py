"""What is wrong with a table. Each problem's place is a thing's key, or a spot written as "across,down"."""

from collections.abc import Iterable, Iterator

import shapely
from shapely import LineString, Point
from shapely.geometry.base import BaseGeometry

from skirmish.rules.country import band, deck, united
from skirmish.rules.ground import Ground, ground_of, middle
from skirmish.rules.terrain import Area, Building, Crossing, Gate, River, Road, Spot, Terrain, Wall
from skirmish.rules.works import inside_of
from tabletop.scenarios import Problem

Thing = Building | Wall | Gate | Area | River | Crossing | Road
NOUNS = {"woods": "wood", "rough": "rough ground", "fallow": "fallow field", "stone": "wall", "thin": "wall"}


def place_of(spot: Spot) -> list[str]:
    return [f"{round(spot[0], 1):g},{round(spot[1], 1):g}"]


def called(thing: Thing) -> str:
    kind = "river" if isinstance(thing, River) else thing.kind
    x, y = middle(thing.points)
    return f"“{thing.name}”" if thing.name else f"The {NOUNS.get(kind, kind)} at {x:.0f}/{y:.0f}"


def ground_problems(
    terrain: Terrain, places: Iterable[tuple[str, Spot]], from_edge: bool = True, dynamite: bool = False
) -> Iterator[Problem]:
    """`places` are where figures must be able to stand and to get to, each with the words that name it.

    With `from_edge`, somebody comes on at the table's edge. With `dynamite`, a way can be blown to a place.
    """
    ground = ground_of(terrain)
    if ground.room.is_empty:
        yield Problem("There is nowhere on the table to stand.", place_of((terrain.width / 2, terrain.depth / 2)))
        return
    standable = []
    for name, spot in places:
        if ground.free(spot):
            standable.append((name, spot))
        else:
            yield Problem(f"{name} is {obstacle_at(ground, spot)}.", place_of(spot))
    yield from _cut_off(ground, standable, from_edge, dynamite)
    for key, spot in terrain.landmarks.items():
        if not terrain.holds(spot):
            yield Problem(f"The landmark “{key}” is off the table.", place_of(spot))
    for pen in terrain.pens:
        if not terrain.holds(pen.box[:2]) or not terrain.holds(pen.box[2:]):
            yield Problem(f"{pen.name} is off the table.", [pen.key])
    for thing, words in _slips(ground):
        yield Problem(f"{called(thing)} {words}.", [thing.key], warning=True)


def obstacle_at(ground: Ground, spot: Spot) -> str:
    """Why nobody can stand there."""
    if not ground.terrain.holds(spot):
        return f"off the table, which is {ground.width:g} by {ground.depth:g} inches"
    if built := ground.within(spot, 0.45):
        return f"in a {ground.works.nouns(built[0])[0].removeprefix('section of ')}"
    return "in a river" if ground.country.water.dwithin(Point(spot), 0.2) else "in a pen"


def _cut_off(ground: Ground, places: list[tuple[str, Spot]], from_edge: bool, dynamite: bool) -> Iterator[Problem]:
    """Each must be in the largest part of the table that has any of them."""
    parts: list[BaseGeometry] = sorted(shapely.get_parts(ground.room).tolist(), key=lambda part: -part.area)
    edge = shapely.box(0, 0, ground.width, ground.depth).boundary
    entered = [part for part in parts if part.intersects(edge)] if from_edge else parts
    if not entered:
        yield Problem("The table's whole edge is blocked, so nobody can come on.", place_of((0, 0)))
        return

    def part_of(spot: Spot) -> BaseGeometry:
        return parts[int(shapely.distance(parts, Point(spot)).argmin())]

    found = [(name, spot, part_of(spot)) for name, spot in places]
    main = next((part for part in entered if any(part is each for _, _, each in found)), entered[0])
    for name, spot, part in found:
        if part is not main:
            mend = " without dynamite" if dynamite else ". Give it a gate, a bridge or a ford"
            yield Problem(
                f"{name} can't be reached from the rest of the table{mend}.", place_of(spot), warning=dynamite
            )


def _slips(ground: Ground) -> Iterator[tuple[Thing, str]]:
    """Things that do no harm, but don't do what they look as if they would."""
    terrain, table = ground.terrain, shapely.box(0, 0, ground.width, ground.depth)
    rivers, water = united([band(river) for river in terrain.rivers]), ground.country.water
    for thing in terrain.features():
        if not any(map(terrain.holds, thing.points)) and not _shape(thing).intersects(table):
            yield thing, "is off the table"
        elif isinstance(thing, Building | Area) and _shape(thing).is_empty:
            yield thing, "has no inside"
        elif isinstance(thing, Crossing) and not deck(thing).intersects(rivers):
            yield thing, "isn't on a river"
        elif isinstance(thing, Crossing) and any(rivers.buffer(-0.4).contains(Point(end)) for end in thing.points):
            yield thing, "doesn't reach from bank to bank"
        elif isinstance(thing, Road) and _shape(thing).intersects(water):
            yield thing, "meets a river where there is no bridge or ford"
        elif isinstance(thing, Gate) and not _shape(thing).intersects(ground.room):
            yield thing, "is blocked, or too narrow to pass. A thick wall needs a gate of 2 inches"


def _shape(thing: Thing) -> BaseGeometry:
    return inside_of(thing.points) if isinstance(thing, Building | Area) else LineString(thing.points)
