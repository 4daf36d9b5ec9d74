"""The mist, the alarm, and the waking of the camp (R9, R11, R14)."""

from itertools import zip_longest
from math import dist

from skirmish.rules.reel import AlarmRaised, Stroke
from skirmish.rules.sight import distances
from skirmish.rules.state import ATTACKERS, DEFENDERS, Figure
from skirmish.rules.terrain import Spot
from skirmish.rules.umpire import Umpire
from tabletop.news import bad, grave, notable
from tabletop.seats import PUBLIC
from tabletop.wording import counted, listed


def roll_mist(umpire: Umpire) -> None:
    raid, lifts_on = umpire.raid, umpire.tables.mist.lifts_on
    if not raid.mist:
        return
    roll = umpire.table.d6("the mist")
    raid.mist = roll + raid.turn < lifts_on
    working = [f"{roll:d} + turn {raid.turn} = {roll + raid.turn}, and it lifts on {lifts_on}"]
    text, news = ("The mist holds.", None) if raid.mist else ("The mist lifts.", notable(topic="mist"))
    umpire.tell(text, "R11", working=working, dice=[roll], news=news if raid.alerted else None)
    if not raid.mist:
        raise_alarm(umpire, "the mist lifts")


def raise_alarm(umpire: Umpire, cause: str, at: Spot | None = None) -> None:
    if not umpire.raid.alerted:
        sound_alarm(umpire, cause, at)
        wake(umpire, umpire.tables.camp.alarm_dice, at)


def sound_alarm(umpire: Umpire, cause: str, at: Spot | None = None) -> None:
    raid = umpire.raid
    raid.alarm, raid.alarm_due = raid.turn, ""
    dead = [figure for figure in raid.figures.values() if figure.seems]
    for figure in dead:
        figure.seems = None
    found = f" Already dead: {listed(figure.name for figure in dead)}." if dead else ""
    strokes = [Stroke("shout", at, at, True)] if at else []
    headline = f"The alarm went up: {cause}"
    news = {PUBLIC: notable(headline, "alarm"), **umpire.for_sides(bad(headline, "alarm"), grave(headline, "alarm"))}
    fact = AlarmRaised(turn=raid.turn, cause=cause)
    umpire.tell(f"Alarm! The camp is roused when {cause}.{found}", "R9", strokes=strokes, fact=fact, news=news)


def wake(umpire: Umpire, dice: int, noise: Spot | None = None) -> None:
    umpire.look()
    if not (sleepers := _in_waking_order(umpire, noise)):
        return
    roll = umpire.table.roll(dice, 6, "waking")
    risen = sleepers[:roll]
    for figure in risen:
        figure.pose = "up"
    umpire.look()
    rest = counted(len(sleepers) - len(risen), "sleeps on", "sleep on") if sleepers[roll:] else "the whole camp is up"
    text = f"{counted(len(risen), 'defender wakes', 'defenders wake')}, and {rest}."
    umpire.tell(text, "R14", working=[f"On their feet: {listed(figure.name for figure in risen)}"], dice=[roll])


def _in_waking_order(umpire: Umpire, noise: Spot | None) -> list[Figure]:
    """The defenders' picks, taken from each player in turn, and then whoever is nearest the enemy.

    That is the enemy as the camp knows of it, or the order of waking would point at raiders whom the mist hides.
    """
    raid = umpire.raid
    sleepers = raid.side(DEFENDERS, "asleep")
    signs = [each.at for each in raid.side(ATTACKERS, "up") if each.seen] or ([noise] if noise else [])
    signs = signs or [each.at for each in raid.side(DEFENDERS, "out")]
    if sleepers and signs:
        nearest = distances([each.at for each in sleepers], signs).min(axis=1).tolist()
    else:
        nearest = [-dist(each.at, umpire.scenario.heart) for each in sleepers]
    sleepers = [sleeper for _, sleeper in sorted(zip(nearest, sleepers, strict=True), key=lambda pair: pair[0])]
    picks = [
        [sleeper for key in keys for sleeper in sleepers if key in (sleeper.key, sleeper.unit)]
        for _, keys in sorted(raid.wake_first.items())
    ]
    picked = [sleeper for turn in zip_longest(*picks) for sleeper in turn if sleeper]
    return list({sleeper.key: sleeper for sleeper in picked + sleepers}.values())
