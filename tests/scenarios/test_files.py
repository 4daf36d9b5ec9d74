"""The scenario file, through the pages and the commands."""

import codecs
import json
from random import Random

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError

from archives.leaving import delete_account
from campaigns import games
from campaigns.models import Campaign
from pictures.models import Picture
from scenarios import illustrations
from scenarios.models import StoredScenario
from scenarios.working import Work
from tabletop import scenario_files
from tabletop.dice import Dice
from tabletop.game import Game
from tabletop.rules import Upgrade
from tabletop.scenario_files import BadScenario, ScenarioFile, read_scenario, setup_for, write_scenario
from tests.archives.files import Arrived, exported, regnal
from tests.guards.spoiling import fuzz
from tests.harness.party import browser_of, new_person
from tests.scenarios.worlds import RULESET, Lobby, png, saved, world


def as_file(scenario=None):
    return write_scenario(ScenarioFile(games.hosted(RULESET).rules, scenario or world()))


def read(data):
    return read_scenario(data, [game.rules for game in games.all_games()]).scenario


def altered(**parts):
    return json.dumps(json.loads(as_file()) | parts).encode()


def test_a_damaged_oversized_or_newer_file_is_refused_by_name(monkeypatch):
    for data, words in [
        (b" ", "is empty"),
        (as_file()[:-200], "damaged.*EOF"),
        (b"[" * 5000, "damaged"),
        (b"\x89PNG\r\n\x1a\n", "isn’t a scenario file"),
        (b'{"kind": "regnal-house-rules"}', "isn’t a scenario file"),
        (altered(format=2), r"later Regnal \(format 2\)"),
        (altered(version=99), r"later Civilized Campaigns \(format 99\)"),
        (altered(ruleset="chess"), "“chess”, which has no scenarios"),
        (altered(scenario={"map": {"grid": "/".join("p" * 101)}}), "1 by 101 hexes, and the limit is 100 by 100"),
        (altered(scenario={"sides": [{"key": "a"}, {"key": "a"}]}), "Two sides have the key “a”"),
        (altered(scenario={"name": "a\0"}), "At name: It has a character"),
        (altered(scenario={"options": {"yeras": "3"}}), "no option “yeras”"),
        (altered(pictures={"a" * 36: "?x"}), "At pictures"),
    ]:
        with pytest.raises(BadScenario, match=words):
            read(data)
    monkeypatch.setattr(scenario_files, "LARGEST_FILE", 100)
    with pytest.raises(BadScenario, match="over the limit"):
        read(as_file())


def test_a_file_reads_the_same_as_an_editor_saves_it_and_after_its_game_has_changed(monkeypatch):
    text, rules = as_file().decode().replace("\n", "\r\n"), games.hosted(RULESET).rules
    assert read(codecs.BOM_UTF8 + text.encode()) == read(text.encode("utf-16")) == world()
    later = [*rules.upgrades, Upgrade(scenario=lambda stored: stored | {"name": "Upgraded"})]
    monkeypatch.setattr(type(rules), "upgrades", later)
    assert read(text.encode()).name == "Upgraded"


