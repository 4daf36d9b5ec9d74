from math import dist

import pytest

from skirmish.rules.state import Fuse
from tests.skirmish.staging import Stage, X, Y


def lit(at=(X, Y), alarm=True):
    stage = Stage(alarm=alarm)
    stage.raid.fuses.append(Fuse(at=at))
    stage.raid.sticks_spent -= 1
    return stage


@pytest.mark.rule("R17")
def test_two_sticks_do_not_slow_a_figure():
    stage = Stage()
    gerald = stage.put("gerald", X, Y, sticks=2)
    stage.order("adventurers", "go", (X + 12, Y))
    stage.turn()
    assert gerald.at == pytest.approx((X + 8, Y))


@pytest.mark.rule("R17")
@pytest.mark.parametrize(("walk", "lights"), [(1.3, True), (4.1, False)])
def test_setting_a_stick_takes_half_a_move_and_the_rest_gets_the_sapper_clear(walk, lights):
    stage = Stage()
    gerald = stage.put("gerald", X - walk, Y, sticks=2)
    stage.order("adventurers", "dynamite", (X, Y))
    stage.turn(*[4] * lights)
    assert ([fuse.at for fuse in stage.raid.fuses], gerald.sticks) == ([(X, Y)] * lights, 2 - lights)
    assert dist(gerald.at, (X, Y)) == pytest.approx(4 - walk if lights else 0)


@pytest.mark.rule("R17")
def test_a_stick_aimed_at_a_wall_is_set_on_the_near_side_and_the_unit_stands_clear():
    stage = Stage()
    party = [stage.put(key, 33 + index, 17, sticks=index) for index, key in enumerate(["binky", "gerald"])]
    stage.order("adventurers", "dynamite", (35, 23))
    stage.turn(1)
    stage.turn(4, 1)
    (fuse,) = stage.raid.fuses
    assert 21.5 < fuse.at[1] < 23
    assert all(dist(each.at, fuse.at) > 2 for each in party)


@pytest.mark.rule("R18")
@pytest.mark.parametrize(("die", "explodes", "burns"), [(1, 1, 0), (3, 1, 0), (4, 0, 1), (5, 0, 1), (6, 0, 0)])
def test_the_fuse(die, explodes, burns):
    stage = lit()
    stage.turn(die)
    assert (len(stage.told("R19")), len(stage.raid.fuses)) == (explodes, burns)


@pytest.mark.rule("R18")
def test_the_blast_comes_after_the_shooting():
    stage = lit()
    stage.put("guard-5", X + 1.5, Y)
    stage.put("warrior-1", X + 7, Y)
    stage.turn(1, 1, 10)
    assert [event.rule for event in stage.sitting.table.events if event.dice][:3] == ["RH5", "R18", "R19"]


@pytest.mark.rule("R19")
@pytest.mark.rule("R9")
def test_a_blast_fells_huts_and_stockade_within_two_inches_and_wakes_the_camp():
    stage = lit((30, 24), alarm=False)
    stage.turn(1)
    assert stage.raid.ruined == ["hut-1", "wall-9", "wall-10"]
    assert stage.raid.alerted
    assert stage.sitting.view("p1").ground.clear((30, 20), (30, 27))


@pytest.mark.rule("R19")
@pytest.mark.parametrize(
    ("die", "after"), [(4, ("up", False)), (5, ("up", True)), (7, ("up", True)), (8, ("out", False))]
)
def test_each_figure_within_two_inches_takes_a_wound_roll_at_minus_two(die, after):
    stage = lit()
    near, far = stage.put("warrior-1", X + 2, Y), stage.put("warrior-2", X - 2.1, Y)
    stage.turn(1, die)
    assert (near.pose, near.wounded) == after
    assert not any(far.name in event.text for event in stage.told("R19"))


@pytest.mark.rule("R20")
@pytest.mark.parametrize("key", ["ruba", "guard-5", "gerald"], ids=["leader", "regular", "adventurer"])
def test_some_pull_a_fuse_without_a_roll(key):
    stage = lit()
    stage.put(key, X + 5, Y)
    stage.order(key, "pull")
    stage.turn()
    assert (stage.raid.fuses, stage.told("R20")[0].dice) == ([], [])


@pytest.mark.rule("R20")
@pytest.mark.parametrize(("margin", "pulled"), [(3, True), (2, False)])
def test_others_test_morale_at_minus_three_and_finish_their_move_either_way(margin, pulled):
    stage = lit()
    spearman = stage.put("spearman-4", X + 4, Y)
    stage.order("spearmen", "pull", (X + 1, Y + 9))
    stage.turn(stage.raid.units["spearmen"].quality - margin, *[4] * (not pulled))
    assert len(stage.raid.fuses) == (not pulled)
    assert spearman.at == pytest.approx((X + 1, Y + 5))


@pytest.mark.rule("R21")
@pytest.mark.parametrize(("dice", "sticks", "blasts"), [((1,), 2, 0), ((10, 1, 2), 2, 0), ((10, 1, 1, 1), 1, 1)])
def test_a_carrier_who_is_hit_sets_off_a_stick_on_a_one(dice, sticks, blasts):
    stage = Stage(alarm=True)
    carrier = stage.put("warrior-1", X, Y, sticks=2)
    stage.put("guard-5", X + 5, Y)
    stage.turn(*dice)
    assert (carrier.sticks, sum("explodes" in event.text for event in stage.told("R19"))) == (sticks, blasts)
