"""The export as a file: what it holds, and what is made of one that is old, new, spoilt or forged."""

import codecs
import zipfile

import pytest
from django.apps import apps
from django.core.management import CommandError
from hypothesis import given, settings
from hypothesis import strategies as st

from archives import container, shapes, upgrades
from rulings.models import Petition
from tabletop.rules import Upgrade
from tests.archives.files import Arrived, Forgery, exported, finished_wager, regnal, say
from tests.harness.party import Party
from tests.history.scenes import play_on

pytestmark = pytest.mark.django_db

VERSION_2 = {
    "Cover": "name ruleset fingerprint status created moderated blind clock seats setup entries draws head secrets",
    "Clock": "turn_hours due_hour due_days time_zone waking_hours reminder_hours late_hours on_miss holiday_days "
    "grace_minutes",
    "Sitter": "key name bot gm",
    "StateLine": "seq hash state withheld shared",
    "ThreadLine": "slug audience title latest starter recast since sealed pinned closed waiting",
    "PostLine": "audience title name seat by_gm at text rolls thread event newcomer voice portrait ooc old_markup "
    "edited withdrawn hidden hidden_pictures whispers earlier",
    "WhisperLine": "to text edited earlier",
    "RevisionLine": "text old_markup replaced",
    "PostedRoll": "line asked reason dice working total table outcome called faces counted",
    "FaceShown": "text kind dropped",
    "DiceShown": "why kind faces",
    "PetitionLine": "id seat text private at state seq markdown",
    "PageLine": "id seat by_gm readers_edit audience title kind text portrait name at",
    "PictureLine": "id copies shown_in portrait_of arms_of",
    "CopyLine": "side width height format data",
    "PlaceLine": "kind place",
    "PortraitLine": "character name public",
    "TableLine": "name dice description rows",
    "ScenarioLine": "version scenario chosen",
    "BattleLine": "number key way name armies state closed_seq undone seats",
    "BattleFileLine": "number data",
    "TableRow": "low high label description",
}


def test_no_shape_changes_without_a_new_version():
    fields = {shape.__name__: " ".join(shape.model_fields) for shape in shapes.Shape.__subclasses__()}
    assert (upgrades.latest_version(), fields) == (2, VERSION_2)


def test_an_earlier_version_is_upgraded_as_it_is_read(path, monkeypatch):
    def renamed(old, new):
        return lambda value: {new if name == old else name: each for name, each in value.items()}

    forgery = Forgery(path)
    forgery.manifest["version"] = 1
    forgery.cover["title"] = forgery.cover.pop("name")
    replace("talk.jsonl", b'"text"', b'"words"')(forgery)
    steps = [{"campaign.json": renamed("title", "name")}, {"talk.jsonl": renamed("words", "text")}]
    monkeypatch.setattr(upgrades, "UPGRADES", steps)
    copy = Arrived(forgery.save())
    assert (copy.campaign.name, copy.campaign.threads.get().posts.get().text) == ("The trial", "Hello.")
    assert Forgery(exported(copy, path.parent)).manifest["version"] == 3
    forgery.manifest["version"] = 2
    assert_refused(forgery.save(), "campaign.json can’t be read")


def test_a_finished_export_imports_verifies_and_is_read_after_its_game_has_changed(tmp_path, monkeypatch):
    party = finished_wager()
    forgery, rules = Forgery(exported(party, tmp_path)), party.campaign.hosted.rules
    for seq in range(1, len(forgery.bodies) + 1):
        state = forgery.state(seq)
        state["state"]["ducats"] = state["state"].pop("coins")
        forgery.set_state(seq, state)
    (promise,) = (event for event in forgery.bodies[0]["events"] if event["kind"] == "dice-committed")
    forgery.cover["fingerprint"] = promise["data"]["rules"] = "an earlier release"

    def ducats_are_coins(stored):
        stored["state"]["coins"] = stored["state"].pop("ducats")
        return stored

    monkeypatch.setattr(type(rules), "upgrades", [Upgrade(snapshot=ducats_are_coins)])
    copy = Arrived(forgery.save())
    assert copy.game.table.state.coins == forgery.state(len(forgery.bodies))["state"]["ducats"]
    assert "Looking back" in copy.browser("p1").get(f"{copy.url}journal/1/").text
    for path in (forgery.path, exported(copy, tmp_path)):
        answer = regnal("verify", path, "--json")
        assert (answer["ok"], answer["head"]) == (True, forgery.cover["head"])


def rows():
    return {model: model.objects.count() for model in apps.get_models()}


def assert_refused(path, words):
    before = rows()
    with pytest.raises(CommandError, match=words):
        regnal("import", path)
    assert rows() == before


@pytest.fixture
def path(tmp_path):
    party = Party("wager")
    say(party, "p1", "Hello.")
    Petition.objects.create(campaign=party.campaign, slug="a", seat="p1", text="Please.")
    play_on(party, 4)
    return exported(party, tmp_path)


