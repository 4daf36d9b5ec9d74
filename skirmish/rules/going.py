"""The kinds of ground that a figure can stand on, and the house numbers for each (RH9)."""

from typing import Annotated, Literal, NamedTuple

from pydantic import Field

from skirmish.rules.terrain import LARGEST_TABLE, Fixed

Going = Literal["open", "road", "rough", "woods", "marsh", "field", "hill", "ford"]
GIVES_COVER = ("rough", "woods", "field")
WET = ("marsh", "ford")

Pace = Annotated[float, Field(ge=1, le=48, description="Inches a turn (RH9).")]
Depth = Annotated[float, Field(ge=1.5, le=LARGEST_TABLE, description="Inches (RH9).")]
Modifier = Annotated[int, Field(ge=-10, le=10, description="Added to the d10 (RH9).")]


class GroundNumbers(Fixed):
    road: Pace = Field(10, title="Move on a road or bridge")
    woods: Pace = Field(4, title="Move in woods")
    marsh: Pace = Field(3, title="Move in marsh")
    field: Pace = Field(6, title="Move through crops")
    hill: Pace = Field(6, title="Move on a hill")
    ford: Pace = Field(3, title="Move through a ford")
    woods_sight: Depth = Field(3, title="Sight through woods")
    field_sight: Depth = Field(8, title="Sight through crops")
    doorway: Depth = Field(1.5, title="A figure looks through a door from within")
    shot_uphill: Modifier = Field(-1, title="Shooting up at a hill")
    shot_wading: Modifier = Field(1, title="Shooting at a figure in marsh or a ford")
    higher_ground: Modifier = Field(1, title="Fighting from a hill against a figure below")
    batterers: int = Field(3, title="Figures that can batter one gate", description="Each turn (RH10).", ge=1, le=20)


class Paces(NamedTuple):
    """All the numbers that the ground's geometry depends on."""

    open: float = 8
    rough: float = 4
    numbers: GroundNumbers = GroundNumbers()

    def on(self, going: Going, pace: float, rough_pace: float) -> float:
        """Inches a turn, for a figure that makes `pace` in the open and at most `rough_pace` in the rough."""
        if going == "open":
            return pace
        if going == "road":
            return pace * self.numbers.road / self.open
        if going == "rough":
            return min(pace, rough_pace)
        return min(pace, float(getattr(self.numbers, going)) * rough_pace / self.rough)

    @property
    def slowest(self) -> float:
        numbers = self.numbers
        return min(self.rough, numbers.road, numbers.woods, numbers.marsh, numbers.field, numbers.hill, numbers.ford)

    def slowness(self, going: Going) -> float:
        """How many inches of open ground one inch of this is worth."""
        return self.open / self.on(going, self.open, self.rough)
