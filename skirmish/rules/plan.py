"""The attackers study the camp, hand out arms, and choose where to come on (R2, R7, R8, R17)."""

from collections.abc import Mapping
from itertools import cycle, islice

from skirmish.rules.alarm import raise_alarm
from skirmish.rules.bot.planning import entrants, usual_plan
from skirmish.rules.ground import Ground
from skirmish.rules.state import ATTACKERS, RaidTable
from skirmish.rules.tables import Tables
from skirmish.rules.terrain import Spot
from skirmish.rules.turn import dawn
from skirmish.rules.umpire import Umpire, seats_of
from skirmish.rules.view import RaidView, view_of
from tabletop.errors import Fault, Illegal
from tabletop.fields import Allocation, Choice, Field, Flag, Option, Point, Rows, Share, Subset
from tabletop.news import minor
from tabletop.offers import Move, Offer
from tabletop.steps import Window
from tabletop.wording import listed


class Word(Choice):
    """A choice that a receipt gives in the middle of a sentence, as in "will attack"."""

    def describe(self, value: str) -> str:
        return super().describe(value).lower()


def place_field(view: RaidView, name: str, label: str) -> Point:
    scenario = view.tables.scenario
    return Point(name, label, scenario.terrain.width, scenario.terrain.depth, landmarks=scenario.landmarks())


class Plan(Window[RaidTable, RaidView], name="plan"):
    def title(self) -> str:
        return "Plan the raid"

    def awaited(self, table: RaidTable) -> list[str]:
        return seats_of(table, ATTACKERS)

    def offers(self, view: RaidView) -> list[Offer]:
        mine = [Option(unit.key, unit.name) for unit in entrants(view)]
        entry = [Choice("unit", "Unit", mine), place_field(view, "at", "enters at")]
        help = "Each comes on at the nearest point of the table's edge. One that you leave out is placed for you."
        fields: list[Field] = [Rows("enter", "Entry", entry, most=len(mine), help=help, rule="R7")]
        return [
            Offer("plan", "Seal the plan", fields + (_commanders_fields(view) if view.commander else []), rule="R7")
        ]

    def default(self, view: RaidView) -> Move:
        return usual_plan(view)

    def check(self, view: RaidView, move: Move) -> None:
        units = [row["unit"] for row in move["enter"]]
        faults = [
            Fault("A unit enters at only one place.", "R7", ("enter", index, "unit"))
            for index, unit in enumerate(units)
            if unit in units[:index]
        ]
        if move.args.get("sequence") and not move["signal"]:
            faults.append(Fault("Without a signal, the dice set the order of march.", "R8", ("sequence",)))
        if faults:
            raise Illegal(faults)

    def resolve(self, table: RaidTable, orders: Mapping[str, Move]) -> None:
        raid, seats = table.state, seats_of(table, ATTACKERS)
        usual = {seat: usual_plan(view_of(table, seat)) for seat in seats}
        umpire = Umpire(table)
        entries = {row["unit"]: row["at"] for move in (*usual.values(), *orders.values()) for row in move["enter"]}
        for unit, near in entries.items():
            figures = raid.members(unit, "waiting")
            for figure, spot in zip(figures, places_to_enter(umpire.ground, near, len(figures)), strict=True):
                figure.at = spot
        chosen, fallback = orders.get(seats[0], usual[seats[0]]), usual[seats[0]]
        _hand_out(umpire, *arms_in(chosen, fallback))
        dawn(umpire)
        units = [unit.key for unit in raid.units.values() if unit.side == ATTACKERS]
        raid.signal = bool(chosen.args.get("signal"))
        if raid.signal:
            raid.marching_order = list(dict.fromkeys([*chosen["sequence"], *units]))
            _give_signal(umpire)
        else:
            raid.marching_order = _roll_for_order(umpire, units)
        names = ", then ".join(raid.units[key].name for key in raid.marching_order)
        umpire.tell(f"The order of march: {names}.", "R8", public=False, news=umpire.for_sides(minor()))


