"""A two-house game whose people are all average, so that a test's sums are plain."""

import pytest

from settlements.rules import RULES
from settlements.rules.building import SettlementPhase
from settlements.rules.campaign import CampaignPhase
from settlements.rules.courts import install, outlaw
from settlements.rules.dynasty import DynastyPhase
from settlements.rules.festivals import FestivalsPhase
from settlements.rules.options import Options
from settlements.rules.people import create
from settlements.rules.upgrades import pay_towards, plurality, slots
from tabletop import hexes
from tabletop.errors import Illegal
from tabletop.offers import Move
from tabletop.overruling import rule
from tabletop.seats import PUBLIC
from tabletop.testing import Sitting


class Royale(Sitting):
    """p1 rules `home` and p2 `rival`, each with an income of 8, 2 of it for war. `free` is a free town."""

    def __init__(self, players=2, moderated=True, **options):
        super().__init__(RULES, players, Options(**options), moderated=moderated)
        for seat in self.table.players:
            self.play(seat, "house", faith="sun")
        self.close()
        self.realm, self.tables = self.state.realm, self.table.tables
        for who in self.realm.characters.values():
            who.constitution = who.charisma = who.prowess = 0
        towns = list(self.realm.settlements.values())
        self.home, self.rival, self.free = towns[0], towns[1], towns[players]
        self.court, self.rival_court = self.realm.courts[self.home.key], self.realm.courts[self.rival.key]
        self.ruler, self.spouse, self.child, self.steward, self.marshal = self.realm.members(self.court)
        self.rival_ruler = self.realm.ruler(self.rival_court)
        for town in towns:
            town.decided = slots(town.growth)
        self.free.upgrades = {}

    def give(self, *upgrades, town=None):
        town = town or self.home
        for key in upgrades:
            pay_towards(self.tables, town, key)
        town.faith = plurality(self.tables, town)

    def person(self, age=25, court=None, **details):
        who, _ = create(self.table, court or self.court, age=age, faith="sun", **details)
        who.constitution = who.charisma = who.prowess = 0
        return who

    def outlaw(self, court=None):
        outlaw(self.table, court or self.court)

    def vassal(self, who):
        return install(self.table, who, self.free, self.court, "Granted.", "B26")

    def begin(self, phase, step, dice=()):
        self.realm.phase = phase
        self.table.events.clear()
        self.run(step, dice)

    def resolve(self, *dice):
        self.load(*dice)
        self.close()
        assert list(RULES.broken(self.table)) == []

    def open_settlement(self, turns=7):
        self.realm.turns = turns
        self.begin("settlement", SettlementPhase())

    def order(self, **order):
        self.play("p1", "build", **{self.court.key: order})

    def settle(self, turns=7, die=6, then=(), **order):
        """A settlement phase in which `home` rolls `die` and the others 6. `then` are the dice that follow."""
        self.open_settlement(turns)
        self.order(**order)
        self.resolve(die, *[6] * (len(self.realm.settlements) - 1), *then)

    def dynasty(self, *dice, **order):
        self.begin("dynasty", DynastyPhase())
        if order:
            self.play("p1", "announce", **{self.court.key: order})
        self.resolve(*dice)

    def open_festivals(self, own="celebration", rivals="celebration"):
        self.court.festival, self.rival_court.festival = own, rivals
        self.begin("festivals", FestivalsPhase())

    def open_campaign(self, die=1):
        self.begin("campaign", CampaignPhase(), [die])

    def march(self, *dice, rival=None, **order):
        """One leg of a campaign, in which p1's army acts first. `dice` are those of its battles."""
        if order:
            self.play("p1", "march", **{self.court.key: order})
        if rival:
            self.play("p2", "march", **{self.rival_court.key: rival})
        first = list(self.realm.armies).index(self.court.key) + 1
        self.resolve(first, *[1] * (len(self.realm.armies) - 2), *dice)

    def rule(self, verb, /, **args):
        """Make a ruling, with things standing for their keys. Returns what everyone is told that it changed."""
        self.game.forget_views()
        move = Move(verb=verb, args={name: getattr(value, "key", value) for name, value in args.items()})
        return [str(each) for each in rule(self.game, [move], "So be it.").differences[PUBLIC]]

    def beside(self, town, away=1):
        return next(hex for hex in hexes.ring(town.hex, away) if hex in self.realm.map.land)

    def site(self):
        return self.field("site").open_keys[0]

    def field(self, name, verb="build"):
        group = self.ask("p1", verb).offer(verb)[self.court.key]
        return next(field for field in group.fields if field.name == name)

    def said(self, words):
        return [event for event in self.table.events if words in event.text]

    def refuses(self, rule, act, *args, **kwargs):
        """The move is refused under this rule, and nothing changes."""
        before = self.game.dump()
        with pytest.raises(Illegal) as refusal:
            act(*args, **kwargs)
        assert {fault.rule for fault in refusal.value.faults} == {rule}, refusal.value
        assert self.game.dump() == before


def storm(party):
    """In a served game, p1's army under its ruler comes to sack the seat of p2. Gives both settlements."""
    party.play_on(until=lambda: party.game.table.state.realm.round)
    home, rival = list(party.game.table.state.realm.settlements.values())[:2]

    def rig(game):
        realm = game.table.state.realm
        realm.phase = "campaign"
        game.snapshot.stacks.clear()
        game.run(CampaignPhase())
        realm.armies[home.key].hex, realm.settlements[rival.key].guard = rival.hex, 1

    party.edit(rig)
    leader = party.game.table.state.realm.courts[home.key].ruler
    party.play("p1", "march", **{home.key: {"stance": "sack", "leader": leader}})
    for seat in party.game.table.players[1:]:
        party.play(seat, "march")
    party.run_jobs()
    return home, rival
