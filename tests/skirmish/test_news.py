import pytest

from skirmish.rules import RULES
from tabletop.selfplay import Playout
from tests.skirmish.staging import ATTACKER, DEFENDER, Stage, X, Y


def headlines(stage, seat):
    marked = [(event, event.news[seat]) for event in stage.sitting.told(seat) if seat in event.news]
    return {mark.headline or event.text: (mark.weight, event) for event, mark in marked}


def test_a_turns_losses_are_one_line_that_opens_to_its_dice_and_a_leaders_fall_is_another():
    stage = Stage(alarm=True, mist=False)
    for index, key in enumerate(["king", "warrior-1", "warrior-2"]):
        stage.put(key, X, Y - 3 + 3 * index)
        stage.put(f"guard-{5 + index}", X + 8, Y - 3 + 3 * index)
    stage.turn(10, 10, 10, 10, 10, 3)
    ours = headlines(stage, ATTACKER)
    weight, event = ours["You lost 2 figures, with 1 wounded, on turn 1 (2 of 27 lost in all)"]
    assert (weight, [die.faces[0] for die in event.dice]) == ("bad", ["10"] * 5 + ["3"])
    assert ours[f"Your leader {stage.raid.figures['king'].name} fell"][0] == "grave"
    assert "You felled 2 raiders and wounded 1 more on turn 1" in headlines(stage, DEFENDER)


@pytest.mark.rule("RH3")
def test_the_camp_hears_of_a_silent_killing_only_at_the_alarm_and_not_who_did_it():
    stage = Stage()
    stage.put("hunter-1", X - 9, Y)
    stage.put("spearman-4", X, Y, posted=True)
    stage.order("hunters", "fire", at="spearman-4")
    stage.turn(10, 10)
    assert "You felled Spearman 4 on turn 1" in headlines(stage, ATTACKER)
    assert list(headlines(stage, DEFENDER)) == ["The camp sleeps on."]
    stage.turn(6)
    theirs = headlines(stage, DEFENDER)
    assert theirs["The alarm went up: the mist lifts"][0] == "grave"
    (loss,) = [event for text, (_, event) in theirs.items() if text.startswith("You lost Spearman 4")]
    assert (loss.working, loss.dice) == (["Out: Spearman 4"], [])


@pytest.mark.rule("RH3")
@pytest.mark.parametrize("seen", [False, True])
def test_the_camp_hears_that_the_prize_is_lifted_only_if_it_can_see(seen):
    stage = Stage(alarm=True)
    stage.put("warrior-1", 31, 29.6)
    if seen:
        stage.put("spearman-4", 32.6, 26.5)
        stage.raid.figures["warrior-1"].delay = 0.4
    stage.order("royals", "take")
    stage.turn(*[1] * seen)
    assert headlines(stage, ATTACKER)["Warrior 1 lifts the regalia."][0] == "triumph"
    assert any("regalia" in text for text in headlines(stage, DEFENDER)) == seen


def test_an_order_that_is_done_says_so():
    stage = Stage()
    stage.put("gerald", X, Y)
    stage.order("adventurers", "go", (X + 10, Y))
    stage.turn()
    assert list(headlines(stage, ATTACKER)) == ["On the move: Adventurers."]
    stage.turn(1)
    assert list(headlines(stage, ATTACKER)) == ["Done, and waiting for new orders: Adventurers."]


@pytest.mark.slow
@pytest.mark.parametrize("seed", [1, 2])
def test_the_standings_come_at_the_end_and_put_the_winners_first(seed):
    assert RULES.standings(Stage().sitting.view(ATTACKER)) is None
    game = Playout(RULES, seed, 4).play().game
    (first, winners), (second, _) = RULES.standings(game.view(DEFENDER)).placed()
    assert (first, second, list(winners.seats)) == (1, 2, game.outcome.winners)
