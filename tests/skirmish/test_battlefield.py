from statistics import fmean

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from benchmarks.armies import order_for
from benchmarks.battles import all_units, even_order, fight
from skirmish.rules import RULES
from skirmish.rules.battlefield import BATTLEFIELD
from skirmish.rules.battlefield.landscape import PATCHES
from skirmish.rules.tolls import reckon
from tabletop.battles import (
    RESULT,
    SIDES,
    Army,
    Contingent,
    Fixture,
    Fought,
    Ground,
    Leader,
    OrderOfBattle,
    Troops,
    result_move,
)
from tabletop.offers import offer_for
from tabletop.testing import Sitting
from tests.skirmish.test_rulings import ruled

RISKS = {"killed": 0.1, "captured": 0.1, "wounded": 0.2}


def army(name, mean_losses=1.5, ability=2, **kinds):
    roles = {"bows": "missile", "cavalry": "horse", "troops": "mixed"}
    troops = [Troops(key=key, name=key.title(), role=roles.get(key, "foot"), count=n) for key, n in kinds.items()]
    return Army(
        name=name,
        leaders=[Leader(key="general", name=f"General {name[:3]}", ability=ability, risks=RISKS)],
        contingents=[Contingent(key="own", name=name, troops=troops)],
        mean_losses=mean_losses,
    )


def order(attackers=None, defenders=None, chance=0.5, terrain="plains", **ground):
    return OrderOfBattle(
        name="The battle near Sardis",
        ground=Ground(terrain=terrain, **ground),
        attackers=attackers or army("Lydia", spears=4, bows=2, cavalry=2),
        defenders=defenders or army("Caria", spears=3, blades=3),
        chance=chance,
    )


def staged(order, way="plans"):
    return BATTLEFIELD.stage(Fixture(key="battle", way=way, order=order)).setup


def sitting_at(order):
    setup = staged(order)
    sitting = Sitting(RULES, 2, setup.options, scenario=setup.scenario)
    sitting.close()
    return sitting


def test_the_ground_comes_from_the_hex():
    terrain = staged(order(terrain="forest", river=True, walls=2, assault=True)).scenario.terrain
    assert {area.kind for area in terrain.areas} == {"woods"}
    assert sorted(crossing.kind for crossing in terrain.crossings) == ["bridge", "ford", "ford"]
    assert ({wall.kind for wall in terrain.walls}, terrain.gates[0].held_by) == ({"stone"}, "defenders")
    open_field = staged(order()).scenario.terrain
    assert (open_field.rivers, open_field.walls, open_field.buildings) == ((), (), ())


def test_the_forces_come_from_the_armies():
    lydia = army("Lydia", ability=6, spears=4, cavalry=3)
    bows = Troops(key="bows", name="Bows", role="missile", count=2)
    lydia.contingents.append(Contingent(key="ally", name="Crete", troops=[bows]))
    scenario = staged(order(lydia, army("Caria", ability=0, troops=6))).scenario
    kinds = {troop.name: (troop.weapon, troop.mount) for troop in scenario.troops.values()}
    assert (kinds["Cavalry of Lydia"][1], kinds["Bows of Crete"]) == ("horse", ("bow", None))
    assert {"Foot of Caria", "Archers of Caria", "Horse of Caria"} < set(kinds)
    assert [{unit.quality for unit in scenario.units(side)} for side in SIDES] == [{9}, {6}]
    assert "under General Lyd, has 4 × Spears, 3 × Cavalry and 2 × Bows of Crete" in scenario.briefing


names = st.sampled_from(["Lydia", "Lydia 2", "Ἀθῆναι", "Nobody", "<b>&", "Very " * 15 + "long", "The garrison of Ur"])
roles = st.sampled_from(["foot", "light", "missile", "horse", "light-horse", "beast", "engine", "mixed"])
kinds = st.builds(Troops, key=st.uuids().map(str), name=names, role=roles, count=st.integers(0, 60))
contingents = st.builds(
    Contingent, key=st.uuids().map(str), name=names, troops=st.lists(kinds, max_size=8), spared=st.booleans()
)
leaders = st.builds(Leader, key=st.uuids().map(str), name=names, ability=st.integers(-3, 12), risks=st.just(RISKS))
armies = st.builds(
    Army,
    name=names,
    leaders=st.lists(leaders, max_size=5),
    contingents=st.lists(contingents, max_size=4),
    mean_losses=st.floats(0, 30),
)
grounds = st.builds(
    Ground,
    terrain=st.sampled_from([*PATCHES, "tundra"]),
    river=st.booleans(),
    walls=st.integers(0, 6),
    assault=st.booleans(),
)


