"""Battles and sieges that wait to be fought by plans, online or at the table."""

from itertools import product

import pytest

from realms.previews import marching_preview
from realms.rules import RULES
from realms.rules.marching import Marching
from realms.rules.state import Foreseen
from tabletop.offers import Move
from tabletop.overruling import rule
from tests.battles.sitting import lapse, mail, orders, send
from tests.realms.setting import Realm

pytestmark = pytest.mark.rule("CH6")


def at_war(way, **options):
    realm = Realm(battles=way, **options)
    realm.war()
    return realm


def besieging(way):
    realm = at_war(way)
    realm.aria.camp, realm.boria.camp, realm.bura.buildings = "B9", "B9", ["fortification"]
    realm.march(stance="siege", boria={"stance": "shelter"})
    return realm


def test_the_order_of_battle_has_the_armies_and_the_odds_that_the_cards_give():
    def meeting(way, *cards):
        realm = at_war(way)
        realm.aria.army = {"cavalry": 4, "bows": 3}
        realm.treaty("pact", "caria", "boria", contingents={"caria": 1})
        realm.march(1, 13, *cards, march="B6")
        return realm

    (order,) = orders(meeting("plans"))
    assert [(each.role, each.count) for each in order.attackers.contingents[0].troops] == [("horse", 4), ("missile", 3)]
    assert [each.name for each in order.defenders.contingents] == ["Boria", "Caria"]
    assert order.attackers.leaders[0].ability == 3
    # Only the difference between the two cards counts.
    fought = {lead: meeting("quick", max(1, 1 + lead), max(1, 1 - lead), 12) for lead in range(-12, 13)}
    battles = [fought[ours - theirs] for ours, theirs in product(range(13), repeat=2)]
    assert order.chance == pytest.approx(sum("Aria defeats" in each.said() for each in battles) / 169)
    assert order.attackers.mean_losses == pytest.approx(sum(7 - each.aria.elements for each in battles) / 169)
    assert order.defenders.mean_losses == pytest.approx(sum(6 - each.boria.elements for each in battles) / 169)


def test_an_order_of_battle_tells_nothing_of_the_cards_or_of_loyalty():
    realm, twin = at_war("plans"), at_war("plans")
    twin.state.loyalty["boria"]["rex"] = 1
    twin.state.foreseen["boria"] = Foreseen(face=twin.state.deck.hold(twin.dice, "a test").face, seen_by=["boria"])
    for each in (realm, twin):
        each.march(1, 13, march="B6")
    assert orders(realm) == orders(twin) != []


def test_a_result_brings_losses_a_ransom_and_a_line_with_its_replay():
    realm = at_war("online")
    realm.march(march="B6")
    send(realm, "attackers", losses={"defenders": {"boria": {"spears": 2}}}, fates={"defenders": {"rex": "captured"}})
    (told,) = [event for event in realm.told("public") if event.text == "Aria defeats Boria at Byblos."]
    assert (told.data["losses"], told.data["on_table"], told.data["replay"]) == ([0, 2], False, "battle-1")
    assert (realm.boria.elements, realm.boria.treasury, realm.world.wars[0].lead) == (4, 175, 1)


def test_a_siege_waits_with_its_walls_garrison_and_militia_and_its_result_takes_the_city():
    realm = besieging("plans")
    (order,) = orders(realm)
    assert (order.name, order.ground.assault, order.fates) == ("The siege of Bura", True, ["unhurt"])
    assert [(each.name, each.spared) for each in order.defenders.contingents] == [("Boria", False), ("Bura", True)]
    assert order.chance == pytest.approx(max(0, 13 + 3 - 10 - 3 - order.ground.walls) / 13)
    send(realm, "attackers", losses={"attackers": {"aria": {"spears": 1}}})
    assert (realm.bura.owner, realm.aria.elements, realm.boria.camp) == ("aria", 5, "B7")


def test_a_siege_on_the_table_is_reported_by_mail():
    realm = besieging("table")
    mail(realm, "p1", "result winner boria, attacker-lost spears 3, defender-lost spears 1, general of aria wounded")
    mail(realm, "p2", "confirm")
    assert "Bura holds out against Aria, which loses 3 × Spears." in realm.said()
    assert (realm.boria.elements, realm.aria.general.military) == (5, 2)


def test_a_siege_whose_date_passes_is_left_to_the_cards():
    realm = besieging("online")
    realm.stack(1)
    lapse(realm)
    assert "Bura holds out against Aria, which loses 1 × Spears." in realm.said()


def test_a_city_that_a_ruling_has_given_away_is_not_taken():
    realm = besieging("plans")
    rule(realm.game, [Move(verb="cede", args={"city": "bura", "to": "caria"})], "So be it.")
    send(realm, "attackers", losses={"attackers": {"aria": {"spears": 1}}})
    assert (realm.bura.owner, realm.aria.elements) == ("caria", 5)


def test_a_siege_waits_for_one_that_could_end_its_war():
    realm = at_war("plans")
    realm.aria.camp, realm.boria.camp = "B7", "B4"
    realm.march(stance="siege", boria={"stance": "siege"})
    assert [order.name for order in orders(realm)] == ["The siege of Byblos"]
    send(realm, "attackers")
    assert (orders(realm), realm.akra.owner, realm.world.wars) == ([], "aria", [])


def test_an_automated_country_and_a_bot_go_along_with_the_person():
    realm = at_war("quick", players=1)
    mail(realm, "p1", "battles online")
    realm.march(march="B6")
    assert [(order.attackers.seat, order.defenders.seat) for order in orders(realm)] in ([("p1", None)], [(None, "p1")])

    realm = at_war("quick")
    mail(realm, "p2", "battles table")
    assert realm.view("p1").way_between("aria", "boria") == "quick"
    ask = realm.game.free_ask("p1")
    realm.game.play(ask.prompt, realm.game.suggest(ask))
    realm.march(march="B6")
    assert realm.awaited() == ["p2"]


def test_a_bot_leaves_the_report_to_the_person_it_fights():
    realm = at_war("table")
    realm.march(march="B6")
    realm.game.play(realm.ask("p1").prompt, realm.game.suggest(realm.ask("p1")))
    assert [offer.verb for offer in realm.ask("p2").offers] == ["result", "cards"]


def test_a_preference_can_be_given_as_cards_and_taken_back():
    realm = at_war("plans")
    realm.play("p1", "battles", by="cards")
    assert realm.world.battle_ways == {"p1": "quick"}
    mail(realm, "p1", "battles usual")
    realm.world.season = "summer"
    realm.run(Marching(season="summer"))
    move = realm.game.check(realm.ask("p1").prompt, Move(verb="campaign", args={"march": "B6"}))
    lines = [line.text for line in marching_preview(realm.view("p1"), move)["lines"]]
    assert "It gives battle to the army of Boria, by plans." in lines
    assert list(RULES.broken(realm.table)) == []