def arms_in(plan: Move, usual: Move) -> tuple[list[str], dict[str, int]]:
    return plan.args.get("muskets") or usual["muskets"], plan.args.get("sticks") or usual["sticks"]


def places_to_enter(ground: Ground, near: Spot, count: int) -> list[Spot]:
    """Places along the edge for a unit to come on side by side, as far as the going is the same."""
    x, y = entry = ground.edge_near(near)
    spots = [(x + step, y) if y in (0, ground.depth) else (x, y + step) for step in (1, -1, 2, -2)]
    spots = [spot for spot in spots if ground.free(spot) and ground.clear(entry, spot)]
    spots = [spot for spot in spots if ground.going_at(spot) == ground.going_at(entry)]
    return list(islice(cycle([entry, *spots]), count))


def _guns(tables: Tables) -> str:
    parts = tables.scenario.parts
    return f"{tables.weapons[parts.musket].name.capitalize()}s" if parts.muskets else "Guns"


def _commanders_fields(view: RaidView) -> list[Field]:
    tables, parts = view.tables, view.tables.scenario.parts
    figures = view.of_side(ATTACKERS)
    unarmed = [Option(each.key, each.name) for each in figures if not tables.weapons[each.weapon].gun]
    shares = [Share(each.key, each.name, most=tables.dynamite.carried) for each in figures]
    units = [Option(unit.key, unit.name) for unit in view.units if unit.side == ATTACKERS]
    usual = "If you name nobody, they are handed out for you."
    heard = f"Choose the order of march and hold units back, but a {tables.camp.signal_heard_on} wakes the camp."
    fields = [
        Subset("muskets", _guns(tables), unarmed, most=parts.muskets, help=usual, rule="R2"),
        Allocation("sticks", "Dynamite", shares, parts.sticks, unit="sticks", help=usual, rule="R17"),
        Flag("signal", "Give a signal", help=heard, rule="R8"),
        Subset("sequence", "Order of march", units, ordered=True, help="Only with a signal.", rule="R8"),
    ]
    has = {"muskets": parts.muskets, "sticks": parts.sticks, "signal": parts.asleep, "sequence": parts.asleep}
    return [field for field in fields if has[field.name]]


def _hand_out(umpire: Umpire, muskets: list[str], sticks: dict[str, int]) -> None:
    raid = umpire.raid
    for key in muskets:
        raid.figures[key].weapon = umpire.scenario.parts.musket
    for key, count in sticks.items():
        raid.figures[key].sticks = count
    raid.sticks_spent = umpire.scenario.parts.sticks - sum(sticks.values())
    if muskets:
        gunmen = listed(raid.figures[key].name for key in muskets)
        umpire.tell(f"{_guns(umpire.tables)} go to {gunmen}.", "R2", public=False)
    if sticks:
        carriers = listed(f"{raid.figures[key].name} ({count})" for key, count in sticks.items())
        umpire.tell(f"The dynamite goes to {carriers}.", "R17", public=False)


def _give_signal(umpire: Umpire) -> None:
    roll = umpire.table.d6("the signal")
    heard = roll >= umpire.tables.camp.signal_heard_on
    umpire.tell(f"The signal is given, and {'is heard' if heard else 'nobody stirs'}.", "R8", public=False, dice=[roll])
    if heard:
        raise_alarm(umpire, "a signal is heard")


def _roll_for_order(umpire: Umpire, units: list[str]) -> list[str]:
    """Highest first. Those who tie roll again among themselves."""
    if len(units) < 2:
        return units
    names = {key: umpire.raid.units[key].name for key in units}
    rolls = {key: umpire.table.d6(names[key]) for key in units}
    text = f"Rolling for the order of march: {listed(f'{names[key]} {roll:d}' for key, roll in rolls.items())}."
    umpire.tell(text, "R8", public=False, dice=list(rolls.values()))
    tied = [[key for key in units if rolls[key] == face] for face in range(6, 0, -1)]
    return [key for group in tied for key in _roll_for_order(umpire, group)]
