from math import dist

import pytest

from skirmish.rules import RULES
from skirmish.rules.scenario import Scenario
from skirmish.rules.shipped import standard
from skirmish.rules.tables import Options, read_numbers
from tabletop.errors import Illegal
from tabletop.scenario_files import setup_for
from tabletop.seats import PUBLIC
from tabletop.selfplay import Playout
from tabletop.testing import Sitting
from tests.skirmish.field import ATTACKER, DEFENDER, Field, field, terms, unit, zone

LONG = {"attackers": terms({"kind": "break", "percent": 100}), "defenders": terms({"kind": "last"})}
MARSH = {"areas": [{"key": "fen", "kind": "marsh", "points": [(10, 10), (30, 10), (30, 16), (10, 16)]}]}


def duel(ours, theirs, gap=1, terrain=None):
    """One figure of each kind, with a reserve far off so that the battle goes on."""
    sides = [unit("reds", ours, 1), unit("rear")], [unit("blues", theirs, 1), unit("camp")]
    battle = Field(field(*sides, terrain, victory=LONG))
    battle.put("reds", 20, 15 + gap), battle.put("blues", 20, 15)
    battle.put("rear", 42, 35), battle.put("camp", 42, 1)
    return battle, battle.raid.figures["reds-man"], battle.raid.figures["blues-man"]


def working(battle):
    return battle.told(ATTACKER, "RH5")[0].working[0]


@pytest.mark.rule("RH16")
@pytest.mark.parametrize(("roll", "result"), [(3, "unhurt"), (4, "wounded"), (6, "wounded"), (7, "out")])
def test_mail_takes_two_off_a_wound_roll_and_a_longbow_pierces_one(roll, result):
    battle, _, _ = duel("archer", "sergeant", gap=8)
    battle.turn(7, roll)
    assert working(battle).endswith(f"wound roll {roll} −1 armour = {roll - 1}: {result}")


@pytest.mark.rule("RH16")
@pytest.mark.parametrize(("roll", "pose", "wounded"), [(5, "up", False), (6, "up", True), (8, "out", False)])
def test_armour_takes_its_protection_off_a_defeat_in_close_combat(roll, pose, wounded):
    battle, _, sergeant = duel("levy", "sergeant")
    battle.turn(roll, 1)
    assert "1 +1 shield +1 sword = 3" in working(battle)
    assert (sergeant.pose, sergeant.wounded) == (pose, wounded)


@pytest.mark.rule("RH16")
def test_a_hand_weapon_never_shoots_and_skill_adds_to_a_shot():
    battle, _, _ = duel("archer", "levy", gap=3)
    battle.sitting.table.tables.scenario.troops["archer"].skill = 2
    battle.turn(4)
    (volley,) = battle.told(ATTACKER, "RH5")
    assert "4 +2 skill = 6" in volley.working[0]


@pytest.mark.rule("RH16", "RH17")
@pytest.mark.parametrize(("troop", "inches"), [("levy", 8), ("sergeant", 7), ("knight", 14)])
def test_armour_slows_a_figure_on_foot_and_a_horse_is_quick(troop, inches):
    battle, figure, _ = duel(troop, "levy", gap=10)
    battle.order("reds", "go", (46, 25))
    battle.turn()
    assert figure.at == pytest.approx((20 + inches, 25))


@pytest.mark.rule("RH17")
def test_a_unit_keeps_to_the_pace_of_its_slowest_figure():
    mixed = {**unit("reds"), "figures": [{"troop": "knight"}, {"troop": "levy"}]}
    battle = Field(field([mixed]))
    battle.put("reds", 10, 30)
    battle.order("reds", "go", (46, 30))
    battle.turn()
    assert battle.raid.figures["knight-1"].at[0] <= 18


@pytest.mark.rule("RH17")
def test_a_lance_and_a_horse_count_in_a_charge_and_a_pike_against_them():
    battle, _, _ = duel("knight", "pikeman", gap=12)
    battle.order("reds", "charge", at="blues")
    battle.turn(5, 5)
    assert "5 +1 charging +1 horse +3 mounted charge = 10; Odo 5 +3 pike = 8" in working(battle)


