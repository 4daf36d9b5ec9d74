"""Orders for either side, for any objectives on any table."""

from collections.abc import Sequence
from math import dist
from random import Random

from skirmish.rules.bot import attack, defence
from skirmish.rules.bot.planning import is_raid_on_a_camp
from skirmish.rules.bot.squad import Row, sealed, squads
from skirmish.rules.bot.tactics import Tactics
from skirmish.rules.bot.tasks import share_out
from skirmish.rules.regalia import takes_prize
from skirmish.rules.state import ATTACKERS, CARRY_ON, DEFENDERS
from skirmish.rules.view import RaidView
from tabletop.offers import Move


def orders(view: RaidView, rng: Random) -> Move:
    side = view.side or ATTACKERS
    if is_raid_on_a_camp(view.tables.scenario):
        return attack.orders(view) if side == ATTACKERS else defence.orders(view)
    force = list(squads(view, [unit for unit in view.units if unit.side == side]))
    if not force:
        return sealed(view, [])
    tasks = share_out(view, side, force)
    plans = []
    for squad in force:
        task = tasks[squad.unit.key]
        plans.append(Tactics(squad, task, [mate for mate in force if tasks[mate.unit.key] == task], rng))
    creeping = not view.things.alarm and not attack.time_to_strike(view, force)
    ambush = _ambush_waits(view, plans)
    rows = [_order(plan, creeping, ambush) for plan in plans if plan.squad.unit.seat == view.me]
    return sealed(view, rows, defence.recall_sentries(view) if side == DEFENDERS else [])


def _order(plan: Tactics, creeping: bool, ambush: bool) -> Row:
    squad, view = plan.squad, plan.view
    if squad.has(view.things.carrier):
        return squad.order("leave" if takes_prize(view.tables.scenario, squad.unit.side) else CARRY_ON)
    if squad.unit.side == DEFENDERS and any(squad.walk_to(fuse) <= squad.pace for fuse in view.things.fuses):
        return squad.order("pull")
    if creeping and plan.task.kind == "attack":
        return attack.creep(squad)
    if squad.unit.hidden and squad.unit.arrives < view.turn and _lies_low(plan, ambush):
        return squad.order("hold")
    return plan.order()


def _lies_low(plan: Tactics, ambush: bool) -> bool:
    if plan.task.kind in ("stand", "keep-safe"):
        return not plan.can_strike()
    return ambush and plan.task.kind in ("attack", "hold")


def _ambush_waits(view: RaidView, plans: Sequence[Tactics]) -> bool:
    """Hidden units strike together: when one can, when one is found, or when the fight has begun without them."""
    hiding = [plan for plan in plans if plan.squad.unit.hidden and not plan.squad.unit.arrives]
    hid = [each for each in view.tables.scenario.units(view.side or ATTACKERS) if each.hidden and not each.arrives]
    fallen = sum(figure.pose == "out" for figure in view.figures)
    if len(hiding) < len(hid) or view.turn > view.last_turn / 3 + 1 or fallen > len(view.figures) / 10:
        return False
    for plan in hiding:
        place = plan.task.at if plan.task.kind == "hold" else None
        threatened = place and any(dist(foe.at, place) <= plan.task.radius + foe.pace for foe in plan.foes)
        if threatened or plan.can_strike():
            return False
    return True
