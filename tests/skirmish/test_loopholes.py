"""Legal orders that no bot gives."""

import pytest

from tests.skirmish.staging import Stage, X, Y, planned


@pytest.mark.rule("R22")
def test_a_figure_sent_alone_for_the_regalia_takes_its_unit_off_the_table_with_it():
    stage = Stage()
    x, y = stage.raid.regalia.at
    king = stage.put("king", x + 0.5, y)
    stage.order("king", "take")
    stage.turn()
    assert (stage.raid.regalia.carrier, king.command) == ("king", None)
    assert stage.raid.units[king.unit].command.do == "leave"


@pytest.mark.rule("RH2")
def test_a_figure_does_not_shoot_on_the_turn_that_its_sneaking_ends():
    def shots(do):
        stage = Stage(alarm=True, mist=False)
        hunter = stage.put("hunter-1", X, Y)
        stage.put("spearman-5", X + 9, Y, posted=True)
        stage.order(hunter.unit, do, (X + 2, Y))
        stage.turn()
        return stage.told("RH5")

    assert shots("go")
    assert not shots("sneak")


@pytest.mark.rule("R17")
def test_a_dynamite_order_outlasts_its_carriers_close_combat():
    stage = Stage(alarm=True)
    binky = stage.put("binky", X, Y, sticks=2)
    stage.put("gerald", X - 3, Y)
    stage.put("spearman-5", X + 0.5, Y, posted=True)
    stage.order(binky.unit, "dynamite", (X - 3, Y + 6))
    stage.turn(10, 1)
    assert (binky.sticks, stage.raid.units[binky.unit].command.do) == (2, "dynamite")


@pytest.mark.rule("RH3")
@pytest.mark.parametrize(("players", "discreet"), [(2, False), (4, True)])
def test_which_of_several_attacking_seats_are_awaited_is_a_secret(players, discreet):
    assert {prompt.discreet for prompt in planned(players).game.prompts()} == {discreet}
