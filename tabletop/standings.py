"""Who is ahead. The news says when a seat's place changes, and the ending shows the whole table."""

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Score:
    """A line of the standings: a player, a team, or a side that nobody plays.

    `ties` are compared in order between equal points, the higher first. `working` says how the points add up.
    """

    name: str
    seats: Sequence[str]
    points: float
    ties: Sequence[float] = ()
    working: Sequence[str] = ()

    @property
    def merit(self) -> tuple[float, ...]:
        return (self.points, *self.ties)


@dataclass(frozen=True)
class Standings:
    """`unit` heads the column of points, as in "Influence". `tie_break` says how equal points are parted."""

    scores: Sequence[Score]
    unit: str = "Points"
    tie_break: str = ""
    rule: str | None = None

    def placed(self) -> list[tuple[int, Score]]:
        """The best first, each with its place. Those that no tie-break parts share a place."""
        ordered = sorted(self.scores, key=lambda score: score.merit, reverse=True)
        return [(1 + sum(other.merit > score.merit for other in ordered), score) for score in ordered]

    def place_of(self, seat: str) -> int | None:
        return next((place for place, score in self.placed() if seat in score.seats), None)
