from collections import Counter

import pytest

from settlements.rules import RULES
from settlements.rules.family import leadership, regent, related
from settlements.rules.lives import bury, couples, survival_target
from settlements.rules.people import trait
from tabletop import hexes
from tabletop.errors import Illegal
from tabletop.testing import Sitting
from tests.settlements.realm import Royale


def guest(who, town):
    return [{"who": who.key, "at": town.key}]


@pytest.mark.rule("BH1")
def test_a_house_starts_with_a_name_a_faith_a_keep_and_five_people():
    sitting = Sitting(RULES, 3)
    for seat in ("p1", "p2"):
        sitting.play(seat, "house", name="House Vale", faith="grove")
    sitting.close()
    realm = sitting.state.realm
    (court,) = realm.courts_of("p1")
    town, people = realm.town(court), realm.members(court)
    assert (realm.houses["p1"].name, town.faith, town.growth, town.upgrades) == ("Vale", "grove", 22, {"keep": 8})
    assert realm.houses["p2"].name.startswith("Vale of ")
    assert [realm.age(who) for who in people[:3]] == [25, 20, 5]
    assert [who.title for who in people[3:]] == ["steward", "marshal"]
    assert sum(realm.master(each) is None for each in realm.settlements.values()) == 3
    sitting.close()
    assert not any("survival" in shown.why for event in sitting.table.events for shown in event.dice)


@pytest.mark.rule("BH1")
@pytest.mark.parametrize("players", RULES.players)
def test_every_house_has_the_same_resources_within_reach(players):
    realm = Sitting(RULES, players, seed=players).state.realm
    assert Counter(realm.resources.values()) == {"timber": 2 * players, "grain": players, "iron": players}
    for town in list(realm.settlements.values())[:players]:
        near = Counter(kind for hex, kind in realm.resources.items() if hexes.distance(hex, town.hex) <= 3)
        assert near >= Counter(timber=2, grain=1, iron=1)


@pytest.mark.rule("BH2")
def test_traits_and_leadership(game):
    assert [trait(game.tables, total) for total in range(3, 19)] == [-2] * 3 + [-1] * 3 + [0] * 4 + [1] * 3 + [2] * 3
    game.ruler.charisma, game.steward.charisma, game.spouse.charisma = 2, -2, 2
    assert [leadership(game.realm, game.tables, who) for who in (game.ruler, game.steward, game.spouse)] == [6, 1, 0]


@pytest.mark.rule("BH2")
def test_relatives_come_from_the_family_tree(game):
    sibling = game.person(parents=[game.ruler.key])
    one, other = (game.person(parents=[who.key]) for who in (game.child, sibling))
    bury(game.table, [game.ruler])
    assert related(game.realm, one, other)
    assert related(game.realm, one, sibling)
    assert not related(game.realm, one, game.steward)


@pytest.mark.rule("BH3")
def test_a_child_comes_on_seven_to_a_mother_of_fifteen_to_fifty(game):
    mother = next(who for who in (game.ruler, game.spouse) if who.sex == "female")
    game.dynasty(3, 3, 1, 1)
    assert len(game.court.members) == 5
    game.give("spring")
    game.dynasty(3, 3)
    assert set(game.realm.members(game.court)[5].parents) == {game.ruler.key, game.spouse.key}
    for age, fertile in ((14, False), (15, True), (50, True), (55, False)):
        mother.born = game.realm.year - age
        assert any(her is mother for her, _ in couples(game.realm, game.tables)) == fertile


@pytest.mark.rule("BH3")
def test_survival_grows_harder_with_age_and_easier_with_constitution_and_care(game):
    targets = [survival_target(game.tables, age) for age in range(10, 95, 5)]
    assert targets == [None, 3, 4, 4, 4, 4, 4, 5, 6, 7, 8, 9, 10, 10, 10, 11, 11]
    game.realm.round, game.ruler.constitution = 2, 1
    game.give("herbary")
    game.dynasty(*[1] * 4, *[1, 1] * 2, *[6] * 12)
    assert list(game.realm.dead) == [game.spouse.key]


@pytest.mark.rule("BH3")
@pytest.mark.parametrize("succession", ["sons", "equal"])
def test_a_dead_sons_line_comes_before_an_elder_daughter_unless_succession_is_equal(succession):
    game = Royale(succession=succession)
    game.child.sex, game.child.born = "female", game.realm.year - 40
    son = game.person(35, sex="male", parents=[game.ruler.key])
    game.person(30, sex="male", parents=[game.ruler.key])
    granddaughter = game.person(15, sex="female", parents=[son.key])
    bury(game.table, [game.ruler, son])
    assert game.court.ruler == (granddaughter if succession == "sons" else game.child).key


@pytest.mark.rule("BH3")
def test_a_minor_rules_through_a_regent(game):
    game.spouse.charisma, game.steward.charisma = 1, 2
    bury(game.table, [game.ruler])
    assert (game.court.ruler, regent(game.realm, game.tables, game.court)) == (game.child.key, game.spouse)
    assert leadership(game.realm, game.tables, game.child) == 5


