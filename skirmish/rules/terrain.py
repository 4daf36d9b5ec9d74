"""The table itself, as a scenario lays it out. A place is inches across and down from the top left.

The model takes whatever an editor can draw, such as a thing that is off the table or a ford on dry land.
`ground_faults.py` says what is wrong with those, and `ground.py` gives each thing its effect.
"""

from collections import Counter
from collections.abc import Iterator
from math import dist
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, ConfigDict, Field, model_validator

from tabletop.model import Model
from tabletop.scenarios import PictureKey
from tabletop.table_types import Name

SMALLEST_TABLE, LARGEST_TABLE = 4, 240
MOST_SEGMENTS = 5000  # The straight pieces of all walls and buildings.
MOST_WALL = 12_000  # Their length in inches.
MOST_BENDS = 1500  # The corners of all areas, rivers and roads.
MOST_GATES = 400


def _has_an_inside(box: tuple[float, ...]) -> tuple[float, ...]:
    left, top, right, bottom = box
    if right - left < 2 or bottom - top < 2:
        raise ValueError("The right must be at least 2 inches past the left, and the bottom as far past the top.")
    return box


def _can_be_typed(key: str) -> str:
    if not key.replace("-", "").isalnum() or key != key.lower():
        raise ValueError(f"“{key}” can't be typed in an order: use small letters, digits and hyphens.")
    return key


Spot = tuple[float, float]
Inch = Annotated[float, Field(ge=-LARGEST_TABLE, le=2 * LARGEST_TABLE)]
Place = Annotated[
    tuple[Annotated[Inch, Field(title="Across")], Annotated[Inch, Field(title="Down")]], Field(title="Place")
]
Box = Annotated[
    tuple[
        Annotated[Inch, Field(title="Left")],
        Annotated[Inch, Field(title="Top")],
        Annotated[Inch, Field(title="Right")],
        Annotated[Inch, Field(title="Bottom")],
    ],
    Field(title="Rectangle"),
    AfterValidator(_has_an_inside),
]
Key = Annotated[str, Field(min_length=1, max_length=80), AfterValidator(_can_be_typed)]
Label = Annotated[str, Field(title="Name", max_length=80, pattern=r"^[^\x00-\x1f\x7f]*$")]
Outline = Annotated[tuple[Place, ...], Field(title="Its corners", min_length=3, max_length=200)]
Course = Annotated[tuple[Place, ...], Field(title="Its course", min_length=2, max_length=200)]
Ends = Annotated[tuple[Place, Place], Field(title="Its ends")]
Side = Annotated[float, Field(ge=SMALLEST_TABLE, le=LARGEST_TABLE, description="Inches.")]
AreaKind = Literal["woods", "hill", "marsh", "field", "rough", "fallow", "clearing"]


class Fixed(Model):
    """Hashable, so that the geometry made from it can be cached."""

    model_config = ConfigDict(frozen=True)


class Feature(Fixed):
    """Anything on the table. One that has a name is labelled with it."""

    key: Key
    name: Label = ""


class Building(Feature):
    """Solid: nobody enters it or sees through it. For rooms that can be entered, use thin walls and doors."""

    points: Outline
    kind: Literal["hut", "house", "tower"] = Field("house", title="Drawn as")


class Wall(Feature):
    """Stops feet, eyes, shots and blows. A stockade or a stone wall needs a gap of 2 inches, and a thin one of half."""

    points: tuple[Place, ...] = Field(title="Its course", min_length=2, max_length=MOST_SEGMENTS + 1)
    kind: Literal["stockade", "stone", "thin"] = Field("stone", title="Kind")


class Gate(Feature):
    """A gate or a door. It opens any wall that it lies along, and can also stand in a gap.

    Anyone passes one that nobody holds. Only its holders pass the others, until their enemy forces them.
    """

    points: Ends
    kind: Literal["gate", "door"] = Field("gate", title="Drawn as")
    held_by: Literal["attackers", "defenders"] | None = Field(None, title="Barred by")
    strength: int = Field(8, title="Forced on", description="This or more on a d10, if it is barred.", ge=2, le=10)


class Area(Feature):
    """A later one lies over an earlier one, except that a hill lifts what is on it.

    A fallow field and a clearing are open ground. Cattle wander in fallow fields.
    """

    points: Outline
    kind: AreaKind = Field(title="Kind")


class River(Feature):
    points: Course
    width: float = Field(3, title="Width", description="Inches.", ge=1, le=24)


class Crossing(Feature):
    """It runs from one bank to the other."""

    points: Ends
    kind: Literal["bridge", "ford"] = Field("bridge", title="Kind")
    width: float = Field(3, title="Width", description="Inches.", ge=1, le=12)


class Road(Feature):
    """It lies over every area, but needs a crossing at a river. A trail is as quick as open ground, a road quicker."""

    points: Course
    kind: Literal["road", "trail"] = Field("road", title="Kind")
    width: float = Field(2.5, title="Width", description="Inches.", ge=1, le=12)


class Landmark(Fixed):
    key: Key
    name: Name = Field(title="Name")


class Post(Landmark):
    """Where a sentry may stand. An order names it as KEY-post, so it may share its key with a road."""

    at: Place = Field(title="Where")


class Quarter(Landmark):
    model_config = ConfigDict(title="Sleeping place")

    at: Place = Field(title="Where")
    compound: bool = Field(False, title="It is in the compound")


class Pen(Landmark):
    model_config = ConfigDict(title="Pen")

    box: Box = Field(title="Its sides")
    captives: int = Field(title="Captives", ge=1, le=100)
    guards: tuple[Place, ...] = Field((), title="Its guards' posts", max_length=6)

    @property
    def middle(self) -> Spot:
        left, top, right, bottom = self.box
        return (left + right) / 2, (top + bottom) / 2


