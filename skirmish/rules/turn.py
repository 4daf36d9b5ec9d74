"""The order of a turn (RH1)."""

from math import cos, sin, tau

from skirmish.rules import alarm, melee, morale, shooting, victory
from skirmish.rules.movement import move_side
from skirmish.rules.progress import aims_of, count_holds
from skirmish.rules.reel import TurnPlayed, TurnSeen
from skirmish.rules.state import ATTACKERS, DEFENDERS, IN_PLAY, SIDES, Command, Figure, RaidTable, Unit
from skirmish.rules.tally import tally, tell_progress
from skirmish.rules.targets import known_foes
from skirmish.rules.umpire import Camera, Umpire, seats_of
from tabletop.news import minor, notable
from tabletop.seats import PUBLIC
from tabletop.wording import counted, listed


def dawn(umpire: Umpire) -> None:
    """What comes before the orders: the mist, and then waking."""
    raid = umpire.raid
    raid.turn, raid.turn_over = raid.turn + 1, False
    umpire.table.phase = f"Turn {raid.turn}"
    roused = raid.alerted
    alarm.roll_mist(umpire)
    if roused:
        alarm.wake(umpire, umpire.tables.camp.turn_dice)
    _cattle_roam(umpire)
    _announce_arrivals(umpire)
    _forget_lost_targets(umpire)


def play_turn(table: RaidTable) -> None:
    """Everything from the locking of one turn's orders to the opening of the next."""
    umpire = Umpire(table)
    ordered = {key for key, unit in table.state.units.items() if unit.command != Command()}
    aims = {side: aims_of(table, (side,)) for side in SIDES}
    if table.state.alarm_due:
        alarm.raise_alarm(umpire, table.state.alarm_due)
    shooting.arrows_first(umpire)
    umpire.cut("Arrows in the mist" if umpire.scenario.parts.mist else "First arrows")
    move_side(umpire, ATTACKERS)
    umpire.cut(f"{umpire.scenario.side_title(ATTACKERS)} move")
    end = victory.ending(table) if victory.cut_short(table) else None
    if not end:
        move_side(umpire, DEFENDERS)
        umpire.cut(f"{umpire.scenario.side_title(DEFENDERS)} move")
        for phase, title in (
            (shooting.shoot, "Shooting"),
            (melee.fight, "Close combat"),
            (morale.check_morale, "Morale"),
        ):
            phase(umpire)
            umpire.cut(title)
        table.state.turn_over = True
        count_holds(table)
        end = victory.ending(table)
    if not end:
        dawn(umpire)
        umpire.cut(f"Turn {table.state.turn} begins", dawn=True)
    _count_heads(umpire)
    tally(umpire, ordered)
    if not end:
        tell_progress(umpire, aims)
    if end:
        victory.declare(table, end)


def _announce_arrivals(umpire: Umpire) -> None:
    """RH13. Everyone can read the turn in the scenario."""
    for unit in umpire.raid.units.values():
        if unit.arrives == umpire.raid.turn:
            text = f"{unit.name}: due on the table this turn."
            news = dict.fromkeys([PUBLIC, *umpire.table.seats], notable(topic=f"arrival-{unit.key}"))
            umpire.table.tell(text, rule="RH13", seat=unit.seat, news=news)


def _count_heads(umpire: Umpire) -> None:
    """Each reel is told with a count of those in it. The fuller reels come later."""
    raid, table, public = umpire.raid, umpire.table, umpire.public
    if umpire.scenario.parts.asleep:
        poses = [mark.pose for mark in public.last.marks if raid.units[mark.unit].side == DEFENDERS]
        in_sight = counted(sum(mark.pose == "up" for mark in public.last.marks) - poses.count("up"), "raider")
        camp = f"{poses.count('up')} awake and {poses.count('asleep')} asleep, with {in_sight} in sight"
        text = f"The camp has {camp}." if raid.alerted else "The camp sleeps on."
        news = {PUBLIC: minor(topic="camp"), **umpire.for_sides(defenders=notable(topic="camp"))}
    else:
        text, news = f"In sight after turn {public.reel.turn}: {_heads(umpire, public)}.", {PUBLIC: minor(topic="camp")}
    table.tell(text, rule="RH3" if raid.alerted else "R9", fact=TurnSeen(reel=public.reel), news=news)
    for camera in umpire.cameras.values():
        if camera is public:
            continue
        text = f"With those whom the enemy can't see: {_heads(umpire, camera)}."
        if ATTACKERS in camera.eyes and umpire.scenario.counts_guns:
            guns = sum(each.guns for each in raid.side(ATTACKERS, *IN_PLAY))
            text += f" {umpire.scenario.side_title(ATTACKERS)} carry {counted(guns, 'captured gun')}."
        seats = [seat for side in SIDES if umpire.camera(side) is camera for seat in seats_of(table, side)]
        table.tell(text, rule="RH1", to=seats, fact=TurnPlayed(reel=camera.reel))


def _heads(umpire: Umpire, camera: Camera) -> str:
    sides = [umpire.raid.units[mark.unit].side for mark in camera.last.marks if mark.pose != "out"]
    return listed(f"{sides.count(side)} of {umpire.scenario.side_name(side)}" for side in SIDES)


def _cattle_roam(umpire: Umpire) -> None:
    """R6. Each cow keeps to its own field."""
    raid, step = umpire.raid, umpire.tables.moving.cattle
    if not raid.cattle:
        return
    whims = umpire.table.generator("the cattle")
    for index, (x, y) in enumerate(raid.cattle):
        left, top, right, bottom = umpire.scenario.terrain.pastures[index // umpire.scenario.parts.cattle]
        angle, length = whims.random() * tau, whims.random() * step
        x, y = x + cos(angle) * length, y + sin(angle) * length
        raid.cattle[index] = round(min(max(x, left + 1), right - 1), 1), round(min(max(y, top + 1), bottom - 1), 1)


def _forget_lost_targets(umpire: Umpire) -> None:
    """An order against an enemy who is down or out of sight is done."""
    raid = umpire.raid
    known = {
        side: {key for foe in known_foes(umpire, side) for key in (foe.key, foe.unit)}
        for side in (ATTACKERS, DEFENDERS)
    }
    owners: list[Unit | Figure] = [*raid.units.values(), *raid.figures.values()]
    for owner in owners:
        if (command := owner.command) and command.target and command.target not in known[owner.side]:
            if command.do in ("charge", "fire") and not command.route:
                raid.order(owner.key, Command())
            else:
                command.target, command.do = None, "go" if command.do in ("charge", "fire") else command.do
