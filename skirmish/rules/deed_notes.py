"""What an order would do besides moving: its shots, blows and fuses, and what it carries off."""

from collections.abc import Iterator
from math import dist

from skirmish.rules.course import Course, Note, few
from skirmish.rules.dynamite import wreckage
from skirmish.rules.gates import batterers, gate_name, percent_to_force
from skirmish.rules.progress import on_edge
from skirmish.rules.state import ON_TABLE
from tabletop.wording import counted, listed


def deeds_of(course: Course) -> list[Note]:
    return [note for notes in (_shooting, _fighting, _fuses, _spoils, _leaving, battering) for note in notes(course)]


def _shooting(course: Course) -> Iterator[Note]:
    if not course.first_volley:
        return
    when, aims = course.first_volley
    low, high = min(aim.percent for aim in aims), max(aim.percent for aim in aims)
    chance = f"{low}%" if low == high else f"{low} to {high}%"
    targets = few(aim.target.name for aim in aims)
    yield Note(f"{counted(len(aims), 'shot')} at {targets} {when}: {chance} to hit.", "RH5")
    named = course.command.target
    if course.command.do == "fire" and not any(named in (None, aim.target.key, aim.target.unit) for aim in aims):
        yield Note("The target that you named is out of range or sight.", "RH5", True)
    if not course.raid.alerted and any(course.view.tables.weapons[aim.shooter.weapon].gun for aim in aims):
        yield Note("A gunshot raises the alarm.", "R9", True)


def _fighting(course: Course) -> Iterator[Note]:
    if not (foes := course.foes_in(course.turns[-1])):
        return
    text = f"Fights {few(foe.name for foe in foes)} {course.when(course.turns[-1])}"
    if any(foe.pose == "asleep" for foe in foes):
        text += f", at {course.view.tables.camp.sleeper_bonus:+} against a sleeper"
    yield Note(f"{text}." if course.raid.alerted else f"{text}. Any who lives raises the alarm.", "RH5")
    last = course.turns[-1]
    for figure in course.figures:
        if figure.key == last.after.bearer and any(figure.key in (a.key, b.key) for a, b in last.fights):
            yield Note(f"{figure.name} must drop {course.prize} to fight.", "R22", True)


def _fuses(course: Course) -> Iterator[Note]:
    blast = course.view.tables.dynamite.blast
    for turn, sapper, at in course.sticks_lit():
        foes = [each for each in course.raid.figures.values() if each.side != sapper.side and each.pose in ON_TABLE]
        caught = sum(dist(foe.at, at) <= blast for foe in foes)
        harm = wreckage(course.view.ground, course.view.ground.within(at, blast))
        harm += [counted(caught, "defender")] if caught else []
        text = f"{sapper.name} lights a stick {course.when(turn)}"
        if harm:
            yield Note(f"{text}. Its blast reaches {listed(harm)}.", "R19")
        else:
            yield Note(f"{text}, but no wall, hut or enemy is in its blast.", "R19", True)
    pulls = (turn for turn in course.turns if any(fuse not in turn.after.fuses for fuse in turn.before.fuses))
    if course.command.do == "pull" and (pull := next(pulls, None)):
        yield Note(f"Tries the fuse {course.when(pull)}.", "R20", pull is not course.turns[0])


def _spoils(course: Course) -> Iterator[Note]:
    for turn in course.turns:
        bearer = turn.after.bearer
        if bearer and bearer in course.keys and not turn.before.bearer:
            yield Note(f"{course.raid.figures[bearer].name} lifts {course.prize} {course.when(turn)}.", "R22")
            if left := turn.before.figures[bearer].spares - turn.after.figures[bearer].spares:
                yield Note(f"That leaves {counted(left, 'captured gun')} behind.", "R22", True)
        if course.command.do == "free" and turn.before.freed != turn.after.freed and course.order_done(turn):
            yield Note(f"Frees the captives {course.when(turn)}.", "RH7")
            return


def _leaving(course: Course) -> Iterator[Note]:
    last = course.turns[-1]
    gone = [last.after.figures[key] for key in course.keys if last.after.figures[key].pose == "gone"]
    if not gone:
        return
    turn = next(each for each in course.turns if all(each.after.figures[one.key].pose == "gone" for one in gone))
    if last.ending and last.ending.way == "regalia" and _has_the_prize(course):
        yield Note(f"Carries {course.prize} off {course.when(last)}, which wins.", "R24")
        return
    guns = sum(figure.guns for figure in gone)
    spoils = f", with {counted(guns, 'captured gun')}" if guns else ""
    scenario = course.view.tables.scenario
    escapes = any(
        aim.who in (None, figure.key, figure.unit) and on_edge(scenario.terrain, figure.at, aim.edge)
        for aim in scenario.victory.aims(course.unit.side, "escape")
        for figure in gone
    )
    if escapes:
        yield Note(f"Gets away {course.when(turn)}{spoils}, which counts toward your objective.", "RH14")
    else:
        yield Note(f"Leaves the table for good {course.when(turn)}{spoils}.", "RH2", not guns)
    if last.ending and last.ending.way != "regalia" and last.ending.winner:
        won = last.ending.winner == course.unit.side
        yield Note(f"The battle then ends, and you {'win' if won else 'lose'}.", "R24", not won)


def _has_the_prize(course: Course) -> bool:
    return any(turn.before.bearer in course.keys for turn in course.turns) or course.command.do == "take"


def battering(course: Course) -> Iterator[Note]:
    ground = course.view.ground
    for turn in course.turns:
        for key, figures in batterers(ground, turn.after, course.unit.side, turn.locked).items():
            if any(figure.key in course.keys for figure in figures):
                gate = ground.barred[key].gate
                odds = f"{percent_to_force(gate, len(figures))}% to force it"
                alarm = "" if course.raid.alerted else " That raises the alarm."
                yield Note(f"Batters {gate_name(gate)} {course.when(turn)}: {odds}.{alarm}", "RH10", bool(alarm))
                return
