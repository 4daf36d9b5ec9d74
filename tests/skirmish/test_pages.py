import html
import json
import re

import pytest

from campaigns import record
from skirmish.models import Battle, BattleTurn
from skirmish.rules.state import Command
from skirmish.rules.tables import Options
from tabletop.offers import Move
from tabletop.overruling import rule
from tests.harness.party import Party
from tests.harness.secrecy import assert_looks_the_same

pytestmark = pytest.mark.django_db
KEY, TUTORIAL = "regalia-raid", Options(scenario="toll-bell")


def begun(entry="0/64", like=None, **plan):
    party = Party(KEY, 2, like=like)
    party.play("p2", "deploy", sentries=[{"trail": "ford", "from": "riflemen"}])
    units = ("royals", "adventurers", "warriors", "veterans", "hunters")
    party.play("p1", "plan", enter=[{"unit": unit, "at": entry} for unit in units], **plan)
    party.run_jobs()
    return party


def post(party, seat, verb, **fields):
    return party.browser(seat).post(party.url, {"_prompt": party.ask(seat, verb).prompt, "_verb": verb, **fields})


def script_data(page):
    return json.loads(html.unescape(re.search(r'data-json="([^"]*)"', page.content.decode())[1]))


def rouse(game):
    game.table.state.alarm = 1


@pytest.mark.slow
@pytest.mark.rule("RH3")
@pytest.mark.parametrize("alarm", [False, True])
def test_neither_defender_nor_spectator_can_tell_two_raids_in_the_mist_apart(alarm):
    one = begun("0/64", sticks={"king": 2}, muskets=["hunter-1"])
    other = begun("64/0", like=one)
    other.people["public"] = spectator = one.add_spectator()
    other.campaign.members.create(person=spectator)
    for party, place in ((one, "4/58"), (other, "60/2")):
        if alarm:
            party.edit(rouse)
        party.play("p1", "order", orders=[{"who": "royals", "do": "sneak", "to": [place]}])
        party.run_jobs()
    assert one.game.table.state.turn == 2
    for seat in ("p2", "public"):
        assert_looks_the_same(one, other, seat)
    with pytest.raises(AssertionError):
        assert_looks_the_same(one, other, "p1")


@pytest.mark.slow
def test_an_attacker_cannot_tell_the_defenders_standing_orders_apart():
    one = begun()
    other = begun(like=one)
    for party, unit in ((one, "riflemen"), (other, "slavers")):
        party.play("p2", "wake", first=[unit])
        party.edit(lambda game, unit=unit: game.table.state.order(unit, Command(do="go", route=[(30, 20)])))
    assert_looks_the_same(one, other, "p1")


def test_a_form_is_previewed_with_or_without_a_script_and_only_ones_own_side_is_measured():
    party = begun("35/0")
    order = {"orders.0.who": "royals", "orders.0.do": "go", "orders.0.to": "regalia"}
    order |= {"orders.1.who": "adventurers", "orders.1.do": "sneak", "orders.2.who": "hunters", "orders.2.do": "go"}
    page = post(party, "p1", "order", _preview="1", **order, **{"orders.2.to": "99/1"}).content.decode()
    way = json.loads(html.unescape(re.search(r'data-forecasts="([^"]*)"', page)[1]))["royals"]
    assert max(y for _, y in way["points"]) > 41, "round by the gate"
    assert (way["points"][-1], len(way["halts"])) == ([32.6, 29.6], way["turns"] - 1)
    assert "Adventurers: say where to sneak." in page
    assert "Moves 4&quot; this turn" in post(party, "p1", "order", _more="1", **order).content.decode()
    assert "data-forecasts" not in party.browser("p1").get(party.url).content.decode(), "too slow for every page"
    assert party.browser("p1").get(f"{party.url}way/?who=royals").json()["in_range"] == []
    assert party.browser("p2").get(f"{party.url}way/?who=royals").status_code == 404


