import hashlib
from random import Random

import pytest

from settlements.rules import RULES
from settlements.rules.ending import score_terms
from settlements.rules.family import related
from settlements.rules.lives import bury
from settlements.rules.options import Options
from settlements.rules.pacts import lapse
from settlements.rules.people import create
from settlements.rules.scenario.model import RoyalScenario
from tabletop.offers import Move
from tabletop.overruling import rule
from tabletop.selfplay import Playout
from tests.settlements.worlds import TABLES, World, channel, problems

RYE_IS_ENGLISH = {"owners": {"C2": "england", "A4": "england", "A5": "england", "I2": "france"}}


def filled(scenario):
    return RULES.scenarios.fill(scenario, Random(1), Options(), TABLES)


def test_a_game_with_no_scenario_is_told_word_for_word_as_it_was_before_there_were_any():
    playout = Playout(RULES, 1, 2, options=Options(rounds=4), checks=False).play()
    assert hashlib.sha256("\n".join(event.text for event in playout.events).encode()).hexdigest()[:12] == "edd3aaf2d01f"


@pytest.mark.rule("BH13")
def test_a_house_starts_as_its_scenario_says():
    family = [
        {"name": "Edith", "role": "spouse", "age": 25},
        {"name": "Godwin", "role": "earlier-child", "age": 17, "title": "marshal", "prowess": 3},
        {"name": "Gyrth", "role": "sibling", "rules": "rye", "faith": "star"},
        {"name": "Ulf", "role": "child", "at": "rye"},
    ]
    rye = {"site": "rye", "growth": 31, "buildings": ["mill"], "troops": 1}
    england = {"family": family, "treasury": 7, "troops": 2, "growth": 40, "buildings": ["walls"], "settlements": [rye]}
    world = World(channel(england, map=RYE_IS_ENGLISH, year=1066))
    realm, people = world.realm, world.people
    dover, fief = realm.courts["dover"], realm.courts["rye"]
    assert (realm.year, world.table.phase) == (1066, "Round 1, 1066: Dynasty")
    assert (realm.ruler(dover).name, realm.age(people["Harold"]), people["Harold"].spouse) == ("Harold", 37, "edith")
    assert (people["Godwin"].parents, people["Godwin"].title, people["Godwin"].prowess) == (["harold"], "marshal", 3)
    assert (fief.ruler, fief.liege, people["Gyrth"].faith, people["Ulf"].parents) == (
        "gyrth",
        "dover",
        "star",
        ["gyrth"],
    )
    assert related(realm, people["Harold"], people["Gyrth"])
    assert [(town.growth, list(town.upgrades)) for town in map(realm.town, (dover, fief))] == [
        (40, ["walls", "keep"]),
        (31, ["mill", "keep"]),
    ]
    assert (dover.stores, realm.shires["rye"]) == ({"gifts": 7}, ["A4", "A5"])
    world.open_campaign()
    assert (realm.armies["dover"].troops, realm.armies["rye"].troops) == (5, 4)


def test_a_brother_inherits_though_no_parent_is_in_the_game():
    world = World(channel({"family": [{"name": "Tostig", "role": "sibling", "age": 20}]}))
    bury(world.table, [world.people["Harold"]])
    assert world.realm.courts["dover"].ruler == "tostig"


@pytest.mark.rule("BH13")
def test_a_player_is_asked_only_for_what_the_scenario_leaves_out():
    world = World(channel({"faith": ""}))
    assert (world.awaited(), world.ask("p1").title) == (["p1"], "Found your house")
    assert [field.name for field in world.ask("p1").offers[0].fields] == ["faith"]
    world.play("p1", "house", faith="grove")
    world.close()
    assert [world.realm.characters[key].faith for key in ("harold", "william")] == ["grove", "sun"]


@pytest.mark.rule("BH13")
def test_the_newborn_take_the_least_used_name_on_their_houses_list_or_else_the_worlds():
    world = World(
        channel({"names": {"male": ["Harold", "Edgar"]}, "family": [{"role": "spouse"}]}, names={"female": ["Emma"]})
    )
    world.realm.characters = {"harold": world.people["Harold"]}
    born = [
        create(world.table, world.realm.courts["dover"], age=0, faith="sun", sex=sex)[0] for sex in ("male", "female")
    ]
    assert [who.name for who in born] == ["Edgar", "Emma"]


def treaty(kind):
    return World(channel(treaties=[{"kind": kind, "one": "england", "other": "france", "rounds": 1}]))


@pytest.mark.rule("BH13")
def test_a_peace_holds_for_its_rounds():
    world = treaty("peace")
    courts = world.realm.courts.values()
    lapse(world.table)
    assert not world.realm.hostile(*courts)
    world.realm.round = 2
    lapse(world.table)
    assert world.realm.hostile(*courts)


@pytest.mark.rule("BH13")
def test_war_makes_enemies_and_homage_a_vassal():
    assert treaty("war").people["Harold"].enemies == ["william"]
    assert treaty("homage").realm.courts["dover"].liege == "calais"


@pytest.mark.rule("BH8")
def test_a_peace_by_ruling_frees_the_captives():
    world = treaty("war")
    world.people["Harold"].captor = "calais"
    rule(world.game, [Move(verb="treaty", args={"house": "p1", "with": "p2", "kind": "peace", "rounds": 1})], "Lent.")
    assert (world.realm.pact("p2", "p1"), world.people["Harold"].captor) == ("peace", None)


