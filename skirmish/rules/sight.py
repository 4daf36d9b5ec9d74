"""Who sees what (RH3). All that a side or the public is shown of an enemy passes through here."""

from collections.abc import Sequence
from functools import lru_cache
from math import dist, inf

import numpy as np

from skirmish.rules.ground import Ground
from skirmish.rules.reel import Mark, Scene, Things
from skirmish.rules.shape import Floats
from skirmish.rules.state import ATTACKERS, DEFENDERS, Eyes, Figure, Pose, Raid, Unit
from skirmish.rules.tables import Tables
from skirmish.rules.terrain import Spot


@lru_cache(maxsize=8192)
def rounded(spot: Spot) -> Spot:
    return round(spot[0], 2), round(spot[1], 2)


def distances(starts: Sequence[Spot], ends: Sequence[Spot]) -> Floats:
    first, second = np.array(starts).reshape(-1, 2), np.array(ends).reshape(-1, 2)
    return np.asarray(np.hypot(first[:, None, 0] - second[:, 0], first[:, None, 1] - second[:, 1]))


def best_in_sight(ground: Ground, starts: Sequence[Spot], ends: Sequence[Spot], costs: Floats) -> list[list[int]]:
    """For each start, a few of the cheapest ends that it has a line to. An infinite cost rules a pair out.

    Lines are tried cheapest first, in growing batches, since one that is clear is usually found at once.
    """
    found: list[list[int]] = [[] for _ in starts]
    if not starts or not ends:
        return found
    origins, targets, ranks = np.array(starts), np.array(ends), np.argsort(costs, axis=1, kind="stable")
    pending, low, high = np.arange(len(starts)), 0, 4
    while len(pending) and low < len(ends):
        columns = ranks[pending, low:high]
        rows = np.broadcast_to(pending[:, None], columns.shape)
        allowed = np.isfinite(costs[rows, columns])
        rows, columns = rows[allowed], columns[allowed]
        clear = ground.screens.missed_by(origins[rows], targets[columns])
        for row, column in zip(rows[clear].tolist(), columns[clear].tolist(), strict=True):
            found[row].append(column)
        pending = np.array([row for row in pending[allowed[:, -1]].tolist() if not found[row]], dtype=int)
        low, high = high, high * 4
    return found


def watched(raid: Raid, tables: Tables, ground: Ground, spots: Sequence[Spot]) -> list[bool]:
    """Which places a waking defender can see. Before the alarm they have noticed nothing."""
    if not raid.stealth:
        return [True] * len(spots)
    # What only a hidden defender could see would point to where it is.
    eyes = [each.at for each in raid.side(DEFENDERS, "up") if not raid.concealed(each)] if raid.alerted else []
    costs = distances(spots, eyes)
    if raid.mist:
        costs[costs > tables.mist.sight] = inf
    return [bool(lines) for lines in best_in_sight(ground, spots, eyes, costs)]


def look(raid: Raid, tables: Tables, ground: Ground) -> None:
    """Bring what the defenders know up to date."""
    if not raid.alerted:
        return
    attackers, regalia = raid.side(ATTACKERS, "up"), raid.regalia
    pens = [pen for pen in tables.scenario.terrain.pens if pen.key in raid.freed and pen.key not in raid.freed_seen]
    spots = [each.at for each in attackers] + [fuse.at for fuse in raid.fuses] + [pen.middle for pen in pens]
    answers = iter(watched(raid, tables, ground, [*spots, regalia.at, regalia.believed] if regalia else spots))
    for figure in attackers:
        figure.seen = next(answers) and not raid.units[figure.unit].hidden
    for fuse in raid.fuses:
        fuse.seen |= next(answers)
    raid.freed_seen += [pen.key for pen in pens if next(answers)]
    if regalia is None:
        return
    in_view, old_place_in_view = answers
    if in_view and not regalia.carried_off:
        regalia.believed, regalia.missed = regalia.at, False
    elif old_place_in_view and (regalia.carried_off or dist(regalia.at, regalia.believed) > 0):
        regalia.missed = True


def informed(raid: Raid, eyes: Eyes) -> bool:
    """Whether they know what the attackers have done: in a raid, the defenders and the public may not."""
    return ATTACKERS in eyes or not raid.stealth


def knows_unit(raid: Raid, unit: Unit, eyes: Eyes) -> bool:
    """Whether they know of its nerve."""
    return unit.side in eyes or (not unit.hidden and (unit.side == DEFENDERS or not raid.stealth))


def apparent(raid: Raid, figure: Figure, eyes: Eyes) -> Pose | None:
    """How a figure looks to them, or None if they aren't shown it."""
    pose = figure.pose if ATTACKERS in eyes else figure.seems or figure.pose
    if figure.side in eyes:
        return pose
    if raid.concealed(figure):
        return None
    if figure.side == ATTACKERS and raid.stealth:
        return pose if pose in ("up", "out") else None
    # Where an attacker is about to come on is part of a sealed plan. Reinforcements come where the scenario says.
    return None if pose == "waiting" and raid.turn and not raid.units[figure.unit].arrives else pose


def poses(raid: Raid, eyes: Eyes) -> list[Pose | None]:
    """How each figure looks, in order. Most are plainly as they are, and a turn asks this a score of times."""
    known = {key for key, unit in raid.units.items() if knows_unit(raid, unit, eyes)}
    return [
        each.pose if each.unit in known and not each.seems and each.pose != "waiting" else apparent(raid, each, eyes)
        for each in raid.figures.values()
    ]


def looks_wounded(figure: Figure, eyes: Eyes) -> bool:
    return figure.wounded and (ATTACKERS in eyes or not figure.seems)


@lru_cache(maxsize=4096)
def _mark(key: str, unit: str, at: Spot, pose: Pose, weapon: str, wounded: bool, posted: bool) -> Mark:
    """A turn films every figure a dozen times, and most are as they were."""
    return Mark(key, unit, *rounded(at), pose, weapon, wounded, posted)


def marks(raid: Raid, eyes: Eyes) -> list[Mark]:
    return [
        _mark(each.key, each.unit, each.at, pose, each.weapon, each.wounded and looks_wounded(each, eyes), each.posted)
        for each, pose in zip(raid.figures.values(), poses(raid, eyes), strict=True)
        if pose and pose not in ("waiting", "gone")
    ]


def things(raid: Raid, eyes: Eyes) -> Things:
    all_seeing = informed(raid, eyes)
    regalia = raid.regalia
    if regalia is None:
        place, carrier = None, None
    elif all_seeing:
        place, carrier = None if regalia.carried_off else regalia.at, regalia.carrier
    else:
        bearer = raid.figures.get(regalia.carrier or "")
        place = None if regalia.missed else regalia.believed
        carrier = bearer.key if bearer and apparent(raid, bearer, eyes) else None
    return Things(
        mist=raid.mist,
        alarm=raid.alerted,
        regalia=rounded(place) if place else None,
        carrier=carrier,
        fuses=[rounded(fuse.at) for fuse in raid.fuses if all_seeing or fuse.seen],
        ruined=list(raid.ruined),
        freed=list(raid.freed if all_seeing else raid.freed_seen),
        cattle=list(raid.cattle),
        hidden=[key for key, unit in raid.units.items() if unit.hidden],
        deploying=not raid.turn,
    )


def scene(raid: Raid, eyes: Eyes) -> Scene:
    return Scene.model_construct(marks=marks(raid, eyes), things=things(raid, eyes))
