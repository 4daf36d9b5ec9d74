import pytest

from settlements.previews.marching import preview_marches
from settlements.rules.campaign import CampaignPhase
from settlements.rules.courts import outlaw
from settlements.rules.ways import ways_of
from tabletop.errors import Illegal
from tabletop.offers import Move
from tabletop.overruling import rule
from tests.settlements.realm import Royale
from tests.settlements.worlds import CHANNEL, World, channel

RIVER = {"rivers": [["B1", "B2", "B3", "B4", "B5", "B6"]]}


def at_war(**parts):
    return World(channel(**parts)).open_campaign()


@pytest.mark.rule("BH11")
def test_an_army_gathers_ships_sails_three_hexes_a_turn_and_lands():
    world = at_war()
    world.march(2, calais={"route": ["C5"]})
    assert [hex[0] for hex in world.trail("calais")] == ["I", "F", "D", "C"]
    assert world.realm.armies["calais"].troops == 3
    assert world.said("lands at C5 with 3 troops")[0].news["p1"]


@pytest.mark.rule("BH11")
def test_a_landing_costs_a_troop_on_a_1():
    world = at_war()
    world.march(1, calais={"route": ["C5"]})
    assert (world.realm.armies["calais"].troops, world.realm.settlements["calais"].lost) == (2, 1)


@pytest.mark.rule("BH11")
def test_an_army_that_holds_beside_the_beach_attacks_invaders_who_are_a_die_short():
    world = at_war()
    world.march(2, 6, 6, 1, 1, 1, calais={"route": ["C3", "A4"], "stance": "besiege"})
    assert (
        world.said("The army of Dover falls on that of Calais at C3")[0]
        .working[1]
        .startswith("Calais: 3 troops − 1 just landed = 2 dice")
    )
    assert (world.realm.armies["calais"].hex, world.realm.armies["calais"].troops) == ("I2", 1)


@pytest.mark.rule("BH11")
def test_nobody_fights_or_raids_at_sea_and_outlaws_left_there_keep_their_camp():
    world = World(channel())
    outlaw(world.table, world.realm.courts["calais"])
    world.open_campaign(1)
    order = {"route": ["D2"], "stance": "raid"}
    world.march(dover=order, **{"william-band": order})
    assert [army.hex for army in world.realm.armies.values()] == ["D2", "D2"]
    world.march()
    assert not world.said("falls on") + world.said("raids")
    assert world.realm.courts["william-band"].camp == "I2"


@pytest.mark.rule("BH11")
def test_new_orders_for_another_shore_need_new_ships():
    for route, first in ((["D2"], "D2"), (["D1"], "C2")):
        world = at_war()
        world.march(dover={"route": ["B2", "B1", "C2", "D2"]})
        world.march(dover={"route": route})
        assert world.trail("dover")[0] == first


def test_other_players_cannot_tell_that_an_army_has_gathered_ships():
    worlds = [at_war(), at_war()]
    for world, onward in zip(worlds, (["D2"], []), strict=True):
        world.march(dover={"route": ["B2", "B1", "C2", *onward]})
    assert worlds[0].view("p2").model_dump() == worlds[1].view("p2").model_dump()
    assert [each.text for each in worlds[0].told("p2")] == [each.text for each in worlds[1].told("p2")]


def test_the_turns_that_a_bot_counts_on_are_those_that_the_march_takes():
    world = at_war(map=RIVER)
    counted = ways_of(world.realm, world.table.tables).within("K2", 12)
    for hex in ("I6", "C1", "B6", "A1"):
        world.open_campaign()
        world.realm.armies["calais"].hex = "K2"
        world.march(2, calais={"route": [hex]})
        trail = world.trail("calais")
        world.march(2)
        assert [*trail, *world.trail("calais")].index(hex) + 1 == counted[hex]


