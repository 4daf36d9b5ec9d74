"""The one window in which both sides seal a place, an order and a stance for each unit (RH18)."""

from collections.abc import Iterator, Mapping

from skirmish.rules import captains
from skirmish.rules.forces import SIDES
from skirmish.rules.line_up import deploy, misplaced, open_battle, where_allowed
from skirmish.rules.plan import Word, place_field
from skirmish.rules.scenario import Scenario
from skirmish.rules.state import RaidTable, UnitPlan
from skirmish.rules.usual_plan import usual_battle_plan, usual_unit_plans
from skirmish.rules.view import RaidView, view_of
from tabletop.errors import Fault, Illegal
from tabletop.fields import Choice, Option, Point, Route, Rows
from tabletop.news import minor
from tabletop.offers import Move, Offer
from tabletop.steps import Window
from tabletop.wording import counted

MOST_WAYPOINTS = 4
ORDERS = [
    Option("attack", "Attack", "Go by any places, and then make for the enemy"),
    Option("hold", "Hold", "Go by any places, and keep to the last"),
    Option("reserve", "Reserve", "Hold until the battle is joined, and then attack"),
]
STANCES = [
    Option("bold", "Bold", "Charge any enemy within a move, or near enough to shoot at them"),
    Option("steady", "Steady", "Keep the pace of foot. Bows stop to shoot, and others charge an enemy who is close"),
    Option("wary", "Wary", "Never charge. Shoot, and give ground to an enemy who is close"),
]


class BattlePlan(Window[RaidTable, RaidView], name="battle-plan"):
    def title(self) -> str:
        return "Your battle plan"

    def awaited(self, table: RaidTable) -> list[str]:
        return list(table.seats)

    def offers(self, view: RaidView) -> list[Offer]:
        place = place_field(view, "place", "Place")
        foes = [Option(unit.key, unit.name) for unit in view.units if unit.side != view.side]
        row = [
            Choice("unit", "Unit", _units(view)),
            Word("do", "will", ORDERS, optional=True),
            Route("to", "to", place, most=MOST_WAYPOINTS),
            Choice("at", "at", foes, optional=True),
            Word("stance", "stance", STANCES, optional=True),
            Point("from", "from", place.width, place.height, landmarks=place.landmarks, optional=True),
        ]
        scenario, keys = view.tables.scenario, {unit.key for unit in view.my_units}
        mine = [company for company in scenario.companies if company.key in keys]
        zones = " or ".join(dict.fromkeys(where_allowed(scenario, company) for company in mine))
        help = f"“From” is where a unit starts, in {zones}. Whatever you leave out is as in the usual plan."
        units = Rows("units", "Units", row, most=len(view.my_units))
        return [Offer("form_up", "Seal the plan", [units], help=help, rule="RH18")]

    def default(self, view: RaidView) -> Move:
        return usual_battle_plan(view)

    def check(self, view: RaidView, move: Move) -> None:
        if faults := list(_faults(view, move)):
            raise Illegal(faults)

    def resolve(self, table: RaidTable, orders: Mapping[str, Move]) -> None:
        plans: dict[str, UnitPlan] = {}
        for seat in table.seats:
            plans |= plans_in(view_of(table, seat), orders.get(seat))
        places = deploy(table, {key: plan.post for key, plan in plans.items()})
        for key, plan in plans.items():
            plan.post = plan.route[-1] if plan.route else places[key]
            table.state.units[key].plan = plan
        _tell_plans(table)
        open_battle(table)
        captains.direct(table, table.seats)


def _units(view: RaidView) -> list[Option]:
    """Each with its part in the usual plan, for a player who has only the letter to go by."""
    options = []
    for unit, plan in zip(view.my_units, usual_unit_plans(view).values(), strict=True):
        usual = f"usually {plan.do}, {plan.stance}, from {plan.post[0]:g}/{plan.post[1]:g}"
        options.append(Option(unit.key, unit.name, f"{counted(len(view.members(unit.key)), 'figure')}; {usual}"))
    return options


def plans_in(view: RaidView, move: Move | None) -> dict[str, UnitPlan]:
    """The seat's whole plan, with each unit's starting place as its post."""
    plans = usual_unit_plans(view)
    for row in move["units"] if move else ():
        usual = plans[row["unit"]]
        plans[row["unit"]] = UnitPlan(
            do=row["do"] or usual.do,
            stance=row["stance"] or usual.stance,
            route=row["to"],
            target=row["at"],
            post=row["from"] or usual.post,
        )
    return plans


def describe_plan(names: Mapping[str, str], plan: UnitPlan) -> str:
    way = f" by {', '.join(f'{x:g}/{y:g}' for x, y in plan.route)}" if plan.route else ""
    target = f", going for {names[plan.target]}" if plan.target else ""
    return f"{plan.do}{way}, {plan.stance}{target}"


def _tell_plans(table: RaidTable) -> None:
    """Each side's plan stays its own until the battle ends."""
    units = table.state.units.values()
    names = {unit.key: unit.name for unit in units}
    for side in SIDES:
        own = [unit for unit in units if unit.side == side]
        lines = [f"{unit.name}: {describe_plan(names, unit.plan)}" for unit in own if unit.plan]
        text = f"The plan of {table.tables.scenario.side_name(side)}."
        news = minor("Both sides have formed up, and your units are following your plan")
        table.whisper(text, *dict.fromkeys(unit.seat for unit in own), rule="RH18", working=lines, news=news)


def _faults(view: RaidView, move: Move) -> Iterator[Fault]:
    scenario, given = view.tables.scenario, set()
    companies = {company.key: company for company in scenario.companies}
    for index, row in enumerate(move["units"]):
        company = companies[row["unit"]]
        if company.key in given:
            yield Fault(f"{company.name} already has its part in the plan.", "RH18", ("units", index, "unit"))
        given.add(company.key)
        if row["from"] and (why := misplaced(scenario, company, row["from"])):
            yield Fault(why, "RH11", ("units", index, "from"))


def unsuited(scenario: Scenario) -> str:
    """Why the scenario can't be fought by plans, if it can't. A plan has no order for these things."""
    objectives = [each.kind for side in SIDES for each in scenario.victory.terms(side).objectives]
    if scenario.stealth or scenario.parts.muskets or scenario.parts.sticks:
        return "it has mist, sleepers, dynamite or guns to hand out, or no zones"
    if any(len(scenario.zoned(side)) < len(scenario.units(side)) for side in SIDES):
        return "not all of its units start in a zone"
    if {"carry", "guns", "escape"}.intersection(objectives):
        return "a side must escape, or carry something off"
    return ""
