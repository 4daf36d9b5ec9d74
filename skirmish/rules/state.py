from typing import Literal

from pydantic import Field

from skirmish.rules.forces import ATTACKERS as ATTACKERS
from skirmish.rules.forces import DEFENDERS as DEFENDERS
from skirmish.rules.forces import SIDES as SIDES
from skirmish.rules.forces import Side as Side
from skirmish.rules.forces import enemy_of as enemy_of
from skirmish.rules.stakes import Toll
from skirmish.rules.tables import Options, Tables
from skirmish.rules.terrain import Spot
from tabletop.model import Model
from tabletop.table import Table

Eyes = tuple[Side, ...]  # The sides whose secrets someone may know.
Pose = Literal["waiting", "asleep", "up", "out", "gone"]
Nerve = Literal["steady", "halted", "falling-back", "routed"]
Deed = Literal["go", "sneak", "charge", "hold", "fire", "dynamite", "pull", "take", "free", "leave", "rejoin"]

CARRY_ON = "carry-on"  # Given in place of an order, it keeps the last one.
ON_TABLE = ("asleep", "up")
IN_PLAY = ("waiting", "asleep", "up")


class Command(Model):
    """An order, which lasts until it is done or changed. `target` is an enemy unit or figure."""

    do: Deed = "hold"
    route: list[Spot] = []
    target: str | None = None


class UnitPlan(Model):
    """A unit's part in a battle plan (RH18). `route` is what is left of its way, and `post` the place that it holds."""

    do: Literal["attack", "hold", "reserve"]
    stance: Literal["bold", "steady", "wary"]
    post: Spot
    route: list[Spot] = []
    target: str | None = None
    marching: bool = False  # Its order for this turn is to follow the route.


class Figure(Model):
    key: str
    name: str
    troop: str
    side: Side
    unit: str
    weapon: str
    at: Spot = (0, 0)
    pose: Pose = "waiting"
    leader: bool = False
    wounded: bool = False
    posted: bool = False
    command: Command | None = None  # Its own, when it is ordered apart from its unit.
    leg: int = 0  # How many waypoints of its order it has passed.
    delay: float = 0  # The part of its next move that is already spent.
    loaded_on: int = 0
    sticks: int = 0
    took_gun: bool = False
    spares: int = 0
    seen: bool = False  # In a raid, an attacker whom the defenders can see.
    fled: bool = False  # It left the table in rout.
    seems: Pose | None = None  # What the sleeping camp believes of a defender who was killed in silence.

    @property
    def guns(self) -> int:
        return self.took_gun + self.spares


class Unit(Model):
    key: str
    name: str
    side: Side
    seat: str
    quality: int
    command: Command = Field(default_factory=Command)
    nerve: Nerve = "steady"
    losses_tested: int = 0
    leader_mourned: bool = False
    hidden: bool = False
    arrives: int = 0  # The turn on which it comes on, if it wasn't there from the start.
    plan: UnitPlan | None = None


class Fuse(Model):
    at: Spot
    seen: bool = False


class Regalia(Model):
    """`believed` is where the defenders last saw it, and `missed` says that they have since found it gone."""

    at: Spot
    carrier: str | None = None
    believed: Spot
    missed: bool = False
    carried_off: bool = False
    taken_by: Side = ATTACKERS


class Granted(Model):
    """What the GM's rulings have added to the battle, or taken from it."""

    turns: int = 0
    figures: int = 0
    sticks: int = 0
    guns: int = 0


class Raid(Model):
    figures: dict[str, Figure]
    units: dict[str, Unit]
    regalia: Regalia | None
    turn: int = 0
    turn_over: bool = False
    stealth: bool = True  # The defenders are shown only the attackers whom they can see.
    held: dict[str, int] = {}  # For how many turns running each place has been held.
    mist: bool
    alarm: int | None = None  # The turn on which it was raised.
    alarm_due: str = ""  # Why it will be raised as this turn is played, by a ruling.
    signal: bool = False
    marching_order: list[str] = []
    wake_first: dict[str, list[str]] = {}
    fuses: list[Fuse] = []
    sticks_spent: int = 0
    ruined: list[str] = []
    freed: list[str] = []
    freed_seen: list[str] = []
    cattle: list[Spot] = []
    granted: Granted = Field(default_factory=Granted)
    handed_over: list[str] = []  # The seats that have left the rest to a bot.
    tolls: dict[Side, Toll] = {}  # What a campaign's battle has cost, once it is over.

    @property
    def alerted(self) -> bool:
        return self.alarm is not None

    @property
    def bearer(self) -> str | None:
        """The key of the figure who has the prize."""
        return self.regalia.carrier if self.regalia else None

    @property
    def guns_off(self) -> int:
        return sum(figure.guns for figure in self.figures.values() if figure.pose == "gone")

    def concealed(self, figure: Figure) -> bool:
        """Whether the enemy and the public are kept from knowing where it is."""
        return self.units[figure.unit].hidden or (self.stealth and figure.side == ATTACKERS and not figure.seen)

    def due(self, unit: str) -> bool:
        return self.units[unit].arrives <= self.turn

    def side(self, side: Side, *poses: str) -> list[Figure]:
        return [figure for figure in self.figures.values() if figure.side == side and figure.pose in poses]

    def members(self, unit: str, *poses: str) -> list[Figure]:
        return [figure for figure in self.figures.values() if figure.unit == unit and figure.pose in poses]

    def command_of(self, figure: Figure) -> Command:
        """A figure at its post stays there, whatever its unit is told."""
        return figure.command or (Command() if figure.posted else self.units[figure.unit].command)

    def order(self, key: str, command: Command) -> None:
        """Give a unit a new order, or one figure an order of its own."""
        if key in self.figures:
            figure = self.figures[key]
            figure.command, figure.leg = command, 0
            figure.posted = figure.posted and command.do in ("hold", "fire") and not command.route
            return
        self.units[key].command = command
        for figure in self.members(key, *IN_PLAY):
            if not figure.command:
                figure.leg = 0
            if figure.posted and command.do == "leave":
                self.order(figure.key, Command(do="leave"))


RaidTable = Table[Raid, Options, Tables]


def last_turn(table: RaidTable) -> int:
    return table.tables.scenario.victory.turns + table.state.granted.turns


def turns_played(table: RaidTable) -> int:
    return table.state.turn if table.state.turn_over or table.outcome else max(0, table.state.turn - 1)
