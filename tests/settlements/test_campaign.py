import pytest

from settlements.rules.campaign import CampaignPhase
from settlements.rules.odds import odds
from tests.settlements.realm import Royale

pytestmark = pytest.mark.rule("BH5")


def army(game, court=None):
    return game.realm.armies[(court or game.court).key]


def at_the_gates(game, town):
    """The second leg of a campaign of seven turns, with p1's army of three one step from the town."""
    game.open_campaign()
    game.march()
    army(game).hex = game.beside(town)


def test_a_campaign_lasts_six_turns_and_a_die_with_new_orders_after_the_fourth(game):
    game.open_campaign(die=3)
    assert (game.view("p1").length, game.view("gm").length) == (None, 9)
    assert not [event for event in game.told("p1") if "will last" in event.text]
    route = game.realm.map.by_land(game.home.hex, game.rival.hex)
    game.march(route=[game.rival.hex])
    assert (game.realm.turns, army(game).hex) == (4, route[3])
    assert (game.view("p1").marches[game.home.key].route, game.home.key in game.view("p2").marches) == (
        route[4:],
        False,
    )
    game.march()
    last = game.said("marched for turns 5 to 9")[0].data["turns"][-1]
    assert (game.realm.turns, [each["hex"] for each in last["armies"]]) == (9, [game.rival.hex] * 2)


@pytest.mark.parametrize(("upgrades", "taken"), [((), 1), (("wagons",), 2)])
def test_an_army_gathers_one_resource_for_each_troop(game, upgrades, taken):
    game.give(*upgrades)
    route = game.realm.map.by_land(game.home.hex, game.rival.hex)[:3]
    game.realm.resources = dict.fromkeys(route, "iron")
    game.open_campaign()
    game.march(route=route, stance="gather", guard=2)
    assert (game.court.stores["iron"], game.home.guard) == (taken, 2)


def test_a_raid_takes_plunder_from_the_victims_income(game):
    at_the_gates(game, game.free)
    game.free.occupier = game.rival.key
    game.march(stance="raid", route=[game.free.hex, game.beside(game.free)])
    assert (game.court.stores["plunder"], game.free.raided) == (2, 2)
    game.rival.raided = 2
    game.settle()
    assert game.said(f"{game.rival.name} has an income of 6")


def test_a_holding_army_sallies_against_raiders_and_the_loser_scatters_home(game):
    at_the_gates(game, game.rival)
    game.realm.map = game.realm.map.of({**game.realm.map.terrain, army(game).hex: "forest"})
    army(game).leader = game.marshal.key
    game.march(5, 6, 1, *[1] * 4, 2, stance="raid")
    assert (game.home.lost, game.marshal.captor, "plunder" in game.court.stores) == (2, game.rival.key, False)
    assert game.marshal.enemies == [game.rival_ruler.key]


def test_hostile_armies_cannot_slip_past_each_other(game):
    game.open_campaign()
    one, other = game.realm.map.by_land(game.home.hex, game.rival.hex)[1:3]
    game.march()
    army(game).hex, army(game, game.rival_court).hex = one, other
    game.march(*[6] * 3, *[1] * 3, stance="raid", route=[other], rival={"route": [one]})
    assert (game.rival.lost, len(game.said("falls on"))) == (3, 1)


@pytest.mark.rule("B8")
@pytest.mark.rule("B15")
def test_a_sack_is_fought_against_walls_and_burns_only_developments(game):
    game.give("crossbows", "wagons")
    game.give("levy", "rotation", "walls", town=game.free)
    at_the_gates(game, game.free)
    game.marshal.prowess, army(game).leader = 1, game.marshal.key
    game.refuses("BH5", game.march, stance="sack")
    game.march(5, 6, 1, 1, 1, 1, 5, 1, 1, stance="sack", route=[game.free.hex])
    attack, defence = game.said("storms")[0].working
    assert "3 troops + 1 Prowess + 2 weapons = 6 dice; 2 hits on 5 or more; loses 1" in attack
    assert "1 militia + 2 walls = 3 dice" in defence
    assert (list(game.free.upgrades), game.free.sacked, game.court.stores["plunder"]) == (["levy", "rotation"], 1, 4)


@pytest.mark.parametrize(("upgrades", "turns"), [((), 2), (("trebuchets",), 0)])
def test_a_siege_waits_out_the_walls_and_then_holds_the_settlement(game, upgrades, turns):
    game.give(*upgrades)
    game.give("walls", town=game.free)
    at_the_gates(game, game.free)
    game.march(5, 1, 1, 1, stance="besiege", route=[game.free.hex])
    assert sum("lays siege" in line for line in game.said("turns 5 to 7")[0].working) == turns
    assert (game.free.held_by, game.ask("p1").step) == (game.home.key, "spoils")


def test_a_settlement_is_held_only_while_the_army_stays(game):
    game.open_campaign()
    game.march(5, 1, 1, 1, stance="besiege", route=[game.free.hex])
    assert game.free.held_by == game.home.key
    game.march(route=[game.home.hex])
    assert (game.free.held_by, game.free.occupier, game.game.windows()) == (None, None, [])


def test_the_odds_of_one_die_against_one_are_even_and_of_two_against_one_as_counted():
    assert odds(1, 1, 5) == pytest.approx(0.5)
    assert odds(2, 1, 5) == pytest.approx(11 / 15)


def test_a_gm_can_enter_a_campaigns_results_instead():
    game = Royale(campaigns="entered")
    game.give("mill")
    game.begin("campaign", CampaignPhase())
    home, rival = game.home.key, game.rival.key
    assert game.awaited() == ["gm"]
    game.refuses("B8", game.play, "gm", "results", turns=9, sacks=[{"settlement": rival, "development": "mill"}])
    game.refuses("B21", game.play, "gm", "results", turns=9, held=[{"settlement": home, "by": home}])
    game.play(
        "gm",
        "results",
        turns=9,
        losses=[{"settlement": home, "troops": 2}],
        sacks=[{"settlement": home, "development": "mill"}],
        plunder=[{"by": rival, "goods": "plunder", "amount": 5}],
        captives=[{"who": game.steward.key, "by": rival}],
        held=[{"settlement": game.free.key, "by": rival}],
    )
    game.resolve()
    game.settle(turns=game.realm.turns, die=1)
    assert (game.home.growth, game.free.occupier) == (22 + 9 - 2 - 1 + 1 - 1, rival)
    assert game.said(f"{game.home.name} has an income of 6")
    assert game.said(f"{game.rival.name} has an income of 13")


def test_the_gm_can_take_over_the_campaigns_between_two_of_them(game):
    game.play("gm", "enter-campaigns")
    game.close()
    game.close()
    assert game.ask("gm").step == "results"
