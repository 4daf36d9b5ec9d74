"""Creep up on the sleepers, fall on them together, blow a way into the compound, and run with what can win."""

from math import dist, inf

from skirmish.rules.bot.planning import prize_place, worth
from skirmish.rules.bot.squad import Row, Squad, sealed, squads
from skirmish.rules.forces import MOST_FIGURES
from skirmish.rules.ground import between, sections
from skirmish.rules.state import ATTACKERS
from skirmish.rules.terrain import Spot
from skirmish.rules.view import RaidView, Token
from tabletop.offers import Move


def orders(view: RaidView) -> Move:
    force = list(squads(view, [unit for unit in view.units if unit.side == ATTACKERS]))
    strike = view.things.alarm or time_to_strike(view, force)
    rows = [_fight(squad) if strike else creep(squad) for squad in force if squad.unit.seat == view.me]
    return sealed(view, rows)


def _quarry(squad: Squad) -> Token | None:
    sleepers = [foe for foe in squad.foes if foe.pose == "asleep" and not foe.posted]
    outside = [foe for foe in sleepers if not squad.ground.in_compound(foe.at)]
    return next(iter(outside or sleepers), None)


def time_to_strike(view: RaidView, force: list[Squad]) -> bool:
    """The first blow will wake the camp, so wait for everyone, but not until the mist goes."""
    spears = [squad for squad in force if not squad.shoots] or force
    ready = [any(not foe.posted for foe in squad.within_charge(slack=0.5)) for squad in spears]
    mist_may_lift = view.turn + 6 >= view.tables.mist.lifts_on
    return all(ready) or (mist_may_lift and any(ready)) or not any(_quarry(squad) for squad in force)


def creep(squad: Squad) -> Row:
    tables, quarry = squad.view.tables, _quarry(squad)
    if not quarry:
        return squad.order("take") if squad.view.tables.scenario.parts.prize else squad.order("hold")
    sentries = [foe for foe in squad.foes if foe.pose == "up"]
    gap = dist(squad.at, quarry.at)
    place = between(quarry.at, squad.at, min(1, 2.5 / max(gap, 0.1)))
    nearest = dist(sentries[0].at, squad.at) if sentries else inf
    silent = squad.shoots and not any(weapon.gun or weapon.thrown for weapon in squad.weapons)
    if silent and nearest <= min(squad.range, tables.mist.sentry_sight) and squad.figures[0].pose == "up":
        return squad.order("fire", [place], sentries[0].key)
    ahead = [between(squad.at, place, min(1, step / max(gap, 0.1))) for step in (0, 3, 6, 8)]
    watched = any(dist(spot, sentry.at) <= tables.sentry.reach + 1 for spot in ahead for sentry in sentries)
    return squad.order("sneak" if watched or gap <= tables.moving.sneak + 2.5 else "go", [place])


def _fight(squad: Squad) -> Row:
    view, things = squad.view, squad.view.things
    if squad.has(things.carrier):
        return squad.order("leave")
    if _guns_will_win(view) and any(figure.guns for figure in squad.figures):
        return squad.order("leave")
    to_prize = squad.walk_to(prize_place(view))
    ours = any(figure.key == things.carrier for figure in view.of_side(ATTACKERS))
    if not things.carrier and to_prize <= view.tables.moving.open / 2 + 1:
        return squad.order("take")
    near = squad.within_charge()
    asleep = [foe for foe in near if foe.pose == "asleep"]
    awake = [foe for foe in squad.in_range() if foe.pose == "up"]
    shields = sum(view.tables.scenario.troops[each.troop].shield for each in squad.figures)
    born_to_fight = shields * 2 > len(squad.figures) or not squad.range
    if near and (born_to_fight or (asleep and not awake)):
        foe = max(near, key=lambda each: _tempting(squad, each))
        return squad.order("charge", at=foe.key if foe.posted else foe.unit)
    if not ours and (wall := _wall_to_blow(squad, to_prize)):
        return squad.order("dynamite", [wall])
    if any(dist(fuse, squad.at) < view.tables.moving.open for fuse in things.fuses):
        return squad.order("hold")
    if squad.shoots and len(awake) > 1 and not born_to_fight and view.turn < view.last_turn - 8:
        return squad.order("fire", at=max(awake, key=lambda foe: worth(view, foe) - dist(foe.at, squad.at) / 8).unit)
    pens = [pen for pen in view.tables.scenario.terrain.pens if pen.key not in things.freed]
    if ours and not awake and any(dist(pen.middle, squad.at) < 2 * view.tables.moving.open for pen in pens):
        return squad.order("free")
    return squad.order("take")


def _tempting(squad: Squad, foe: Token) -> float:
    group = [each for each in squad.foes if each is foe or (each.unit == foe.unit and dist(each.at, foe.at) < 5)]
    value = sum(worth(squad.view, each) * (1.5 if each.pose == "asleep" else 1) for each in group[: len(squad.figures)])
    return value + 20 * (foe.key == squad.view.things.carrier) - dist(foe.at, squad.at) / 2


def _guns_will_win(view: RaidView) -> bool:
    carried = sum(figure.guns for figure in view.of_side(ATTACKERS))
    counts = [aim.count for aim in view.tables.scenario.victory.aims(ATTACKERS, "guns")]
    needed = min(counts, default=MOST_FIGURES) - (view.guns_off or 0)
    return needed > 0 and carried >= needed + (0 if view.guns_off else 1)


def _wall_to_blow(squad: Squad, to_prize: float) -> Spot | None:
    """The section whose fall saves the most walking, if that is more than the turn that it costs."""
    view, prize = squad.view, prize_place(squad.view)
    if view.things.fuses or not any(figure.sticks for figure in squad.figures) or not squad.ground.in_compound(prize):
        return None
    walls = [between(*cut, 0.5) for key, cut in sections(squad.ground.terrain).items() if key not in view.things.ruined]
    inside = {wall: between(wall, prize, 1 / max(1, dist(wall, prize))) for wall in walls}
    useful = [wall for wall in walls if squad.ground.in_sight(prize, [inside[wall]])[0]]
    best = min(useful, key=lambda wall: dist(squad.at, wall) + dist(wall, prize), default=None)
    saves = best and to_prize - dist(squad.at, best) - dist(best, prize) > view.tables.moving.open
    return best if saves else None
