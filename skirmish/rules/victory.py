"""How the game ends, and who has won (R24, R25, RH15)."""

from collections.abc import Sequence
from fractions import Fraction

from skirmish.rules.aim_words import deed_words
from skirmish.rules.objectives import Objective
from skirmish.rules.progress import Aim, aims_of
from skirmish.rules.reel import BattleEnded, Way
from skirmish.rules.state import (
    ATTACKERS,
    DEFENDERS,
    IN_PLAY,
    SIDES,
    RaidTable,
    Side,
    enemy_of,
    last_turn,
    turns_played,
)
from skirmish.rules.tolls import reckon
from skirmish.rules.umpire import seats_of
from tabletop.wording import counted, listed

Deeds = dict[Side, list[Objective]]
WAYS: dict[str, Way] = {"carry": "regalia", "guns": "guns", "last": "time"}
RULES = {"ruling": "RH8", "objectives": "RH15", "tie": "RH15"}


def _decides_at_once(table: RaidTable, objective: Objective) -> bool:
    if objective.kind == "last":
        return objective.turn is not None and objective.turn < last_turn(table)
    return objective.at_once and objective.kind != "protect"


def _enough(table: RaidTable, aims: Sequence[Aim]) -> Deeds:
    """The sides that have met their terms by these aims, each with what it has done."""
    victory = table.tables.scenario.victory
    deeds = {side: [aim.objective for aim in aims if aim.side == side and aim.met] for side in SIDES}
    return {side: done for side, done in deeds.items() if len(done) >= victory.terms(side).needs}


def won_at_once(table: RaidTable, aims: Sequence[Aim]) -> Deeds:
    """A figure that is safe so far helps toward such a win, but never makes one by itself."""
    early = [aim for aim in aims if aim.objective.kind == "protect" or _decides_at_once(table, aim.objective)]
    return {side: done for side, done in _enough(table, early).items() if any(each.kind != "protect" for each in done)}


def cut_short(table: RaidTable) -> bool:
    """Whether what the attackers have carried off ends the battle in mid-turn (R25)."""
    if not table.state.side(ATTACKERS, "gone"):
        return False
    return any(each.kind in ("carry", "guns") for each in won_at_once(table, aims_of(table)).get(ATTACKERS, []))


def ending(table: RaidTable) -> BattleEnded | None:
    raid, aims = table.state, aims_of(table)
    standing = [side for side in SIDES if raid.side(side, *IN_PLAY)]
    deeds = won_at_once(table, aims)
    if not deeds and len(standing) == len(SIDES) and turns_played(table) < last_turn(table):
        return _foregone(table, aims)
    deeds = deeds or _enough(table, aims)
    if not deeds and len(standing) == 1 and _unopposed(table, standing[0], aims):
        return reckoning(table, standing[0], _swept(standing[0]), "nobody is left to stop them")
    if len(deeds) == 1:
        ((side, done),) = deeds.items()
        return _won(table, side, done)
    victory = table.tables.scenario.victory
    tie = victory.both if deeds else victory.neither
    why = "both sides have met their terms" if deeds else "neither side has met its terms"
    if tie == "losses":
        return _by_losses(table, why)
    if tie == "draw":
        return reckoning(table, None, "tie", why)
    return _won(table, tie, deeds[tie]) if deeds else reckoning(table, tie, "tie", why)


def _foregone(table: RaidTable, aims: Sequence[Aim]) -> BattleEnded | None:
    """A side that wins if neither meets its terms needn't play on once its enemy can't."""
    scenario = table.tables.scenario
    for side in SIDES:
        statuses = [aim.status for aim in aims if aim.side == side]
        hopeless = "lost" in statuses and len(statuses) - statuses.count("lost") < scenario.victory.terms(side).needs
        if hopeless and scenario.victory.neither == enemy_of(side):
            why = f"{scenario.side_name(side)} can no longer meet their terms"
            return reckoning(table, enemy_of(side), "objectives", why)
    return None


def _unopposed(table: RaidTable, side: Side, aims: Sequence[Aim]) -> bool:
    """A side that has the table to itself needn't play out what nobody can now prevent."""
    sure = [
        aim
        for aim in aims
        if aim.side == side and (aim.met or (aim.status == "open" and aim.objective.kind not in ("guns", "break")))
    ]
    return len(sure) >= table.tables.scenario.victory.terms(side).needs


def _swept(winner: Side) -> Way:
    return "driven-off" if winner == ATTACKERS else "beaten-off"


def _won(table: RaidTable, side: Side, done: Sequence[Objective]) -> BattleEnded:
    scenario = table.tables.scenario
    done = done[: scenario.victory.terms(side).needs]
    reason = listed(dict.fromkeys(deed_words(scenario, side, each, table.state.guns_off) for each in done))
    first = done[0]
    way = _swept(side) if (first.kind, first.percent) == ("break", 100) else WAYS.get(first.kind, "objectives")
    return reckoning(table, side, way, reason)


def _by_losses(table: RaidTable, why: str) -> BattleEnded:
    """A figure is lost if it is out or has run away."""
    raid, shares = table.state, {}
    for side in SIDES:
        figures = [figure for figure in raid.figures.values() if figure.side == side]
        running = [each for each in figures if each.pose in IN_PLAY and raid.units[each.unit].nerve == "routed"]
        shares[side] = Fraction(len(running) + sum(each.pose == "out" or each.fled for each in figures), len(figures))
    winner = min(SIDES, key=lambda side: shares[side])
    if shares[winner] == shares[enemy_of(winner)]:
        return reckoning(table, None, "tie", f"{why}, and their losses are equal")
    return reckoning(table, winner, "tie", f"{why}, and they have lost the smaller share of their figures")


def reckoning(table: RaidTable, winner: Side | None, way: Way, reason: str = "the GM has so ruled") -> BattleEnded:
    raid = table.state
    sides = [figure.side for figure in raid.figures.values()]
    return BattleEnded(
        turn=raid.turn,
        winner=winner,
        way=way,
        reason=reason,
        attackers=sides.count(ATTACKERS),
        defenders=sides.count(DEFENDERS),
        guns=raid.guns_off,
        captives=sum(pen.captives for pen in table.tables.scenario.terrain.pens if pen.key in raid.freed),
        attackers_lost=len(raid.side(ATTACKERS, "out")),
        defenders_lost=len(raid.side(DEFENDERS, "out")),
        defenders_fled=len(raid.side(DEFENDERS, "gone")),
    )


def declare(table: RaidTable, end: BattleEnded) -> None:
    scenario = table.tables.scenario
    lost = {ATTACKERS: end.attackers_lost, DEFENDERS: end.defenders_lost}
    score = [f"{listed(f'{lost[side]} of {scenario.side_name(side)}' for side in SIDES)} out"]
    if scenario.counts_guns:
        score.append(f"{counted(end.guns, 'gun')} carried off")
    if scenario.terrain.pens:
        score.append(f"{counted(end.captives, 'captive')} freed")
    text = f"The battle ends on turn {end.turn}, with {listed(score)}."
    if end.way == "ruling":
        # A GM who plays can preview these words, so the score is left to the report.
        text = "The GM ends the battle."
    table.tell(text, rule=RULES.get(end.way, "RH1" if end.way == "time" else "R25"), fact=end)
    if end.winner:
        reckon(table, end.winner, with_dice=end.way != "ruling")
    table.phase = "The battle is over"
    who = f"{scenario.side_title(end.winner)} win" if end.winner else "Neither side wins"
    winners = seats_of(table, end.winner) if end.winner else []
    table.finish(winners, f"{who}: {end.reason}.", rule=RULES.get(end.way, "R24"))
