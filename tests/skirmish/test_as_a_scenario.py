"""A skirmish is listed, chosen, shared and briefed as any scenario is, though its sides take several seats."""

import io
import json

import pytest
from django.core.management import CommandError, call_command

from campaigns import games, storage
from campaigns import lobby as lobbies
from campaigns.change import locked
from campaigns.models import Campaign
from club.rematch import play_again
from scenarios import keeping
from scenarios.models import StoredScenario
from skirmish.rules import RULES
from skirmish.rules.armoury import Mount, Weapon
from skirmish.rules.blank import blank
from skirmish.rules.forces import Troop
from skirmish.rules.scenario import Scenario
from skirmish.rules.shipped import standard
from skirmish.rules.tables import Options
from skirmish.rules.terrain import Wall
from tabletop.scenario_files import read_scenario, setup_for
from tabletop.setup import Setup
from tests.harness.party import Party, browser_of, new_person
from tests.scenarios.worlds import Lobby, saved

pytestmark = pytest.mark.django_db
KEY = RULES.key


def run(*words):
    call_command(*map(str, words), "--json", stdout=(out := io.StringIO()))
    return json.loads(out.getvalue())


def briefed():
    scenario = standard("toll-bell")
    for side, name in zip(scenario.sides, ["The ferry folk", "Crake's gang"], strict=True):
        side.name, side.secret_briefing = name, f"only-for-the-{side.key}"
    return scenario


def sides_of(campaign):
    return [(seat.name if seat.person else "bot", seat.side) for seat in campaign.seats.all()]


def test_the_raid_is_listed_exported_checked_and_played_from_its_file(tmp_path):
    listed = {row["key"]: row["players"] for row in run("scenario", "list")["scenarios"] if row["ruleset"] == KEY}
    assert (listed["regalia-raid"], listed["toll-bell"]) == ([1, 8], [1, 4])
    run("scenario", "export", "toll-bell", file := tmp_path / "bell.json")
    assert run("scenario", "check", file) == {"ok": True, "ruleset": KEY, "problems": [], "warnings": []}
    assert list(run("selfplay", KEY, "--scenario", file, "--players", 3)["wins"]) == ["p1", "p2", "p3"]
    (demo,) = run("demo", "--scenario", file, "--players", 4)["campaigns"]
    assert [side for _, side in sides_of(Campaign.objects.get(pk=demo["id"]))] == ["Attackers"] * 2 + ["Defenders"] * 2
    with pytest.raises(CommandError, match="takes 1 to 4 players"):
        run("selfplay", KEY, "--scenario", file, "--players", 5)


def test_the_standard_game_asks_nothing_new_and_keeps_its_own_copy_of_the_raid():
    lobby = Lobby(ruleset=KEY)
    page = browser_of(lobby.gm).get(lobby.url).text
    assert "Move up Bob" in page
    assert not any(words in page for words in ('id="sides"', "Roll another"))
    assert "<svg" in browser_of(lobby.ann).get(f"{lobby.url}scenario/world.svg").text
    lobby.start()
    assert sides_of(lobby.campaign) == [("Ann", "Attackers"), ("Bob", "Defenders")]
    assert storage.setup_of(lobby.campaign).scenario == standard("regalia-raid")
    assert "Scarred veterans" not in browser_of(lobby.gm).get(f"{lobby.url}house-rules/", follow=True).text


def test_a_scenario_is_chosen_in_one_place_and_the_option_follows():
    lobby = Lobby(ruleset=KEY)
    page = browser_of(lobby.gm).get(f"/games/{KEY}/new/").text
    assert page.count('value="toll-bell"') == 1
    assert "option-fought" not in page
    lobby.post(lobby.gm, "scenario/", take="toll-bell")
    assert storage.setup_of(lobby.campaign).options.scenario == "toll-bell"
    lobby.post(lobby.gm, "scenario/", roll="")
    lobby.start()
    assert storage.setup_of(lobby.campaign).scenario.name == "The Regalia Raid"


def test_two_may_choose_one_side_until_it_is_full_and_a_bot_takes_the_other():
    lobby = Lobby(briefed(), KEY)
    for person in (lobby.ann, lobby.bob):
        lobby.choose(person, "defenders")
    with locked(lobby.id) as draft:
        third = lobbies.add_bot(draft)
    assert "That side is full" in lobby.post(lobby.gm, "scenario/side/", side="defenders", seat=third.pk).text
    anns = lobby.campaign.seats.get(person=lobby.ann).pk
    assert "Ann has already" in lobby.post(lobby.bob, "scenario/side/", side="defenders", leaving=anns).text
    lobby.post(lobby.gm, "lobby/remove/", seat=third.pk)
    lobby.start()
    assert sides_of(lobby.campaign) == [("bot", "Attackers"), ("Ann", "Defenders"), ("Bob", "Defenders")]
    assert [seat.side for seat in storage.setup_of(lobby.campaign).seating(3)] == ["Attackers", *["Defenders"] * 2]


