"""What armour, mounts, hand weapons and skill do (RH16, RH17)."""

from collections.abc import Iterable

from skirmish.rules.armoury import Mount
from skirmish.rules.ground import Ground
from skirmish.rules.state import Figure
from skirmish.rules.tables import Tables


def mount_of(tables: Tables, figure: Figure) -> Mount | None:
    return tables.mounts.get(tables.scenario.troops[figure.troop].mount or "")


def pace_of(tables: Tables, troops: Iterable[str]) -> float:
    """The inches a turn, in the open, of the slowest of these kinds of figure."""
    paces = []
    for troop in (tables.scenario.troops[key] for key in set(troops)):
        if troop.mount:
            paces.append(tables.mounts[troop.mount].pace)
        else:
            paces.append(max(1, tables.moving.open - (tables.armours[troop.armour].slows if troop.armour else 0)))
    return min(paces, default=tables.moving.open)


def protection(tables: Tables, figure: Figure, weapon: str | None = None) -> int:
    """What the figure's armour and mount take off a hit by that weapon."""
    armour, mount = tables.scenario.troops[figure.troop].armour, mount_of(tables, figure)
    whole = (tables.armours[armour].protection if armour else 0) + (mount.protection if mount else 0)
    return max(0, whole - (tables.weapons[weapon].pierce if weapon else 0))


def fighting_modifiers(tables: Tables, ground: Ground, figure: Figure, foe: Figure, charging: bool) -> dict[str, int]:
    """A mount is no help against a figure in the rough, and nor is a lance."""
    weapon, mount = tables.weapons[figure.weapon], mount_of(tables, figure)
    modifiers = {
        "skill": tables.scenario.troops[figure.troop].skill,
        weapon.name: weapon.melee + (weapon.against_mounts if mount_of(tables, foe) else 0),
    }
    if mount and not ground.is_rough(foe.at):
        modifiers[mount.name] = mount.melee
        modifiers["mounted charge"] = mount.charge + weapon.charge if charging else 0
    return modifiers


def shooting_modifiers(tables: Tables, shooter: Figure, target: Figure) -> dict[str, int]:
    mount = mount_of(tables, target)
    return {"skill": tables.scenario.troops[shooter.troop].skill, "a big target": mount.target if mount else 0}
