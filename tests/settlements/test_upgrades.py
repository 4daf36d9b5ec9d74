import pytest

from settlements.estate import Estate
from settlements.rules.family import leadership
from settlements.rules.upgrades import effect, public_table


@pytest.mark.rule("B6")
def test_an_unfinished_development_takes_its_slot_gives_nothing_and_can_be_destroyed(game):
    game.settle(turns=6, spend={"barracks": 6, "mill": 1})
    assert effect(game.tables, game.home, "troops") == 3
    game.open_settlement(turns=6)
    game.refuses("B1", game.order, spend={"market": 1})
    game.settle(turns=6, raze=["barracks"], spend={"market": 1})
    assert list(game.home.upgrades) == ["keep", "mill", "market"]


@pytest.mark.rule("B7")
def test_a_new_slot_is_rolled_free_and_finished_unless_the_ruler_takes_it(game):
    table = public_table(game.tables, game.home)
    game.settle(turns=9, die=1, then=[table.index("tavern") + 1])
    assert game.home.upgrades == {"keep": 8, "tavern": 3}
    game.settle(turns=11, die=1, reserve=1)
    game.settle(turns=7)
    assert (game.home.growth, list(game.home.upgrades)) == (41, ["keep", "tavern"])


@pytest.mark.rule("B7")
def test_some_developments_come_only_one_way(game):
    game.open_settlement()
    game.refuses("B7", game.order, spend={"tavern": 1})
    assert "barracks" not in public_table(game.tables, game.home)


@pytest.mark.rule("B8")
def test_razing_gives_no_plunder_and_may_have_repercussions(game):
    game.give("cathedral", "mill")
    game.steward.title = "bishop"
    game.settle(turns=6, raze=["cathedral", "mill"])
    assert (game.home.growth, list(game.home.upgrades), game.court.stores) == (22 - 3, ["keep"], {})
    assert (game.steward.enemies, game.steward.title) == ([game.ruler.key], None)


@pytest.mark.rule("B9")
@pytest.mark.parametrize(("shed", "left", "growth"), [(["market"], "shrine", 18), ([], "market", 19)])
def test_a_lost_slot_goes_by_choice_with_repercussions_or_by_chance_without(game, shed, left, growth):
    game.give("market", "shrine")
    game.settle(turns=3, shed=shed, then=[2])
    assert (list(game.home.upgrades), game.home.growth) == (["keep", left], growth)


@pytest.mark.rule("B9")
def test_an_empty_slot_goes_first(game):
    game.give("market")
    game.settle(turns=3, shed=["market"])
    assert "market" in game.home.upgrades


@pytest.mark.rule("B10")
def test_a_few_developments_take_no_slot_and_are_otherwise_ordinary(game):
    game.give("market", "mill", "walls")
    game.settle(turns=6, spend={"moat": 4})
    game.open_settlement(turns=6)
    game.refuses("B10", game.order, spend={"watchtower": 1})
    game.give("masonry")
    game.settle(turns=9, spend={"watchtower": 1})
    game.settle(turns=9, raze=["keep"])
    assert list(game.home.upgrades) == ["market", "mill", "walls", "moat", "masonry", "watchtower"]


@pytest.mark.rule("B11")
def test_the_rulers_faith_decides_what_can_be_bought(game):
    game.open_settlement()
    game.refuses("B11", game.order, spend={"moot": 1})
    game.dynasty(convert="grove")
    game.open_settlement()
    game.refuses("B11", game.order, spend={"tithe": 1})
    game.settle(spend={"moot": 1})
    assert game.home.upgrades["moot"] == 1


@pytest.mark.rule("B12")
def test_a_settlement_follows_the_plurality_of_its_finished_upgrades(game):
    game.give("tithe")
    game.ruler.faith = "grove"
    game.settle(spend={"lodge": 5, "herbary": 3})
    assert game.home.faith == "sun"
    game.settle(spend={"herbary": 1})
    assert game.home.faith == "grove"


@pytest.mark.rule("B13")
def test_public_slots_follow_the_settlement_and_a_mismatch_costs_growth(game):
    game.ruler.faith = "star"
    table = public_table(game.tables, game.home)
    assert "bazaar" not in table
    game.settle(turns=10, die=1, then=[table.index("shrine") + 1])
    assert (game.home.growth, "shrine" in game.home.upgrades) == (22 + 10 - 1 - 1, True)
    game.give("toleration")
    game.settle(turns=6)
    assert game.home.growth == 30


@pytest.mark.rule("B14")
def test_a_technology_is_never_destroyed_but_decays_without_upkeep(game):
    game.give("crossbows")
    game.open_settlement()
    game.refuses("B14", game.order, unbuild=["crossbows"])
    game.refuses("B5", game.order, spend={"walls": 8})
    game.settle(spend={"walls": 7})
    assert effect(game.tables, game.home, "battle") == 2
    game.settle(neglect=["crossbows"])
    assert (game.home.upgrades["crossbows"], effect(game.tables, game.home, "battle")) == (4, 0)


@pytest.mark.rule("B15")
def test_an_institution_can_decay_be_unbuilt_or_be_replaced(game):
    game.give("chancery", "levy", "toleration", "rebels")
    game.home.upgrades["retinue"] = 8
    game.open_settlement()
    game.refuses("B15", game.order, unbuild=["rebels"])
    game.settle(neglect=["chancery"], unbuild=["toleration"], spend={"retinue": 1, "amnesty": 4})
    assert list(game.home.upgrades) == ["keep", "retinue", "amnesty"]
    game.open_settlement()
    game.refuses("B15", game.order, spend={"levy": 1})


@pytest.mark.rule("B16")
def test_an_upgrade_unlocks_a_title_whose_income_may_be_limited(game):
    game.give("guildhall")
    assert leadership(game.realm, game.tables, game.spouse) == 0
    game.play("p1", "title", who=game.spouse.key, **{"as": "guildmaster"})
    assert Estate(game.view("p1"), game.home.key).income == 8 + 3
    game.open_settlement()
    game.refuses("B16", game.order, spend={"tithe": 7})
    game.settle(spend={"tithe": 6, "moat": 3, "levy": 2})
    assert not game.said(f"{game.home.name} leaves")


@pytest.mark.rule("B17")
def test_a_title_can_be_given_in_any_phase_one_each_while_its_upgrade_stands(game):
    game.open_campaign()
    game.refuses("B17", game.play, "p1", "title", who=game.spouse.key, **{"as": "bishop"})
    game.play("p1", "title", who=game.steward.key, **{"as": "marshal"})
    assert (game.steward.title, game.marshal.title) == ("marshal", None)
    game.march()
    game.march()
    game.settle(raze=["keep"])
    assert game.steward.title is None