class Backdrop(Fixed):
    """A picture under the table. Its box is in inches."""

    picture: PictureKey = Field(title="Picture", min_length=1)
    left: Inch = Field(0, title="Left")
    top: Inch = Field(0, title="Top")
    width: float = Field(title="Width", gt=0, le=4 * LARGEST_TABLE)
    height: float = Field(title="Height", gt=0, le=4 * LARGEST_TABLE)
    shows_terrain: bool = Field(False, title="It shows the terrain", description="So only outlines are drawn over it.")


class Terrain(Fixed):
    width: Side = Field(48, title="Width of the table")
    depth: Side = Field(36, title="Depth of the table")
    surface: Literal["grass", "earth", "sand", "snow", "stone"] = Field("grass", title="Open ground is drawn as")
    backdrop: Backdrop | None = Field(None, title="Picture under the table")
    areas: tuple[Area, ...] = Field((), title="Areas", max_length=150)
    rivers: tuple[River, ...] = Field((), title="Rivers", max_length=20)
    crossings: tuple[Crossing, ...] = Field((), title="Bridges and fords", max_length=40)
    roads: tuple[Road, ...] = Field((), title="Roads and trails", max_length=40)
    buildings: tuple[Building, ...] = Field((), title="Buildings", max_length=300)
    walls: tuple[Wall, ...] = Field((), title="Walls", max_length=MOST_SEGMENTS)
    gates: tuple[Gate, ...] = Field((), title="Gates and doors", max_length=MOST_GATES)
    shelter: float = Field(1, title="Anything built gives cover within", description="Inches (RH5).", ge=0, le=6)
    compound: tuple[Place, ...] = Field((), title="Corners of the compound", max_length=20)
    posts: tuple[Post, ...] = Field((), title="Sentries' posts", max_length=12)
    quarters: tuple[Quarter, ...] = Field(
        (), title="Sleeping places", description="One unit to each (R4).", max_length=24
    )
    pens: tuple[Pen, ...] = Field((), title="Pens of captives", max_length=10)
    landmarks: dict[Annotated[Key, Field(title="Name")], Place] = Field(
        {}, title="Other landmarks", description="Places that an order can name.", max_length=60
    )

    def __hash__(self) -> int:
        """Only a sample of it, since a big map has thousands of walls."""
        return hash((self.width, self.depth, len(self.walls), self.walls[-1:], self.buildings[-1:], self.areas[-1:]))

    @property
    def pastures(self) -> list[Box]:
        """The box round each fallow field."""
        sides = [list(zip(*area.points, strict=True)) for area in self.areas if area.kind == "fallow"]
        return [(min(xs), min(ys), max(xs), max(ys)) for xs, ys in sides]

    def holds(self, spot: Spot) -> bool:
        return 0 <= spot[0] <= self.width and 0 <= spot[1] <= self.depth

    def features(self) -> list[Building | Wall | Gate | Area | River | Crossing | Road]:
        return [*self.areas, *self.rivers, *self.crossings, *self.roads, *self.buildings, *self.walls, *self.gates]

    def stations(self) -> Iterator[tuple[str, Spot]]:
        """Where deployment puts figures."""
        yield from ((f"The sentry's post on {post.name}", post.at) for post in self.posts)
        yield from ((quarter.name, quarter.at) for quarter in self.quarters)
        yield from ((f"A guard's post at {pen.name}", post) for pen in self.pens for post in pen.guards)

    def places(self) -> dict[str, Spot]:
        """What an order can name: a road's start, the middle of a crossing, a barred or named gate or a named area."""
        gates = [gate for gate in self.gates if gate.name or gate.held_by]
        named: list[Gate | Crossing | Area] = [*gates, *self.crossings, *(area for area in self.areas if area.name)]
        places = {
            **{each.key: _middle(each.points) for each in named},
            **self.landmarks,
            **{quarter.key: quarter.at for quarter in self.quarters},
            **{pen.key: pen.middle for pen in self.pens},
            **{road.key: road.points[0] for road in self.roads},
            **{f"{post.key}-post": post.at for post in self.posts},
        }
        return {key: spot for key, spot in places.items() if self.holds(spot)}

    @model_validator(mode="after")
    def _within_limits(self) -> Self:
        runs = [wall.points for wall in self.walls] + [(*each.points, each.points[0]) for each in self.buildings]
        segments = sum(len(run) - 1 for run in runs)
        if segments > MOST_SEGMENTS:
            raise ValueError(f"Walls and buildings have {segments:,} sides, and there is room for {MOST_SEGMENTS:,}.")
        length = sum(sum(map(dist, run, run[1:])) for run in runs)
        if length > MOST_WALL:
            raise ValueError(f"There are {length:,.0f} inches of wall, and there is room for {MOST_WALL:,}.")
        bends = sum(len(each.points) for things in (self.areas, self.rivers, self.roads) for each in things)
        if bends > MOST_BENDS:
            raise ValueError(f"Areas, rivers and roads have {bends:,} corners, and there is room for {MOST_BENDS:,}.")
        return self

    @model_validator(mode="after")
    def _keys_differ(self) -> Self:
        keys = Counter(each.key for things in (self.features(), self.quarters, self.pens) for each in things)
        keys.update(f"{post.key}-post" for post in self.posts)
        for key, count in keys.items():
            if count > 1:
                raise ValueError(f"Two things on the table are called “{key}”.")
        return self


def _middle(points: tuple[Spot, ...]) -> Spot:
    xs, ys = zip(*points, strict=True)
    return round(sum(xs) / len(xs), 2), round(sum(ys) / len(ys), 2)
