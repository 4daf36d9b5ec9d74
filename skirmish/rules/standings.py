"""The two sides at the end, and how near each came to its aims (R24). Until then nobody is ahead."""

from skirmish.rules.state import ATTACKERS, DEFENDERS, Side
from skirmish.rules.view import RaidView
from tabletop.standings import Score, Standings
from tabletop.wording import counted


def standings_of(view: RaidView) -> Standings | None:
    if not view.over:
        return None
    scenario = view.tables.scenario
    prize, guns_to_win = scenario.parts.prize.name, scenario.victory.guns_to_win
    captives = sum(pen.captives for pen in scenario.terrain.pens if pen.key in view.things.freed)
    taken = view.things.regalia is None

    def score(side: Side, *aims: str) -> Score:
        out, all_told = len(view.of_side(side, "out")), sum(figure.side == side for figure in view.figures)
        seats = [seat for seat, its_side in view.sides.items() if its_side == side]
        return Score(f"The {side}", seats, int(side == view.winner), working=[*aims, f"Lost {out} of {all_told}"])

    attackers = score(
        ATTACKERS,
        f"{'Carried off' if taken else 'Did not carry off'} {prize}",
        f"Carried off {view.guns_off} of the {guns_to_win} guns that would win",
        *([f"Freed {counted(captives, 'captive')}"] if scenario.terrain.pens else []),
    )
    defenders = score(DEFENDERS, f"{counted(len(view.of_side(DEFENDERS)), 'figure')} left in the village")
    rule = (
        f"The attackers win by {prize}, by {guns_to_win} guns or by clearing the village. Otherwise the defenders do."
    )
    return Standings([attackers, defenders], "Won", rule, "R24")
