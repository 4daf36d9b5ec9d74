"""Wake the guns first, keep a guard on the regalia, shoot what shows itself, and hunt whoever runs with it."""

from math import dist
from random import Random

from skirmish.rules.bot.planning import prize_place, worth
from skirmish.rules.bot.squad import Row, Squad, row, sealed, squads
from skirmish.rules.deployment import usual_deployment
from skirmish.rules.forces import DEFENDERS
from skirmish.rules.ground import between
from skirmish.rules.view import RaidView
from tabletop.offers import Move


def deployment(view: RaidView, rng: Random) -> Move:
    """The usual sentries, with the camps shuffled so that the attackers can't learn them by heart."""
    scenario = view.tables.scenario
    clusters = [quarter.key for quarter in scenario.terrain.quarters if not quarter.compound]
    outside = [company.key for company in scenario.unzoned(DEFENDERS) if not company.compound]
    rows = [{"unit": unit, "at": at} for unit, at in zip(outside, rng.sample(clusters, len(outside)), strict=True)]
    return usual_deployment(view, rows)


def waking(view: RaidView) -> Move | None:
    """Once the alarm is up, those nearest the enemy are past saving: wake the best guns instead."""
    sleepy = [(unit.key, sleepers) for unit in view.my_units if (sleepers := view.members(unit.key, "asleep"))]
    if view.wake_first or not view.things.alarm or not sleepy:
        return None
    sleepy.sort(key=lambda pair: -worth(view, pair[1][-1]))
    return Move(verb="wake", args={"first": [key for key, _ in sleepy]})


def orders(view: RaidView) -> Move:
    return sealed(view, [_order(squad) for squad in squads(view, view.my_units)], recall_sentries(view))


def recall_sentries(view: RaidView) -> list[Row]:
    steady = {unit.key for unit in view.my_units if unit.nerve != "routed"}
    posted = [figure for figure in view.figures if figure.posted and figure.unit in steady and figure.pose == "up"]
    return [row(figure.key, "rejoin") for figure in posted]


def _order(squad: Squad) -> Row:
    view, things = squad.view, squad.view.things
    home, pace = view.tables.scenario.heart, view.tables.moving.open
    if squad.has(things.carrier):
        return squad.order("go", [home])
    if any(squad.walk_to(fuse) <= pace for fuse in things.fuses):
        return squad.order("pull")
    thief = next((foe for foe in squad.foes if foe.key == things.carrier), None)
    targets, near = squad.in_range(), squad.within_charge()
    if thief:
        if squad.shoots and thief in targets:
            return squad.order("fire", [thief.at] * (dist(thief.at, squad.at) > squad.range / 2), thief.key)
        return squad.order("charge", at=thief.key)
    moved = things.regalia is None or dist(things.regalia, home) > 0.02
    if moved and not things.carrier and (squad.walk_to(prize_place(view)) <= pace or not (targets or near)):
        return squad.order("take")
    if squad.shoots and targets:
        foe = targets[0]
        if dist(foe.at, squad.at) <= pace and not squad.ground.in_compound(squad.at):
            # Give ground while shooting, so that spears have to cross it again.
            back = between(foe.at, squad.at, 1 + (pace / 2) / max(1, dist(foe.at, squad.at)))
            if squad.ground.free(back) and not things.mist:
                return squad.order("fire", [back], foe.unit)
        return squad.order("fire", at=foe.unit)
    if near and not squad.shoots:
        return squad.order("charge", at=near[0].unit)
    keeper = any(company.compound for company in view.tables.scenario.defenders if company.key == squad.unit.key)
    if keeper or not squad.foes or not squad.shoots:
        place = prize_place(view)
        return squad.order("go", [place]) if squad.walk_to(place) > pace * 0.75 else squad.order("hold")
    foe = squad.foes[0]
    gap = max(1, dist(foe.at, squad.at))
    stand_off = view.tables.mist.sight - 1 if things.mist else squad.range / 2
    return squad.order("go", [between(foe.at, squad.at, stand_off / gap) if gap > stand_off + 2 else foe.at], foe.unit)
