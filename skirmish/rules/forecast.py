"""What a rehearsal shows of each order: the way that it takes, what comes of it, and what it wastes or gives up."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from math import dist
from typing import Any

from skirmish.rules.aim_words import place_name
from skirmish.rules.course import Course, Note, few
from skirmish.rules.deed_notes import battering, deeds_of
from skirmish.rules.ground import middle
from skirmish.rules.rehearsal import MOST_TURNS, rehearse
from skirmish.rules.sight import rounded
from skirmish.rules.state import CARRY_ON, ON_TABLE
from skirmish.rules.terrain import Spot
from skirmish.rules.view import RaidView
from tabletop.wording import counted


@dataclass(frozen=True)
class Forecast:
    """`points` is one figure's way, with `halts` where its turns end. `places` is where all stand after this turn."""

    who: str
    name: str
    points: list[Spot]
    halts: list[Spot]
    turns: int
    places: dict[str, Spot]
    targets: list[Spot]
    blasts: list[Spot]
    notes: list[Note]


def forecasts(view: RaidView, rows: Sequence[Mapping[str, Any]]) -> list[Forecast]:
    """One for each of the viewer's units, and for each figure that is ordered apart."""
    turns = list(rehearse(view, rows))
    raid, given = turns[0].before, {row["who"] for row in rows if row["do"] != CARRY_ON}
    found = []
    for unit in view.obedient_units:
        members = raid.members(unit.key, "waiting", *ON_TABLE)
        followers = [each for each in members if not each.command and not each.posted]
        groups = {unit.key: followers} if followers or unit.key in given else {}
        groups |= {each.key: [each] for each in members if each.command}
        found += [_forecast(Course(view, turns, who, figures, who in given)) for who, figures in groups.items()]
    return found


def _forecast(course: Course) -> Forecast:
    first, leader = course.turns[0], _leader(course)
    tracks = [turn.tracks[leader] for turn in course.turns if leader in turn.tracks]
    aims = course.first_volley[1] if course.first_volley else []
    foes = course.foes_in(course.turns[-1]) or [aim.target for aim in aims]
    return Forecast(
        who=course.who,
        name=(course.raid.units.get(course.who) or course.raid.figures[course.who]).name,
        points=[rounded(spot) for track in tracks for spot in track],
        halts=[rounded(track[-1]) for track in tracks[:-1]],
        turns=max((turn.number - first.number + 1 for turn in course.turns if leader in turn.tracks), default=0),
        places={key: rounded(first.after.figures[key].at) for key in sorted(course.keys & set(first.tracks))},
        targets=list(dict.fromkeys(rounded(foe.at) for foe in foes)),
        blasts=[rounded(at) for _, _, at in course.sticks_lit()],
        notes=_notes(course),
    )


def _leader(course: Course) -> str:
    """The figure whose way is drawn: the one who does the deed, or else comes nearest the place."""
    doers = [sapper.key for _, sapper, _ in course.sticks_lit()]
    doers += [key for turn in course.turns if (key := turn.after.bearer) and key in course.keys]
    aim = course.command.route[-1] if course.command.route else middle([each.at for each in course.figures] or [(0, 0)])
    gaps = [
        (dist(spot, aim), key)
        for turn in course.turns
        for key in course.keys & set(turn.tracks)
        for spot in turn.tracks[key]
    ]
    return doers[0] if doers else min(gaps, default=(0, ""))[1]


def _notes(course: Course) -> list[Note]:
    hindrances = list(_hindrances(course))
    deeds = deeds_of(course)
    notes = [
        *hindrances,
        *_march(course),
        *_no_way(course),
        *_sentries(course),
        *deeds,
        *_waste(course, bool(deeds)),
        *_dangers(course),
    ]
    notes += [*_showing(course), *_holding(course)]
    if not notes:
        waiting = all(course.turns[-1].after.figures[key].pose == "waiting" for key in course.keys)
        return [Note("Stays off the table.", "R8") if waiting else Note("Stays put.", "RH2")]
    return notes


def _showing(course: Course) -> Iterator[Note]:
    """Guns and bows are only aimed in a rehearsal, and blows aren't struck, so both are counted here."""
    for turn in course.turns if course.unit.hidden else ():
        shoots = any(aim.shooter.key in course.keys for aim in (*turn.arrows, *turn.shots))
        if shoots or course.foes_in(turn) or not turn.after.units[course.unit.key].hidden:
            yield Note(f"Gives away their hiding place {course.when(turn)}.", "RH12", True)
            return


def _holding(course: Course) -> Iterator[Note]:
    figures = [course.turns[-1].after.figures[key] for key in course.keys]
    for aim in course.view.tables.scenario.victory.aims(course.unit.side, "hold"):
        if aim.at and any(each.pose == "up" and dist(each.at, aim.at) <= aim.radius for each in figures):
            hidden = course.turns[-1].after.units[course.unit.key].hidden
            why = "but can't hold it from hiding until the last turn" if hidden else "to hold it"
            yield Note(f"Ends at {place_name(aim)}, {why}.", "RH14")


