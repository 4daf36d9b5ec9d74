"""Reads a Universal VTT battle map (.dd2vtt, .uvtt, .df2vtt): JSON that holds a picture, its walls and its doors."""

import base64
import json
import math
from dataclasses import dataclass
from itertools import pairwise
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, Field, FiniteFloat, ValidationError

from tabletop.text_files import Unreadable
from tabletop.wording import counted

MOST_BYTES = 50 * 1024 * 1024
MOST_VALUES = 500_000
ENDINGS = (".dd2vtt", ".uvtt", ".df2vtt")
EXPORT_IT = "In your map maker, export the map as Universal VTT (.dd2vtt, .uvtt or .df2vtt)."
# Map makers round, so a wall along the picture's edge may be written a hair outside it.
HAIR = 0.005

Spot = tuple[float, float]
Segment = tuple[Spot, Spot]


@dataclass(frozen=True)
class BattleMap:
    """In inches from the picture's top left, one to a square.

    `picture` is a file that nobody has checked yet, or is empty. `notes` tell the GM what was changed or left out.
    """

    width: float
    height: float
    walls: list[list[Spot]]
    doors: list[Segment]
    picture: bytes
    notes: list[str]


class Point(BaseModel):
    x: Annotated[FiniteFloat, Field(ge=-1e9, le=1e9)]
    y: Annotated[FiniteFloat, Field(ge=-1e9, le=1e9)]


class Resolution(BaseModel):
    map_size: Point
    map_origin: Point | None = None


class Portal(BaseModel):
    bounds: list[Point] = Field(min_length=2)
    closed: bool | None = None


def _as_lines(written: Any) -> Any:
    """Some programs write null for no walls, and a lone wall without the list around it."""
    if isinstance(written, list) and written and isinstance(written[0], dict):
        return [written]
    return written or []


class MapFile(BaseModel):
    resolution: Resolution
    line_of_sight: Annotated[list[list[Point]], BeforeValidator(_as_lines)] = []
    objects_line_of_sight: Annotated[list[list[Point]], BeforeValidator(_as_lines)] = []
    portals: list[Portal] | None = None
    image: str | None = None


def read_battle_map(data: bytes) -> BattleMap:
    """Raises `Unreadable`. Give it at most `MOST_BYTES + 1` bytes of a file."""
    file = _parse(data)
    size = file.resolution.map_size
    if size.x < 1 or size.y < 1:
        raise Unreadable(f"The map is {size.x:g} by {size.y:g} squares, and must be at least 1 each way.")
    # A cropped export keeps every wall of the whole map, and measures them from the whole map's corner.
    origin = file.resolution.map_origin or Point(x=0, y=0)

    def inside(line: list[Point]) -> list[list[Spot]]:
        return _clipped([(point.x - origin.x, point.y - origin.y) for point in line], size.x, size.y)

    portals = file.portals or []
    walls = [inside(line) for line in (*file.line_of_sight, *file.objects_line_of_sight)]
    doors = [inside([portal.bounds[0], portal.bounds[-1]]) for portal in portals]
    windows = sum(1 for portal, kept in zip(portals, doors, strict=True) if kept and portal.closed is False)
    picture = _picture(file.image or "")

    notes = []
    if not picture:
        notes.append("The file has no picture that can be read, so it brings only walls and doors.")
    if [] in walls or [] in doors:
        left_out = f"{counted(walls.count([]), 'wall')} and {counted(doors.count([]), 'door')}"
        notes.append(f"Left out, for lying outside the picture or having no length: {left_out}.")
    if windows:
        notes.append(f"The file can’t tell a window from an open door. It has {windows}, and each is taken for a door.")
    return BattleMap(
        width=size.x,
        height=size.y,
        walls=[run for runs in walls for run in runs],
        doors=[(run[0], run[-1]) for runs in doors for run in runs],
        picture=picture,
        notes=notes,
    )


def _parse(data: bytes) -> MapFile:
    if len(data) > MOST_BYTES:
        raise Unreadable("The file is over the limit of 50 MB. Export the map with fewer pixels to a square.")
    # A picture's text has no commas or brackets. Without this count, 50 MB of points would take gigabytes to read.
    if data.count(b",") + data.count(b"[") > MOST_VALUES:
        raise Unreadable("The file has too many walls to read. Export a smaller part of the map.")
    if not data.strip():
        raise Unreadable(f"The file is empty. {EXPORT_IT}")
    try:
        written = json.loads(data, strict=False)
    except json.JSONDecodeError as error:
        if error.doc.lstrip().startswith("{"):
            place = f"line {error.lineno}, column {error.colno}"
            raise Unreadable(f"The file is damaged or cut short, at {place}. Export the map again.") from error
        written = None
    except (ValueError, RecursionError):
        written = None
    if not isinstance(written, dict) or "resolution" not in written:
        raise Unreadable(f"The file is not a Universal VTT map. {EXPORT_IT}")
    try:
        return MapFile.model_validate(written)
    except ValidationError as error:
        fault = error.errors(include_input=False)[0]
        place = " › ".join(str(step + 1 if isinstance(step, int) else step) for step in fault["loc"])
        cause = "is missing" if fault["type"] == "missing" else "isn’t what a Universal VTT map has there"
        raise Unreadable(f"In the file, “{place}” {cause}. Export the map again.") from error


def _picture(text: str) -> bytes:
    """Web-based map makers leave “data:image/png;base64,” in front, and some drop the padding."""
    try:
        return base64.urlsafe_b64decode(text.rpartition(",")[2] + "==")
    except ValueError:
        return b""


def _clipped(line: list[Spot], width: float, height: float) -> list[list[Spot]]:
    """The runs of a line that lie on the picture or along its edge."""
    runs: list[list[Spot]] = []
    for segment in pairwise(line):
        part = _part_inside(segment, width, height)
        if part is None:
            continue
        if runs and runs[-1][-1] == part[0]:
            runs[-1].append(part[1])
        else:
            runs.append(list(part))
    return runs


def _part_inside(segment: Segment, width: float, height: float) -> Segment | None:
    (x, y), (end_x, end_y) = ((_snapped(x, width), _snapped(y, height)) for x, y in segment)
    across, down = end_x - x, end_y - y
    first, last = 0.0, 1.0
    for start, change, limit in ((x, across, width), (y, down, height)):
        if change:
            enters, leaves = sorted((-start / change, (limit - start) / change))
            first, last = max(first, enters), min(last, leaves)
        elif not 0 <= start <= limit:
            return None
    if first >= last:
        return None
    one, other = (
        (_snapped(round(x + across * share, 6), width), _snapped(round(y + down * share, 6), height))
        for share in (first, last)
    )
    return (one, other) if math.dist(one, other) else None


def _snapped(inches: float, limit: float) -> float:
    if -HAIR <= inches <= 0:
        return 0.0
    return limit if limit <= inches <= limit + HAIR else inches
