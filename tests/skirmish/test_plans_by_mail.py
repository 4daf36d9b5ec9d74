import pytest
from django.urls import reverse

from campaigns import lobby
from postal.replies import receive
from scenarios import keeping
from skirmish.rules import RULES
from tabletop.setup import Setup
from tests.harness.party import Party, browser_of, new_person
from tests.postal.conftest import office  # noqa: F401
from tests.skirmish.field import field
from tests.skirmish.test_battlefield import order, staged


def battle(way):
    setup = staged(order(), way)
    return Party("regalia-raid", 2, options=setup.options, scenario=setup.scenario)


def answer(office, letter, text):  # noqa: F811
    receive(letter.reply(text))
    (reply,) = [each for each in office.collect() if each.about == "answer"]
    return reply.prose


@pytest.mark.slow
def test_a_plan_is_sealed_by_reply_and_the_battle_fights_itself_one_entry_a_turn(db, office):  # noqa: F811
    party = battle("plans")
    letters = office.letters(party)
    assert "bows-of-lydia: " in letters["p1"].prose
    assert "Lydia attacks Caria on the open plain" in letters["p1"].prose
    assert "must deploy in" in answer(office, letters["p1"], "form up bows from 18/3")
    plan = "form up\ncavalry attack west-flank then camp bold from 4/30\nbows hold centre wary at first blades"
    assert "Cavalry of Lydia will attack" in answer(office, letters["p1"], plan)
    assert "sealed" in answer(office, letters["p2"], "form up")
    before = party.campaign.seq
    party.run_jobs()
    raid = party.game.table.state
    assert (party.campaign.status, party.campaign.seq - before) == ("finished", raid.turn + 1)
    riders, bows = raid.units["cavalry-of-lydia"].plan, raid.units["bows-of-lydia"].plan
    assert (riders.stance, riders.post, bows.do, bows.stance, bows.post) == ("bold", (18, 6), "hold", "wary", (18, 15))
    assert "Lydia's troops lose" in office.letters(party)["p1"].prose


@pytest.mark.slow
def test_a_battle_online_is_handed_over_by_reply(db, office):  # noqa: F811
    party = battle("online")
    for letter in office.letters(party).values():
        answer(office, letter, "form up")
    party.run_jobs()
    letters = office.letters(party)
    for seat in ("p1", "p2"):
        assert "hands the rest of the battle to a bot" in answer(office, letters[seat], "hand over")
    party.run_jobs()
    assert party.game.table.state.handed_over == ["p1", "p2"]
    assert party.campaign.status == "finished"


def test_the_gm_is_offered_plans_only_for_a_scenario_that_suits_them(db):
    gm = new_person("Gwen")
    for scenario, offered in ((None, False), (field(), True)):
        campaign = lobby.create_campaign(gm, Setup.new(RULES), "The trial")
        if scenario:
            keeping.keep(campaign.hosted, scenario, gm, campaign)
        page = browser_of(gm).get(reverse("manage", args=[campaign.pk])).text
        assert ("How it is fought" in page) == offered
