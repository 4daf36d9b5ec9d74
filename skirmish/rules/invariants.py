from collections.abc import Iterator

from skirmish.rules.ground import ground_of
from skirmish.rules.state import ATTACKERS, DEFENDERS, ON_TABLE, RaidTable


def broken(table: RaidTable) -> Iterator[str]:
    raid, tables = table.state, table.tables
    scenario, figures = tables.scenario, list(raid.figures.values())
    ground, prize = ground_of(scenario.terrain, raid.ruined), raid.regalia
    if len(figures) != sum(entry.count for company in scenario.companies for entry in company.figures):
        yield "A figure was made or lost."
    placed = [figure for figure in figures if figure.pose in ON_TABLE]
    for figure in placed:
        if ground.blocks.holds(figure.at) or min(figure.at) < -1e-6 or max(figure.at) > ground.size + 1e-6:
            yield f"{figure.name} is in a wall or off the table."
        if figure.spares + tables.loot.regalia_loads * (prize.carrier == figure.key) > tables.moving.loads:
            yield f"{figure.name} carries too much."
        if not 0 <= figure.sticks <= tables.dynamite.carried:
            yield f"{figure.name} has {figure.sticks} sticks."
    if sum(figure.sticks for figure in figures) + len(raid.fuses) + raid.sticks_spent != scenario.special.sticks:
        yield "Dynamite was made or lost."
    gunmen_down = sum(tables.weapons[figure.weapon].gun for figure in raid.side(DEFENDERS, "out"))
    if sum(figure.guns for figure in figures) > gunmen_down:
        yield "More guns were captured than gunmen have fallen."
    if prize.carrier and (raid.figures[prize.carrier].pose != "up" or raid.figures[prize.carrier].at != prize.at):
        yield "The regalia isn't with its bearer."
    if not raid.alerted:
        if any(figure.seen for figure in raid.side(ATTACKERS, "up")):
            yield "An attacker is seen before the alarm."
        if any(not figure.posted for figure in raid.side(DEFENDERS, "up")):
            yield "A sleeper is up before the alarm."
    if raid.turn > scenario.victory.turns:
        yield "The game has run past its last turn."
