import pytest

from realms.rules.forces import muster_side
from realms.rules.marching import Marching
from realms.rules.treaties import close_the_year
from tabletop.maps import HexMap
from tests.realms.setting import Realm

pytestmark = pytest.mark.rule("CH6")
SHELTER = {"stance": "shelter"}


def at_war(**options):
    realm = Realm(**options)
    realm.war()
    return realm


def test_an_army_marches_four_and_mountains_count_two():
    realm = at_war()
    realm.boria.camp, realm.world.map = "B13", HexMap(grid="/".join(["~p~", "~p~", "~m~", *["~p~"] * 10]))
    realm.march(march="bura")
    assert realm.aria.camp == "B5"


def test_an_army_enters_a_country_at_peace_only_by_right_of_way_or_invasion():
    realm = Realm()
    realm.aria.mustered = True
    realm.run(Marching(season="summer"))
    for order in ({"march": "B6"}, {"march": "cyme", "invade": True}, {"stance": "raid"}, SHELTER):
        assert realm.refusal("p1", "campaign", **order) == {"CH6"}
    realm.treaty("passage", grants={"boria": ["passage"]})
    realm.march(march="B6")
    assert (realm.aria.camp, realm.world.wars) == ("B6", [])


def test_an_invasion_without_warning_is_remembered_and_breaks_treaties():
    realm = Realm()
    realm.treaty("trade")
    realm.byblos.buildings = ["fortification"]
    realm.march(march="B6", invade=True, stance="raid", boria=SHELTER)
    assert (realm.aria.treacherous, realm.aria.faithless, realm.world.treaties) == (True, True, [])
    assert (realm.aria.treasury, realm.boria.treasury) == (218, 182)


@pytest.mark.parametrize(
    ("cards", "left", "camp"), [((8, 8), (5, 5), "B4"), ((9, 8), (5, 5), "B6"), ((13, 1), (6, 2), "B6")]
)
def test_a_battle_by_cards_costs_by_its_margin_and_a_tie_goes_to_the_defender(cards, left, camp):
    realm = at_war()
    realm.march(7, 7, *cards, 12, march="byblos")
    assert ((realm.aria.elements, realm.boria.elements), realm.aria.camp) == (left, camp)


def test_the_general_who_wins_the_manoeuvres_picks_ground_that_suits_their_army():
    realm = at_war()
    realm.aria.army, realm.world.map = {"warband": 6}, HexMap(grid="/".join([*["~p~"] * 7, "~f~", *["~p~"] * 5]))
    realm.march(8, 7, march="boria")
    assert "chooses the ground: forest" in realm.said()
    assert "Strength of Aria, 24 ÷ 3: +8" in realm.said()


@pytest.mark.parametrize(("card", "fate"), [(1, "falls in the battle"), (2, "ransomed for 25"), (4, "is wounded")])
def test_a_beaten_general_draws_for_their_fate(card, fate):
    realm = at_war()
    realm.march(7, 7, 13, 5, card, march="B6")
    assert fate in realm.said()
    assert (realm.boria.ruler == "heir") == (card == 1)


@pytest.mark.parametrize(("card", "owner", "elements"), [(8, "boria", 5), (9, "aria", 6)])
def test_a_siege_must_beat_the_city_and_its_fortification(card, owner, elements):
    realm = at_war()
    realm.aria.camp, realm.bura.buildings, realm.byblos.buildings = "B8", ["fortification"], ["fortification"]
    realm.march(card, march="bura", stance="siege", boria=SHELTER)
    assert (realm.bura.owner, realm.aria.elements) == (owner, elements)


def test_a_capital_is_sacked_and_peace_is_dictated():
    realm = at_war()
    realm.aria.camp, realm.boria.camp, realm.bura.buildings = "B6", "B9", ["fortification"]
    realm.march(11, march="byblos", stance="siege", boria=SHELTER)
    assert (realm.byblos.owner, realm.boria.treasury, realm.world.wars, realm.aria.camp) == ("boria", 100, [], "B4")
    assert [treaty.kind for treaty in realm.world.treaties] == ["peace"]


@pytest.mark.rule("CH5")
@pytest.mark.parametrize(
    ("kind", "at_home", "lent"), [("pact", True, True), ("pact", False, False), ("alliance", False, True)]
)
def test_a_contingent_joins_its_friends_battles(kind, at_home, lent):
    realm = at_war()
    realm.treaty(kind, "caria", "boria", contingents={"caria": 1, "boria": 1})
    assert muster_side(realm.public, realm.boria, "aria", "boria" if at_home else "aria").troops.get("caria") == (
        {"spears": 3} if lent else None
    )


@pytest.mark.rule("CH5")
def test_a_friend_of_both_sides_helps_neither():
    realm = at_war()
    for friend in ("aria", "boria"):
        realm.treaty("alliance", "caria", friend, contingents={"caria": 1})
    assert list(muster_side(realm.public, realm.boria, "aria", "boria").troops) == ["boria"]


def test_a_war_without_fighting_dies_away():
    realm = at_war()
    for realm.world.year, wars in ((3, 1), (4, 0)):
        close_the_year(realm.table)
        assert len(realm.world.wars) == wars


def on_the_table(**options):
    realm = at_war(**options)
    realm.treaty("pact", "caria", "boria", contingents={"caria": 1})
    for seat in realm.table.players:
        realm.play(seat, "battles", by="table")
    realm.march(march="B6")
    return realm


RESULT = {
    "winner": "aria",
    "attacker-lost": {"spears": 1},
    "defender-lost": {"spears": 2, "caria-spears": 3},
    "defender-general": "killed",
}


def test_a_battle_on_the_table_waits_for_its_result_and_the_opponents_word():
    realm = on_the_table()
    assert "Caria, for Boria: 3 × Spears" in realm.said()
    assert realm.game.default(realm.ask("p1").prompt).verb == "cards"
    assert realm.refusal("p1", "result", winner="aria", **{"attacker-lost": {"spears": 7}}) == {"CH6"}
    realm.play("p1", "result", **RESULT)
    assert (realm.awaited(), realm.boria.elements) == (["p2"], 6)
    realm.play("p2", "confirm")
    assert ([each.elements for each in realm.world.countries.values()], realm.boria.ruler) == ([5, 4, 3], "heir")


def test_a_disputed_result_goes_to_the_gm_who_may_enter_another():
    realm = on_the_table()
    realm.play("p1", "result", **RESULT)
    realm.play("p2", "refer")
    realm.play("gm", "overrule")
    realm.play("gm", "result", winner="boria")
    assert "Boria defeats Aria at Byblos, on the table." in realm.said()
    assert realm.boria.elements == 6


def test_a_battle_meant_for_the_table_can_be_left_to_the_cards():
    realm = on_the_table()
    realm.stack(13, 1, 12)
    realm.play("p1", "cards")
    assert "Aria defeats Boria at Byblos." in realm.said()
