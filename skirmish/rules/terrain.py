"""The table itself, as a scenario lays it out."""

from collections.abc import Iterator
from typing import Annotated, Self

from pydantic import AfterValidator, ConfigDict, Field, model_validator

from tabletop.model import Model
from tabletop.table_types import Name

LARGEST_TABLE = 240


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
Inch = Annotated[float, Field(ge=0, le=LARGEST_TABLE)]
Across = Annotated[Inch, Field(title="Across")]
Down = Annotated[Inch, Field(title="Down")]
Place = Annotated[tuple[Across, Down], Field(title="Place")]
Hut = Annotated[tuple[Across, Down, Annotated[float, Field(title="Radius", ge=0.5, le=10)]], Field(title="Hut")]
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
Wall = Annotated[tuple[Place, ...], Field(title="Run of stockade", min_length=2, max_length=20)]
Key = Annotated[str, Field(min_length=1, max_length=80), AfterValidator(_can_be_typed)]


class Fixed(Model):
    """Hashable, so that the geometry made from it can be cached."""

    model_config = ConfigDict(frozen=True)


class Landmark(Fixed):
    key: Key
    name: Name = Field(title="Name")


class Trail(Landmark):
    model_config = ConfigDict(title="Trail")

    points: tuple[Place, ...] = Field(
        title="Its course", description="From the table's edge to the village.", min_length=2, max_length=12
    )
    post: Place = Field(title="The sentry's post")
    width: float = Field(3.5, title="Width", description="Inches.", ge=1, le=12)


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


class Terrain(Fixed):
    size: float = Field(title="Side of the table", description="Inches.", ge=12, le=LARGEST_TABLE)
    village: Box = Field(title="The village", description="Everything outside it is rough, but for the trails (R1).")
    compound: tuple[Place, ...] = Field(title="Corners of the compound", min_length=3, max_length=20)
    stockade: tuple[Wall, ...] = Field((), title="Stockade", description="Leave a gap for each gate.", max_length=10)
    huts: tuple[Hut, ...] = Field((), title="Huts", max_length=40)
    shelter: float = Field(1, title="Anything built gives cover within", description="Inches (RH5).", ge=0, le=6)
    fields: tuple[Box, ...] = Field((), title="Fields", description="The cattle wander in them.", max_length=10)
    trails: tuple[Trail, ...] = Field((), title="Trails", max_length=12)
    quarters: tuple[Quarter, ...] = Field(title="Sleeping places", description="One unit to each (R4).", max_length=24)
    pens: tuple[Pen, ...] = Field((), title="Pens of captives", max_length=10)
    landmarks: dict[Annotated[Key, Field(title="Name")], Place] = Field(
        {}, title="Other landmarks", description="Places that an order can name.", max_length=30
    )

    def __hash__(self) -> int:
        return hash((self.size, self.stockade, self.huts))

    def posts(self) -> Iterator[tuple[str, Spot]]:
        """Where deployment puts figures."""
        yield from ((f"The sentry's post on {trail.name}", trail.post) for trail in self.trails)
        yield from ((quarter.name, quarter.at) for quarter in self.quarters)
        yield from ((f"A guard's post at {pen.name}", post) for pen in self.pens for post in pen.guards)

    @model_validator(mode="after")
    def _fits_the_table(self) -> Self:
        places = [*self.posts(), *((f"The landmark “{key}”", at) for key, at in self.landmarks.items())]
        places += [(trail.name, point) for trail in self.trails for point in trail.points]
        places += [("The village", self.village[2:]), *(("A field", box[2:]) for box in self.fields)]
        places += [("The compound", corner) for corner in self.compound]
        if name := next((name for name, at in places if max(at) > self.size), None):
            raise ValueError(f"{name} is off the table, which is {self.size:g} inches square.")
        for trail in self.trails:
            if not {0, self.size} & set(trail.points[0]):
                raise ValueError(f"{trail.name} must start on the table's edge.")
        keys = [each.key for each in (*self.trails, *self.quarters, *self.pens)]
        if twice := next((key for key in keys if keys.count(key) > 1), None):
            raise ValueError(f"Two trails, sleeping places or pens are called “{twice}”.")
        return self