def _hindrances(course: Course) -> Iterator[Note]:
    first = course.turns[0]
    if course.unit.arrives >= first.number:
        yield Note(f"Due on the table on turn {course.unit.arrives}.", "RH13")
    moving = bool(course.command.route) or course.command.do not in ("hold", "fire")
    if course.unit.nerve == "halted" and moving:
        yield Note("Halted: nobody moves until the unit rallies.", "RH6", True)
    if course.unit.nerve == "falling-back":
        yield Note("Falling back, whatever is ordered, until the unit rallies.", "RH6", course.given)
    posted = any(token.key == course.who and token.posted for token in course.view.figures)
    if posted and not course.raid.figures[course.who].posted:
        yield Note("Gives up the post for good.", "R5", course.command.do != "rejoin")
    for turn in course.turns:
        called = [each for each in course.figures if each.key in turn.called_back]
        if called and course.who in course.keys:
            yield Note(
                f"Too far from the unit: runs back to it {course.when(turn)}, and drops this order.", "R16", True
            )
            break
        if called and turn is first:
            yield Note(f"Too far from the rest, and going back to them: {few(each.name for each in called)}.", "R16")
    held = [each.name for each in course.figures if each.key in first.locked]
    if held and moving:
        yield Note(f"Held in close combat: {few(held)}.", "RH2", course.command.do != "charge")
    if not (course.given and moving):
        return
    if asleep := sum(each.pose == "asleep" for each in course.figures):
        yield Note(f"{counted(asleep, 'figure is', 'figures are')} asleep, and can't act yet.", "R14")
    if apart := [each.name for each in course.raid.members(course.who, *ON_TABLE) if each.command]:
        yield Note(f"Not following this order, as they have their own: {few(apart)}.", "RH2")
    if course.command.do == "sneak" and course.raid.alerted:
        sneaking = "The alarm is up: sneaking" if course.view.tables.scenario.parts.asleep else "Sneaking"
        yield Note(f"{sneaking} is slower, and gives up their shots.", "RH2", True)


def _march(course: Course) -> Iterator[Note]:
    first, last = course.turns[0], course.turns[-1]
    moves = [turn for turn in course.turns if course.keys & set(turn.tracks)]
    if not moves:
        return
    lengths = [sum(dist(*step) for step in pairwise(first.tracks.get(key, []))) for key in course.keys]
    text = f'Moves {round(max(lengths), 1):g}" this turn' if moves[0] is first else "Waits this turn"
    if (
        course.command.do not in ("go", "sneak")
        or course.foes_in(last)
        or any(battering(course))
        or any(t.called_back & {course.who} for t in moves)
    ):
        yield Note(f"{text}.", "RH2")
    elif arrival := next((turn for turn in course.turns if course.order_done(turn)), None):
        yield Note(f"{text}, and arrives{'' if arrival is first else ' ' + course.when(arrival)}.", "RH2")
    elif last.number == course.view.last_turn:
        yield Note(f"{text}, but the battle ends before they arrive.", "RH1", True)
    else:
        yield Note(f"{text}, and hasn't arrived by turn {last.number}.", "RH2")


def _no_way(course: Course) -> Iterator[Note]:
    ground, start = course.view.ground, course.figures[0].at if course.figures else None
    if start and not all(ground.ways.joins(start, ground.beside(spot, start)) for spot in course.command.route):
        yield Note("There is no way there: it is walled in, or across a river.", "RH9", True)


def _sentries(course: Course) -> Iterator[Note]:
    named = set()
    for turn in course.turns:
        for passing in turn.passings:
            if passing.figure.key in course.keys and passing.sentry.key not in named:
                named.add(passing.sentry.key)
                odds = passing.odds
                risk = f"{odds['alarm']}% alarm, {odds['freeze']}% freeze, {odds['knife']}% he is knifed"
                shot = any(aim.target is passing.sentry for aim in turn.arrows)
                when = f"{course.when(turn)}{', unless an arrow fells him' if shot else ''}"
                yield Note(f"Rolls to pass {passing.sentry.name} {when}: {risk}.", "RH4", True)


def _waste(course: Course, any_deed: bool) -> Iterator[Note]:
    """An order that comes to nothing in all the turns that were rehearsed."""
    do, last = course.command.do, course.turns[-1]
    if do == "fire" and course.unit.arrives <= last.number and not course.first_volley and not course.foes_in(last):
        yield Note("No shot: nobody that they may fire at is in range and sight.", "RH5", True)
    if (
        any_deed
        or course.unit.arrives > last.number
        or course.unit.nerve != "steady"
        or (last.ending and do != "leave")
    ):
        return
    if do == "take" and last.after.bearer:
        yield Note(f"Follows whoever has {course.prize}.", "R22")
    elif do in ("charge", "dynamite", "pull", "take", "free", "leave"):
        cut_off = not last.still and (len(course.turns) == MOST_TURNS or last.number == course.view.last_turn)
        text = f"This isn't done by turn {last.number}." if cut_off else "Nothing comes of this order as things stand."
        yield Note(text, "RH2", True)


def _dangers(course: Course) -> Iterator[Note]:
    """Fuses that are burning now, and those that the side lights later."""
    blast = course.view.tables.dynamite.blast
    for turn in course.turns:
        fuses = [fuse for fuse in turn.after.fuses if turn is course.turns[0] or fuse not in turn.before.fuses]
        here = [turn.after.figures[each.key] for each in course.figures]
        near = [each for each in here if each.pose == "up" and any(dist(each.at, f.at) <= blast for f in fuses)]
        if near:
            yield Note(f"In the blast of a lit fuse {course.when(turn)}: {few(e.name for e in near)}.", "R19", True)
            return
