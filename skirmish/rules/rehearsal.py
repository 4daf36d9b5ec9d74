"""Orders played ahead by the rules themselves, on a copy of the table that is built from a view.

The enemy stays put, every sentry is slipped past, and shots and blows are aimed but not rolled.
"""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from skirmish.rules import melee, shooting, victory
from skirmish.rules.movement import move_side
from skirmish.rules.orders import give_orders
from skirmish.rules.progress import aims_of
from skirmish.rules.reel import BattleEnded
from skirmish.rules.sentries import Watch
from skirmish.rules.state import (
    ATTACKERS,
    DEFENDERS,
    IN_PLAY,
    Command,
    Figure,
    Fuse,
    Raid,
    RaidTable,
    Regalia,
    Side,
    Unit,
)
from skirmish.rules.tables import Options
from skirmish.rules.terrain import Spot
from skirmish.rules.umpire import Umpire
from skirmish.rules.view import RaidView, Token
from tabletop.dice import Dice
from tabletop.seats import Seat
from tabletop.snapshot import Snapshot
from tabletop.table import Table

MOST_TURNS = 10


@dataclass(frozen=True)
class Passing:
    figure: Figure
    sentry: Figure
    odds: dict[str, int]


@dataclass(frozen=True)
class Aim:
    shooter: Figure
    target: Figure
    percent: int


@dataclass(frozen=True)
class RehearsedTurn:
    """One side's part in one turn. `before` and `after` are the table on either side of its move."""

    before: Raid
    after: Raid
    tracks: dict[str, list[Spot]]
    locked: set[str]
    called_back: set[str]
    lit: dict[str, Spot]
    passings: list[Passing]
    arrows: list[Aim]
    shots: list[Aim]
    fights: list[melee.Pair]
    ending: BattleEnded | None

    @property
    def number(self) -> int:
        return self.before.turn

    @property
    def still(self) -> bool:
        return not self.tracks and self.before.freed == self.after.freed


class _SteadyNerves(Dice):
    """The only die left in a move is the test for pulling a fuse, which a 1 passes."""

    def _value(self, bound: int) -> int:
        return 0


def table_from(view: RaidView) -> RaidTable:
    """All that the viewer knows, as a table that the rules can play on."""
    things = view.things
    figures = {token.key: _figure(view, token) for token in view.figures}
    prize = figures[things.carrier].at if things.carrier else view.regalia_last_seen
    lost = not things.regalia  # What the defenders have found missing can't be lifted from where they last saw it.
    raid = Raid(
        figures=figures,
        units={
            unit.key: Unit(
                key=unit.key,
                name=unit.name,
                side=unit.side,
                seat=unit.seat,
                quality=unit.quality,
                nerve=unit.nerve or "steady",
                command=_whole(view, unit.key, unit.command) or Command(),
                hidden=unit.hidden,
                arrives=unit.arrives,
            )
            for unit in view.units
        },
        regalia=Regalia(at=prize, believed=prize, carrier=things.carrier, missed=lost, carried_off=lost)
        if prize
        else None,
        turn=view.turn,
        stealth=view.tables.scenario.stealth,
        held=view.held,
        mist=things.mist,
        alarm=view.turn if things.alarm or view.alarm_due else None,
        signal=view.signal,
        marching_order=view.marching_order,
        fuses=[Fuse(at=at, seen=True) for at in things.fuses],
        ruined=things.ruined,
        freed=things.freed,
        cattle=things.cattle,
    )
    raid.granted.turns = view.last_turn - view.tables.scenario.victory.turns
    seats = {key: Seat(key=key, name=view.names[key], number=0, side=side) for key, side in view.sides.items()}
    snapshot = Snapshot(version=0, moderated=False, seats=seats, state=raid)
    return Table(snapshot, Options(), view.tables, _SteadyNerves(b""))


def _whole(view: RaidView, owner: str, command: Command | None) -> Command | None:
    return command and Command(do=command.do, route=view.routes[owner], target=command.target)


def _figure(view: RaidView, token: Token) -> Figure:
    footing = view.footings[token.key]
    return Figure(
        **token.model_dump(exclude={"at", "command", "reloading", "guns"}),
        **footing._asdict(),
        command=_whole(view, token.key, token.command),
        took_gun=token.guns > footing.spares,
        seen=token.side == ATTACKERS and view.side == DEFENDERS,
    )


def _copy(raid: Raid) -> Raid:
    """Enough of a copy that a move doesn't change it."""
    return raid.model_copy(
        update={
            "figures": {key: figure.model_copy() for key, figure in raid.figures.items()},
            "units": {key: unit.model_copy() for key, unit in raid.units.items()},
            "regalia": raid.regalia and raid.regalia.model_copy(),
            "fuses": list(raid.fuses),
            "freed": list(raid.freed),
        }
    )


def rehearse(view: RaidView, rows: Iterable[Mapping[str, Any]]) -> Iterator[RehearsedTurn]:
    """This turn and those after it, until the viewer's side has come to rest."""
    table = table_from(view)
    give_orders(table.state, rows)
    for number in range(view.turn, min(view.turn + MOST_TURNS, view.last_turn + 1)):
        table.state.turn = number
        turn = _rehearse_turn(table, view.side or ATTACKERS)
        yield turn
        # A first turn may be spent in reloading, or in making ready to light a stick.
        coming = any(unit.arrives > number and unit.command != Command() for unit in table.state.units.values())
        if turn.ending or (turn.still and number > view.turn and not coming):
            return


def _rehearse_turn(table: RaidTable, side: Side) -> RehearsedTurn:
    umpire, before = Umpire(table), _copy(table.state)
    passings = []

    class Unrolled(Watch):
        def freezes(self, figure: Figure, sentry: Figure) -> bool:
            passings.append(Passing(figure, sentry, self.odds(figure, sentry)))
            return False

    def loose(shots: list[shooting.Shot]) -> list[Aim]:
        ours = [(shooter, target) for shooter, target in shots if shooter.side == side]
        for shooter, _ in ours:
            shooting.discharge(umpire, shooter)
        return [Aim(shooter, target, shooting.percent_to_hit(umpire, shooter, target)) for shooter, target in ours]

    arrows = loose(shooting.first_arrows(umpire))
    locked = melee.locked(umpire)
    move_side(umpire, side, Unrolled)
    ending = _ending(table, side, before)
    over = ending is not None
    return RehearsedTurn(
        before=before,
        after=_copy(table.state),
        tracks=umpire.tracks,
        locked=locked,
        called_back=umpire.called_back,
        lit=umpire.lit,
        passings=passings,
        arrows=arrows,
        shots=[] if over else loose(shooting.take_aim(umpire)),
        fights=[] if over else melee.pair_off(umpire),
        ending=ending,
    )


def _ending(table: RaidTable, side: Side, before: Raid) -> BattleEnded | None:
    """An end that the side brings about by leaving. Enemies that it hasn't been shown are taken to be alive."""
    raid, scenario = table.state, table.tables.scenario
    if len(raid.side(side, "gone")) == len(before.side(side, "gone")):
        return None
    known = raid.figures
    unseen = {
        key: Figure(key=key, name=name, troop=entry.troop, side=raid.units[unit.key].side, unit=unit.key, weapon="")
        for unit, entry, key, name in scenario.roster()
        if key not in known
    }
    raid.figures = {**known, **unseen}
    decisive = not raid.side(side, *IN_PLAY) or side in victory.won_at_once(table, aims_of(table))
    ending = victory.ending(table) if decisive else None
    raid.figures = known
    return ending
