"""The two sides at the end, and how near each came to its aims (R24, RH15). Until then nobody is ahead."""

from skirmish.rules.aim_words import ties_words
from skirmish.rules.state import ATTACKERS, SIDES, Side
from skirmish.rules.view import RaidView
from tabletop.standings import Score, Standings
from tabletop.wording import counted


def standings_of(view: RaidView) -> Standings | None:
    if not view.over:
        return None
    return Standings([_score(view, side) for side in SIDES], "Won", ties_words(view.tables.scenario), "RH15")


def _score(view: RaidView, side: Side) -> Score:
    scenario = view.tables.scenario
    working = [f"{aim.words}: {'met' if aim.met else 'not met'} ({aim.state})" for aim in view.aims if aim.side == side]
    if side == ATTACKERS and scenario.terrain.pens:
        captives = sum(pen.captives for pen in scenario.terrain.pens if pen.key in view.things.freed)
        working.append(f"Freed {counted(captives, 'captive')}")
    working.append(f"Lost {len(view.of_side(side, 'out'))} of {sum(figure.side == side for figure in view.figures)}")
    seats = [seat for seat, its_side in view.sides.items() if its_side == side]
    return Score(scenario.side_title(side), seats, int(side == view.winner), working=working)