@pytest.mark.slow
@settings(max_examples=15, deadline=None, derandomize=True, phases=[Phase.generate])
@given(st.builds(OrderOfBattle, name=names, ground=grounds, attackers=armies, defenders=armies, chance=st.floats(0, 1)))
def test_any_order_of_battle_makes_a_sound_scenario_and_a_result_that_its_game_takes(order):
    setup = staged(order)
    assert (setup.faults(), setup.start_faults(2, False)) == ([], [])
    assert setup.dump() == staged(order).dump()
    assert sum(unit.strength for unit in setup.scenario.companies) <= 40
    assert max(len(setup.scenario.units(side)) for side in SIDES) <= 8
    offers = Fought(fixture=Fixture(key="battle", way="plans", order=order)).offers(None)
    assert offer_for(offers, RESULT).clean(result_move(fight(order, 1).result))["winner"] in SIDES


@pytest.mark.rule("RH19")
def test_losses_are_the_fallen_at_the_rate_and_come_from_the_kinds_that_fell():
    sitting = sitting_at(order())
    stakes = sitting.table.tables.scenario.stakes
    stakes["attackers"].rate, stakes["defenders"].rate = 0.4, 0.25
    for figure in [each for each in sitting.state.figures.values() if each.troop == "cavalry-of-lydia"][:3]:
        figure.pose = "out"
    half = -(-len(sitting.state.side("defenders", "up")) // 2)
    sitting.load(20, *[100] * (half % 4 > 0), 10)
    reckon(sitting.table, "attackers", with_dice=True)
    ours, theirs = sitting.state.tolls.values()
    assert (ours.losses, ours.fates) == ({"own": {"cavalry": 2}}, {})
    assert "3 figures fell or fled; 3 × 0.4 = 1.20 elements; a d100 of 20 rounds that up" in ours.working[0]
    assert (sum(theirs.losses["own"].values()), theirs.fates) == (half // 4, {"general": "captured"})
    assert f"the pursuit makes it {half}" in theirs.working[0]


@pytest.mark.rule("RH19")
def test_an_attacker_who_wins_keeps_an_element():
    sitting = sitting_at(order(army("Lydia", mean_losses=9, spears=2)))
    for figure in sitting.state.side("attackers", "up")[:8]:
        figure.pose = "out"
    reckon(sitting.table, "attackers", with_dice=False)
    assert sitting.state.tolls["attackers"].losses == {"own": {"spears": 1}}


def test_a_battle_that_is_called_off_has_no_result():
    sitting = sitting_at(order())
    sitting.game.call_off()
    assert BATTLEFIELD.result(Fixture(key="battle", way="plans", order=order()), sitting.game) is None


@pytest.mark.slow
def test_the_favourite_wins_by_plans_and_losses_are_near_the_quick_ways():
    """Only the broad shape. `python -m benchmarks.battles fairness` measures it."""
    orders = [(seed, order_for(seed)[1]) for seed in range(70)]
    fights = [fight(order, seed) for seed, order in orders if abs(order.chance - 0.5) > 0.3]
    assert fmean((each.result.winner == "attackers") == (each.order.chance > 0.5) for each in fights) > 0.75
    lost = sum(each.result.lost(side) for each in fights for side in SIDES)
    assert lost == pytest.approx(sum(each.order.armies[side].mean_losses for each in fights for side in SIDES), rel=0.3)


@pytest.mark.slow
def test_the_usual_plan_beats_an_attack_that_never_charges():
    timid = {"attackers": all_units("attack", "wary")}
    winners = [fight(even_order(seed), seed, timid).result.winner for seed in range(9)]
    assert winners.count("defenders") >= 6


@pytest.mark.rule("RH19")
def test_a_gm_who_ends_the_battle_gives_the_campaign_a_result_only_by_naming_a_winner():
    fixture, results = Fixture(key="battle", way="online", order=order()), []
    for winner in ("defenders", "nobody"):
        sitting = sitting_at(order())
        ruled(sitting, "end", winner=winner)
        results.append(BATTLEFIELD.result(fixture, sitting.game))
    assert (results[0].winner, results[0].lost("defenders"), results[1]) == ("defenders", 0, None)
    assert results[0].lost("attackers") > 0
