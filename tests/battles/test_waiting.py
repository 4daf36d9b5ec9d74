import pytest

from tabletop.battles import BattleResult, result_move, waiting_battles
from tabletop.dice import Dice
from tabletop.errors import Illegal
from tabletop.game import Game
from tabletop.offers import Move
from tabletop.selfplay import Playout
from tabletop.setup import Setup
from tests.battles.feud import FEUD, Options, WagerField


def at_war():
    setup = Setup.new(FEUD, Options(at_once=2))
    game = Game.start(setup, setup.seating(3), Dice(b"feud"))
    game.play(game.prompts()[0].id, Move(verb="march"))
    return game


def test_battles_wait_side_by_side_for_nobody_and_offer_nobody_a_move():
    game = at_war()
    assert [each.fixture.key for each in waiting_battles(game)] == ["battle-1", "battle-2"]
    assert not any(prompt.awaited for prompt in game.prompts())
    assert game.asks("gm") == []


def test_a_result_cannot_cost_an_army_more_than_it_brought():
    game = at_war()
    prompt = waiting_battles(game)[1].prompt
    with pytest.raises(Illegal):
        game.play(prompt, result_move(BattleResult(winner="attackers", losses={"defenders": {"p3": {"foot": 21}}})))
    game.play(prompt, result_move(BattleResult(winner="attackers", losses={"defenders": {"p3": {"foot": 5}}})))
    assert game.table.state.troops == {"p1": 20, "p2": 20, "p3": 15}


@pytest.mark.parametrize(("field", "left"), [(WagerField(), 34), (None, 40)])
def test_self_play_fights_battles_if_it_has_a_field_for_them(field, left):
    assert sum(Playout(FEUD, 1, 2, battlefield=field).play().game.table.state.troops.values()) == left
