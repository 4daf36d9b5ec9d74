import pytest

from settlements.estate import Estate
from settlements.rules.spoils import Spoils
from tabletop import hexes


def found(game, **order):
    game.court.stores = {"plunder": 4}
    game.open_settlement()
    game.settle(spend={"found": 10}, site=game.site(), name="Newton", **order)
    return game.realm.settlements["newton"]


@pytest.mark.rule("B18")
@pytest.mark.rule("BH6")
def test_founding_costs_ten_income_by_instalments_and_ten_growth(game):
    game.open_settlement()
    game.refuses("B18", game.order, spend={"found": 6}, site=game.site())
    game.settle(spend={"found": 6})
    game.open_settlement()
    game.settle(spend={"found": 4}, site=game.site(), name="Newton")
    assert (game.home.growth, game.realm.settlements["newton"].growth) == (22 + 1 + 1 - 10, 10)
    game.open_settlement()
    assert Estate(game.view("p1"), game.home.key).market[0]["found"].due == 30


@pytest.mark.rule("B18")
def test_settlers_wait_if_the_roll_leaves_too_little_growth(game):
    game.home.growth, game.home.decided, game.court.founding = 8, 0, 10
    game.open_settlement()
    game.settle(site=game.site())
    assert (game.home.growth, game.court.founding, len(game.realm.settlements)) == (9, 10, 4)
    game.open_settlement(turns=2)
    game.refuses("B18", game.order, site=game.site())


@pytest.mark.rule("B19")
def test_a_site_is_two_to_six_hexes_away_and_clear_of_every_settlement(game):
    game.court.founding = 10
    game.open_settlement()
    sites = game.field("site").open_keys
    assert {hexes.distance(hex, game.home.hex) for hex in sites} == {2, 3, 4, 5, 6}
    assert min(hexes.distance(hex, town.hex) for hex in sites for town in game.realm.settlements.values()) == 2
    game.refuses("B19", game.order, site=game.beside(game.home))
    game.give("surveying")
    assert max(hexes.distance(hex, game.home.hex) for hex in game.field("site").open_keys) == 8


@pytest.mark.rule("B19")
def test_of_two_founders_at_one_site_only_one_succeeds_and_the_other_keeps_its_payment(game):
    game.court.founding = game.rival_court.founding = 10
    game.open_settlement()
    site = next(hex for hex in game.field("site").open_keys if hexes.distance(hex, game.rival.hex) <= 6)
    game.order(site=site)
    game.play("p2", "build", **{game.rival.key: {"site": site}})
    game.resolve(6, 6, 6, 6, 2)
    assert (game.court.founding, game.rival_court.founding, len(game.realm.settlements)) == (10, 0, 5)


@pytest.mark.rule("B20")
def test_a_new_settlement_is_occupied_and_unproductive_until_granted(game):
    colony = found(game)
    assert (colony.occupier, Estate(game.view("p1"), "newton").yields) == (game.home.key, "nothing")
    game.open_festivals("coronation")
    game.play("p1", "feast", grant=[{"settlement": "newton", "to": game.marshal.key}])
    game.resolve()
    estate = Estate(game.view("p1"), "newton")
    assert (colony.occupier, estate.income, estate.yields[0]) == (None, 4, "1")


@pytest.mark.rule("B21")
@pytest.mark.parametrize("fate", ["occupy", "return"])
def test_a_held_settlement_is_occupied_or_handed_back(game, fate):
    game.rival.held_by = game.home.key
    game.begin("campaign", Spoils())
    game.play("p1", "spoils", **{game.rival.key: fate})
    game.resolve()
    kept = fate == "occupy"
    assert (game.rival.occupier == game.home.key, bool(game.rival_court.camp), game.rival.held_by) == (kept, kept, None)


@pytest.mark.rule("B21")
def test_two_courts_that_take_each_others_settlements_change_places(game):
    game.rival.held_by, game.home.held_by = game.home.key, game.rival.key
    game.begin("campaign", Spoils())
    game.resolve()
    assert (game.court.key, game.rival_court.key) == (game.rival.key, game.home.key)


@pytest.mark.rule("B22")
def test_an_occupied_settlement_grows_without_income_and_its_slots_are_left_to_chance(game):
    game.free.occupier = game.home.key
    game.give("garrison", town=game.free)
    game.settle(turns=12, then=[1, 6])
    assert (game.free.growth, game.free.upgrades["market"]) == (14 + 12 - 6, 5)
    assert not game.said(f"{game.free.name} has an income")
    assert game.said(f"{game.home.name} has an income of 8")
    game.give("mill", town=game.free)
    game.settle(turns=1, then=[1, 1, 6])
    assert (game.free.growth, list(game.free.upgrades)) == (15, ["garrison", "mill"])


@pytest.mark.rule("B23")
def test_the_occupier_pays_only_for_certain_institutions(game):
    game.free.occupier = game.home.key
    game.open_settlement()
    abroad = [share.key for share in game.field("spend").shares if game.free.key in share.key]
    assert abroad == [f"garrison-{game.free.key}", f"amnesty-{game.free.key}"]
    game.refuses("B23", game.order, spend={"garrison": 3})
    game.settle(spend={abroad[0]: 3}, then=[6])
    assert game.free.upgrades == {"garrison": 3}


@pytest.mark.rule("B24")
def test_occupation_breeds_rebels_who_may_rise(game):
    game.free.occupier = game.home.key
    game.settle(turns=6, then=[5])
    assert game.free.upgrades == {}
    game.settle(turns=6, then=[4, 1])
    assert list(game.free.upgrades) == ["rebels"]
    game.give("garrison", town=game.free)
    game.settle(then=[2, 3])
    assert (game.free.occupier, list(game.free.upgrades)) == (game.home.key, ["rebels", "garrison"])
    game.settle(then=[1])
    assert (game.free.occupier, game.free.upgrades) == (None, {})


@pytest.mark.rule("B25")
def test_an_occupied_settlement_has_no_festival_and_yields_resources_but_only_a_garrison(game):
    game.free.occupier = game.home.key
    game.give("keep", "watchtower", "sawpit", "garrison", town=game.free)
    assert [field.name for field in game.ask("p1", "announce").offer("announce").fields] == [game.home.key]
    game.open_campaign()
    assert sum(game.court.stores.values()) == 1 + 1 + 2
    assert (game.free.guard, game.free.key in game.realm.armies) == (2, False)


@pytest.mark.rule("B26")
def test_a_grant_makes_a_vassal_and_rebels_and_garrison_often_go(game):
    game.free.occupier = game.home.key
    game.give("rebels", "garrison", town=game.free)
    game.open_festivals("coronation")
    grant = {"settlement": game.free.key, "to": game.steward.key}
    game.refuses("B26", game.play, "p1", "feast", grant=[grant, grant | {"to": game.marshal.key}])
    game.play("p1", "feast", grant=[grant])
    game.resolve(3, 2)
    vassal = game.realm.courts[game.free.key]
    assert (vassal.ruler, vassal.liege, game.free.occupier) == (game.steward.key, game.home.key, None)
    assert list(game.free.upgrades) == ["garrison"]
