"""A table cleared of all but the figures that a test sets on it."""

from itertools import takewhile

from skirmish.rules import RULES
from skirmish.rules.orders import Orders
from skirmish.rules.reel import TurnPlayed, TurnSeen
from skirmish.rules.sight import look
from skirmish.rules.state import Command
from tabletop.seats import PUBLIC
from tabletop.testing import Sitting

ATTACKER, DEFENDER = "p1", "p2"
# Open ground north of the compound, out of everyone's way.
X, Y = 30, 14
NO_SENTRIES = [{"trail": "ford", "from": "nobody"}]


def deployed(players=2, options=None, seed=0, scenario=None, **deployment):
    sitting = Sitting(RULES, players, options, seed=seed, scenario=scenario)
    seat = sitting.awaited()[0]
    sitting.play(seat, "deploy", **(deployment or sitting.game.default(sitting.ask(seat).prompt).args))
    return sitting


def planned(players=2, options=None, seed=0, scenario=None):
    sitting = deployed(players, options, seed, scenario)
    sitting.close()
    return sitting


class Stage:
    """Two bystanders in opposite corners, with nothing to shoot, keep the game from ending."""

    def __init__(self, alarm=False, mist=True, seed=0, scenario=None):
        self.sitting = planned(seed=seed, scenario=scenario)
        self.raid = raid = self.sitting.state
        raid.cattle, raid.mist, raid.alarm = [], mist, 1 if alarm else None
        for figure in raid.figures.values():
            figure.pose, figure.posted, figure.wounded = "gone", False, False
            figure.weapon = self.sitting.table.tables.scenario.troops[figure.troop].weapon
            raid.sticks_spent, figure.sticks = raid.sticks_spent + figure.sticks, 0
        self.put("warrior-18", 1, 63)
        self.put("spearman-3", 63, 63, pose="up" if alarm else "asleep", posted=True)

    def put(self, key, x, y, pose="up", sticks=0, **details):
        figure = self.raid.figures[key]
        figure.at, figure.pose, figure.sticks = (x, y), pose, sticks
        self.raid.sticks_spent -= sticks
        for name, value in details.items():
            setattr(figure, name, value)
        return figure

    def order(self, who, do, *to, at=None):
        self.raid.order(who, Command(do=do, route=list(to), target=at))

    def look(self):
        look(self.raid, self.sitting.table.tables, self.sitting.view(PUBLIC).ground)

    def turn(self, *dice):
        """Play the turn with these dice, which must all be used. Later dice are the sitting's own."""
        self.look()
        self.sitting.table.events.clear()
        self.sitting.load(*dice)
        self.sitting.close()
        assert not self.sitting.dice.faces
        assert not list(RULES.broken(self.sitting.table))

    def told(self, rule, viewer=ATTACKER):
        """Without the lines that sum up the fighting for the news, which follow the reels."""
        events = self.sitting.told(viewer)
        if rule == "RH5":
            events = takewhile(lambda event: not TurnSeen.of(event), events)
        return [event for event in events if event.rule == rule]

    def reel(self, public=False):
        fact = TurnSeen if public else TurnPlayed
        return next(found.reel for event in self.sitting.table.events if (found := fact.of(event)))

    def reopen(self):
        """Open the turn's window again, for those who have figures now."""
        self.sitting.run(Orders(turn=self.raid.turn))
