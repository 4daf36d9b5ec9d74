"""Sticks, fuses and blasts (R17 to R21)."""

from collections import Counter
from math import dist

from skirmish.rules.alarm import raise_alarm
from skirmish.rules.ground import Ground, ground_of
from skirmish.rules.harm import roll_wound, toll
from skirmish.rules.reel import Stroke
from skirmish.rules.state import ON_TABLE, Figure, Fuse
from skirmish.rules.terrain import Spot
from skirmish.rules.umpire import Hurt, Umpire
from tabletop.news import bad, good, notable
from tabletop.seats import PUBLIC
from tabletop.sums import modified
from tabletop.wording import counted, listed


def light(umpire: Umpire, figure: Figure) -> None:
    umpire.reveal(figure.unit, "lighting a fuse")
    figure.sticks -= 1
    umpire.lit[figure.key] = figure.at
    umpire.raid.fuses.append(Fuse(at=figure.at))
    umpire.look()
    text = f"{figure.name} sets a stick of dynamite and lights the fuse."
    umpire.tell(text, "R17", public=umpire.witnessed(figure), unit=figure.unit, news=good(topic="fuse"))


def pull(umpire: Umpire, figure: Figure, fuse: Fuse) -> bool:
    umpire.reveal(figure.unit, "going for a fuse")
    raid, dice, working, dared = umpire.raid, [], ["A leader, adventurer or regular needs no test"], True
    if not figure.leader and not umpire.troop(figure).trained:
        dice = [umpire.table.d10(f"{figure.name}'s nerve")]
        needed, words = modified(raid.units[figure.unit].quality, {"for the fuse": umpire.tables.dynamite.nerve})
        dared, working = dice[0] <= needed, [f"{dice[0]:d} against quality {words}"]
    if dared:
        raid.fuses = [other for other in raid.fuses if other is not fuse]
        raid.sticks_spent += 1
    umpire.look()
    text = f"{figure.name} pulls the fuse." if dared else f"{figure.name} hasn't the nerve to pull the fuse."
    news = umpire.for_sides(bad(topic="fuse")) if dared else {}
    news[raid.units[figure.unit].seat] = (good if dared else bad)(topic="fuse")
    umpire.tell(text, "R20", public=umpire.witnessed(figure), unit=figure.unit, working=working, dice=dice, news=news)
    return dared


def jolt(umpire: Umpire, carrier: Figure, still_carried: bool) -> bool:
    """Whether a hit sets off a stick that the figure had on it."""
    roll = umpire.table.d10(f"{carrier.name}'s dynamite")
    goes_off = roll <= umpire.tables.dynamite.shot_on
    if goes_off and still_carried:
        carrier.sticks -= 1
        umpire.raid.sticks_spent += 1
    text = f"The hit {'sets off' if goes_off else 'misses'} the dynamite that {carrier.name} carries."
    umpire.tell(text, "R21", public=goes_off and umpire.witnessed(carrier), unit=carrier.unit, dice=[roll])
    return goes_off


def burn_fuses(umpire: Umpire) -> list[Spot]:
    """Roll for every fuse, and give the places of those that will explode."""
    raid, numbers = umpire.raid, umpire.tables.dynamite
    blasts, burning = [], []
    for fuse in raid.fuses:
        roll = umpire.table.d6("the fuse")
        if roll <= numbers.explodes_up_to:
            blasts.append(fuse.at)
            text, news = "A fuse burns down to the stick.", {}
        elif roll <= numbers.burns_up_to:
            burning.append(fuse)
            text = "A fuse burns on."
            news = umpire.for_sides(notable(topic="fuse"), bad("Dynamite is lit, and may go off next turn", "fuse"))
        else:
            text, news = "A fuse sputters out.", umpire.for_sides(bad(topic="fuse"), good(topic="fuse"))
        strokes = [Stroke("shout", fuse.at, fuse.at, False)]
        umpire.tell(text, "R18", public=fuse.seen, dice=[roll], strokes=strokes, news=news)
    raid.sticks_spent += len(raid.fuses) - len(burning)
    raid.fuses = burning
    return blasts


def wreckage(ground: Ground, wrecked: list[str]) -> list[str]:
    return [counted(count, *nouns) for nouns, count in Counter(map(ground.works.nouns, wrecked)).items()]


def explode(umpire: Umpire, at: Spot) -> None:
    raid, numbers = umpire.raid, umpire.tables.dynamite
    wrecked = umpire.ground.within(at, numbers.blast)
    raid.ruined += wrecked
    umpire.ground = ground_of(umpire.scenario.terrain, raid.ruined, umpire.tables)
    damage = wreckage(umpire.ground, wrecked)
    text = f"Dynamite explodes, and brings down {listed(damage)}." if damage else "Dynamite explodes."
    news = {PUBLIC: notable(topic="fuse"), **umpire.for_sides(good(topic="fuse"), bad(topic="fuse"))}
    umpire.tell(text, "R19", strokes=[Stroke("blast", at, at, True)], news=news)
    raise_alarm(umpire, "dynamite explodes", at)
    for figure in raid.figures.values():
        if figure.pose in ON_TABLE and dist(figure.at, at) <= numbers.blast:
            roll, working, hurt = roll_wound(umpire, figure, {"for a blast": numbers.wound})
            if hurt:
                line = f"{figure.name}, in the blast: {working}"
                umpire.hurts.append(Hurt(figure, None, line, [roll], umpire.witnessed(figure)))
            text = f"The blast catches {figure.name}. {toll([figure] * hurt)}"
            umpire.tell(text, "R19", public=umpire.witnessed(figure), unit=figure.unit, working=[working], dice=[roll])
