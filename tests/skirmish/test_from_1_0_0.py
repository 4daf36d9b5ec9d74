"""A raid that a GM edited under 1.0.0. The files in from-1.0.0/ were made by that release, and are never edited.

It is the Toll Bell on a larger table, with another hut, a pen, a weapon, a kind of figure and a unit. In play, its GM
shortened it to 8 turns and gave the louts shields.
"""

import hashlib
import json
from pathlib import Path

import pytest

from campaigns import storage
from campaigns.lobby import Refused
from campaigns.models import Campaign, StoredSetup
from houserules import set_files
from houserules.models import SavedSet
from scenarios.lobbies import begin_editing
from scenarios.models import StoredScenario
from skirmish.rules import RULES
from skirmish.rules.shipped import standard
from tabletop.selfplay import Playout
from tabletop.setup import Setup
from tests.archives.files import Arrived, exported, regnal
from tests.frozen.releases import RELEASES, read_json
from tests.harness.party import browser_of
from tests.scenarios.worlds import Lobby

pytestmark = pytest.mark.django_db
OLD = Path(__file__).parent / "from-1.0.0"
NAME = "The Smugglers’ Yard"


def assert_is_the_edited_raid(setup):
    scenario = setup.scenario
    assert (scenario.name, scenario.briefing, scenario.parts.prize.name) == (
        NAME,
        "Our own *version*.",
        "the strongbox",
    )
    assert (scenario.terrain.width, len(scenario.terrain.buildings), scenario.terrain.pens[0].captives) == (36, 5, 3)
    assert (scenario.attackers[2].name, scenario.troops["slinger"].weapon) == ("Village lads", "staff-sling")
    assert (setup.tables.moving.open, setup.tables.weapons["staff-sling"].range) == (7, 10)
    assert setup.faults() == []


def old_lobby():
    lobby, data = Lobby(ruleset=RULES.key), (OLD / "lobby-setup.json").read_text().strip()
    stored = StoredSetup.objects.create(digest=hashlib.sha256(data.encode()).hexdigest(), data=data)
    Campaign.objects.filter(pk=lobby.id).update(setup=stored)
    return lobby


@pytest.mark.slow
def test_a_running_one_is_imported_finished_and_verified(tmp_path):
    party = Arrived(OLD / "running.zip")
    assert_is_the_edited_raid(setup := storage.setup_of(party.campaign))
    assert (setup.scenario.victory.turns, setup.scenario.troops["lout"].shield) == (8, True)
    assert "Village lads" in party.browser("p1").get(party.url).text
    party.resume()
    party.play_on()
    assert party.campaign.status == "finished"
    assert NAME in party.browser("p2").get(f"{party.url}report/").text
    assert regnal("verify", exported(party, tmp_path), "--json")["ok"]


@pytest.mark.slow
def test_a_finished_one_still_verifies_and_is_read():
    verified = regnal("verify", OLD / "finished.zip", "--json")
    assert (verified["ok"], verified["draws"], verified["decreed"]) == (True, 107, [7])
    assert 1 not in verified["unmatched"]  # The start is the same. A later turn may be walked by other paths now.
    party = Arrived(OLD / "finished.zip")
    assert "no attacker is left on the table" in party.browser("p1").get(f"{party.url}report/").text


def test_a_lobby_shows_it_and_it_can_be_edited_and_played():
    lobby = old_lobby()
    assert NAME in browser_of(lobby.ann).get(lobby.url).text
    stored = begin_editing(lobby.id, lobby.gm)
    assert "Staff sling" in browser_of(lobby.gm).get(f"{stored.get_absolute_url()}forces/").text
    lobby.start()
    assert_is_the_edited_raid(setup := storage.setup_of(lobby.campaign))
    assert Playout(RULES, 1, 2, tables=setup.tables, scenario=setup.scenario).play().game.outcome


def test_a_lobby_that_takes_another_scenario_keeps_it_for_its_gm():
    lobby = old_lobby()
    lobby.post(lobby.gm, "scenario/", take="regalia-raid")
    assert StoredScenario.objects.get(owner=lobby.gm).name == NAME


def test_saved_house_rules_bring_it_to_a_lobby_unless_that_has_its_own():
    for own in (None, standard("toll-bell")):
        lobby = Lobby(own, RULES.key)
        with (OLD / "house-rules.json").open("rb") as file:
            page = lobby.post(lobby.gm, "rules/sets/", file=file)
        assert ("are left out" if own else "become this campaign’s scenario") in page.text
        assert NAME in SavedSet.objects.get(person=lobby.gm).file
        browser_of(lobby.gm).post(page.redirect_chain[-1][0], {"_opened": lobby.campaign.setup_id})
        lobby.start()
        setup = storage.setup_of(lobby.campaign)
        assert setup.scenario == own if own else assert_is_the_edited_raid(setup) is None


@pytest.mark.parametrize("part", ["terrain", "victory", "special", "troops"])
@pytest.mark.parametrize("value", [None, 3, [], {"size": "big", "guns_to_win": 1}])
def test_house_rules_with_a_damaged_scenario_are_refused(part, value):
    whole = json.loads((OLD / "house-rules.json").read_text())
    whole["content"]["setup"]["tables"]["scenario"][part] = value
    whole["sha256"] = set_files.checksum(whole["content"])
    with pytest.raises(Refused, match="altered"):
        set_files.read_set(json.dumps(whole).encode(), RULES)


def test_the_raid_that_comes_with_regnal_is_still_that_of_1_0_0():
    saves = read_json(RELEASES[0] / "saves" / "regalia-raid.json.xz")["saves"]
    setups = (Setup.load(RULES, save["setup"]) for save in saves)
    old = next(setup.scenario for setup in setups if setup.options.scenario == "regalia-raid")
    assert old == standard("regalia-raid")
