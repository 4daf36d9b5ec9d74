from django.test import Client

from tests.harness.party import Party

HINT = "Keep a <strong>coin</strong> back."


def hinted(party, seat):
    return HINT in party.browser(seat).get(party.url).text


def test_a_hint_stands_over_a_decision_until_its_player_has_made_one_of_that_kind(db):
    party = Party("wager")
    assert (hinted(party, "p1"), hinted(party, "gm")) == (True, False)
    first = party.ask("p1", "stake").prompt
    party.play("p1", "stake", on={"even": 1})
    assert (hinted(party, "p1"), hinted(party, "p2")) == (False, True)
    party.play_on(until=lambda: any(ask.step == "stakes" and ask.prompt != first for ask in party.visit("p1").asks))
    assert party.ask("p1", "stake").awaited
    assert not hinted(party, "p1")


def test_anyone_can_read_how_to_play_and_the_hints_are_not_part_of_it(db):
    page = Client().get("/games/wager/how-to-play/").text
    assert "Everyone stakes in secret" in page
    assert HINT not in page
