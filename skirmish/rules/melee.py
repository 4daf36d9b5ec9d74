"""Close combat (RH5), with the sleepers' rules (R10, R15)."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import chain

import numpy as np

from skirmish.rules import arms, regalia
from skirmish.rules.alarm import raise_alarm
from skirmish.rules.harm import fell, toll, wound
from skirmish.rules.loot import take_gun
from skirmish.rules.reel import Stroke
from skirmish.rules.sight import distances
from skirmish.rules.state import ATTACKERS, DEFENDERS, ON_TABLE, Figure
from skirmish.rules.umpire import Hurt, Umpire
from tabletop.news import notable
from tabletop.sums import modified
from tabletop.wording import counted, listed

Pair = tuple[Figure, Figure]


def contacts(umpire: Umpire) -> list[Pair]:
    """Each attacker and defender who touch, with no wall between them."""
    attackers, defenders = umpire.raid.side(ATTACKERS, "up"), umpire.raid.side(DEFENDERS, *ON_TABLE)
    apart = distances([each.at for each in attackers], [each.at for each in defenders])
    near = np.argwhere(apart <= umpire.tables.moving.contact).tolist()
    pairs = [(attackers[row], defenders[column]) for row, column in near]
    return [(one, other) for one, other in pairs if umpire.ground.in_sight(one.at, [other.at])[0]]


def locked(umpire: Umpire) -> set[str]:
    """Those who can't walk away, since they touch a waking enemy (RH2)."""
    return {figure.key for pair in contacts(umpire) if pair[1].pose == "up" for figure in pair}


def pair_off(umpire: Umpire) -> list[Pair]:
    """Everyone who can strike gets a fight. Only a charge sets upon sleepers, and the regalia's bearer starts none."""
    raid = umpire.raid
    openings: dict[str, list[Pair]] = defaultdict(list)
    touching = contacts(umpire)
    for pair in touching:
        if pair[1].pose == "up" or raid.command_of(pair[0]).do == "charge":
            openings[pair[0].key].append(pair)
    for pair in touching:
        if pair[1].pose == "up":
            openings[pair[1].key].append(pair)
    fights, engaged = [], Counter[str]()
    for key, pairs in openings.items():
        if not engaged[key] and key != raid.bearer:
            fight = min(pairs, key=lambda pair: (engaged[pair[0].key] + engaged[pair[1].key], pair[1].pose != "up"))
            engaged.update(figure.key for figure in fight)
            fights.append(fight)
    return fights


def fight(umpire: Umpire) -> None:
    fights = pair_off(umpire)
    for figure in chain.from_iterable(fights):
        umpire.reveal(figure.unit, "fighting")
    brawls: dict[tuple[str, bool], list[Pair]] = defaultdict(list)
    for attacker, defender in fights:
        brawls[attacker.unit, umpire.witnessed(attacker)].append((attacker, defender))
    for (unit, public), pairs in brawls.items():
        _brawl(umpire, unit, public, pairs)
    survivors = list({each.key: each for _, each in fights if each.pose in ON_TABLE}.values())
    woken = [each for each in survivors if each.pose == "asleep"]
    for figure in woken:
        figure.pose = "up"
    if woken:
        umpire.tell(f"Attacked and still alive, and so awake: {listed(each.name for each in woken)}.", "R15")
    if survivors:
        raise_alarm(umpire, f"{survivors[0].name} is attacked and lives", survivors[0].at)


def _score(umpire: Umpire, figure: Figure, roll: int, foe: Figure) -> tuple[int, str]:
    numbers = umpire.tables.melee
    modifiers = {
        "charging": numbers.charging * (figure.key in umpire.charged),
        "shield": numbers.shield * umpire.troop(figure).shield,
        "leader": numbers.leader * figure.leader,
        "wounded": numbers.wounded * figure.wounded,
        "against a sleeper": umpire.tables.camp.sleeper_bonus * (foe.pose == "asleep"),
        "higher ground": umpire.tables.ground.higher_ground * umpire.ground.above(figure.at, foe.at),
        **arms.fighting_modifiers(umpire.tables, umpire.ground, figure, foe, figure.key in umpire.charged),
    }
    return modified(roll, modifiers)


def _brawl(umpire: Umpire, unit: str, public: bool, pairs: Sequence[Pair]) -> None:
    raid = umpire.raid
    dice, lines, strokes, victims, kills = [], [], [], [], []
    rule = "R10" if any(defender.pose == "asleep" for _, defender in pairs) else "RH5"
    for attacker, defender in pairs:
        if "out" in (attacker.pose, defender.pose):
            continue
        for figure in (attacker, defender):
            if raid.bearer == figure.key:
                regalia.drop(umpire, figure)
        rolls = [umpire.table.d10(f"{figure.name} fights") for figure in (attacker, defender)]
        ours, our_sum = _score(umpire, attacker, rolls[0], defender)
        theirs, their_sum = _score(umpire, defender, rolls[1], attacker)
        winner, loser = (attacker, defender) if ours > theirs else (defender, attacker)
        margin = abs(ours - theirs) - arms.protection(umpire.tables, loser, winner.weapon)
        if ours == theirs:
            result = "neither gives way"
        elif margin <= 0:
            result = f"armour saves {loser.name}"
        elif margin >= umpire.tables.melee.kill_by:
            fell(umpire, loser)
            result = f"{loser.name} is out"
        else:
            result = (
                f"for {loser.name}, {wound(umpire, loser)}"
                if loser.wounded
                else f"{loser.name} is {wound(umpire, loser)}"
            )
        victims += [loser] * (margin > 0)
        kills += [(winner, loser)] * (loser.pose == "out")
        dice += rolls
        lines.append(f"{attacker.name} {our_sum}; {defender.name} {their_sum}: {result}")
        if margin > 0:
            umpire.hurts.append(Hurt(loser, winner, lines[-1], rolls, public))
        strokes.append(Stroke("blow", winner.at, loser.at, margin > 0))
    if not lines:
        return
    text = f"{raid.units[unit].name}: {counted(len(lines), 'fight')} hand to hand. {toll(victims)}"
    news = None if victims else notable(topic=f"deed-{unit}")
    umpire.tell(text, rule, public=public, unit=unit, working=lines, dice=dice, strokes=strokes, news=news)
    if not public:
        umpire.tell_unseen([victim for victim in victims if victim.side == DEFENDERS], rule)
    for slayer, slain in kills:
        take_gun(umpire, slayer, slain)
