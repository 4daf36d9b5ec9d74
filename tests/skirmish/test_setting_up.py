from collections import Counter
from math import dist

import pytest

from skirmish.rules import RULES
from skirmish.rules.ground import ground_of
from skirmish.rules.tables import Options, read_tables
from tabletop.errors import Illegal
from tabletop.setup import Setup
from tabletop.testing import Sitting
from tests.skirmish.staging import ATTACKER, DEFENDER, NO_SENTRIES, deployed, planned

TERRAIN = read_tables("regalia-raid").scenario.terrain


def refusal(sitting, seat, verb, **args):
    before = sitting.game.dump()
    with pytest.raises(Illegal) as refused:
        sitting.play(seat, verb, **args)
    assert sitting.game.dump() == before
    return refused.value.faults[0].rule


@pytest.mark.rule("R1")
def test_the_village_is_48_inches_square_in_a_ring_of_rough_with_six_trails():
    ground, ((left, top), _, (right, bottom), _) = ground_of(TERRAIN), TERRAIN.areas[1].points
    assert (right - left, bottom - top, len(TERRAIN.roads)) == (48, 48, 6)
    assert all(ground.is_rough(spot) for spot in [(32, 4), (60, 50), (12, 60), (4, 10)])
    assert not any(ground.is_rough(spot) for trail in TERRAIN.roads for spot in trail.points)
    assert ground.in_compound((32, 32))
    assert ground.in_sight((28, 33.5), [(28, 30.5)]) == [False], "the stockade is divided"
    assert TERRAIN.pastures
    assert TERRAIN.pens


@pytest.mark.rule("R2")
@pytest.mark.rule("RH7")
def test_the_attackers_figure_by_figure():
    figures = Sitting(RULES, 2).state.side("attackers", "waiting")
    assert Counter((each.troop, each.weapon, each.wounded) for each in figures) == {
        ("king", "spear", False): 1,
        ("warrior", "spear", False): 12,
        ("warrior", "spear", True): 6,
        ("hunter", "bow", False): 4,
        ("adventurer", "breech-loader", False): 2,
        ("adventurer", "breech-loader", True): 2,
    }
    adventurers = {each.name: each.wounded for each in figures if each.troop == "adventurer"}
    assert adventurers == {"Binky": True, "Hassan": True, "Gerald": False, "Adrian": False}


@pytest.mark.rule("R2")
def test_six_muskets_are_handed_out_and_no_more():
    sitting, warriors = deployed(), [f"warrior-{number}" for number in range(1, 8)]
    assert refusal(sitting, ATTACKER, "plan", muskets=warriors) == "R2"
    sitting.play(ATTACKER, "plan", muskets=warriors[:6])
    sitting.close()
    assert [each.key for each in sitting.state.side("attackers", "waiting") if each.weapon == "musket"] == warriors[:6]


@pytest.mark.rule("R3")
def test_the_defenders_figure_by_figure():
    figures = Sitting(RULES, 2).state.side("defenders", "waiting")
    assert Counter(each.troop for each in figures) == {
        "bandit-chief": 1, "rifleman": 6, "spearman": 14, "slaver": 1, "guard": 20,
    }  # fmt: skip
    assert {each.weapon for each in figures if each.troop == "guard"} == {"breech-loader"}


@pytest.mark.rule("R4")
def test_leaders_sleep_in_the_compound_and_each_other_unit_at_its_own_cluster():
    raid = deployed(
        quarters=[{"unit": "riflemen", "at": "potters"}], attach=[{"figure": "guard-5", "to": "riflemen"}]
    ).state
    ground = ground_of(TERRAIN)
    inside = {each.unit for each in raid.side("defenders", "asleep") if ground.in_compound(each.at)}
    assert inside == {raid.figures["ruba"].unit, raid.figures["topu"].unit}
    assert [dist(each.at, (17.5, 17)) < 4 for each in raid.members("riflemen", "asleep")] == [True] * 7
    assert len({each.at for each in raid.side("defenders", "asleep", "up")}) == 42
    assert not raid.side("attackers", "up")


@pytest.mark.rule("R4")
@pytest.mark.parametrize(
    "args",
    [
        {"quarters": [{"unit": "slavers", "at": "potters"}]},
        {"quarters": [{"unit": "riflemen", "at": "inner-court"}]},
        {"quarters": [{"unit": "riflemen", "at": "smiths"}, {"unit": "spearmen", "at": "smiths"}]},
        {"attach": [{"figure": f"guard-{number}", "to": "slavers"} for number in (5, 6, 7)]},
        {"attach": [{"figure": "topu", "to": "riflemen"}]},
    ],
)
def test_a_wrong_deployment_is_refused(args):
    assert refusal(Sitting(RULES, 2), DEFENDER, "deploy", **args) == "R4"


@pytest.mark.rule("R5")
def test_sentries_stand_awake_one_to_a_trail_and_come_out_of_their_units():
    sentries = [{"trail": trail.key, "from": "caravan-guards"} for trail in TERRAIN.posts]
    raid = deployed(sentries=sentries).state
    assert {each.at for each in raid.members("caravan-guards", "up")} == {trail.at for trail in TERRAIN.posts}
    assert len(raid.members("caravan-guards", "asleep")) == 2
    assert refusal(Sitting(RULES, 2), DEFENDER, "deploy", sentries=sentries[:1] * 2) == "R5"
    too_many = [{**sentry, "from": "riflemen"} for sentry in sentries]
    assert refusal(Sitting(RULES, 2), DEFENDER, "deploy", sentries=too_many) == "R5"


