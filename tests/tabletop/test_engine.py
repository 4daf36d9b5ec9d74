import json

import pytest

from tabletop.dice import Dice
from tabletop.errors import Illegal, NewerFormat, PromptClosed, RulesBroke
from tabletop.game import Game
from tabletop.offers import Move
from tabletop.rules import Upgrade
from tabletop.sealing import receipt
from tabletop.setup import Setup
from tabletop.steps import Step, call
from tabletop.testing import Sitting
from tests.tabletop.wager import WAGER, Options, Wager


def with_two_winners(**details):
    table = Sitting(WAGER, 3, **details)
    table.play("p1", "stake", on={"odd": 2})
    table.play("p2", "stake", on={"odd": 1})
    table.load(3)
    return table


def test_a_sealed_order_can_be_replaced_and_only_the_last_counts():
    table = Sitting(WAGER, 2)
    table.play("p1", "stake", on={"odd": 9})
    table.play("p1", "stake", on={"even": 2})
    table.load(3)
    table.close()
    assert table.state.coins == {"p1": 8, "p2": 10}


def test_a_receipt_is_the_salted_hash_of_the_order():
    table = with_two_winners()
    first, second = table.ask("p1").order, table.ask("p2").order
    assert first.receipt == receipt(first.salt, first.move) != receipt(second.salt, first.move)


def test_an_illegal_move_names_its_rule_and_place_and_changes_nothing():
    table = Sitting(WAGER, 2)
    before = table.game.dump()
    with pytest.raises(Illegal) as refusal:
        table.play("p1", "stake", on={"odd": 7})
    assert [(fault.rule, fault.field) for fault in refusal.value.faults] == [("W1", "on.odd")]
    assert table.game.dump() == before


def test_forked_decisions_wait_independently_and_join_with_their_results():
    table = with_two_winners()
    table.close()
    assert table.awaited() == ["p1", "p2"]
    table.play("p2", "tip", coins=2)
    assert table.awaited() == ["p1"]
    table.play("p1", "tip", coins=1)
    assert table.told("p3")[-1].text == "The dealer takes 3 in tips."
    assert table.game.snapshot.waits == 3


def test_a_standing_answer_is_played_before_its_prompt_would_open():
    table = with_two_winners()
    table.state.always_tip.append("p1")
    table.close()
    assert (table.awaited(), table.state.coins["p1"]) == (["p2"], 11)


def test_a_prompt_closes_for_good():
    table = with_two_winners()
    old = table.ask("p1").prompt
    table.close()
    table.play("p1", "tip", coins=0)
    table.play("p2", "tip", coins=0)
    with pytest.raises(PromptClosed):
        table.game.play(old, Move(verb="stake"))


def test_a_prompts_id_does_not_count_the_questions_put_to_rivals():
    asked, unasked = with_two_winners(), Sitting(WAGER, 3)
    asked.close()
    asked.play("p1", "tip", coins=0)
    asked.play("p2", "tip", coins=0)
    unasked.close()
    assert asked.ask("p3").prompt == unasked.ask("p3").prompt


def test_an_order_that_became_illegal_is_dropped_and_only_its_player_is_told():
    table = Sitting(WAGER, 2)
    table.play("p1", "stake", on={"even": 8})
    table.play("p1", "give", to="p2", coins=5)
    table.load(3)
    table.close()
    assert table.state.coins == {"p1": 5, "p2": 15}
    assert "no longer legal" in table.told("p1", "W1")[0].text
    assert table.told("p2", "W1") == []


def test_under_review_nothing_is_drawn_and_only_an_order_sent_back_can_change():
    table = with_two_winners(options=Options(review=True))
    locked = table.ask("p1").prompt
    table.close()
    assert (table.awaited(), table.dice.count) == (["gm"], 0)
    assert table.ask("gm").under_review["p2"].lines == ["Stakes: Odd 1"]
    table.play("gm", "send-back", seat="p2", reason="Too timid")
    with pytest.raises(PromptClosed):
        table.game.play(locked, Move(verb="stake"))
    assert table.ask("p2").sent_back == "Too timid"
    assert not any("timid" in event.text for event in table.told("p1"))
    table.play("p2", "stake", on={"odd": 5})
    table.close()
    table.play("gm", "release")
    assert table.state.coins == {"p1": 12, "p2": 15, "p3": 10}


def test_a_gm_who_plays_reviews_nothing_and_has_the_public_view():
    table = with_two_winners(options=Options(review=True), moderated=False)
    table.close()
    assert table.awaited() == ["p1", "p2"]
    assert table.view("gm").coins == {}


def test_an_older_snapshot_is_upgraded_on_reading_and_a_newer_one_refused():
    def doubled(stored):
        stored["state"]["coins"] = {seat: 2 * coins for seat, coins in stored["state"]["coins"].items()}
        return stored

    class Later(Wager):
        upgrades = [Upgrade(snapshot=doubled)]

    upgraded = Game.load(Setup.new(Later()), Sitting(WAGER, 2).game.dump(), Dice(b""))
    assert upgraded.table.state.coins == {"p1": 20, "p2": 20}
    with pytest.raises(NewerFormat):
        Game.load(Setup.new(WAGER), upgraded.dump(), Dice(b""))
    with pytest.raises(NewerFormat):
        Game.load(Setup.new(Later()), json.dumps({**json.loads(upgraded.dump()), "format": 99}).encode(), Dice(b""))


def test_a_step_that_could_not_be_loaded_again_is_caught_when_it_is_called():
    class Stray(Step, name="stray"):
        def start(self, table):
            return call(Stray())

    with pytest.raises(RulesBroke, match="Stray"):
        Sitting(WAGER, 2).run(Stray())