@pytest.mark.rule("BH3")
def test_an_heir_of_another_house_takes_the_settlement_to_it(game):
    grandchild = game.person(court=game.rival_court, parents=[game.child.key])
    bury(game.table, [game.ruler, game.child])
    assert (game.court.ruler, game.court.seat) == (grandchild.key, "p2")


@pytest.mark.rule("BH4")
def test_a_celebration_brings_gifts_friends_and_enemies(game):
    game.give("tavern", town=game.rival)
    game.open_festivals()
    game.refuses("BH4", game.play, "p1", "feast", guests=guest(game.steward, game.home))
    game.refuses("BH4", game.play, "p1", "feast", guests=guest(game.steward, game.rival) * 2)
    game.play("p1", "feast", guests=guest(game.steward, game.rival) + guest(game.marshal, game.rival))
    game.resolve(3, 4, 1, 2)
    assert (game.rival_ruler.friends, game.rival_ruler.enemies) == ([game.steward.key], [game.marshal.key])
    assert (game.court.stores, game.rival_court.stores) == ({"gifts": 2}, {"gifts": 3})


@pytest.mark.rule("BH4")
def test_a_joust_gives_its_winner_prowess_and_a_prize(game):
    game.give("tiltyard")
    game.open_festivals("coronation", "joust")
    game.play("p1", "feast", guests=guest(game.marshal, game.rival))
    game.resolve(3, 3, 3, 3, 1, 3, 3)
    assert (game.marshal.prowess, game.court.stores, game.marshal.enemies) == (1, {"gifts": 2}, [game.rival_ruler.key])


@pytest.mark.rule("BH4")
def test_a_festival_is_announced_with_the_dynasty_orders_and_a_marriage_finds_a_spouse(game):
    game.play("p1", "announce", **{game.home.key: {"host": "marriage"}})
    game.close()
    game.play("p1", "feast", wed=[game.steward.key])
    game.close()
    assert game.realm.characters[game.steward.spouse].sex != game.steward.sex


@pytest.mark.rule("BH2")
def test_a_bride_is_barred_to_her_cousin_but_not_to_the_rest_of_his_house(game):
    cousin, groom = game.person(sex="male"), game.person(sex="male")
    bride = game.person(sex="female", court=game.rival_court)
    cousin.cousins, bride.cousins = [bride.key], [cousin.key]
    with pytest.raises(Illegal, match="are relatives"):
        game.play("p1", "offer-groom", who=cousin.key, to=bride.key)
    game.play("p1", "offer-groom", who=groom.key, to=bride.key)
    assert [(each.who, each.partner) for each in game.state.proposals] == [(groom.key, bride.key)]


@pytest.mark.rule("BH4")
def test_an_agreed_marriage_waits_for_a_marriage_festival_and_the_bride_moves(game):
    groom, bride = game.person(sex="male"), game.person(sex="female", court=game.rival_court)
    game.play("p1", "offer-groom", who=groom.key, to=bride.key)
    game.play("p2", "accept", offer=f"marriage-{groom.key}-{bride.key}")
    game.open_festivals()
    game.resolve()
    assert groom.spouse is None
    game.open_festivals(rivals="marriage")
    game.resolve()
    assert (groom.spouse, bride.court, bride.seat) == (bride.key, game.home.key, "p2")
    assert game.ruler.friends == [game.rival_ruler.key]


@pytest.mark.rule("BH4")
@pytest.mark.parametrize("answer", ["accept", "decline"])
def test_a_ruler_who_agrees_to_kneel_becomes_a_vassal_at_the_coronation(game, answer):
    game.open_festivals("coronation")
    game.play("p1", "ask-kneeling", who=game.rival_ruler.key)
    game.play("p2", answer, offer=game.state.proposals[0].key)
    game.resolve()
    assert game.realm.hostile(game.court, game.rival_court) == (answer == "decline")
    assert game.state.proposals == []


@pytest.mark.rule("BH4")
def test_a_beaten_ruler_can_be_offered_their_settlement_back_as_a_vassal(game):
    game.outlaw(game.rival_court)
    game.rival.occupier = game.home.key
    game.open_festivals("coronation")
    game.play("p1", "offer-settlement", settlement=game.rival.key, to=game.rival_ruler.key)
    game.play("p2", "accept", offer=game.state.proposals[0].key)
    game.resolve()
    court = game.rival_court
    assert (court.key, court.seat, court.liege, len(court.members)) == (game.rival.key, "p2", game.home.key, 5)


@pytest.mark.rule("BH4")
def test_a_ransom_is_paid_from_the_next_income_and_a_changed_price_cannot_be_accepted_blind(game):
    game.steward.captor = game.marshal.captor = game.rival.key
    for price in (2, 7):
        game.play("p2", "ransom", who=game.steward.key, price=price)
    game.refuses("BH4", game.play, "p1", "accept", offer=f"ransom-{game.steward.key}-2")
    game.play("p1", "accept", offer=f"ransom-{game.steward.key}-7")
    game.play("p2", "release", who=game.marshal.key)
    assert (game.steward.captor, game.marshal.captor, game.marshal.friends) == (None, None, [game.rival_ruler.key])
    game.settle()
    assert game.said(f"{game.home.name} has an income of 2")
    assert game.said(f"{game.rival.name} has an income of 15")
    assert game.court.debt == 1