def test_a_download_brings_its_pictures_to_another_account_and_to_a_lobby_and_goes_with_its_owner(db, tmp_path):
    stored, lobby = saved(owner := new_person("Olga")), Lobby()
    key = illustrations.upload(stored, owner, png("red")).key
    work = Work(stored, owner).change(lambda data: data | {"briefing": f"![Red](picture:{key})"})
    data = browser_of(owner).get(f"{stored.get_absolute_url()}share/file/").content
    browser_of(lobby.ann).post("/scenarios/", {"file": SimpleUploadedFile("a.json", data)})
    lobby.post(lobby.gm, "scenario/", file=SimpleUploadedFile("a.json", data))
    lobby.choose(lobby.bob, side := work.scenario.sides[2].key)
    delete_account(owner)
    copy = lobby.ann.scenarios.get()
    assert (copy.scenario, Picture.objects.count(), StoredScenario.objects.count()) == (work.scenario, 2, 2)
    assert browser_of(lobby.ann).get(illustrations.address(copy, key)).status_code == 200
    assert browser_of(lobby.bob).get(f"{lobby.url}pictures/{key}/").status_code == 200
    arrived = Arrived(exported(lobby, tmp_path)).campaign
    assert ([seat.side for seat in arrived.seats.all()], arrived.pictures.get().key) == (["", side], key)
    spoilt = json.dumps(json.loads(data) | {"pictures": {key: "AAAA"}}).encode()
    assert "pictures can’t be used" in lobby.post(lobby.gm, "scenario/", file=SimpleUploadedFile("a.json", spoilt)).text
    assert StoredScenario.objects.get(campaign=lobby.id).scenario == work.scenario


def test_the_shipped_scenarios_are_listed_exported_and_checked(tmp_path):
    listed = regnal("scenario", "list", "--json")["scenarios"]
    assert len({each["key"] for each in listed}) == len(listed) >= 3
    for each in listed:
        regnal("scenario", "export", each["key"], path := tmp_path / "a.json", "--json")
        answer = regnal("scenario", "check", path, "--json")
        assert (answer["ok"], answer["ruleset"], answer["problems"]) == (True, each["ruleset"], [])


def test_demo_and_selfplay_take_a_file_and_name_what_is_wrong_with_one(db, tmp_path):
    scenario, path = world(), tmp_path / "a.json"
    scenario.options = {"years": "1"}
    path.write_bytes(as_file(scenario))
    played = regnal("selfplay", RULESET, "--scenario", path, "--json")
    assert (played["finished"], list(played["wins"])) == (1, ["p1", "p2", "p3"])
    (demo,) = regnal("demo", "--scenario", path, "--players", "2", "--json")["campaigns"]
    assert (len(demo["seats"]), [seat.bot for seat in Campaign.objects.get().seats.all()]) == (2, [False, False, True])
    scenario.sides[0].name = scenario.sides[1].name = "Mercia"
    (faulty := tmp_path / "faulty.json").write_bytes(as_file(scenario))
    for arguments, words in [
        (["scenario", "check", faulty], "Two countries are called Mercia"),
        (["selfplay", RULESET, "--scenario", faulty], "Two countries are called Mercia"),
        (["demo", "fandonia", "--scenario", path], "for civilized, not fandonia"),
        (["demo", "--scenario", path, "--players", "4"], "takes 1 to 3 players"),
        (["demo", "--scenario", "atlantis"], "no file or scenario “atlantis”"),
        (["scenario", "check", tmp_path], "can’t be read"),
        (["scenario", "export", "atlantis", path], "no scenario “atlantis”"),
    ]:
        with pytest.raises(CommandError, match=words):
            regnal(*arguments)
    assert Campaign.objects.count() == 1


@pytest.mark.parametrize("ruleset", ["civilized", "blood-royale", "fandonia"])
@fuzz(25)
def test_a_spoilt_file_is_refused_or_has_a_fault_or_can_be_drawn_and_started(ruleset, spoil):
    rules = games.hosted(ruleset).rules
    whole = json.loads(write_scenario(ScenarioFile(rules, world(ruleset))))
    spoil.json(spoil.pick([whole, whole["scenario"]["sides"], whole["scenario"].get("map", whole["scenario"])]))
    try:
        setup = setup_for(rules, read(json.dumps(whole).encode()))
    except BadScenario as refusal:
        said = [str(refusal)]
    else:
        said = setup.faults()
    if not said:
        filled = rules.scenarios.fill(setup.scenario, Random(0), setup.options, setup.tables)
        said = [rules.scenarios.picture(filled, setup.tables)]
        assert Game.start(setup, setup.seating(0), Dice(b"")).prompts()
    assert all(text.strip().encode() for text in said)
