from math import dist

import pytest

from tabletop.errors import Illegal
from tests.skirmish.staging import ATTACKER, DEFENDER, Stage, X, Y, planned


def passing(sentry="spearman-4", do="go"):
    stage = Stage()
    stage.put(sentry, X + 4, Y + 5, posted=True)
    stage.order("royals", do, (X + 8, Y))
    return stage, stage.put("warrior-1", X - 2, Y), stage.raid.figures[sentry]


def with_sleepers(stage, count=20):
    return [
        stage.put(f"guard-{number + 1}", 42 + number % 5 * 2, 43 + number // 5 * 0.9, "asleep")
        for number in range(count)
    ]


@pytest.mark.rule("R9")
@pytest.mark.rule("RH1")
def test_a_sleeping_camp_is_not_asked_and_cannot_order():
    sitting = planned()
    assert sitting.awaited() == [ATTACKER]
    with pytest.raises(Illegal):
        sitting.play(DEFENDER, "order")


@pytest.mark.rule("R9")
@pytest.mark.parametrize(
    ("shooter", "dice", "alarm"),
    [("gerald", (10, 10), True), ("hunter-1", (10, 10), False), ("hunter-1", (1,), True)],
    ids=["a gunshot", "a bow kill", "a sleeper shot at and not killed"],
)
def test_what_raises_the_alarm(shooter, dice, alarm):
    stage = Stage()
    stage.put(shooter, X, Y)
    stage.put("guard-5", X + 4, Y, "asleep")
    stage.order(shooter, "fire", at="guard-5")
    stage.turn(*dice)
    assert stage.raid.alerted == alarm


@pytest.mark.rule("R9")
def test_nobody_shoots_before_the_alarm_without_an_order_to():
    stage = Stage()
    stage.put("gerald", X, Y)
    stage.put("guard-5", X + 4, Y, posted=True)
    stage.turn()
    assert not stage.told("RH5")


@pytest.mark.rule("R10")
@pytest.mark.rule("R15")
@pytest.mark.parametrize(("their_die", "pose", "alarm"), [(6, "out", False), (7, "up", True)])
def test_a_sleeper_is_attacked_at_plus_two_and_wakes_if_he_lives(their_die, pose, alarm):
    stage = Stage()
    stage.put("warrior-1", X, Y)
    sleeper = stage.put("spearman-4", X + 5, Y, "asleep")
    stage.order("royals", "charge")
    stage.turn(5, their_die)
    assert "5 +1 charging +1 shield +2 against a sleeper = 9" in stage.told("R10")[0].working[0]
    assert (sleeper.pose, stage.raid.alerted) == (pose, alarm)


@pytest.mark.rule("R11")
@pytest.mark.parametrize(("turn", "die", "lifts"), [(2, 6, False), (3, 5, False), (3, 6, True), (8, 1, True)])
def test_the_mist_lifts_when_a_die_and_the_turn_make_nine(turn, die, lifts):
    stage = Stage()
    stage.raid.turn = turn - 1
    stage.turn(die)
    assert (stage.raid.mist, stage.raid.alerted) == (not lifts, lifts)


@pytest.mark.rule("R12")
@pytest.mark.rule("RH4")
@pytest.mark.parametrize(
    ("sentry", "do", "die", "result"),
    [
        *(("spearman-4", "go", die, result) for die, result in [(2, "alarm"), (3, "freeze"), (5, "freeze")]),
        *(("spearman-4", "go", die, result) for die, result in [(6, "slip"), (8, "slip"), (9, "knife")]),
        ("guard-5", "go", 3, "alarm"),
        ("guard-5", "go", 9, "slip"),
        ("spearman-4", "sneak", 2, "freeze"),
        ("spearman-4", "sneak", 8, "knife"),
    ],
)
def test_the_sentry_roll(sentry, do, die, result):
    stage, warrior, watcher = passing(sentry, do)
    stage.turn(die)
    stopped_at_six_inches = dist(warrior.at, watcher.at) == pytest.approx(6)
    outcome = {
        "alarm": stage.raid.alerted,
        "freeze": stopped_at_six_inches,
        "knife": not stage.raid.alerted and watcher.pose == "out",
    }
    assert [name for name, happened in outcome.items() if happened] == [result] * (result != "slip")


@pytest.mark.rule("R12")
@pytest.mark.parametrize(("offset", "rolls"), [(5.9, 1), (6.1, 0)])
def test_a_unit_rolls_once_and_only_within_six_inches(offset, rolls):
    stage = Stage()
    stage.put("spearman-4", X + 3, Y + offset, posted=True)
    stage.put("warrior-1", X, Y)
    stage.put("warrior-2", X - 1, Y)
    stage.order("royals", "go", (X + 7, Y))
    stage.turn(*[7] * rolls)
    assert len(stage.told("R12")) == rolls


@pytest.mark.rule("RH4")
@pytest.mark.parametrize(("gap", "pose"), [(9.9, "out"), (10.1, "up")])
def test_an_arrow_fells_a_sentry_at_ten_inches_before_anyone_moves(gap, pose):
    stage = Stage()
    stage.put("hunter-1", X - gap, Y)
    sentry = stage.put("spearman-4", X, Y, posted=True)
    stage.order("hunters", "fire")
    stage.turn(*[8, 6] * (pose == "out"))
    assert (sentry.pose, stage.raid.alerted) == (pose, False)
    assert [act.title for act in stage.reel().acts if not act.dawn] == ["Arrows in the mist"] * (pose == "out")


@pytest.mark.rule("R14")
def test_a_die_of_sleepers_wake_at_the_alarm_and_two_dice_each_later_turn():
    stage = Stage()
    with_sleepers(stage)
    stage.raid.turn = 2
    stage.turn(6, 4)
    assert len(stage.raid.side("defenders", "up")) == 4, "no 2d6 on the turn of the alarm"
    stage.turn(5, 6)
    assert len(stage.raid.side("defenders", "up")) == 15


@pytest.mark.rule("R14")
def test_the_defender_picks_who_wakes_and_then_the_nearest_do():
    stage = Stage()
    sleepers = with_sleepers(stage, 5)
    stage.put("warrior-1", 39, 43)
    stage.put("spearman-4", 32, 55, posted=True)
    stage.sitting.play(DEFENDER, "wake", first=["guard-5"])
    stage.raid.turn = 2
    stage.turn(6, 2)
    assert [each.key for each in sleepers if each.pose == "up"] == ["guard-1", "guard-5"]


@pytest.mark.rule("R14")
def test_those_who_wake_at_a_sentrys_shout_shoot_that_same_turn():
    stage, _, _ = passing()
    stage.put("guard-5", X + 6, Y - 4, "asleep")
    stage.turn(1, 1)
    assert any(line.startswith("Guard 5, breech-loader") for event in stage.told("RH5") for line in event.working)
