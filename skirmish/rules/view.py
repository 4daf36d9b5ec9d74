"""What a seat, the GM or the public may know."""

from typing import NamedTuple

from pydantic import Field, SkipValidation

from skirmish.rules import sight
from skirmish.rules.ground import Ground, ground_of
from skirmish.rules.progress import Aim, aims_of, known_holds
from skirmish.rules.reel import Mark, Scene, Things
from skirmish.rules.stakes import Toll
from skirmish.rules.state import (
    ATTACKERS,
    DEFENDERS,
    IN_PLAY,
    SIDES,
    Command,
    Eyes,
    Figure,
    Nerve,
    Pose,
    RaidTable,
    Side,
    Unit,
    UnitPlan,
    last_turn,
)
from skirmish.rules.tables import Fought, Tables
from skirmish.rules.terrain import Spot
from tabletop.model import Model
from tabletop.seats import GM, Seat


class Token(Model):
    """A figure. What follows `posted` is known only to its own side."""

    key: str
    name: str
    troop: str
    side: Side
    unit: str
    at: Spot
    pose: Pose
    weapon: str
    leader: bool
    wounded: bool
    posted: bool
    command: Command | None = None
    reloading: bool = False
    sticks: int = 0
    guns: int = 0


class Banner(Model):
    """A unit. Only its own side knows its order and plan, and the nerve of raiders and of a hidden unit."""

    key: str
    name: str
    side: Side
    seat: str
    quality: int
    nerve: Nerve | None
    command: Command | None
    hidden: bool = False
    arrives: int = 0
    plan: UnitPlan | None = None


class Footing(NamedTuple):
    """What a rehearsal needs of a figure besides its token. Of an enemy there is only the place, unrounded."""

    at: Spot
    leg: int = 0
    delay: float = 0
    loaded_on: int = 0
    spares: int = 0


class RaidView(Model):
    """`guns_off` is None for those who can't know it. `regalia_last_seen` is where the defenders would look."""

    me: str
    side: Side | None
    sides: dict[str, Side]
    names: dict[str, str]
    commander: bool
    turn: int
    last_turn: int
    over: bool
    alarm_due: bool
    signal: bool
    figures: list[Token]
    units: list[Banner]
    things: Things
    regalia_last_seen: Spot | None
    guns_off: int | None
    wake_first: list[str]
    aims: list[Aim]
    fought: Fought
    handed_over: bool
    tolls: list[Toll]
    held: dict[str, int] = Field(exclude=True, repr=False)
    winner: Side | None = Field(exclude=True, repr=False)
    marching_order: list[str] = Field(exclude=True, repr=False)
    footings: SkipValidation[dict[str, Footing]] = Field(exclude=True, repr=False)
    routes: SkipValidation[dict[str, list[Spot]]] = Field(exclude=True, repr=False)  # With the waypoints now passed.
    tables: SkipValidation[Tables] = Field(exclude=True, repr=False)

    @property
    def ground(self) -> Ground:
        return ground_of(self.tables.scenario.terrain, self.things.ruined, self.tables)

    @property
    def all_seeing(self) -> bool:
        """Whether the viewer knows what the attackers do. A hidden unit is a secret even so."""
        return self.guns_off is not None

    @property
    def by_plans(self) -> bool:
        return self.fought == "plans"

    @property
    def team(self) -> bool:
        """Whether the viewer shares a side."""
        return list(self.sides.values()).count(self.side) > 1 if self.side else False

    @property
    def my_units(self) -> list[Banner]:
        return [unit for unit in self.units if unit.seat == self.me]

    @property
    def obedient_units(self) -> list[Banner]:
        return [unit for unit in self.my_units if unit.nerve != "routed" and self.members(unit.key)]

    def members(self, unit: str, *poses: str) -> list[Token]:
        return [figure for figure in self.figures if figure.unit == unit and figure.pose in (poses or IN_PLAY)]

    def of_side(self, side: Side, *poses: str) -> list[Token]:
        return [figure for figure in self.figures if figure.side == side and figure.pose in (poses or IN_PLAY)]

    def scene(self) -> Scene:
        marks = [
            Mark(each.key, each.unit, *each.at, each.pose, each.weapon, each.wounded, each.posted)
            for each in self.figures
            if each.pose not in ("waiting", "gone")
        ]
        return Scene(marks=marks, things=self.things)