@pytest.mark.rule("BH14")
@pytest.mark.parametrize(
    ("goal", "meet"),
    [
        ({"kind": "hold", "site": "rye"}, lambda realm: setattr(realm.settlements["rye"], "occupier", "dover")),
        ({"kind": "growth", "number": 30}, lambda realm: setattr(realm.settlements["dover"], "growth", 30)),
        ({"kind": "settlements", "number": 2}, lambda realm: setattr(realm.courts["calais"], "seat", "p1")),
        ({"kind": "vassal", "side": "france"}, lambda realm: setattr(realm.courts["calais"], "liege", "dover")),
        ({"kind": "marry", "side": "france"}, lambda realm: setattr(realm.characters["harold"], "spouse", "william")),
        ({"kind": "oust", "side": "france"}, lambda realm: setattr(realm.courts["calais"], "camp", "K5")),
    ],
)
def test_a_goal_scores_only_while_it_is_met(goal, meet):
    realm = World(channel({"goals": [{**goal, "points": 9}]})).realm

    def scored():
        return [term.amount for term in score_terms(realm, TABLES, "p1") if term.rule == "BH14"]

    assert scored() == []
    meet(realm)
    assert scored() == [9]


def test_bare_land_is_enough_and_the_rest_is_made_up():
    scenario = RoyalScenario(sides=[{"key": "a"}, {"key": "b"}], map={"grid": "/".join(["p" * 14] * 12)})
    realm = World(scenario).realm
    assert (len(realm.settlements), len(realm.resources)) == (4, 8)
    assert [each.hexes for each in problems(scenario)] == [[town.hex] for town in list(realm.settlements.values())[:2]]


def test_a_rolled_world_plays_on_a_new_map_with_nothing_to_mend():
    rolled = filled(RULES.scenarios.generate(Random(1), Options(), TABLES, 2))
    rolled.map = RoyalScenario(map={"grid": "/".join(["p" * 14] * 12)}).map
    assert len(World(rolled).realm.settlements) == 4


def test_typing_one_name_changes_nothing_else_that_was_made_up():
    before, after = (filled(channel({"ruler": ruler})).sides[0] for ruler in ({}, {"name": "Zed"}))
    assert before.ruler.name != "Zed"
    assert before.model_copy(update={"ruler": before.ruler.model_copy(update={"name": "Zed"})}) == after


def site(key, kind, hex, name=""):
    return {"key": key, "kind": kind, "hex": hex, "name": name}


SEATS = [site("dover", "capital", "C2", "Dover"), site("calais", "capital", "I2", "Calais")]


@pytest.mark.parametrize(
    ("parts", "words", "hexes", "warning"),
    [
        (
            {"map": {"sites": [*SEATS, site("x", "settlement", "C3", "Deal")]}},
            "between Dover and Deal",
            ["C2", "C3"],
            False,
        ),
        ({"map": {"sites": [*SEATS, site("x", "settlement", "A5", "dover")]}}, "Two settlements", ["C2", "A5"], False),
        ({"map": {"sites": [*SEATS, site("x", "settlement", "A5", "k2")]}}, "means a hex", ["A5"], False),
        ({"map": {"sites": [SEATS[1], site("x", "settlement", "C3")]}}, "no room for one", ["C2"], False),
        ({"map": {"grid": "/".join(["ppp~~.~~ppp"] * 6)}}, "army of Normandy to reach", ["I2"], True),
        ({"england": {"growth": 9, "buildings": ["mill"]}}, "need a growth of 10", ["C2"], False),
        ({"england": {"buildings": ["spaceport"]}}, "has no “spaceport”", ["C2"], False),
        ({"england": {"buildings": ["henge"]}}, "turn it to the Old Grove", ["C2"], True),
        ({"england": {"family": [{"role": "spouse"}] * 2}}, "more than one spouse for Harold", (), False),
        ({"england": {"family": [{"name": "Odo", "title": "bishop"}]}}, "needs the Cathedral", (), True),
        ({"england": {"family": [{"name": "Odo", "rules": "rye"}]}}, "no vassal of Wessex rules", (), True),
        ({"england": {"growth": 70}}, "Normandy starts with 22 growth", (), True),
        ({"treaties": [{"one": "england"}]}, "two different houses", (), False),
    ],
)
def test_the_check_names_a_problem_and_its_place(parts, words, hexes, warning):
    assert problems(channel()) == []
    assert [(each.hexes, each.warning) for each in problems(channel(**parts)) if words in each.message] == [
        (hexes, warning)
    ]


def test_a_campaigns_map_can_start_another_scenario():
    world = World(channel(map=RYE_IS_ENGLISH | {"rivers": [["B1", "B2"]]}))
    map, names = RULES.scenarios.map_in(world.view("public"))
    again = World(
        RoyalScenario(map=map, sides=[{"key": key, "name": name, "faith": "sun"} for key, name in names.items()])
    )
    assert {key: court.seat for key, court in again.realm.courts.items()} == {
        "dover": "p1",
        "rye": "p1",
        "calais": "p2",
    }
    assert (again.realm.rivers, again.realm.resources) == (world.realm.rivers, world.realm.resources)
