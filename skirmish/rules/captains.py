"""Each unit's captain turns its part of the battle plan into the turn's order (RH18).

A captain reads only its own side's view, and so knows no more than the player would.
"""

from collections.abc import Collection, Iterator
from math import dist

from skirmish.rules.bot.squad import Row, Squad, sealed, squads
from skirmish.rules.forces import SIDES, Side
from skirmish.rules.ground import between, middle
from skirmish.rules.state import Command, RaidTable, UnitPlan
from skirmish.rules.terrain import Spot
from skirmish.rules.usual_plan import usual_unit_plans
from skirmish.rules.view import RaidView, Token, view_of
from tabletop.offers import Move

NEAR_ENOUGH = 3  # Inches from its post.
LAST_TURNS = 3  # In these, an attack makes for the place that decides the battle.


def direct(table: RaidTable, seats: Collection[str]) -> None:
    """Give the coming turn's order to every unit of these seats that follows a plan."""
    raid = table.state
    for seat in dict.fromkeys(unit.seat for unit in raid.units.values() if unit.plan and unit.seat in seats):
        view = view_of(table, seat)
        joined = battle_is_joined(view)
        for squad in squads(view, view.my_units):
            if plan := raid.units[squad.unit.key].plan:
                _bring_up_to_date(plan, squad, joined)
                row = Captain(squad, plan).order()
                plan.marching = bool(plan.route) and row == squad.order("go", plan.route)
                raid.order(row["who"], Command(do=row["do"], route=row["to"], target=row["at"]))


def suggested_orders(view: RaidView) -> Move:
    """Units that the plan will bring into the fight carry on, and the rest do as the usual plan would have them."""
    usual, joined, rows = usual_unit_plans(view), battle_is_joined(view), []
    for squad in squads(view, [unit for unit in view.my_units if not unit.plan or unit.plan.do == "hold"]):
        plan = usual[squad.unit.key]
        _bring_up_to_date(plan, squad, joined)
        rows.append(Captain(squad, plan).order())
    return sealed(view, rows)


def battle_is_joined(view: RaidView) -> bool:
    """Someone of this side is hurt, or an enemy is within a move of one of them or of a place to be held."""
    own = [each for each in view.figures if each.side == view.side]
    foes = [each.at for each in view.figures if each.side != view.side and each.pose == "up"]
    places = [each.at for each in own if each.pose == "up"] + list(_places_to_hold(view, *SIDES))
    hurt = any(each.wounded or each.pose == "out" for each in own)
    return hurt or any(dist(foe, place) <= view.tables.moving.open for foe in foes for place in places)


def _places_to_hold(view: RaidView, *sides: Side) -> Iterator[Spot]:
    return (aim.at for side in sides for aim in view.tables.scenario.victory.aims(side, "hold") if aim.at)


def _bring_up_to_date(plan: UnitPlan, squad: Squad, joined: bool) -> None:
    """A view's order holds only the waypoints that are still ahead."""
    if plan.marching and squad.unit.command:
        plan.route = squad.unit.command.route
    if plan.do == "reserve" and joined:
        plan.do = "attack"


class Captain:
    def __init__(self, squad: Squad, plan: UnitPlan) -> None:
        self.squad, self.plan, self.view = squad, plan, squad.view
        self.foot_pace = self.view.tables.moving.open
        running = {unit.key for unit in self.view.units if unit.nerve == "routed"}
        self.foes = [foe for foe in squad.foes if foe.unit not in running]
        self.pace = squad.pace

    def order(self) -> Row:
        """The stance comes first, and the order counts when the stance finds nothing to do."""
        react = {"bold": self._boldly, "steady": self._steadily, "wary": self._warily}[self.plan.stance]
        return react() or self._as_ordered()

    def _boldly(self) -> Row | None:
        weapons = self.view.tables.weapons
        return self._charge([foe for foe in self.foes if self._within(foe, max(self.pace, weapons[foe.weapon].range))])

    def _steadily(self) -> Row | None:
        if self.squad.shoots:
            return self._shoot()
        return self._charge([foe for foe in self.foes if self._within(foe, self.foot_pace / 2)])

    def _warily(self) -> Row | None:
        squad = self.squad
        if not self.foes or (gap := dist(self.foes[0].at, squad.at)) > self.foot_pace / 2 + 2:
            return self._shoot()
        back = between(self.foes[0].at, squad.at, 1 + self.pace / 2 / max(1, gap))
        return squad.order("go", [back]) if squad.ground.free(back) else squad.order("hold")

    def _as_ordered(self) -> Row:
        squad, plan = self.squad, self.plan
        if plan.route:
            return squad.order("go", plan.route)
        if plan.do == "attack":
            return self._attack()
        return squad.order("go", [plan.post]) if dist(plan.post, squad.at) > NEAR_ENOUGH else squad.order("hold")

    def _attack(self) -> Row:
        squad, view = self.squad, self.view
        places = sorted(_places_to_hold(view, *SIDES), key=lambda place: dist(place, squad.at))
        if places and view.last_turn - view.turn < LAST_TURNS:
            return squad.order("go", places[:1])
        if not self.foes:
            return self._advance(places[0] if places else self._enemy_ground(), short=0)
        prey = self._preferred(self.foes)
        if self.plan.stance == "bold":
            return squad.order("charge", at=prey.unit)
        if self.squad.shoots:
            return self._advance(prey.at, short=min(squad.range * 0.7, dist(prey.at, squad.at) - 2))
        if self.plan.stance == "wary":
            return self._advance(prey.at, short=self.foot_pace)
        if self.pace <= self.foot_pace or self._within(prey, self.pace):
            return squad.order("charge", at=prey.unit)
        return self._advance(prey.at, short=0)

    def _advance(self, goal: Spot, short: float) -> Row:
        """Along the way to the goal, stopping `short` of it. A steady unit keeps to the pace of foot."""
        squad = self.squad
        goal = squad.ground.beside(goal, squad.at)
        pace = min(self.pace, self.foot_pace) if self.plan.stance == "steady" else self.pace
        left = squad.walk_to(goal) - short
        if left < 1:
            return squad.order("hold")
        if not short and pace == self.pace:
            return squad.order("go", [goal])
        return squad.order("go", squad.along(goal, min(left, pace))[-1:] or [goal])

    def _charge(self, foes: list[Token]) -> Row | None:
        return self.squad.order("charge", at=self._preferred(foes).unit) if foes else None

    def _shoot(self) -> Row | None:
        marks = [foe for foe in self.squad.in_range() if foe in self.foes]
        return self.squad.order("fire", at=self._preferred(marks).unit) if marks else None

    def _preferred(self, foes: list[Token]) -> Token:
        """One of the plan's target, or else the nearest."""
        return next((foe for foe in foes if foe.unit == self.plan.target), foes[0])

    def _within(self, foe: Token, inches: float) -> bool:
        reach = inches + self.view.tables.moving.contact
        return dist(foe.at, self.squad.at) <= reach and self.squad.walk_to(foe.at) <= reach

    def _enemy_ground(self) -> Spot:
        zones = [zone for zone in self.view.tables.scenario.zones if zone.side != self.view.side]
        return middle(zones[0].points)
