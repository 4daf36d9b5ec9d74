import pytest
from django.test import Client

from postal.replies import receive
from tests.battles.scenes import Fight, at_war, battle_of, troops
from tests.clock.scenes import after

pytestmark = pytest.mark.usefixtures("feud")


def answer(office, letter, text):
    receive(letter.reply(text))
    (reply,) = [each for each in office.collect() if each.about == "answer"]
    return reply.prose


def test_a_battle_is_fought_by_replies_and_the_next_letter_links_to_its_replay(office):
    party = at_war()
    letters = office.letters(party)
    assert (set(letters), letters["p1"].mail["Subject"]) == (
        {"p1", "p2"},
        "[Your turn] The battle of ford 2 (The trial)",
    )
    assert Client().get(letters["p1"].decision).status_code == 200
    assert "sealed" in answer(office, letters["p1"], "stake even 0")
    assert "A bot commands your army" in answer(office, letters["p2"], "resign")
    party.run_jobs()
    Fight(party).play_on()
    told = {letter.about: letter for letter in office.collect() if letter.to == party.people["p1"].email}
    assert (troops(party), party.url in told["result"].paths) == (57, True)
    assert f"{party.url}battles/battle-1/" in told["turn"].paths


def test_stopping_a_battles_letters_stops_those_of_its_campaign_and_its_later_battles(office):
    party = at_war()
    stop = next(path for path in office.letters(party)["p2"].paths if "/decide/" not in path and "mail" in path)
    Client().post(stop, {"List-Unsubscribe": "One-Click"})
    Fight(party).play_on()
    party.play("p1", "march")
    party.run_jobs()
    assert {letter.to for letter in office.collect()} == {party.people["p1"].email}


def test_the_gm_is_warned_of_a_date_and_moves_it_or_settles_the_battle_by_replying(office, time):
    party = at_war(turn_hours=None, gm_plays=True)
    office.collect()
    time.wait(6 * 24, party)
    (warning,) = office.collect()
    assert "isn’t clear" in answer(office, warning, "Extend battle 1 by a week")
    assert "has no battle 2" in answer(office, warning, "extend battle 2 by 7 days")
    assert "7 days more" in answer(office, warning, "Hi,\n\nExtend battle 1 by 7 days.")
    assert battle_of(party).due == after(14 * 24)
    assert "settled the quick way" in answer(office, warning, "settle battle 1")
    assert battle_of(party).state == "settled"