def test_a_file_cut_anywhere_is_refused_and_a_changed_byte_is_refused_or_changes_nothing(path):
    whole, spoilt = path.read_bytes(), path.with_name("spoilt")

    def contents(file):
        with container.unpack(file) as opened:
            return {name: list(opened.lines(name)) for name in opened.checksums}

    @settings(max_examples=10)
    @given(st.integers(0, len(whole) - 1), st.integers(1, 255))
    def check(place, bits):
        spoilt.write_bytes(whole[:place])
        with pytest.raises(CommandError, match=r"cut short|isn’t a Regnal export"):
            regnal("import", spoilt)
        spoilt.write_bytes(whole[:place] + bytes([whole[place] ^ bits]) + whole[place + 1 :])
        try:
            regnal("import", spoilt)
        except CommandError:
            return
        assert contents(spoilt) == contents(path)

    check()


def replace(name, old, new):
    return lambda forgery: forgery.parts.update({name: forgery.parts[name].replace(old, new)})


NO_ROWS = b'{"name": "Rain", "dice": "1d6", "description": "", "rows": []}\n'
BAD_FILES = [
    (lambda forgery: forgery.manifest.update(version=3), r"later Regnal \(format 3\)"),
    (lambda forgery: forgery.manifest.update(version=0), "manifest.json is damaged"),
    (lambda forgery: forgery.parts.update({"own-tables.jsonl": NO_ROWS}), "Line 1 of own-tables.jsonl can’t be used"),
    (lambda forgery: forgery.bodies[1].update(format=2), "Entry 2: it was written by a later Regnal"),
    (lambda forgery: forgery.bodies[1].update(version=3), "saved by a later Wager"),
    (lambda forgery: forgery.parts.update({"maps.jsonl": b""}), "'maps.jsonl', which only a later Regnal"),
    (lambda forgery: forgery.cover.update(ruleset="chess"), "'chess', a game that this server doesn’t have"),
    (lambda forgery: forgery.cover.update(status="finished"), "doesn’t fit a campaign that is finished"),
    (lambda forgery: forgery.cover["clock"].update(time_zone="../x"), r"time zone, '../x', isn’t known"),
    (lambda forgery: forgery.cover["seats"].pop(), "aren’t those of the game"),
    (lambda forgery: forgery.bodies[1].update(back_to=2), "Entry 2: it goes back to entry 2"),
    (lambda forgery: forgery.set_state(2, {"format": 1}), "Entry 2 can’t be used"),
    (lambda forgery: forgery.set_state(2, b" " * 17_000_000), "Entry 2: .* over the limit of 16 MB"),
    (lambda forgery: forgery.parts.update({"talk.jsonl": b"\n" * 200_001}), "talk.jsonl is over the limit"),
    (replace("petitions.jsonl", b'"p1"', b'"p9"'), "A petition is from a seat"),
    (replace("talk.jsonl", b"Hello", b"\\u0000"), "Line 1 of talk.jsonl can’t be read. 'text'"),
    (lambda forgery: forgery.parts.update({"petitions.jsonl": forgery.parts["petitions.jsonl"] * 2}), "twice"),
]


@pytest.mark.slow
def test_a_newer_or_unusable_file_is_refused_with_nothing_half_imported(path):
    before = rows()
    for forge, words in BAD_FILES:
        forge(forgery := Forgery(path))
        with pytest.raises(CommandError, match=words):
            regnal("import", forgery.save())
    assert rows() == before


def test_an_altered_part_is_refused(path):
    forgery = Forgery(Forgery(path).save())
    replace("talk.jsonl", b"Hello", b"Hullo")(forgery)
    assert_refused(forgery.save(checksums=False), "talk.jsonl doesn’t match its checksum")


def test_a_zip_bomb_is_refused_before_it_is_unpacked(path, monkeypatch):
    monkeypatch.setattr(container, "LARGEST_UNPACKED", 2 * container.MB)
    with zipfile.ZipFile(path, "a", zipfile.ZIP_DEFLATED) as zipped:
        zipped.writestr("filler", bytes(3 * container.MB))
    assert path.stat().st_size < 20_000
    assert_refused(path, "unpacks to over the limit of 2 MB")


def test_an_export_unpacked_opened_in_an_editor_and_zipped_again_reads_the_same(path):
    with zipfile.ZipFile(path) as old, zipfile.ZipFile(again := path.with_name("again.zip"), "w") as new:
        for name in old.namelist():
            new.writestr(f"My game/{name}", codecs.BOM_UTF8 + old.read(name).replace(b"\n", b"\r\n") + b"\r\n")
            new.writestr(f"__MACOSX/My game/._{name}", b"\0\5")
    assert Arrived(again).campaign.entries.get(seq=5).hash == Forgery(path).cover["head"]


def test_a_bad_export_names_its_cause(tmp_path):
    party = Party("wager")
    for arguments, words in [
        (["nonsense", tmp_path / "a"], "no campaign 'nonsense'"),
        ([party.id, tmp_path], "is a folder"),
        ([party.id, tmp_path / "no" / "a"], "can’t be written: No such file"),
    ]:
        with pytest.raises(CommandError, match=words):
            regnal("export", *arguments)
    assert list(tmp_path.iterdir()) == []
