"""Units that set up hidden, and what gives them away (RH12)."""

from collections.abc import Collection, Iterator
from math import dist, inf

import numpy as np

from skirmish.rules.ground import Ground
from skirmish.rules.sight import best_in_sight, distances
from skirmish.rules.state import ATTACKERS, ON_TABLE, SIDES, Figure, Raid, Unit, enemy_of
from skirmish.rules.tables import Tables

STUMBLE = 0.75  # Figures this many inches short of contact find each other, however well both are hidden.


def discoveries(raid: Raid, tables: Tables, ground: Ground, moved: Collection[str]) -> list[tuple[Unit, str]]:
    """The hidden units that are found now, each with the reason. `moved` are the figures that have just moved."""
    found = []
    for unit in raid.units.values():
        if unit.hidden and (raid.alerted or unit.side != ATTACKERS):
            reasons = _giveaways(raid, tables, ground, unit, moved)
            if reason := next(reasons, ""):
                found.append((unit, reason))
    return found


def _giveaways(raid: Raid, tables: Tables, ground: Ground, unit: Unit, moved: Collection[str]) -> Iterator[str]:
    """Only an enemy who can be seen keeps watch, or being found would betray the finder."""
    figures, foes = raid.members(unit.key, *ON_TABLE), raid.side(enemy_of(unit.side), *ON_TABLE)
    if not figures or not foes:
        return
    spots, eyes = [each.at for each in figures], [foe.at for foe in foes]
    apart = distances(spots, eyes)
    for row, column in np.argwhere(apart <= tables.moving.contact + STUMBLE).tolist():
        if ground.clear(spots[row], eyes[column]) or ground.in_sight(spots[row], [eyes[column]])[0]:
            yield "found by the enemy"
    watching = [foe.pose == "up" and not raid.concealed(foe) for foe in foes]
    apart[:, np.logical_not(watching)] = inf
    if raid.mist:
        apart[apart > tables.mist.sight] = inf
    hiding = tables.hiding
    reach = [
        inf if each.key in moved else hiding.in_cover if ground.sheltered(each.at) else hiding.in_open
        for each in figures
    ]
    apart[apart > np.array(reach)[:, None]] = inf
    for figure, lines in zip(figures, best_in_sight(ground, spots, eyes, apart), strict=True):
        if lines:
            yield "seen on the move" if figure.key in moved else "found by the enemy"
    if _share_a_place(tables, figures, [foe for foe, watches in zip(foes, watching, strict=True) if watches]):
        yield "found by the enemy"


def _share_a_place(tables: Tables, figures: list[Figure], foes: list[Figure]) -> bool:
    """So nobody takes an objective from under a hidden enemy."""
    places = [(aim.at, aim.radius) for side in SIDES for aim in tables.scenario.victory.aims(side, "hold") if aim.at]
    return any(
        all(any(dist(each.at, at) <= radius for each in group) for group in (figures, foes)) for at, radius in places
    )
