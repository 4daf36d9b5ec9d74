"""Forcing a barred gate (RH10)."""

from collections.abc import Collection

from shapely import Point
from shapely.ops import nearest_points

from skirmish.rules.alarm import raise_alarm
from skirmish.rules.ground import Ground, between, ground_of
from skirmish.rules.reel import Stroke
from skirmish.rules.state import Figure, Raid, Side, enemy_of
from skirmish.rules.terrain import Gate
from skirmish.rules.umpire import Umpire
from tabletop.news import bad, good, notable
from tabletop.seats import PUBLIC

REACH = 2  # Two ranks can put their weight to it.


def gate_name(gate: Gate) -> str:
    x, y = between(*gate.points, 0.5)
    return gate.name or f"the {gate.kind} at {x:.0f}/{y:.0f}"


def batterers(ground: Ground, raid: Raid, side: Side, locked: Collection[str]) -> dict[str, list[Figure]]:
    """Who sets about each gate that is barred against them."""
    barred, found = ground.barred_to(side), dict[str, list[Figure]]()
    for figure in raid.side(side, "up") if barred else ():
        do = raid.command_of(figure).do
        willing = do != "sneak" if raid.alerted else do == "charge"
        able = figure.key not in locked and raid.units[figure.unit].nerve == "steady"
        if not (willing and able and ground.bars.near(figure.at, REACH)):
            continue
        here = Point(figure.at)
        for key, gateway in barred.items():
            if gateway.leaf.distance(here) > REACH or len(found.get(key, ())) >= ground.paces.numbers.batterers:
                continue
            nearest = nearest_points(gateway.leaf, here)[0]
            aims = [(nearest.x, nearest.y), between(*gateway.gate.points, 0.5)]
            if any(not ground.blocks.meets(figure.at, aim) for aim in aims):
                found.setdefault(key, []).append(figure)
                break
    return found


def percent_to_force(gate: Gate, figures: int) -> int:
    return round(100 * (1 - ((gate.strength - 1) / 10) ** figures))


def batter(umpire: Umpire, side: Side, locked: Collection[str]) -> None:
    """Everyone hears it, so nobody is named: they may be out of sight."""
    raid = umpire.raid
    for key, figures in batterers(umpire.ground, raid, side, locked).items():
        gate = umpire.ground.barred[key].gate
        name, at = gate_name(gate), between(*gate.points, 0.5)
        dice = [umpire.table.d10(f"battering {name}") for _ in figures]
        umpire.busy.update(figure.key for figure in figures)
        for figure in figures:
            umpire.reveal(figure.unit, f"heard battering {name}")
        forced = max(dice) >= gate.strength
        news = {PUBLIC: notable(topic=key)}
        if forced:
            raid.ruined = [*raid.ruined, key]
            umpire.ground = ground_of(umpire.scenario.terrain, raid.ruined, umpire.tables)
        news |= umpire.for_sides(**{side: (good if forced else notable)(topic=key)})
        news |= umpire.for_sides(**{enemy_of(side): (bad if forced else notable)(topic=key)})
        umpire.tell(
            f"{name} is battered, and {'gives way' if forced else 'holds'}.",
            "RH10",
            working=[f"{', '.join(f'{roll:d}' for roll in dice)}, needing one of {gate.strength} or more"],
            dice=dice,
            strokes=[Stroke("blow", at, at, forced)],
            news=news,
        )
        raise_alarm(umpire, f"{name} is battered", at)