@pytest.mark.rule("RH17")
def test_a_horse_is_no_help_against_a_figure_in_bad_going():
    battle, _, _ = duel("knight", "levy", gap=6, terrain=MARSH)
    battle.order("reds", "charge", at="blues")
    battle.turn(5, 5)
    assert working(battle).startswith("Odo 5 +1 charging = 6")


def test_armour_that_a_figure_wears_cannot_leave_the_house_rules():
    table = Field(field()).sitting.table
    before = read_numbers()
    table.tables = table.tables.model_copy(update={"armours": {"plate": before.armours["plate"]}})
    assert list(RULES.table_faults(table, before)) == ["Sergeant has the armour “mail”, which isn't listed."]


@pytest.mark.rule("RH11")
def test_both_sides_deploy_at_once_and_neither_sees_the_others_choice():
    sitting = Sitting(RULES, 2, scenario=field())
    before = sitting.view(DEFENDER)
    sitting.play(ATTACKER, "place", units=[{"unit": "reds", "at": [40, 30]}])
    assert sitting.view(DEFENDER) == before
    sitting.play(DEFENDER, "place", units=[{"unit": "blues", "at": "north"}])
    sitting.close()
    seen = sitting.view(PUBLIC)
    assert all(dist(each.at, (40, 30)) < 3 for each in seen.members("reds", "up"))
    assert (seen.turn, len(seen.figures), sitting.awaited()) == (1, 8, [ATTACKER, DEFENDER])


@pytest.mark.rule("RH11")
def test_a_place_outside_the_units_own_zone_is_refused_by_name():
    zones = [*field().zones, zone("wing", "attackers", 0, 14, 6, 22)]
    sitting = Sitting(RULES, 2, scenario=field([unit("reds", zone="wing")], zones=zones))
    with pytest.raises(Illegal, match=r"Reds must deploy in the wing bank \(0/14 to 6/22\)"):
        sitting.play(ATTACKER, "place", units=[{"unit": "reds", "at": "south"}])


@pytest.mark.rule("RH11")
def test_a_pitched_battle_lines_up_by_itself_with_riders_on_the_wings_and_nobody_in_a_house():
    foot = [unit(f"foot{number}x", count=8) for number in range(14)]
    house = {"buildings": [{"key": "inn", "points": [(22, 29), (26, 29), (26, 33), (22, 33)]}]}
    small = Field(field([unit("left", "knight"), unit("right", "knight"), *foot[:3]]))
    across = {key: small.raid.members(key, "up")[0].at[0] for key in small.raid.units if key != "blues"}
    assert {min(across, key=across.get), max(across, key=across.get)} == {"left", "right"}
    battle = Field(field(foot, terrain=house))
    spots = [figure.at for figure in battle.raid.side("attackers", "up")]
    assert len(set(spots)) == 112
    assert all(2 <= x <= 46 and y >= 28 for x, y in spots)
    assert not list(RULES.broken(battle.sitting.table))


@pytest.mark.rule("RH13")
def test_reinforcements_come_on_at_their_edge_on_their_turn_with_the_order_that_they_were_given():
    battle = Field(field(defenders=[unit("blues"), unit("relief", arrives=2, at=(47, 18))]))
    battle.sitting.play(DEFENDER, "order", orders=[{"who": "relief", "do": "go", "to": [[30, 18]]}])
    battle.turn()
    assert [each.text for each in battle.told(ATTACKER, "RH13")] == ["Relief: due on the table this turn."]
    assert not battle.raid.members("relief", "up")
    battle.turn()
    assert all(39.9 <= each.at[0] <= 46 for each in battle.sitting.view(ATTACKER).members("relief"))


@pytest.mark.rule("RH13")
def test_a_player_whose_units_have_yet_to_come_is_not_waited_for_and_the_side_is_not_beaten():
    battle = Field(field(defenders=[unit("relief", arrives=2)]))
    assert battle.sitting.awaited() == [ATTACKER]
    battle.turn()
    assert (battle.outcome, battle.sitting.awaited()) == (None, [ATTACKER, DEFENDER])


