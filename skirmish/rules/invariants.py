from collections.abc import Iterator

from skirmish.rules.ground import ground_of
from skirmish.rules.state import ATTACKERS, DEFENDERS, ON_TABLE, RaidTable, last_turn


def broken(table: RaidTable) -> Iterator[str]:
    """Nothing here depends on a number that can change in play, since what was done under the old one stands."""
    raid, scenario = table.state, table.tables.scenario
    figures, granted = list(raid.figures.values()), raid.granted
    ground, prize = ground_of(scenario.terrain, raid.ruined, table.tables), raid.regalia
    if len(figures) - granted.figures != sum(
        entry.count for company in scenario.companies for entry in company.figures
    ):
        yield "A figure was made or lost."
    placed = [figure for figure in figures if figure.pose in ON_TABLE]
    for figure in placed:
        x, y = figure.at
        if ground.blocks.holds(figure.at) or min(x, y, ground.width - x, ground.depth - y) < -1e-6:
            yield f"{figure.name} is in a wall or off the table."
        if min(figure.sticks, figure.spares) < 0:
            yield f"{figure.name} carries less than nothing."
    sticks = sum(figure.sticks for figure in figures) + len(raid.fuses) + raid.sticks_spent
    if sticks != scenario.parts.sticks + granted.sticks:
        yield "Dynamite was made or lost."
    if sum(figure.guns for figure in figures) > len(raid.side(DEFENDERS, "out")) + granted.guns:
        yield "More guns were captured than defenders have fallen."
    if (
        prize
        and prize.carrier
        and (raid.figures[prize.carrier].pose != "up" or raid.figures[prize.carrier].at != prize.at)
    ):
        yield "The regalia isn't with its bearer."
    if not raid.alerted:
        if any(figure.seen for figure in raid.side(ATTACKERS, "up")):
            yield "An attacker is seen before the alarm."
        if any(not figure.posted for figure in raid.side(DEFENDERS, "up")):
            yield "A sleeper is up before the alarm."
    if any(figure.pose == "up" and figure.seen and raid.units[figure.unit].hidden for figure in figures):
        yield "A hidden figure is seen."
    if raid.turn > last_turn(table):
        yield "The game has run past its last turn."
