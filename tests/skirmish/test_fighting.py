import pytest

from tabletop.errors import Illegal
from tests.skirmish.staging import DEFENDER, Stage, X, Y

pytestmark = pytest.mark.rule("RH5")
LANE = 19.5  # A clear line from x = 17 to x = 47.


def range_at(shooter, gap, mist=False, **details):
    """The target has an empty gun, and is one of a unit too big to test its nerve."""
    stage = Stage(alarm=True, mist=mist)
    stage.put(shooter, 20, LANE, **details)
    return stage, stage.put("guard-5", 20 + gap, LANE, loaded_on=99)


@pytest.mark.parametrize(
    ("shooter", "weapon", "reach"),
    [("gerald", "breech-loader", 24), ("warrior-1", "musket", 18), ("hunter-1", "bow", 10), ("warrior-1", "spear", 4)],
)
def test_ranges(shooter, weapon, reach):
    for gap, shots in ((reach, 1), (reach + 0.1, 0)):
        stage, _ = range_at(shooter, gap, weapon=weapon)
        stage.turn()
        assert len(stage.told("RH5")) == shots


@pytest.mark.parametrize(
    ("shooter", "gap", "wounded", "cow", "needs"),
    [
        ("hunter-1", 5, False, False, 7),
        ("hunter-1", 5.1, False, False, 8),
        ("hunter-1", 5, True, False, 8),
        ("hunter-1", 5, False, True, 8),
        ("gerald", 5, False, False, 6),
        ("gerald", 13, True, True, 9),
    ],
)
def test_a_shot_hits_on_seven_with_its_modifiers(shooter, gap, wounded, cow, needs):
    for dice, pose in (((needs - 1,), "up"), ((needs, 6), "out")):
        stage, target = range_at(shooter, gap, wounded=wounded)
        stage.raid.cattle = [(20 + gap, LANE - 1)] * cow
        stage.turn(*dice)
        assert target.pose == pose


def test_the_rough_and_a_wall_give_cover():
    ground = Stage().sitting.view(DEFENDER).ground
    assert [ground.sheltered(spot) for spot in [(30, 4), (32, 22.2), (32, 20)]] == [True, True, False]


@pytest.mark.parametrize(
    ("die", "already", "after"),
    [
        (2, False, ("up", False)),
        (3, False, ("up", True)),
        (5, False, ("up", True)),
        (6, False, ("out", False)),
        (3, True, ("out", True)),
    ],
)
def test_the_wound_roll(die, already, after):
    stage, target = range_at("gerald", 5)
    target.wounded = already
    stage.turn(10, die)
    assert (target.pose, target.wounded) == after


def test_a_musket_fires_every_other_turn():
    stage, _ = range_at("warrior-1", 8, weapon="musket")
    fired = []
    for dice in ((1,), (), (1,)):
        stage.turn(*dice)
        fired.append(len(stage.told("RH5")))
    assert fired == [1, 0, 1]


def test_both_sides_aim_before_anyone_falls():
    stage, guard = range_at("gerald", 5)
    guard.loaded_on = 0
    stage.turn(10, 10, 10, 10)
    assert (guard.pose, stage.raid.figures["gerald"].pose) == ("out", "out")


@pytest.mark.rule("RH3")
@pytest.mark.parametrize(("gap", "shots"), [(6, 1), (6.1, 0)])
def test_the_mist_limits_shooting_to_six_inches(gap, shots):
    stage, _ = range_at("gerald", gap, mist=True)
    stage.turn()
    assert len(stage.told("RH5")) == shots


@pytest.mark.rule("RH3")
def test_nobody_shoots_or_fights_through_the_stockade():
    stage = Stage(alarm=True, mist=False)
    stage.put("gerald", 34, 22.4)
    stage.put("guard-5", 34, 23.6)
    stage.turn()
    assert not stage.told("RH5")


