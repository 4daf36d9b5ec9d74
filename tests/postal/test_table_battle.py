"""A battle on a real table, from its letter to its confirmation."""

from postal.replies import Outcome, receive
from settlements.rules.options import Options
from tests.harness.party import Party
from tests.settlements.realm import storm


def turn_letter(office, party, seat):
    return next(each for each in office.collect() if (each.about, each.to) == ("turn", party.people[seat].email))


def test_an_assault_at_the_table_is_read_in_a_letter_and_settled_by_replies(office, monkeypatch):
    monkeypatch.setattr("postal.pictures.as_png", lambda svg: b"")
    party = Party("blood-royale", 2, options=Options(battles="table"))
    home, rival = storm(party)
    letter = turn_letter(office, party, "p1")
    assert f"{home.name}: 3 × Troops" in " ".join(letter.text.split())
    assert party.browser("p2").get(party.url).text.count("data-print") == 1
    assert receive(letter.reply(f"result winner {rival.name}, attacker-lost troops 2")) == Outcome.ANSWERED
    letter = turn_letter(office, party, "p2")
    assert f"{home.name} lost 2 × Troops" in " ".join(letter.text.split())
    assert receive(letter.reply("confirm")) == Outcome.ANSWERED
    assert party.game.table.state.realm.settlements[home.key].lost == 2
