"""Whom an order means, and how far off they can be shot (RH2, RH3)."""

from collections.abc import Iterable

from skirmish.rules.state import ON_TABLE, Figure, Side, enemy_of
from skirmish.rules.umpire import Umpire


def known_foes(umpire: Umpire, side: Side) -> list[Figure]:
    return [foe for foe in umpire.raid.side(enemy_of(side), *ON_TABLE) if not umpire.raid.concealed(foe)]


def meant_by(umpire: Umpire, target: str | None, foes: Iterable[Figure]) -> list[Figure]:
    """A unit's name doesn't mean its sentries, unless they are all that is left of it."""
    named = [foe for foe in foes if target in (None, foe.key, foe.unit)]
    if target in umpire.raid.units:
        left = [foe for foe in known_foes(umpire, enemy_of(umpire.raid.units[target].side)) if foe.unit == target]
        if any(not foe.posted for foe in left):
            return [foe for foe in named if not foe.posted]
    return named


def seen_from(umpire: Umpire, target: Figure) -> float:
    """How far off the mist lets a figure be seen. A sentry stands out (RH4)."""
    if not umpire.raid.mist:
        return float("inf")
    mist = umpire.tables.mist
    return mist.sentry_sight if target.posted and target.pose == "up" else mist.sight


def is_archer(umpire: Umpire, figure: Figure) -> bool:
    weapon = umpire.weapon(figure)
    return weapon.range > 0 and not weapon.gun and not weapon.thrown


def stalks(umpire: Umpire, figure: Figure) -> bool:
    """RH4: before the alarm, an archer who is given a target and no waypoints finds his own place to shoot from."""
    command = umpire.raid.command_of(figure)
    aimed = command.do == "fire" and command.target is not None and not command.route
    return aimed and not umpire.raid.alerted and is_archer(umpire, figure)