def _ahead(command: Command, leg: int) -> Command:
    return Command(do=command.do, route=command.route[leg:], target=command.target)


def _footing(figure: Figure, own: bool) -> Footing:
    return Footing(figure.at, figure.leg, figure.delay, figure.loaded_on, figure.spares) if own else Footing(figure.at)


def side_of(seat: Seat) -> Side:
    return ATTACKERS if seat.side.lower() == ATTACKERS else DEFENDERS


def view_of(table: RaidTable, viewer: str) -> RaidView:
    raid, seat, prize = table.state, table.seats.get(viewer), table.state.regalia
    side = side_of(seat) if seat else None
    open_table = viewer == GM or table.outcome is not None
    eyes: Eyes = SIDES if open_table else (side,) if side else ()
    all_seeing = sight.informed(raid, eyes)
    legs: dict[str, int] = {}
    for figure in raid.figures.values():
        if figure.pose == "up" and not figure.command and not figure.posted:
            legs[figure.unit] = min(figure.leg, legs.get(figure.unit, figure.leg))

    def token(figure: Figure, pose: Pose) -> Token:
        own = open_table or figure.side == side
        return Token(
            key=figure.key,
            name=figure.name,
            troop=figure.troop,
            side=figure.side,
            unit=figure.unit,
            at=sight.rounded(figure.at),
            pose=pose,
            weapon=figure.weapon,
            leader=figure.leader,
            wounded=sight.looks_wounded(figure, eyes),
            posted=figure.posted,
            command=_ahead(figure.command, figure.leg) if own and figure.command else None,
            reloading=own and figure.loaded_on > raid.turn,
            sticks=figure.sticks if own else 0,
            guns=figure.guns if own else 0,
        )

    def banner(unit: Unit) -> Banner:
        return Banner(
            key=unit.key,
            name=unit.name,
            side=unit.side,
            seat=unit.seat,
            quality=unit.quality,
            nerve=unit.nerve if sight.knows_unit(raid, unit, eyes) else None,
            hidden=unit.hidden,
            arrives=unit.arrives,
            plan=unit.plan.model_copy() if unit.plan and (open_table or unit.side == side) else None,
            command=_ahead(unit.command, legs.get(unit.key, 0)) if open_table or unit.side == side else None,
        )

    known = [(each, pose) for each in raid.figures.values() if (pose := sight.apparent(raid, each, eyes))]
    owners: list[Unit | Figure] = [*raid.units.values(), *raid.figures.values()]
    return RaidView(
        me=viewer,
        side=side,
        sides={key: side_of(each) for key, each in table.seats.items()},
        names={key: each.name for key, each in table.seats.items()},
        commander=viewer == next((unit.seat for unit in raid.units.values() if unit.side == side), None),
        turn=raid.turn,
        last_turn=last_turn(table),
        alarm_due=bool(raid.alarm_due),
        over=table.outcome is not None,
        signal=ATTACKERS in eyes and raid.signal,
        figures=[token(each, pose) for each, pose in known],
        units=[banner(unit) for unit in raid.units.values()],
        things=sight.things(raid, eyes),
        regalia_last_seen=sight.rounded(prize.at if all_seeing else prize.believed) if prize else None,
        guns_off=raid.guns_off if all_seeing else None,
        wake_first=list(raid.wake_first.get(viewer, [])),
        aims=aims_of(table, eyes),
        fought=table.options.fought,
        handed_over=viewer in raid.handed_over,
        tolls=list(raid.tolls.values()),
        held=known_holds(raid, eyes),
        winner=side_of(table.seats[table.outcome.winners[0]]) if table.outcome and table.outcome.winners else None,
        marching_order=raid.marching_order if ATTACKERS in eyes else [],
        footings={each.key: _footing(each, open_table or each.side == side) for each, _ in known},
        routes={each.key: each.command.route for each in owners if each.command and (open_table or each.side == side)},
        tables=table.tables,
    )
