"""The table for a campaign's battle, from the terrain, river and walls of its hex (RH19).

The defenders have the top of the table, and the attackers the bottom.
"""

from collections.abc import Iterator
from math import cos, sin, tau
from random import Random
from typing import Literal

from skirmish.rules.forces import ATTACKERS, DEFENDERS, Zone
from skirmish.rules.terrain import Area, AreaKind, Building, Crossing, Gate, River, Road, Spot, Terrain, Wall
from tabletop.battles import Ground

SIZE = 36
MIDDLE = SIZE / 2
CAMP = (MIDDLE, 6.0)
WALL_AT = 12
RIVER_AT = 19
STONE_FROM, ONE_BREACH_FROM = 2, 3  # What the walls add in the quick way.

# Each patch has a kind, a middle and a radius.
PATCHES: dict[str, list[tuple[AreaKind, Spot, float]]] = {
    "plains": [("field", (6, 23), 3.5), ("hill", (29, 15), 4), ("woods", (33, 25), 2.5)],
    "desert": [("hill", (7, 16), 4.5), ("rough", (29, 23), 3.5)],
    "forest": [("woods", (4, 15), 4.5), ("woods", (31, 21), 5), ("woods", (11, 23), 3), ("woods", (26, 14), 2.5)],
    "hills": [("hill", (12, 11), 5.5), ("hill", (29, 20), 5), ("rough", (5, 23), 3)],
    "mountains": [("hill", (18, 9), 6), ("rough", (3, 18), 6), ("rough", (33, 19), 6), ("hill", (32, 17), 4)],
    "marsh": [("marsh", (5, 17), 4.5), ("marsh", (29, 22), 4.5), ("marsh", (24, 15), 2.5), ("woods", (10, 24), 2)],
}
HOUSES = [(3, 2), (8, 1), (13, 0.5), (20, 0.5), (25, 1), (30, 2), (1, 7), (32, 7)]


def terrain_kind(ground: Ground) -> str:
    return ground.terrain if ground.terrain in PATCHES else "plains"


def has_town(ground: Ground) -> bool:
    return ground.assault or ground.walls > 0


def camp_name(ground: Ground) -> str:
    return "the market" if has_town(ground) else "the camp"


def zones() -> list[Zone]:
    return [
        Zone(key="south", name="the attackers' ground", side=ATTACKERS, points=_box(2, 27, SIZE - 2, SIZE - 1)),
        Zone(key="north", name="the defenders' ground", side=DEFENDERS, points=_box(2, 4, SIZE - 2, WALL_AT - 1)),
    ]


def landscape(ground: Ground, rng: Random) -> Terrain:
    """`rng` shifts the patches a little and may mirror them, so that no two places look the same."""
    road = Road(key="road", points=((MIDDLE, SIZE), (MIDDLE, CAMP[1])), kind="trail")
    return Terrain(
        width=SIZE,
        depth=SIZE,
        surface="sand" if ground.terrain == "desert" else "grass",
        areas=tuple(_patches(ground, rng)),
        rivers=(_river(rng),) if ground.river else (),
        crossings=tuple(_crossings()) if ground.river else (),
        roads=(road,) if ground.river or has_town(ground) else (),
        buildings=tuple(_houses()) if has_town(ground) else (),
        walls=tuple(_walls(ground.walls)),
        gates=(_gate(ground.walls),) if ground.walls > 0 else (),
        landmarks={
            camp_name(ground).split()[-1]: CAMP,
            "west-flank": (5, MIDDLE - 3),
            "centre": (MIDDLE, MIDDLE - 3),
            "east-flank": (SIZE - 5, MIDDLE - 3),
        },
    )


def _box(left: float, top: float, right: float, bottom: float) -> tuple[Spot, ...]:
    return (left, top), (right, top), (right, bottom), (left, bottom)


def _patches(ground: Ground, rng: Random) -> Iterator[Area]:
    mirrored = rng.random() < 0.5
    for number, (kind, (x, y), radius) in enumerate(PATCHES[terrain_kind(ground)], 1):
        x, y = (SIZE - x if mirrored else x) + rng.uniform(-1, 1), y + rng.uniform(-1, 1)
        corners = []
        for step in range(9):
            reach, angle = radius * rng.uniform(0.85, 1.15), tau * step / 9
            corners.append((_on_table(x + reach * cos(angle)), _on_table(y + reach * sin(angle))))
        yield Area(key=f"{kind}-{number}", kind=kind, points=tuple(corners))


def _on_table(inches: float) -> float:
    return round(min(SIZE, max(0, inches)), 1)


def _river(rng: Random) -> River:
    """It bends only between its crossings."""
    course = [
        (x, RIVER_AT + (0 if x % 12 else round(rng.uniform(-1, 1), 1))) for x in (0, 4, 8, 12, 16, 20, 24, 28, 32, 36)
    ]
    return River(key="river", points=tuple(course), width=2)


def _crossings() -> Iterator[Crossing]:
    places: list[tuple[str, Literal["bridge", "ford"], float]] = [
        ("west-ford", "ford", 6),
        ("bridge", "bridge", MIDDLE),
        ("east-ford", "ford", SIZE - 6),
    ]
    for key, kind, x in places:
        yield Crossing(key=key, kind=kind, points=((x, RIVER_AT - 2), (x, RIVER_AT + 2)), width=4)


def _houses() -> Iterator[Building]:
    for number, (x, y) in enumerate(HOUSES, 1):
        yield Building(key=f"house-{number}", points=_box(x, y, x + 3, y + 2))


def _walls(strength: float) -> Iterator[Wall]:
    """The gaps are the breaches that the besiegers have made."""
    if strength <= 0:
        return
    runs = [(0, 8), (13, SIZE)] if strength >= ONE_BREACH_FROM else [(0, 8), (13, 23), (28, SIZE)]
    for number, (left, right) in enumerate(runs, 1):
        kind: Literal["stone", "stockade"] = "stone" if strength >= STONE_FROM else "stockade"
        yield Wall(key=f"rampart-{number}", kind=kind, points=((left, WALL_AT), (right, WALL_AT)))


def _gate(strength: float) -> Gate:
    ends = (MIDDLE - 2, WALL_AT), (MIDDLE + 2, WALL_AT)
    return Gate(key="gate", points=ends, held_by=DEFENDERS, strength=min(10, 6 + round(strength)))
