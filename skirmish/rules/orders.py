"""The window in which both sides order their units (RH1, RH2), and the defenders' standing order for waking."""

from collections.abc import Iterable, Iterator, Mapping
from math import dist
from typing import Any

from skirmish.rules import captains
from skirmish.rules.plan import Word, place_field
from skirmish.rules.regalia import takes_prize
from skirmish.rules.state import ATTACKERS, CARRY_ON, DEFENDERS, IN_PLAY, ON_TABLE, Command, Raid, RaidTable
from skirmish.rules.turn import play_turn
from skirmish.rules.umpire import seats_of
from skirmish.rules.view import RaidView
from tabletop.actions import FreeAction
from tabletop.errors import Fault, Illegal
from tabletop.fields import Choice, Option, Route, Rows, Subset
from tabletop.offers import Move, Offer
from tabletop.steps import Window

MOST_WAYPOINTS = 8


def deeds(view: RaidView) -> list[Option]:
    """Every order that the scenario has, with what it does or why this side can't give it now."""
    tables, things, scenario = view.tables, view.things, view.tables.scenario
    parts, moving, attacking = scenario.parts, tables.moving, view.side == ATTACKERS
    at_home = things.regalia is not None and dist(things.regalia, scenario.heart) < 0.02 and not things.carrier
    chained = any(pen.key not in things.freed for pen in scenario.terrain.pens)
    no_sticks = "" if attacking else f"{scenario.side_name(DEFENDERS)} have none."
    not_ours = f"only {scenario.side_name(ATTACKERS)} free them."
    no_captives = not_ours if not attacking else "" if chained else "nobody is in chains."
    unmoved = (
        "your side may only bring it back once it has been moved."
        if at_home and not takes_prize(scenario, view.side)
        else ""
    )
    edges = [aim.edge for aim in scenario.victory.aims(view.side or ATTACKERS, "escape") if aim.edge != "any"]
    way_out = f"the {edges[0]} edge" if edges else "the quickest way"
    past_sentries = f" {tables.sentry.sneaking:+} past sentries," if parts.asleep else ""
    options = [
        Option("go", "Go", f'{moving.open:g}" a turn on foot, or {moving.rough:g}" in the rough'),
        Option("sneak", "Sneak", f'{moving.sneak:g}" a turn,{past_sentries} no shooting'),
        Option("charge", "Charge", f"Into close combat at {tables.melee.charging:+}"),
        Option("fire", "Fire", "Shoot at the target, even before the alarm" if parts.asleep else "Shoot at the target"),
        Option(
            "hold", "Hold", "Stay, and after the alarm shoot at will" if parts.asleep else "Stay, and shoot at will"
        ),
        Option("take", f"Take {scenario.prize_name}", "Half a turn to lift", unmoved, "R23"),
        Option("dynamite", "Set dynamite", "At the last place; half a move", no_sticks, "R17"),
        Option("pull", "Pull a fuse", "The nearest, and then go on to the place", rule="R20"),
        Option("free", "Free captives", "A whole turn at the nearest pen", no_captives, "RH2"),
        Option("leave", "Leave the table", f"By {way_out}, and for good"),
        Option("rejoin", "Rejoin the unit", "For a figure that is apart or on watch"),
        Option(CARRY_ON, "Carry on", "Keep the last order"),
    ]
    has = {"take": parts.prize, "dynamite": parts.sticks, "pull": parts.sticks, "free": scenario.terrain.pens}
    return [option for option in options if has.get(option.key, True)]