def test_a_bare_deployment_is_the_usual_one():
    assert deployed(attach=[]).state == deployed().state


@pytest.mark.rule("R6")
def test_a_pen_guard_sleeps_on_three_or_more_and_everyone_else_sleeps_anyway():
    sitting = Sitting(RULES, 2)
    sitting.load(2, 3)
    sitting.play(DEFENDER, "deploy", sentries=NO_SENTRIES)
    assert [each.at for each in sitting.state.side("defenders", "up")] == [TERRAIN.pens[0].guards[0]]
    assert len(sitting.state.side("defenders", "asleep")) == 41


@pytest.mark.rule("R6")
def test_cattle_roam_but_keep_to_the_fields():
    sitting = planned()
    before = list(sitting.state.cattle)
    sitting.close()
    assert all(0 < dist(*pair) <= 2.1 for pair in zip(before, sitting.state.cattle, strict=True))
    assert all(any(a <= x <= c and b <= y <= d for a, b, c, d in TERRAIN.pastures) for x, y in sitting.state.cattle)


@pytest.mark.rule("R7")
def test_attackers_see_the_deployment_and_enter_on_any_side():
    sitting = deployed()
    assert len(sitting.view(ATTACKER).of_side("defenders", "asleep", "up")) == 42
    places = {"royals": "10/1", "warriors": "63/50", "hunters": "ford", "veterans": "2/55"}
    sitting.play(ATTACKER, "plan", enter=[{"unit": unit, "at": at} for unit, at in places.items()])
    sitting.close()
    assert [sitting.state.members(unit, "waiting")[0].at for unit in places] == [(10, 0), (64, 50), (30, 64), (0, 55)]


@pytest.mark.rule("R8")
def test_without_a_signal_units_march_highest_roll_first_and_all_enter_on_turn_one():
    sitting = deployed()
    sitting.state.cattle = []
    sitting.load(1, *(2, 5, 6, 5, 1), *(3, 4))
    sitting.close()
    assert sitting.state.marching_order == ["warriors", "veterans", "adventurers", "royals", "hunters"]
    sitting.close()
    assert len(sitting.state.side("attackers", "up")) == 27
    assert sitting.told(ATTACKER, "R7")[0].text.startswith("Warriors")


@pytest.mark.rule("R8")
@pytest.mark.parametrize(("die", "alarm"), [(5, False), (6, True)])
def test_a_signal_sets_the_order_and_holds_units_back_but_is_heard_on_a_six(die, alarm):
    sitting = deployed()
    sitting.state.cattle = []
    assert refusal(sitting, ATTACKER, "plan", sequence=["hunters"]) == "R8"
    sitting.play(ATTACKER, "plan", signal=True, sequence=["hunters"], enter=[{"unit": "hunters", "at": "1/1"}])
    sitting.load(1, die)
    sitting.close()
    assert (sitting.state.marching_order[0], sitting.state.alerted) == ("hunters", alarm)
    sitting.play(ATTACKER, "order", orders=[{"who": "hunters", "do": "go", "to": ["2/6"]}])
    sitting.close()
    assert {each.unit for each in sitting.state.side("attackers", "up")} == {"hunters"}
    sitting.play(ATTACKER, "order", orders=[{"who": "royals", "do": "go", "to": ["gate"]}])
    sitting.close()
    assert len(sitting.state.members("royals", "waiting")) == 0


@pytest.mark.rule("R17")
def test_there_are_four_sticks_and_a_figure_carries_two():
    sitting = deployed()
    assert refusal(sitting, ATTACKER, "plan", sticks={"binky": 3}) == "R17"
    assert refusal(sitting, ATTACKER, "plan", sticks={"binky": 2, "king": 2, "adrian": 1}) == "R17"
    sitting.play(ATTACKER, "plan", sticks={"binky": 2, "king": 2})
    sitting.close()
    assert sitting.state.figures["king"].sticks == 2


@pytest.mark.rule("RH1")
def test_four_players_a_side_each_order_only_their_own_units():
    sitting = planned(players=8)
    assert [seat.side for seat in sitting.table.seats.values()] == ["Attackers"] * 4 + ["Defenders"] * 4
    assert {unit.seat for unit in sitting.state.units.values()} == set(sitting.table.seats)
    assert sitting.awaited() == ["p1", "p2", "p3", "p4"]
    assert refusal(sitting, "p2", "order", orders=[{"who": "royals", "do": "hold"}]) == "RH2"


def test_a_side_with_more_players_than_units_or_with_none_cannot_start():
    def faults(options, players):
        return Setup.new(RULES, options).start_faults(players, True)

    assert not faults(Options(attackers=3), 4)
    assert "defenders take from 1 to 4 players, not 0" in faults(Options(attackers=2), 2)[0]
    assert "defenders take from 1 to 2 players, not 3" in faults(Options(scenario="toll-bell"), 5)[0]


@pytest.mark.parametrize("key", ["regalia-raid", "toll-bell"])
def test_every_place_that_a_scenario_marks_can_be_reached(key):
    scenario = read_tables(key).scenario
    terrain, ground = scenario.terrain, ground_of(scenario.terrain)
    spots = [each.at for each in terrain.quarters] + [each.at for each in terrain.posts]
    for spot in [*spots, *terrain.landmarks.values(), *(spot for pen in terrain.pens for spot in pen.guards)]:
        assert ground.free(spot)
        assert ground.ways.way(spot, scenario.parts.prize.at)
