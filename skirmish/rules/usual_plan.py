"""The battle plan that a form opens with, a bot plays, and a missed deadline falls back on (RH18)."""

from skirmish.rules.bot.squad import mostly_shoot
from skirmish.rules.forces import Side
from skirmish.rules.scenario import Scenario
from skirmish.rules.state import UnitPlan
from skirmish.rules.view import RaidView
from skirmish.rules.zones import usual_places
from tabletop.offers import Move


def _can_wait(scenario: Scenario, side: Side) -> bool:
    """Whether the side wins if nothing happens."""
    victory = scenario.victory
    return victory.neither == side or (bool(victory.aims(side, "last")) and victory.terms(side).needs == 1)


def usual_unit_plans(view: RaidView) -> dict[str, UnitPlan]:
    """A side that must win attacks in line. One that can wait does so, and its foot and horse then fall on boldly."""
    assert view.side
    scenario = view.tables.scenario
    waits, places, plans = _can_wait(scenario, view.side), usual_places(scenario, view.side), {}
    for unit in view.my_units:
        shoots = mostly_shoot(view, [figure for figure in view.figures if figure.unit == unit.key])
        plans[unit.key] = UnitPlan(
            do="reserve" if waits else "attack",
            stance="bold" if waits and not shoots else "steady",
            post=places[unit.key],
        )
    return plans


def usual_battle_plan(view: RaidView) -> Move:
    rows = [
        {"unit": key, "do": plan.do, "to": [], "at": None, "stance": plan.stance, "from": list(plan.post)}
        for key, plan in usual_unit_plans(view).items()
    ]
    return Move(verb="form_up", args={"units": rows})
