"""Battles and assaults that wait to be fought by plans, online or at the table."""

from random import Random

import pytest

from settlements.previews.marching import preview_marches
from settlements.rules import RULES
from settlements.rules.battle import Side
from settlements.rules.odds import fought_out
from settlements.rules.options import Options
from tabletop.offers import Move
from tabletop.selfplay import Playout
from tests.battles.sitting import lapse, mail, orders, send
from tests.settlements.realm import Royale

pytestmark = pytest.mark.rule("BH5")


def before_the_walls(way, players=2, town="rival", **order):
    """The second leg of seven turns, in which p1's army of three, under its marshal, is a step from the town."""
    game = Royale(players, battles=way)
    game.open_campaign()
    game.march(leader=game.marshal.key)
    game.army, game.town = game.realm.armies[game.home.key], getattr(game, town)
    game.army.hex = game.beside(game.town)
    if order:
        game.march(route=[game.town.hex], **order)
    return game


def test_an_assault_waits_with_its_order_of_battle():
    game = before_the_walls("plans")
    game.rival.guard, game.marshal.prowess = 2, 1
    game.march(route=[game.rival.hex], stance="sack")
    (order,) = orders(game)
    assert (order.name, order.ground.assault, game.realm.turns) == (f"The assault on {game.rival.name}", True, 5)
    assert [(each.name, each.ability) for each in order.attackers.leaders] == [(game.marshal.name, 1)]
    kinds = [(troops.key, each.spared) for each in order.defenders.contingents for troops in each.troops]
    assert kinds == [("guard", False), ("troops", False), ("militia", True)]
    assert order.ground.walls == order.defenders.advantages["walls"] > 0
    assert (order.attackers.seat, order.defenders.seat, game.awaited()) == ("p1", "p2", [])


def test_a_result_has_the_consequences_of_a_throw_and_the_march_goes_on():
    game = before_the_walls("plans", stance="sack")
    home, rival = game.home.key, game.rival.key
    send(game, "attackers", losses={"attackers": {home: {"troops": 1}}, "defenders": {rival: {"troops": 2}}})
    assert (game.home.lost, game.rival.lost, game.realm.turns) == (1, 2, 7)
    assert game.said(f"{game.home.name} sacks {game.rival.name}")
    assert game.said(f"The army of {game.rival.name} is routed")
    turn = game.said("marched for turns 5 to 7")[0].data["turns"][0]
    assert (turn["battles"], list(turn["replays"].values())) == (
        [game.rival.hex],
        [f"The assault on {game.rival.name}"],
    )


@pytest.mark.parametrize(("fate", "captive"), [("captured", True), ("unhurt", False)])
def test_the_result_and_no_die_says_whether_a_leader_is_captured(fate, captive):
    game = before_the_walls("online", stance="sack")
    game.load(1, 1, 1)
    send(game, "defenders", fates={"attackers": {game.marshal.key: fate}})
    assert (game.marshal.captor == game.rival.key) == captive


def test_an_attacker_who_loses_every_troop_cannot_win():
    game = before_the_walls("plans", stance="sack")
    send(game, "attackers", losses={"attackers": {game.home.key: {"troops": 3}}})
    assert (game.rival.sacked, len(game.said(f"and {game.rival.name} wins"))) == (0, 1)


@pytest.mark.parametrize("way", ["plans", "table"])
def test_the_dice_decide_when_the_date_passes(way):
    game = before_the_walls(way, stance="sack")
    if way == "table":
        game.play("p1", "result", winner=game.rival.key)
    game.load(6, 6, 6, *[1] * 9)
    lapse(game)
    assert game.said(f"{game.home.name} sacks {game.rival.name}")


def test_a_battle_on_the_table_is_chosen_reported_and_confirmed_by_mail():
    game = before_the_walls("quick")
    mail(game, "p1", "battles table")
    mail(game, "p2", "battles any")
    game.march(route=[game.rival.hex], stance="sack")
    mail(game, "p1", "pass")
    mail(game, "p2", f"result winner {game.rival.name}, attacker-lost troops 2, attacker-general captured")
    assert (game.awaited(), game.home.lost) == (["p1"], 0)
    mail(game, "p1", "confirm")
    assert (game.home.lost, game.marshal.captor) == (2, game.rival.key)