@pytest.mark.parametrize(
    ("dice", "king", "spearman"),
    [
        ((4, 4), "up", "out"),
        ((4, 5), "up", "wounded"),
        ((4, 7), "up", "up"),
        ((4, 9), "wounded", "up"),
        ((4, 10), "out", "up"),
    ],
)
def test_close_combat_kills_by_three_and_wounds_by_less(dice, king, spearman):
    stage = Stage(alarm=True)
    pair = stage.put("king", X, Y), stage.put("spearman-4", X + 7, Y)
    stage.order("royals", "charge")
    stage.turn(*dice)
    assert "4 +1 charging +1 shield +1 leader = 7" in stage.told("RH5")[0].working[0]
    assert ["wounded" if each.wounded else each.pose for each in pair] == [king, spearman]


def test_a_wound_is_minus_one_hand_to_hand():
    stage = Stage(alarm=True)
    stage.put("hunter-1", X, Y, wounded=True)
    stage.put("spearman-4", X + 1, Y)
    stage.turn(6, 5)
    assert stage.told("RH5")[0].working == ["Hunter 1 6 −1 wounded = 5; Spearman 4 5: neither gives way"]


@pytest.mark.rule("R13")
@pytest.mark.parametrize(("die", "weapon", "moves"), [(3, "spear", 8), (4, "breech-loader", 4)])
def test_a_warrior_takes_a_slain_gunmans_gun_on_four_and_loses_half_a_turn(die, weapon, moves):
    stage = Stage(alarm=True)
    warrior = stage.put("warrior-1", X, Y)
    stage.put("guard-5", X + 1, Y)
    stage.turn(10, 1, die)
    stage.order("royals", "go", (X + 12, Y))
    stage.turn()
    assert (warrior.weapon, warrior.guns, warrior.at[0] - X) == (weapon, die >= 4, pytest.approx(moves))


@pytest.mark.rule("R13")
@pytest.mark.rule("RH2")
@pytest.mark.parametrize(("slayer", "spares", "guns"), [("hunter-1", 1, 2), ("hunter-1", 2, 2), ("gerald", 0, 0)])
def test_spare_guns_are_loads_and_adventurers_take_none(slayer, spares, guns):
    stage = Stage(alarm=True)
    figure = stage.put(slayer, X, Y, spares=spares)
    stage.put("guard-5", X + 1, Y)
    stage.put("guard-13", 50, 50, "out")
    stage.put("guard-1", 51, 50, "out")
    stage.turn(10, 1, *[10] * (guns > spares))
    assert figure.guns == guns


def shaken(lost, leader=False):
    stage = Stage(alarm=True)
    keys = ["topu", "guard-1"] if leader else [f"guard-{number}" for number in range(5, 13)]
    figures = [stage.put(key, 24 + index, Y, "out" if index < lost else "up") for index, key in enumerate(keys)]
    return stage, stage.raid.units[figures[0].unit], figures[-1]


@pytest.mark.rule("RH6")
@pytest.mark.parametrize(("lost", "leader", "tests"), [(1, False, 0), (2, False, 1), (4, False, 2), (1, True, 1)])
def test_a_unit_tests_once_on_losing_a_quarter_a_half_or_its_leader(lost, leader, tests):
    stage, unit, _ = shaken(lost, leader)
    stage.turn(*[unit.quality] * tests)
    assert (len(stage.told("RH6")), unit.nerve) == (tests, "steady")
    stage.turn()
    assert not stage.told("RH6")


@pytest.mark.rule("RH6")
def test_failed_tests_halt_a_unit_then_drive_it_back_then_rout_it():
    stage, unit, guard = shaken(2)
    stage.put("warrior-1", 36, Y)
    for each in stage.raid.members(unit.key, "up"):
        each.loaded_on = 99
    stage.turn(unit.quality + 1, 1)
    stage.order(unit.key, "go", (31, 20))
    stage.turn(10, 1)
    assert (unit.nerve, guard.at) == ("falling-back", (31, Y))
    stage.turn(10, 1)
    assert unit.nerve == "routed"
    assert guard.at[0] < 28
    stage.sitting.game.forget_views()
    with pytest.raises(Illegal, match="RH6"):
        stage.sitting.play(DEFENDER, "order", orders=[{"who": unit.key, "do": "hold"}])
    for _ in range(3):
        stage.turn()
    assert guard.pose == "gone"


@pytest.mark.rule("RH6")
def test_a_halted_unit_that_passes_is_steady_again():
    stage, unit, _ = shaken(2)
    stage.turn(10)
    stage.turn(1)
    assert unit.nerve == "steady"