def aim(**objective):
    return {"victory": {"attackers": terms(objective)}}


@pytest.mark.parametrize(
    ("changes", "words", "side", "place"),
    [
        ({"troops": {"levy": {"name": "Levy", "weapon": "club", "mount": "yak"}}}, "has the mount “yak”", "", []),
        ({"attackers": [unit("reds", "ogre")]}, "of the kind “ogre”", "attackers", []),
        ({"attackers": [unit("reds", zone="north")]}, "isn't one of its side's zones", "attackers", []),
        ({"attackers": [unit("reds", at=(20, 10))]}, "usual place is wrong", "attackers", ["south"]),
        ({"attackers": [unit("reds"), unit("late", arrives=13)]}, "the last is 12", "attackers", []),
        ({"attackers": [unit("reds", count=200), unit("more", count=60)]}, "More has no room", "attackers", ["south"]),
        ({"zones": [zone("south", "attackers", 2, 28, 46, 36)]}, "The Crown have nowhere to deploy", "defenders", []),
        ({"zones": [zone("a", "attackers", 2, 2, 9, 9), zone("b", "defenders", 8, 2, 20, 9)]}, "apart", "", ["a", "b"]),
        ({"zones": [zone("a", "attackers", 60, 2, 70, 9)]}, "no ground on the table", "attackers", ["a"]),
        (aim(kind="hold"), "Objective 1 of the Barons (hold a place): it needs a place", "attackers", []),
        (aim(kind="hold", at=(50, 5)), "off the table", "attackers", ["attackers-objective-1"]),
        (aim(kind="carry"), "no prize to carry", "attackers", []),
        (aim(kind="kill", who="reds"), "choose a figure or a unit of the Crown", "attackers", []),
        (aim(kind="escape", who="reds", count=5), "5 must escape, and Reds has only 4", "attackers", []),
        (aim(kind="last", turn=20), "turn 20 is after the last", "attackers", []),
        ({"victory": {"defenders": terms({"kind": "last"}, needs=2)}}, "need 2 objectives", "defenders", []),
    ],
)
def test_check_names_each_fault_and_its_place(changes, words, side, place):
    (problem,) = RULES.scenarios.check(field(**changes), Options(), read_numbers())
    assert words in problem.message
    assert (problem.side, list(problem.hexes), problem.warning) == (side, place, False)


def mixed_raid(zoned):
    """The Toll Bell, with a hidden unit, a late one on each side, and zones for the sides in `zoned`."""
    raid = standard("toll-bell").model_dump()
    raid["attackers"][1]["hidden"] = True
    raid["attackers"].append(unit("cousins", "boatman", 2, arrives=2, at=(32, 20)))
    raid["defenders"].append(unit("relief", "lout", 2, arrives=3, at=(16, 0)))
    zones = [zone("reeds", "attackers", 0, 28, 12, 32), zone("green", "defenders", 10, 19, 24, 25)]
    return Scenario.model_validate({**raid, "zones": [each for each in zones if each["side"] in zoned]})


@pytest.mark.slow
@pytest.mark.parametrize("random", [False, True])
@pytest.mark.parametrize("zoned", [(), ("attackers",), ("defenders",), ("attackers", "defenders")])
def test_zones_hiding_and_reinforcements_mix_with_the_parts_of_a_raid(zoned, random):
    scenario = mixed_raid(zoned)
    assert not [each for each in RULES.scenarios.check(scenario, Options(), read_numbers()) if not each.warning]
    assert Playout(RULES, 1, 3, random=random, options=Options(), scenario=scenario).play().game.outcome


@pytest.mark.rule("RH11")
@pytest.mark.parametrize(("top", "bottom"), [(35, 36), (29.7, 30.5)])
def test_a_zone_an_inch_deep_takes_one_rank(top, bottom):
    scenario = field(zones=[zone("south", "attackers", 2, top, 46, bottom), zone("north", "defenders", 2, 0, 46, 0.7)])
    assert setup_for(RULES, scenario).faults() == []
    assert all(top - 1 < figure.at[1] < bottom + 1 for figure in Field(scenario).raid.members("reds", "up"))