def test_battles_apart_wait_together_and_one_that_depends_on_another_follows_it():
    game = before_the_walls("plans", players=3)
    third = game.realm.courts_of("p3")[0]
    game.free.growth, game.realm.armies[third.key].hex = 20, game.beside(game.free)
    game.play("p3", "march", **{third.key: {"route": [game.free.hex], "stance": "sack"}})
    game.march(route=[game.rival.hex], stance="sack")
    assert [order.defenders.seat for order in orders(game)] == ["p2", None]
    send(game, "defenders", place=1)
    send(game, "attackers")
    assert (game.free.sacked, len(game.said(" sacks ")), game.realm.turns) == (0, 1, 7)

    game = before_the_walls("plans")
    game.realm.armies[game.rival.key].hex = game.beside(game.home)
    game.march(route=[game.rival.hex], stance="sack", rival={"route": [game.home.hex], "stance": "sack"})
    assert [order.defenders.seat for order in orders(game)] == ["p2"]
    send(game, "defenders")
    assert [each.name for each in orders(game)[0].defenders.contingents[0].troops][-1] == "Troops"


def test_a_raider_plunders_only_after_the_sally_against_it_is_beaten():
    game = before_the_walls("plans")
    game.march(stance="raid")
    assert (orders(game)[0].attackers.seat, game.rival.raided) == ("p2", 0)
    send(game, "defenders")
    assert game.said(f"raids the fields of {game.rival.name}, and carries off 1 plunder")


@pytest.mark.parametrize("lapses", [False, True])
@pytest.mark.parametrize("ruling", ["disband", "move", "kill", "outlaw"])
def test_a_ruling_while_a_battle_waits_does_not_break_its_result(ruling, lapses):
    game = before_the_walls("plans", stance="sack")
    home = game.home.key
    match ruling:
        case "disband":
            game.rule("army", court=home, troops=0)
        case "move":
            game.rule("army", court=home, hex=game.home.hex)
        case "kill":
            game.rule("death", who=game.marshal)
        case "outlaw":
            game.rule("outlaw", who=game.ruler)
    if lapses:
        lapse(game)
    else:
        fates = {"attackers": {game.marshal.key: "captured"}}
        send(game, "attackers", losses={"attackers": {home: {"troops": 2}}}, fates=fates)
    assert list(RULES.broken(game.table)) == []
    if not lapses:
        assert len(game.said(" sacks ")) == (ruling in ("kill", "outlaw"))
    elif ruling in ("disband", "move"):
        assert game.said("comes to nothing")


def test_the_odds_in_an_order_are_those_of_throwing_until_one_side_wins():
    attack, defence = Side("A", [], {"troops": 5, "Prowess": 1}), Side("B", [], {"troops": 3, "walls": 2})
    rng, tries, sums = Random(1), 4000, [0, 0, 0]
    for _ in range(tries):
        lost = scored = suffered = 0
        while scored == suffered and lost + suffered < 5:
            lost += scored
            scored, suffered = (
                sum(rng.random() < 1 / 3 for _ in range(s.less(lost).strength)) for s in (attack, defence)
            )
        outcome = (scored > suffered and lost + suffered < 5, min(5, lost + suffered), min(3, lost + scored))
        sums = [total + each for total, each in zip(sums, outcome, strict=True)]
    assert fought_out(attack, defence, 5) == pytest.approx([total / tries for total in sums], rel=0.04)


def test_the_preview_says_which_way_a_battle_will_be_fought():
    game = before_the_walls("online")
    order = {game.home.key: {"route": [game.rival.hex], "stance": "sack"}}
    move = game.game.check(game.ask("p1").prompt, Move(verb="march", args=order))
    assert "It is fought online." in preview_marches(game.view("p1"), move)["plans"][0][1][-1].text


def test_route_none_by_mail_halts_an_army(game):
    game.open_campaign()
    game.march(route=[game.rival.hex], stance="sack")
    stands = game.realm.armies[game.home.key].hex
    mail(game, "p1", f"march {game.home.key}: route none")
    game.march()
    assert game.said("marched for turns 5 to 7")[0].data["turns"][-1]["armies"][0]["hex"] == stands


@pytest.mark.parametrize(("way", "random"), [("table", True), ("table", False), ("plans", False)])
def test_whole_games_end(way, random):
    playout = Playout(RULES, 2, 4, random, options=Options(rounds=3, battles=way), checks=random).play()
    assert any("will be fought" in event.text for event in playout.events)