def test_the_preview_tells_the_voyage_and_its_risk():
    world = at_war(france={"troops": 5})
    move = world.ask("p2").offers[0].clean(Move(verb="march", args={"calais": {"route": ["C2"], "stance": "sack"}}))
    lines = [line.text for line in preview_marches(world.view("p2"), move)["plans"][0][1]]
    assert lines[:3] == [
        "Turn 1: Calais gathers ships at Calais (I2).",
        "Turn 2: Calais puts to sea from Calais (I2).",
        "Turn 4: Calais lands at Dover (C2).",
    ]
    assert "1 in 6 landings cost a troop" in lines[3]
    assert "The quick way, you throw 7 dice against 6" in lines[4]


def test_a_bot_invades_for_its_goal_and_another_comes_home_to_meet_it():
    goals = [{"kind": "hold", "site": "dover", "points": 50}]
    world = at_war(
        france={"troops": 9, "goals": goals}, treaties=[{"kind": "war", "one": "england", "other": "france"}]
    )
    attack = world.game.suggest(world.ask("p2")).args
    world.march(dover={"route": ["A2"]}, calais={"route": ["E2"]})
    defence = world.game.suggest(world.ask("p1")).args
    assert (attack["calais"]["stance"], attack["calais"]["route"]) == ("besiege", ["C2"])
    assert (defence["dover"]["stance"], defence["dover"]["route"]) == ("hold", ["C2"])


def test_a_stop_that_no_way_leads_to_is_refused():
    world = at_war(map={"grid": CHANNEL.replace("~~~~~", "~~.~~")})
    with pytest.raises(Illegal, match="There is no way from I2 to C5"):
        world.play("p2", "march", calais={"route": ["C5"]})


def test_a_generated_map_has_no_ships(game):
    game.open_campaign()
    assert game.field("route", "march").stop.open_keys == list(game.realm.map.land)


@pytest.mark.rule("BH12")
@pytest.mark.parametrize(
    ("roads", "trail"), [([], ["C2", "B2", "B3", "A4"]), ([["C2", "B2"]], ["B2", "B3", "A4", "A4"])]
)
def test_a_river_costs_a_turn_unless_a_road_bridges_it(roads, trail):
    world = at_war(map={**RIVER, "roads": roads})
    world.march(dover={"route": ["B2", "B3", "A4"]})
    assert world.trail("dover") == trail


@pytest.mark.rule("BH12")
def test_a_defender_on_a_river_has_one_more_die():
    world = at_war(map=RIVER)
    world.realm.armies["dover"].hex, world.realm.armies["calais"].hex = "B5", "B6"
    world.march(calais={"route": ["B5"], "stance": "raid"})
    assert "3 troops + 1 river = 4 dice" in world.said("falls on")[0].working[1]


@pytest.mark.rule("BH8")
def test_sinking_a_hex_cuts_its_road_and_the_routes_through_it():
    world = at_war(map={"roads": [["A1", "A2", "A3", "B3", "C4"]]})
    world.state.marches["dover"].route = ["B2", "A3"]
    world.game.forget_views()
    told = rule(world.game, [Move(verb="terrain", args={"hex": "A3", "terrain": "sea"})], "A flood.").differences
    assert world.realm.map.terrain["A3"] == "sea"
    assert (world.realm.roads, world.state.marches["dover"].route) == ([["A1", "A2"], ["B3", "C4"]], [])
    assert any("Terrain at A3" in str(line) for line in told["public"])
    assert not any("Orders" in str(line) for line in told["public"])


@pytest.mark.rule("BH8")
def test_a_band_can_be_renamed_but_not_after_a_settlement(game):
    game.outlaw()
    game.refuses("BH8", game.rule, "rename-band", court=game.court, name=game.rival.name)
    game.rule("rename-band", court=game.court, name="The Merry Men")
    assert game.court.name == "The Merry Men"


@pytest.mark.rule("BH8")
def test_a_settlement_cannot_be_sunk_but_its_terrain_changes_what_it_yields():
    game = Royale()
    game.refuses("BH8", game.rule, "terrain", hex=game.home.hex, terrain="sea")
    game.rule("terrain", hex=game.home.hex, terrain="hills")
    game.begin("campaign", CampaignPhase())
    assert game.court.stores == {"iron": 1}
