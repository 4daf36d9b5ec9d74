from campaigns.markup.fragments import drawn
from campaigns.visit import Visit
from skirmish.models import BattleTurn
from skirmish.record import reel_for
from skirmish.rules.state import ATTACKERS, DEFENDERS
from tabletop.drawing.chart import Series, chart


def losses_chart(visit: Visit) -> str:
    """Once the battle is over everyone has the same reels, so it is drawn once."""
    return drawn.get((losses_chart, visit.campaign.pk, visit.campaign.seq), lambda: _chart(visit))


def _chart(visit: Visit) -> str:
    sides = {unit.key: unit.side for unit in visit.view.units}
    lost = {ATTACKERS: [(0, 0)], DEFENDERS: [(0, 0)]}
    for turn in BattleTurn.objects.filter(campaign=visit.campaign).defer("reel"):
        fallen = [sides[mark.unit] for mark in reel_for(visit, turn).end().marks if mark.pose == "out"]
        for side, points in lost.items():
            points.append((turn.number, fallen.count(side)))
    lines = [Series(visit.view.tables.scenario.side_title(side), points) for side, points in lost.items()]
    return chart("Figures lost", lines, x_label="Turn", y_label="Figures lost")
