"""A turn as it can be watched again. A side with secrets has its own reel, beside the public one."""

from typing import Literal, NamedTuple

from skirmish.rules.state import Pose, Side
from skirmish.rules.terrain import Spot
from tabletop.events import Fact
from tabletop.model import Model

Way = Literal["regalia", "guns", "driven-off", "beaten-off", "time", "ruling", "objectives", "tie"]


class Mark(NamedTuple):
    """A figure as it is drawn."""

    key: str
    unit: str
    x: float
    y: float
    pose: Pose
    weapon: str
    wounded: bool
    posted: bool


class Things(Model):
    """Everything on the table that isn't a figure. The regalia is None when nobody watching knows where it is."""

    mist: bool
    alarm: bool
    regalia: Spot | None
    carrier: str | None
    fuses: list[Spot]
    ruined: list[str]
    freed: list[str]
    cattle: list[Spot]
    hidden: list[str] = []  # The units that are still hidden.
    deploying: bool = False


class Scene(Model):
    marks: list[Mark]
    things: Things


class Stroke(NamedTuple):
    """A shot or a blow from one place to another, or a blast or a shout where both are the same."""

    kind: Literal["shot", "arrow", "blow", "blast", "shout"]
    start: Spot
    end: Spot
    hit: bool


class Beat(Model):
    """One event. Each die is its sides and its face."""

    text: str
    rule: str | None
    dice: list[tuple[int, int]] = []
    strokes: list[Stroke] = []


class Act(Model):
    """One phase: who walked where, what happened, and how the table differed afterwards."""

    title: str
    tracks: dict[str, list[Spot]]
    beats: list[Beat]
    changed: list[Mark]
    vanished: list[str]
    things: Things
    dawn: bool = False  # It belongs to the next turn, and comes before that turn's orders.


class Reel(Model):
    turn: int
    start: Scene
    acts: list[Act]

    def end(self) -> Scene:
        """The table when the turn's fighting was over."""
        return self.scene_after([act for act in self.acts if not act.dawn])

    def scene_after(self, acts: list[Act]) -> Scene:
        marks, things = {mark.key: mark for mark in self.start.marks}, self.start.things
        for act in acts:
            marks |= {mark.key: mark for mark in act.changed}
            marks, things = {key: mark for key, mark in marks.items() if key not in act.vanished}, act.things
        return Scene(marks=list(marks.values()), things=things)

    def from_dawn(self, before: "Reel | None", latest: bool) -> "Reel":
        """The turn with its own dawn, filmed at the end of `before`. The latest turn keeps the next dawn too."""
        acts = [act for act in self.acts if latest or not act.dawn]
        dawn = next((act for act in before.acts if act.dawn), None) if before else None
        if not before or not dawn:
            return Reel(turn=self.turn, start=self.start, acts=acts)
        # A ruling may have changed the table since, so the dawn ends where this turn really began.
        night, keys = before.end(), {mark.key for mark in self.start.marks}
        dawn.changed = [mark for mark in self.start.marks if mark not in night.marks]
        dawn.vanished, dawn.things = [mark.key for mark in night.marks if mark.key not in keys], self.start.things
        return Reel(turn=self.turn, start=night, acts=[dawn, *acts])


class TurnSeen(Fact, name="turn-seen"):
    reel: Reel


class TurnPlayed(Fact, name="turn-played"):
    reel: Reel


class BattleBegun(Fact, name="battle-begun"):
    scenario: str
    attackers: int
    defenders: int


class AlarmRaised(Fact, name="alarm-raised"):
    turn: int
    cause: str


class AlarmStilled(Fact, name="alarm-stilled"):
    pass


class BattleEnded(Fact, name="battle-ended"):
    turn: int
    winner: Side | None
    way: Way
    reason: str = ""
    attackers: int
    defenders: int
    guns: int
    captives: int
    attackers_lost: int
    defenders_lost: int
    defenders_fled: int
