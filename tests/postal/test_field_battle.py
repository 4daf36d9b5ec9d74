"""A skirmish from zones to an objective, all by mail."""

from postal.replies import Outcome, receive
from tests.harness.party import Party
from tests.skirmish.field import stony_field


def test_a_battle_is_deployed_and_won_by_replies(office, monkeypatch):
    pictures = []
    monkeypatch.setattr("postal.pictures.as_png", lambda svg: pictures.append(svg) or b"")
    party = Party("regalia-raid", 2, scenario=stony_field())

    def answer(baron, king):
        """Both reply, and the Barons' letter is given back as one line."""
        letters = {each.to: each for each in office.collect() if each.about == "turn"}
        ours, theirs = (letters[party.people[seat].email] for seat in ("p1", "p2"))
        assert [receive(ours.reply(baron)), receive(theirs.reply(king))] == [Outcome.ANSWERED] * 2
        party.run_jobs()
        return " ".join(ours.text.split())

    first = answer("place\nunits knights 20/29; sergeants south", "place units archers 42/4")
    assert "The Barons. Any one wins: Seize the market cross; Kill King Odo." in first
    second = answer("order\nknights go cross", "order")
    assert "Archers" not in second.split("Knights (yours)")[1].split("order")[0]
    third = answer("order", "order")
    assert "Seize the market cross (held for 1 of 2 turns)" in third
    assert party.game.table.outcome.text == "The Barons win: they hold the market cross."
    assert {"Archers (hidden)" in picture for picture in pictures} == {True, False}
