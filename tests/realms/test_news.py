"""Whom each event concerns, and how much."""

from realms.rules import RULES
from realms.rules.families import try_the_ruler
from realms.rules.year import reckon
from tabletop.seats import PUBLIC
from tests.realms.setting import Realm


def marked(realm, seat, weight):
    events = [event for event in realm.told(seat) if seat in event.news and event.news[seat].weight == weight]
    return [event.news[seat].headline or event.text for event in events]


def test_a_city_lost_is_grave_and_a_city_taken_a_triumph():
    realm = Realm()
    realm.war()
    realm.aria.camp, realm.boria.camp = "B9", "B6"
    realm.march(13, march="bura", stance="siege")
    assert marked(realm, "p1", "triumph") == ["You take Bura from Boria"]
    assert marked(realm, "p2", "grave") == ["You have lost Bura to Aria"]
    assert marked(realm, "p3", "grave") == []


def test_a_refusal_and_a_declaration_of_war_reach_those_they_concern():
    realm = Realm()
    realm.spring(1, propose=[{"to": "caria", "treaty": "pact"}], declare=["boria"])
    assert marked(realm, "p1", "bad") == ["Caria refuses your defensive pact"]
    assert marked(realm, "p2", "grave") == ["Aria declares war on Boria."]


def test_the_end_of_a_reign_is_grave_only_for_the_countrys_own_player():
    realm = Realm(players=1)
    for country in (realm.aria, realm.boria):
        realm.stack(1)
        try_the_ruler(realm.table, country)
    assert marked(realm, "p1", "grave") == ["The reign of your ruler, King Rex, ends"]
    assert marked(realm, PUBLIC, "grave") == []


def test_the_standings_include_automated_countries_and_name_the_winner():
    realm = Realm(players=2)
    realm.boria.treasury += 500
    reckon(realm.table)
    placed = RULES.standings(realm.view("p1")).placed()
    assert [(place, score.name, score.seats) for place, score in placed] == [
        (1, "Boria", realm.game.outcome.winners),
        (2, "Aria", ["p1"]),
        (2, "Caria", []),
    ]
