"""Arrows before anyone moves (RH4), and the shooting phase (RH5)."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from math import dist, inf

import numpy as np

from skirmish.rules import arms, dynamite
from skirmish.rules.alarm import raise_alarm
from skirmish.rules.harm import roll_wound, toll
from skirmish.rules.melee import contacts
from skirmish.rules.reel import Stroke
from skirmish.rules.sight import best_in_sight, distances
from skirmish.rules.state import ATTACKERS, DEFENDERS, ON_TABLE, Figure, Side, enemy_of
from skirmish.rules.targets import is_archer, meant_by, seen_from
from skirmish.rules.terrain import Spot
from skirmish.rules.umpire import Hurt, Umpire
from tabletop.news import notable
from tabletop.sums import modified
from tabletop.wording import counted

Shot = tuple[Figure, Figure]


def arrows_first(umpire: Umpire) -> None:
    _fire(umpire, first_arrows(umpire), "RH4")


def first_arrows(umpire: Umpire) -> list[Shot]:
    """Archers who are about to come on shoot from the table's edge."""
    raid = umpire.raid
    if raid.alerted:
        return []
    archers = [
        each for each in raid.side(ATTACKERS, "up", "waiting") if is_archer(umpire, each) and raid.due(each.unit)
    ]
    return _aim(umpire, [each for each in archers if _ready(umpire, each)], raid.side(DEFENDERS, "up"))


def shoot(umpire: Umpire) -> None:
    blasts = _fire(umpire, take_aim(umpire), "RH5")
    for at in blasts + dynamite.burn_fuses(umpire):
        dynamite.explode(umpire, at)


def take_aim(umpire: Umpire) -> list[Shot]:
    """Both sides aim before anyone falls."""
    raid = umpire.raid
    touching = contacts(umpire)
    fighting = {
        figure.key
        for attacker, defender in touching
        if defender.pose == "up" or raid.command_of(attacker).do == "charge"
        for figure in (attacker, defender)
    }
    shots: list[Shot] = []
    sides: tuple[Side, ...] = (ATTACKERS, DEFENDERS) if raid.alerted else (ATTACKERS,)
    for side in sides:
        shooters = [each for each in raid.side(side, "up") if each.key not in fighting and _ready(umpire, each)]
        targets = [each for each in raid.side(enemy_of(side), *ON_TABLE) if each.key not in fighting]
        targets = [each for each in targets if not raid.units[each.unit].hidden]
        shots += _aim(umpire, shooters, targets)
    return shots


def can_hit(umpire: Umpire, shooters: Sequence[Figure], target: Figure) -> bool:
    """Whether any of them has the target in range and in sight."""
    sight = seen_from(umpire, target)
    near = [each.at for each in shooters if dist(each.at, target.at) <= min(sight, umpire.weapon(each).range)]
    return any(umpire.ground.in_sight(target.at, near))


def percent_to_hit(umpire: Umpire, shooter: Figure, target: Figure) -> int:
    bonus = sum(_modifiers(umpire, shooter, target).values())
    return sum(10 for face in range(1, 11) if face + bonus >= umpire.tables.shooting.hit_on)


def discharge(umpire: Umpire, shooter: Figure) -> None:
    shooter.loaded_on = umpire.raid.turn + 1 + umpire.weapon(shooter).reload


def _ready(umpire: Umpire, figure: Figure) -> bool:
    """Before the alarm, or from hiding, only an order to fire lets anyone shoot."""
    raid = umpire.raid
    do = raid.command_of(figure).do
    unit = raid.units[figure.unit]
    at_will = raid.alerted and not unit.hidden
    willing = (do != "sneak" if at_will else do == "fire") and unit.nerve in ("steady", "halted")
    hands_free = figure.key not in umpire.busy and raid.bearer != figure.key
    return willing and hands_free and figure.loaded_on <= raid.turn and umpire.weapon(figure).range > 0


