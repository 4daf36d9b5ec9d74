"""Tests of nerve (RH6)."""

from skirmish.rules import regalia
from skirmish.rules.state import DEFENDERS, IN_PLAY, Command, Nerve, Unit, enemy_of
from skirmish.rules.umpire import Umpire, seats_of
from tabletop.news import Mark, bad, good, grave, notable
from tabletop.seats import PUBLIC
from tabletop.sums import modified

WORSE: dict[Nerve, Nerve] = {"steady": "halted", "halted": "falling-back", "falling-back": "routed"}
WORDS: dict[Nerve, str] = {"halted": "they halt", "falling-back": "they fall back", "routed": "they break and run"}
NEWS = {
    "steady": (good, "rallied"),
    "halted": (bad, "lost their nerve, and won't move"),
    "falling-back": (bad, "began to fall back, whatever you order"),
    "routed": (grave, "broke and ran"),
}


def check_morale(umpire: Umpire) -> None:
    raid = umpire.raid
    for unit in raid.units.values():
        aware = raid.alerted or unit.side != DEFENDERS
        if aware and unit.nerve != "routed" and raid.members(unit.key, "up"):
            _check(umpire, unit)


def _check(umpire: Umpire, unit: Unit) -> None:
    raid = umpire.raid
    fallen = raid.members(unit.key, "out")
    lost, before = len(fallen), unit.losses_tested
    strength = lost + len(raid.members(unit.key, *IN_PLAY, "gone"))
    reasons = [
        f"losing {words}"
        for words, part in (("a quarter", 4), ("a half", 2))
        if before * part < strength <= lost * part
    ]
    if before * 2 >= strength and lost > before:
        reasons.append("further losses")
    if not unit.leader_mourned and any(figure.leader for figure in fallen):
        unit.leader_mourned = True
        reasons.append("losing their leader")
    unit.losses_tested = lost
    rallying = not reasons and unit.nerve != "steady"
    for reason in ["trying to rally"] if rallying else reasons:
        if unit.nerve != "routed":
            _test(umpire, unit, reason, rallying, below_half=lost * 2 > strength)


def _test(umpire: Umpire, unit: Unit, reason: str, rallying: bool, below_half: bool) -> None:
    raid = umpire.raid
    roll = umpire.table.d10(f"morale of {unit.name}")
    needed, words = modified(unit.quality, {"under half strength": umpire.tables.morale.below_half * below_half})
    if roll > needed:
        unit.nerve = WORSE[unit.nerve]
        result = WORDS[unit.nerve]
    elif rallying:
        unit.nerve, result = "steady", "they are steady again"
    else:
        result = "they bear it"
    # The reason would tell the defenders of losses that they may not have seen.
    public = unit.side == DEFENDERS or umpire.witnessed(*raid.members(unit.key, "up", "out"))
    working = [f"{roll:d} against quality {words}"]
    text, news = f"{unit.name}, on {reason}: {result}.", _news(umpire, unit) if roll > needed or rallying else None
    umpire.tell(text, "RH6", public=public, unit=unit.key, working=working, dice=[roll], news=news)
    if unit.nerve == "routed":
        rout(umpire, unit)


def _news(umpire: Umpire, unit: Unit) -> dict[str, Mark]:
    weight, words = NEWS[unit.nerve]
    headline, topic = f"{unit.name} {words}", f"nerve-{unit.key}"
    if unit.nerve != "routed":
        return {unit.seat: weight(headline, topic)}
    enemies = dict.fromkeys(seats_of(umpire.table, enemy_of(unit.side)), good(headline, topic))
    return {PUBLIC: notable(headline, topic), **enemies, unit.seat: weight(headline, topic)}


def rout(umpire: Umpire, unit: Unit) -> None:
    raid = umpire.raid
    raid.order(unit.key, Command(do="leave"))
    for figure in raid.members(unit.key, *IN_PLAY):
        if raid.bearer == figure.key:
            regalia.drop(umpire, figure)
        raid.order(figure.key, Command(do="leave"))
