"""How the game ends, and who has won (R24, R25)."""

from skirmish.rules.reel import BattleEnded, Way
from skirmish.rules.state import ATTACKERS, DEFENDERS, IN_PLAY, RaidTable, Side, last_turn
from skirmish.rules.umpire import seats_of
from tabletop.wording import counted


def cut_short(table: RaidTable) -> bool:
    """Whether what has been carried off ends the battle in mid-turn (R25)."""
    return table.state.regalia.carried_off or table.state.guns_off >= table.tables.scenario.victory.guns_to_end


def ending(table: RaidTable) -> BattleEnded | None:
    raid, victory = table.state, table.tables.scenario.victory
    guns, raiders_remain = raid.guns_off, bool(raid.side(ATTACKERS, *IN_PLAY))
    over = guns >= victory.guns_to_end or not raiders_remain or raid.turn >= last_turn(table)
    if raid.regalia.carried_off:
        way: Way = "regalia"
    elif not raid.side(DEFENDERS, *IN_PLAY):
        way = "driven-off"
    elif not over:
        return None
    elif guns >= victory.guns_to_win:
        way = "guns"
    else:
        way = "time" if raiders_remain else "beaten-off"
    return reckoning(table, DEFENDERS if way in ("time", "beaten-off") else ATTACKERS, way)


def reckoning(table: RaidTable, winner: Side | None, way: Way) -> BattleEnded:
    raid = table.state
    sides = [figure.side for figure in raid.figures.values()]
    return BattleEnded(
        turn=raid.turn,
        winner=winner,
        way=way,
        attackers=sides.count(ATTACKERS),
        defenders=sides.count(DEFENDERS),
        guns=raid.guns_off,
        captives=sum(pen.captives for pen in table.tables.scenario.terrain.pens if pen.key in raid.freed),
        attackers_lost=len(raid.side(ATTACKERS, "out")),
        defenders_lost=len(raid.side(DEFENDERS, "out")),
        defenders_fled=len(raid.side(DEFENDERS, "gone")),
    )


def declare(table: RaidTable, end: BattleEnded) -> None:
    reason = {
        "regalia": f"{table.tables.scenario.parts.prize.name} is carried off",
        "guns": f"{end.guns} captured guns are carried off",
        "driven-off": "no defender is left in the village",
        "beaten-off": "no attacker is left on the table",
        "time": "the day is up and the raid has failed",
        "ruling": "the GM has so ruled",
    }[end.way]
    text = (
        f"The battle ends on turn {end.turn}, with {counted(end.attackers_lost, 'attacker')} and "
        f"{counted(end.defenders_lost, 'defender')} out, {counted(end.guns, 'gun')} carried off and "
        f"{counted(end.captives, 'captive')} freed."
    )
    if end.way == "ruling":
        # A GM who plays can preview these words, so the score is left to the report.
        text = "The GM ends the battle."
    table.tell(text, rule={"time": "RH1", "ruling": "RH8"}.get(end.way, "R25"), fact=end)
    table.phase = "The battle is over"
    winners, who = (seats_of(table, end.winner), f"The {end.winner} win") if end.winner else ([], "Neither side wins")
    table.finish(winners, f"{who}: {reason}.", rule="RH8" if end.way == "ruling" else "R24")