def _aim(umpire: Umpire, shooters: Sequence[Figure], targets: Sequence[Figure]) -> list[Shot]:
    """The named target if it can be hit, or else the nearest who is awake. Shots are spread over the nearest few."""
    if not shooters or not targets:
        return []
    raid = umpire.raid
    starts, ends = [each.at for each in shooters], [each.at for each in targets]
    apart = distances(starts, ends)
    costs = apart + [100 * (target.pose == "asleep") for target in targets]
    costs[apart > np.array([[umpire.weapon(shooter).range] for shooter in shooters])] = inf
    if raid.mist:
        costs[apart > np.array([seen_from(umpire, target) for target in targets])] = inf
    named = [raid.command_of(shooter).target for shooter in shooters]
    for name in set(named) - {None}:
        meant = {each.key for each in meant_by(umpire, name, targets)}
        others = [target.key not in meant for target in targets]
        costs[np.ix_([each == name for each in named], others)] += 1000
    if not raid.alerted:
        # A stray shot at a sleeper would give the raid away.
        costs[costs > 1000] = inf
    shots, aimed_at = [], Counter[int]()
    for row, choices in enumerate(best_in_sight(umpire.ground, starts, ends, costs)):
        if choices:
            column = min(choices, key=lambda each: costs[row, each] + 2 * aimed_at[each])
            aimed_at[column] += 1
            shots.append((shooters[row], targets[column]))
    return shots


def _fire(umpire: Umpire, shots: Sequence[Shot], rule: str) -> list[Spot]:
    """Roll the shots, and give the places where carried dynamite goes off."""
    raid = umpire.raid
    volleys: dict[tuple[str, bool], list[tuple[Figure, Figure, dict[str, int]]]] = defaultdict(list)
    for shooter, _ in shots:
        umpire.reveal(shooter.unit, "shooting")
    for shooter, target in shots:
        volley = volleys[shooter.unit, umpire.witnessed(shooter, target)]
        volley.append((shooter, target, _modifiers(umpire, shooter, target)))
    blasts = [at for (unit, public), volley in volleys.items() for at in _volley(umpire, unit, public, volley, rule)]
    for shooter, target in shots:
        if umpire.weapon(shooter).gun:
            raise_alarm(umpire, "a gun is fired", target.at)
    for _, target in shots:
        if target.pose == "asleep" and not raid.alerted:
            raise_alarm(umpire, f"{target.name} is shot at and lives", target.at)
        elif target.pose == "up" and target.wounded:
            raise_alarm(umpire, f"{target.name} is wounded and cries out", target.at)
    return blasts


def _modifiers(umpire: Umpire, shooter: Figure, target: Figure) -> dict[str, int]:
    numbers = umpire.tables.shooting
    by_a_cow = any(dist(cow, target.at) <= numbers.cow_cover for cow in umpire.raid.cattle)
    return {
        "trained": numbers.trained * umpire.troop(shooter).trained,
        "long range": numbers.long_range * (dist(shooter.at, target.at) > umpire.weapon(shooter).range / 2),
        "cover": numbers.cover * (by_a_cow or umpire.ground.sheltered(target.at)),
        "uphill": umpire.tables.ground.shot_uphill * umpire.ground.above(target.at, shooter.at),
        "target wading": umpire.tables.ground.shot_wading * umpire.ground.wading(target.at),
        "wounded": numbers.wounded * shooter.wounded,
        **arms.shooting_modifiers(umpire.tables, shooter, target),
    }


def _volley(
    umpire: Umpire, unit: str, public: bool, shots: Sequence[tuple[Figure, Figure, dict[str, int]]], rule: str
) -> list[Spot]:
    raid, hit_on = umpire.raid, umpire.tables.shooting.hit_on
    dice, lines, strokes, victims, carriers = [], [], [], [], []
    for shooter, target, modifiers in shots:
        weapon = umpire.weapon(shooter)
        discharge(umpire, shooter)
        roll = umpire.table.d10(f"{shooter.name} shoots")
        total, working = modified(roll, modifiers)
        rolls, hurt = [roll], False
        hit, result = total >= hit_on, "a miss"
        if hit and target.pose == "out":
            result = "a hit on one already falling"
        elif hit:
            carriers += [target] * bool(target.sticks)
            wound_roll, words, hurt = roll_wound(umpire, target, {}, shooter.weapon)
            rolls.append(wound_roll)
            result = f"a hit; {words}"
            victims += [target] * hurt
        lines.append(f"{shooter.name}, {weapon.name}, at {target.name}: {working}, needing {hit_on}: {result}")
        dice += rolls
        if hurt:
            umpire.hurts.append(Hurt(target, shooter, lines[-1], rolls, public))
        strokes.append(Stroke("shot" if weapon.gun else "arrow", shooter.at, target.at, hit))
    text = f"{raid.units[unit].name}: {counted(len(shots), 'shot')}. {toll(victims)}"
    news = None if victims else notable(topic=f"deed-{unit}")
    umpire.tell(text, rule, public=public, unit=unit, working=lines, dice=dice, strokes=strokes, news=news)
    if not public:
        umpire.tell_unseen(victims, rule)
    return [carrier.at for carrier in carriers if dynamite.jolt(umpire, carrier, bool(carrier.sticks))]
