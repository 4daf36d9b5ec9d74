import pytest
from hypothesis import given
from hypothesis import strategies as st

from settlements.estate import Estate
from settlements.rules.upgrades import slots
from tests.settlements.realm import Royale


def income(game):
    return Estate(game.view("p1"), game.court.key).income


@pytest.mark.rule("B1")
@pytest.mark.parametrize(("growth", "expected"), [(1, 0), (9, 0), (10, 1), (29, 2), (30, 3)])
def test_every_full_ten_of_growth_is_a_slot(growth, expected):
    assert slots(growth) == expected


@pytest.mark.rule("B1")
def test_growth_never_falls_below_one(game):
    game.home.lost = 40
    game.settle()
    assert game.home.growth == 1


@pytest.mark.rule("B1")
def test_an_order_may_count_on_the_best_roll_and_no_more(game):
    game.open_settlement(turns=8)
    game.refuses("B1", game.order, spend={"mill": 1, "market": 1, "forge": 1})
    game.open_settlement(turns=9)
    game.order(spend={"mill": 3, "market": 2, "forge": 1}, rest="wagons")
    game.resolve(2)
    assert game.home.upgrades == {"keep": 8, "mill": 3, "market": 2, "wagons": 1}


@pytest.mark.rule("B2")
def test_growth_is_turns_less_troops_lost_less_developments_sacked_less_a_die(game):
    game.home.lost, game.home.sacked = 2, 1
    game.settle(turns=10, die=3)
    assert game.home.growth == 22 + 10 - 2 - 1 - 3
    (event,) = game.said(f"growth of {game.home.name}")
    assert event.working[1:] == ["+10 campaign turns", "−2 troops lost", "−1 developments sacked", "−3 the die", "= 26"]
    assert (game.home.lost, game.home.sacked) == (0, 0)


@pytest.mark.rule("B3")
def test_income_is_total_leadership_without_the_captives(game):
    game.ruler.charisma = 1
    assert income(game) == 5 + 2 + 2
    game.steward.captor = game.rival.key
    assert income(game) == 5 + 2


@pytest.mark.rule("B4")
def test_each_unit_of_plunder_and_ransom_is_one_income_once(game):
    game.court.stores = {"plunder": 3, "ransom": 2}
    game.settle(spend={"walls": 8, "wagons": 4, "levy": 1})
    assert game.home.upgrades == {"keep": 8, "walls": 8, "wagons": 4, "levy": 1}
    assert income(game) == 8


@pytest.mark.rule("B4")
def test_grain_feeds_timber_builds_and_iron_arms(game):
    game.court.stores = {"grain": 3, "timber": 2, "iron": 2}
    game.open_settlement()
    game.refuses("B16", game.order, spend={"tithe": 7})
    game.settle(spend={"masonry": 6, "wagons": 2})
    assert (game.home.growth, game.home.upgrades["wagons"], game.court.stores) == (22 + 7 + 1 - 6, 2, {})
    game.open_campaign()
    assert game.realm.armies[game.home.key].troops == 3 + 1


@pytest.mark.rule("B5")
def test_income_is_not_saved_but_instalments_are(game):
    game.settle(spend={"tithe": 3})
    assert game.said(f"{game.home.name} leaves 5 unspent")
    game.open_settlement()
    game.refuses("B5", game.order, spend={"walls": 8, "levy": 1})
    game.refuses("B5", game.order, spend={"tithe": 5})
    game.settle(spend={"tithe": 4})
    assert income(game) == 8 + 2


@pytest.mark.rule("B5")
def test_a_missed_deadline_goes_on_with_what_was_begun(game):
    game.home.upgrades["tithe"] = 2
    game.open_settlement()
    game.resolve()
    assert game.home.upgrades["tithe"] == 7


def test_a_part_of_an_order_that_has_become_illegal_goes_and_the_rest_stands(game):
    game.open_settlement()
    game.order(spend={"walls": 2, "masonry": 6})
    game.play("p1", "title", who=game.steward.key)
    game.order(spend={"walls": 2, "wagons": 4})
    game.play("p1", "title", who=game.marshal.key, **{"as": "steward"})
    game.give("wagons")
    game.resolve()
    assert game.home.upgrades["walls"] == 2
    assert game.said("was no longer legal")[0].to == ["p1"]


@given(
    turns=st.integers(1, 12),
    die=st.integers(1, 6),
    lost=st.integers(0, 30),
    sacked=st.integers(0, 2),
    debt=st.integers(0, 12),
    stores=st.dictionaries(st.sampled_from(["grain", "plunder", "timber", "gifts"]), st.integers(1, 6)),
    upgrades=st.sets(st.sampled_from(["slums", "rookery", "herblore", "tithe", "smugglers", "academy", "ledgers"])),
)
def test_the_forecast_agrees_with_the_result(turns, die, lost, sacked, debt, stores, upgrades):
    game = Royale()
    game.give(*sorted(upgrades))
    game.home.lost, game.home.sacked, game.court.debt, game.court.stores = lost, sacked, debt, stores
    game.open_settlement(turns)
    estate = Estate(game.view("p1"), game.home.key)
    forecast, expected, terms = estate.growth, estate.income, estate.income_terms
    game.resolve(die)
    (growth,), (takings,) = game.said(f"growth of {game.home.name}"), game.said(f"{game.home.name} has an income")
    assert game.home.growth == max(forecast.low, forecast.high - (die - 1))
    assert growth.working[2:-2] == [str(term) for term in forecast.terms]
    assert takings.working == [*map(str, terms), f"= {expected}"]
    assert sum(int(line.split()[0].replace("−", "-")) for line in takings.working[:-1]) == expected >= 0
