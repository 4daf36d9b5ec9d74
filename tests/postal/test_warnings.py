"""A mailed order is told what the page would have told it."""

import pytest

from campaigns.moveforms.forms import OfferForm
from postal.replies import receive
from tests.harness.party import Party


def mailed(office, party, text):
    letter = office.letters(party)["p1"]
    receive(letter.reply(text))
    (answer,) = [each for each in office.collect() if each.about == "answer"]
    return answer.prose


def test_a_receipt_has_the_warnings_of_the_pages_preview(office):
    party = Party("throne-war", 3)
    receipt = mailed(
        office, party, "bid psyche 10, pattern 50\nlimits psyche 60\nreserve " + str(party.visit("p1").view.own.points)
    )
    ask = party.ask("p1", "bid")
    (caution,) = OfferForm(party.visit("p1"), ask, ask.offer("bid")).warnings
    assert f"Take care: {caution.text} (rule TH4)" in receipt


@pytest.mark.parametrize("words", ["not settled", "settled no"])
def test_not_settled_makes_the_rounds_wait_again(office, words):
    party = Party("throne-war", 3)
    party.edit(lambda game: setattr(game.table.state.characters["p1"], "settled", True))
    receipt = mailed(office, party, f"bid psyche 10, pattern 50, {words}")
    assert party.ask("p1", "bid").order.move["resume"]
    assert "Wait for me again" in receipt
    assert "Take care" not in receipt