@pytest.mark.parametrize("key", ["regalia-raid", "toll-bell"])
def test_whoever_chooses_a_side_with_room_has_it(key):
    setup = Setup.new(RULES, Options(scenario=key)).with_standard_scenario()
    room = setup.most_players // 2
    for attacking in range(room + 1):
        for defending in range(room + 1):
            for easy in range(2 * room - max(attacking, 1) - max(defending, 1) + 1):
                shared, places = setup.seated(["attackers"] * attacking + ["defenders"] * defending + [""] * easy)
                sides = [place.side for place in places]
                assert shared.seating_faults(len(places)) == []
                assert sides.count("Attackers") >= attacking
                assert sides.count("Defenders") >= defending
                assert len(places) >= attacking + defending + easy


def test_every_seat_of_a_side_reads_its_secret_briefing_and_nobody_else_does():
    party = Party(KEY, 4, scenario=briefed())
    party.add_spectator()
    known = {"p1": ["attackers"], "p2": ["attackers"], "p3": ["defenders"], "p4": ["defenders"], "public": []}
    for seat, sides in known.items():
        page = party.browser(seat).get(f"{party.url}briefing/").text
        assert [side for side in ("attackers", "defenders") if f"only-for-the-{side}" in page] == sides
        assert "The ferry folk" in page
    assert "only-for" not in party.campaign.setup.data


def test_a_raid_that_an_option_named_can_be_saved_and_played_again_by_the_same_table():
    party = Party(KEY, 3, bots=2, gm_plays=True, options=Options(scenario="toll-bell"))
    party.browser("gm").post(f"{party.url}scenario/", {"keep": ""})
    assert StoredScenario.objects.get(owner=party.gm).scenario == standard("toll-bell")
    party.edit(lambda game: game.call_off())
    again, _ = play_again(party.visit("p1"))
    with locked(again.pk) as draft:
        lobbies.start(draft, party.gm)
    assert sides_of(again) == sides_of(party.campaign)


def test_a_skirmish_has_no_cast():
    stored = saved(gm := new_person("Gwen"), briefed(), KEY)
    assert f"{stored.pk}/cast/" not in browser_of(gm).get(stored.get_absolute_url()).text
    assert browser_of(gm).post(f"{stored.get_absolute_url()}cast/", {"_do": "add-side"}).status_code == 404


def test_no_move_stores_sends_or_reads_again_the_walls_of_a_big_table(monkeypatch):
    scenario = blank()
    walls = [
        Wall(key=f"far-wall-{n}", points=((2 + n % 25 / 2, 8 + n // 25), (2.25 + n % 25 / 2, 8 + n // 25)))
        for n in range(500)
    ]
    scenario.terrain = scenario.terrain.model_copy(update={"walls": tuple(walls)})
    party = Party(KEY, 2, scenario=scenario)
    monkeypatch.setattr(Scenario, "model_validate", lambda *_: pytest.fail("The scenario was read again."))
    party.play_on(until=lambda: party.game.table.state.turn >= 2)
    assert party.browser("p1").get(party.url).status_code == 200
    assert "far-wall" not in party.api("p1").get(party.api_url).text
    assert b"far-wall" not in party.game.dump()


def test_a_gms_own_weapon_and_mount_go_with_the_file():
    gm, setup, scenario = new_person("Gwen"), Setup.new(RULES), blank()
    setup.tables.weapons |= {key: Weapon(name=key, range=0, melee=2) for key in ("halberd", "flail")}
    setup.tables.mounts["mule"] = Mount(name="mule", pace=7)
    scenario.troops["swordsman"] = Troop(name="Muleteer", weapon="halberd", mount="mule")
    stored = keeping.keep(games.hosted(KEY), scenario, gm, lobbies.create_campaign(gm, setup, "The pass"))
    data = browser_of(gm).get(f"{stored.get_absolute_url()}share/file/").getvalue()
    taken = read_scenario(data, [RULES]).scenario
    assert (list(taken.armoury.weapons), setup_for(RULES, taken).faults()) == (["halberd"], [])
    party = Party(KEY, 2, scenario=taken)
    party.play_on(until=lambda: party.game.table.state.turn >= 2)
    tables = party.game.table.tables
    assert (tables.weapons["halberd"].melee, tables.mounts["mule"].pace) == (2, 7)
    page = party.browser("p1").get(party.url).text
    assert ("Mule</li>" in page, "Horse</li>" in page) == (True, False)
    assert "Halberd" in browser_of(gm).get(f"{saved(gm, taken, KEY).get_absolute_url()}forces/").text