def test_a_replay_opens_with_its_dawn_and_the_latest_ends_with_the_next():
    party = Party(KEY, 2, options=TUTORIAL)
    party.play_on(until=lambda: party.game.table.state.turn == 3)
    first, second = (script_data(party.browser("p1").get(f"{party.url}report/{turn}/")) for turn in (1, 2))
    assert not any(act["dawn"] for act in first["reel"]["acts"])
    titles = [act["title"] for act in second["reel"]["acts"]]
    assert (titles[0], titles[-1]) == ("Turn 2 begins", "Turn 3 begins")
    assert second["reel"]["start"] == first["scene"]


def test_the_forms_work_without_a_script_and_keep_what_was_typed():
    party = Party(KEY, 2)
    rows = {"sentries.0.trail": "ridge", "sentries.0.from": "nobody", "sentries.1.trail": "ford"}
    assert post(party, "p2", "deploy", **rows, **{"sentries.1.from": "riflemen"}).status_code == 302
    assert [each.at for each in party.game.table.state.members("riflemen", "up")] == [(32, 55)]
    assert post(party, "p1", "plan", **{"enter.0.unit": "royals", "enter.0.at": "hill"}).status_code == 302
    party.run_jobs()
    order = {"orders.0.who": "royals", "orders.0.do": "sneak", "orders.1.who": "adventurers", "orders.1.do": "carry-on"}
    refused = post(party, "p1", "order", **order, **{"orders.0.to": "hill-post, 99/1"})
    assert refused.status_code == 422
    assert 'value="hill-post, 99/1"' in refused.content.decode()
    assert post(party, "p1", "order", **order, **{"orders.0.to": "4/25"}).status_code == 302
    suggested = post(party, "p1", "order", _more="1", **order, **{"orders.7.who": "binky", "orders.7.do": "hold"})
    assert '<option value="binky" selected' in suggested.content.decode()


def test_the_record_and_the_report_of_a_whole_battle():
    party = Party(KEY, 2, options=TUTORIAL)
    party.play_on(until=lambda: party.game.table.state.turn == 2)
    first_turn = f"{party.url}report/1/"
    assert "fowler-1" not in json.dumps(script_data(party.browser("p2").get(first_turn)))
    assert "fowler-1" in json.dumps(script_data(party.browser("p1").get(first_turn))["reel"])
    assert party.browser("p1").get(f"{party.url}report/{10**30}/").status_code == 404

    party.play_on()
    raid, fields = party.game.table.state, ("last_turn", "alarm_turn", "attackers", "defenders_lost", "winner")
    winner = party.game.table.seats[party.game.outcome.winners[0]].side.lower()
    expected = [(raid.turn, raid.alarm, 9, len(raid.side("defenders", "out")), winner)]
    turns = list(BattleTurn.objects.values_list("number", "seq", "reel"))
    record.rebuild(party.campaign)
    assert list(Battle.objects.values_list(*fields)) == expected
    assert list(BattleTurn.objects.values_list("number", "seq", "reel")) == turns
    report = party.browser("p2").get(f"{party.url}report/").content.decode()
    assert report.count('aria-label="The table at the end of turn') == raid.turn
    assert "Boatmen: onto the table." in report, "the mist keeps no secrets once the battle is over"


@pytest.mark.rule("RH8")
def test_the_record_and_the_report_follow_rulings():
    party = begun()

    def decree(verb, **args):
        party.edit(lambda game: rule(game, [Move(verb=verb, args=args)], "So be it."))
        return Battle.objects.values("alarm_turn", "attackers", "attackers_lost", "winner", "way").get()

    assert decree("alarm", state="raised")["alarm_turn"] == 1
    assert decree("alarm", state="stilled")["alarm_turn"] is None
    assert decree("reinforce", unit="hunters", kind="hunter", count=2, at="20/20")["attackers"] == 27
    decree("fell", who=["hunter-5"])
    assert party.browser("p1").get(party.url).status_code == 200
    ended = decree("end", winner="nobody")
    assert ended == {"alarm_turn": None, "attackers": 29, "attackers_lost": 1, "winner": "", "way": "ruling"}
    record.rebuild(party.campaign)
    assert Battle.objects.values(*ended).get() == ended
    assert "1 of 29" in party.browser("p2").get(f"{party.url}report/").content.decode()
