"""From a battle map, as it was read, to a table."""

from shapely import LineString

from campaigns.lobby import Refused
from skirmish.battle_maps import BattleMap
from skirmish.rules.terrain import (
    LARGEST_TABLE,
    MOST_GATES,
    MOST_SEGMENTS,
    SMALLEST_TABLE,
    Gate,
    Spot,
    Terrain,
    Wall,
)

# In inches, the finest first. A wall that strays by more could close a doorway.
SMOOTHINGS = (0.02, 0.05, 0.1, 0.2)
# Leaves room for what the GM adds.
MOST_IMPORTED = MOST_SEGMENTS - 200
EXPORT_LESS = "Export a smaller part of the map."


def terrain_of(map: BattleMap) -> tuple[Terrain, list[str]]:
    """Without the picture, and with what the GM should be told. Raises `Refused` and `ValidationError`."""
    if max(map.width, map.height) > LARGEST_TABLE:
        size = f"{map.width:g} by {map.height:g} squares"
        raise Refused(f"The map is {size}, and a table is at most {LARGEST_TABLE} inches each way. {EXPORT_LESS}")
    if len(map.doors) > MOST_GATES:
        raise Refused(f"The map has {len(map.doors):,} doors, and a table has room for {MOST_GATES}. {EXPORT_LESS}")
    walls, notes = _fitted(map.walls)
    terrain = Terrain(
        width=max(map.width, SMALLEST_TABLE),
        depth=max(map.height, SMALLEST_TABLE),
        surface="stone" if map.walls else "grass",
        walls=tuple(Wall(key=f"wall-{number}", kind="thin", points=tuple(run)) for number, run in enumerate(walls, 1)),
        gates=tuple(Gate(key=f"door-{number}", kind="door", points=ends) for number, ends in enumerate(map.doors, 1)),
    )
    return terrain, notes


def _segments(walls: list[list[Spot]]) -> int:
    return sum(len(run) - 1 for run in walls)


def _fitted(walls: list[list[Spot]]) -> tuple[list[list[Spot]], list[str]]:
    """A cave's walls come as thousands of tiny pieces. Smoothing leaves each run's ends where they were."""
    if _segments(walls) <= MOST_IMPORTED:
        return walls, []
    for slack in SMOOTHINGS:
        smoothed = [[(x, y) for x, y in LineString(run).simplify(slack).coords] for run in walls]
        if _segments(smoothed) <= MOST_IMPORTED:
            pieces = f"from {_segments(walls):,} straight pieces to {_segments(smoothed):,}"
            return smoothed, [f"The walls were smoothed {pieces}. None moved by more than {slack:g} inch."]
    raise Refused(f"The walls have {_segments(walls):,} pieces, and there is room for {MOST_IMPORTED:,}. {EXPORT_LESS}")
