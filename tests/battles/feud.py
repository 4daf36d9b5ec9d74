"""A tiny game that causes battles, which are fought as games of Wager: the richer side wins."""

import sys

from tabletop import battles
from tabletop.battles import Army, Battlefield, BattleResult, Contingent, Fought, Ground, OrderOfBattle, Staging, Troops
from tabletop.model import Model
from tabletop.offers import Move, Offer
from tabletop.options import option
from tabletop.rules import RuleSet
from tabletop.seats import numbered_seat
from tabletop.setup import Setup
from tabletop.steps import Decision, Step, call, fork, steps_in
from tests.tabletop import wager


class Hosts(Model):
    troops: dict[str, int]


class Options(Model):
    battles: str = option("plans", "Battles")
    at_once: int = option(1, "Battles at once", low=1, high=2)
    years: int = option(2, "Years", low=1, high=9)


class Year(Step, name="year"):
    year: int = 0

    def start(self, table):
        if self.year == table.options.years:
            return table.finish([max(table.players, key=table.state.troops.get)], "The feud is over.", rule="F3")
        self.year += 1
        table.phase = f"Year {self.year}"
        return call(March(seat="p1"), then=self.meet)

    def meet(self, table):
        foes = table.players[1 : 1 + table.options.at_once]
        return fork(*(Clash(foe=foe) for foe in foes), then=self.start)


class March(Decision, name="march"):
    def title(self):
        return "March"

    def offers(self, view):
        return [Offer("march", "March", rule="F1")]

    def default(self, view):
        return Move(verb="march")

    def answer(self, table, move):
        table.tell("The host marches.", rule="F1")


class Clash(Step, name="clash"):
    foe: str

    def start(self, table):
        order = OrderOfBattle(
            name=f"The battle of ford {self.foe[1:]}",
            ground=Ground(terrain="plain", river=True),
            attackers=army(table, "p1"),
            defenders=army(table, self.foe),
        )
        fixture = battles.new_fixture(table, table.options.battles, order)
        return call(Fought(fixture=fixture, rule="F2"), then=self.fought)

    def fought(self, table):
        if table.result is None:
            return table.tell("Both sides go home.", rule="F2")
        result = BattleResult.model_validate(table.result)
        for side, seat in zip(battles.SIDES, ["p1", self.foe], strict=True):
            table.state.troops[seat] -= result.lost(side)
        return table.tell(f"The {result.winner} win.", rule="F2")


def army(table, seat):
    foot = Troops(key="foot", name="Foot", count=table.state.troops[seat])
    own = Contingent(key=seat, name=table.name(seat), troops=[foot])
    return Army(key=seat, name=table.name(seat), seat=seat, contingents=[own])


class Feud(RuleSet):
    key, name, players = "feud", "Feud", range(2, 5)
    state_model, options_model, tables_model = Hosts, Options, Model
    steps = steps_in(sys.modules[__name__], battles)

    def default_tables(self, options):
        return Model()

    def set_up(self, table):
        return Hosts(troops=dict.fromkeys(table.players, 20))

    def opening(self):
        return Year()

    def view(self, table, viewer):
        return Hosts(troops=dict(table.state.troops))

    def bot(self, view, ask, rng):
        return None if ask.free else Move(verb=ask.offers[0].verb)

    def broken(self, table):
        return ()

    def summary(self, view):
        return [f"{seat} has {count}" for seat, count in view.troops.items()]


class WagerField(Battlefield):
    def stage(self, fixture):
        seats = [numbered_seat(number, each.name) for number, each in enumerate(fixture.order.armies.values())]
        setup = Setup.new(wager.WAGER, wager.Options(rounds=1))
        return Staging(setup, seats, {"p1": "attackers", "p2": "defenders"})

    def result(self, fixture, game):
        if not game.outcome.winners:
            return None
        winner, loser = battles.SIDES if game.outcome.winners == ["p1"] else battles.SIDES[::-1]
        return BattleResult(winner=winner, losses={loser: {fixture.order.armies[loser].key: {"foot": 3}}})


FEUD = Feud()