class Orders(Window[RaidTable, RaidView], name="orders"):
    turn: int

    def title(self) -> str:
        return f"Orders for turn {self.turn}"

    def awaited(self, table: RaidTable) -> list[str]:
        raid = table.state
        here = {
            raid.units[each.unit].seat for each in raid.figures.values() if each.pose in IN_PLAY and raid.due(each.unit)
        }
        return [seat for seat in _seats_with(table, "up", "waiting") if seat in here]

    def admitted(self, table: RaidTable) -> list[str]:
        return _seats_with(table, *IN_PLAY)

    def discreet(self, table: RaidTable) -> bool:
        """A seat that isn't waited for while its side fights on has fled or left, which may be a secret."""
        raid = table.state
        hiders = {unit.side for unit in raid.units.values() if unit.hidden} | ({ATTACKERS} if raid.stealth else set())
        coming = {unit.side for unit in raid.units.values() if not raid.due(unit.key)}
        return any(len(seats_of(table, side)) > 1 or side in coming for side in hiders)

    def offers(self, view: RaidView) -> list[Offer]:
        mine = {unit.key: unit for unit in view.my_units}
        figures = [each for each in view.figures if each.unit in mine and each.pose in IN_PLAY]
        fled = {key: "they are in rout." if unit.nerve == "routed" else "" for key, unit in mine.items()}
        who = [
            Option(key, mine[key].name, barred=fled[key], rule="RH6") for key in dict.fromkeys(f.unit for f in figures)
        ]
        who += [Option(each.key, each.name, barred=fled[each.unit], rule="RH6") for each in figures]
        foes = [each for each in view.figures if each.side != view.side and each.pose in ON_TABLE]
        in_sight = {foe.unit for foe in foes}
        targets = [Option(unit.key, unit.name) for unit in view.units if unit.key in in_sight]
        targets += [Option(foe.key, foe.name) for foe in foes]
        row = [
            Choice("who", "Unit or figure", who),
            Word("do", "will", deeds(view)),
            Route("to", "to", place_field(view, "place", "Place"), most=MOST_WAYPOINTS),
            Choice("at", "at", targets, optional=True, rule="RH3"),
        ]
        help = "An order lasts until it is done or changed, so give only those that you want changed."
        most = len(who) if any(not option.barred for option in who) else 0
        return [Offer("order", "Seal the orders", [Rows("orders", "Orders", row, most=most)], help=help, rule="RH2")]

    def default(self, view: RaidView) -> Move:
        return Move(verb="order")

    def check(self, view: RaidView, move: Move) -> None:
        faults, given = [], set()
        for index, row in enumerate(move["orders"]):
            if row["who"] in given:
                faults.append(Fault("That unit or figure already has an order.", "RH2", ("orders", index, "who")))
            given.add(row["who"])
            faults += [Fault(message, rule, ("orders", index, part)) for message, rule, part in row_faults(view, row)]
        if faults:
            raise Illegal(faults)

    def resolve(self, table: RaidTable, orders: Mapping[str, Move]) -> None:
        # A ruling may have sent the camp back to sleep since the defenders sealed theirs.
        acting = table.seats if table.state.alerted else seats_of(table, ATTACKERS)
        for seat, move in orders.items():
            if seat in acting:
                give_orders(table.state, move["orders"])
            if seat not in table.state.handed_over:
                _leave_the_plan(table.state, move["orders"])
        play_turn(table)
        if not table.outcome:
            captains.direct(table, table.seats)


def _leave_the_plan(raid: Raid, rows: Iterable[Mapping[str, Any]]) -> None:
    """RH18: a unit that is given an order follows its battle plan no more."""
    for row in rows:
        if row["do"] != CARRY_ON and row["who"] in raid.units:
            raid.units[row["who"]].plan = None


def give_orders(raid: Raid, rows: Iterable[Mapping[str, Any]]) -> None:
    for row in rows:
        if row["do"] != CARRY_ON:
            raid.order(row["who"], Command(do=row["do"], route=row["to"], target=row["at"]))


def _seats_with(table: RaidTable, *poses: str) -> list[str]:
    """Those with a figure to command. While the camp sleeps, no defender has, and by plans nobody has."""
    raid = table.state
    if table.options.fought == "plans":
        return []
    units = (raid.units[figure.unit] for figure in raid.figures.values() if figure.pose in poses)
    units = (unit for unit in units if unit.seat not in raid.handed_over)
    return list({unit.seat: 0 for unit in units if unit.nerve != "routed" and (raid.alerted or unit.side == ATTACKERS)})


def row_faults(view: RaidView, row: dict[str, Any]) -> Iterator[tuple[str, str, str]]:
    who, do = row["who"], row["do"]
    figures = [figure for figure in view.figures if who in (figure.key, figure.unit) and figure.pose in IN_PLAY]
    alone = figures[0].key == who
    name = figures[0].name if alone else next(unit.name for unit in view.units if unit.key == who)
    if do in ("go", "sneak") and not row["to"]:
        yield f"{name}: say where to {do}.", "RH2", "to"
    if do == CARRY_ON and (row["to"] or row["at"]):
        yield f"{name}: choose an order to go with that place or target.", "RH2", "do"
    if do == "dynamite" and not any(figure.sticks for figure in figures):
        yield f"{name}: no dynamite to set.", "R17", "do"
    if do == "rejoin" and not alone:
        yield f"{name}: only a single figure can rejoin its unit.", "RH2", "do"
    if alone and who == view.things.carrier and do in ("charge", "fire", "dynamite"):
        yield f"{name} carries {view.tables.scenario.prize_name}, and can't shoot or attack.", "R22", "do"


class WakeFirst(FreeAction[RaidTable, RaidView]):
    def offer(self, view: RaidView) -> Offer | None:
        mine = {unit.key: unit.name for unit in view.my_units if unit.side == DEFENDERS}
        sleepers = [figure for figure in view.figures if figure.unit in mine and figure.pose == "asleep"]
        if not sleepers:
            return None
        options = [Option(key, mine[key]) for key in dict.fromkeys(sleeper.unit for sleeper in sleepers)]
        options += [Option(sleeper.key, sleeper.name) for sleeper in sleepers]
        current = [key for key in view.wake_first if any(option.key == key for option in options)]
        help = "Units or figures, in order. After them, whoever is nearest the enemy wakes first."
        first = Subset("first", "Wake first", options, ordered=True, help=help, initial=current)
        return Offer("wake", "Choose who wakes first", [first], rule="R14", standing=True)

    def take(self, table: RaidTable, seat: str, move: Move) -> None:
        raid = table.state
        raid.wake_first[seat] = move["first"]
        names = [(raid.units.get(key) or raid.figures[key]).name for key in move["first"]]
        text = f"First to wake: {', then '.join([*names, 'whoever is nearest the enemy'])}."
        table.whisper(text, seat, rule="R14")
