"""A secret briefing reaches its own seat, a GM who doesn't play, and nobody else."""

import io
import zipfile

import pytest

from archives.exporting import write_members_copy
from archives.own_data import write_data
from postal.composing import whole_turn
from realms.rules.options import Options
from scenarios import illustrations
from scenarios.models import StoredScenario
from scenarios.working import Work
from tests.archives.files import Arrived, exported, regnal
from tests.harness.party import Party, browser_of, new_person
from tests.harness.secrecy import assert_same_sight, everything_seen
from tests.scenarios.worlds import RULESET, Lobby, png, saved, world

pytestmark = pytest.mark.django_db


def secrets_in(text):
    return [number for number in range(3) if f"hidden-{number}-words" in text]


def test_twins_that_differ_in_their_rivals_briefings_look_the_same():
    other = world(secrets="other")
    other.sides[0].secret_briefing = "hidden-0-words"
    one = Party(RULESET, 3, scenario=world())
    twin = Party(RULESET, 3, scenario=other, like=one)
    seen = [everything_seen(party, "p1", most=14) for party in (one, twin)]
    assert secrets_in(seen[0]["/campaigns/ID/briefing/"]) == [0]
    assert_same_sight(*seen, "p1")
    assert one.campaign.setup_id == twin.campaign.setup_id


def test_each_reader_has_their_own_briefing_on_the_page_and_in_their_first_letter():
    party, playing = Party(RULESET, 3, scenario=world()), Party(RULESET, 3, scenario=world(), gm_plays=True)
    party.add_spectator()
    for each, reader, secrets in [(party, "gm", [0, 1, 2]), (party, "public", []), (playing, "gm", [0])]:
        assert secrets_in(each.browser(reader).get(f"{each.url}briefing/").text) == secrets
    letter = repr(whole_turn(party.visit("p2"), 0, newcomer=True))
    assert (secrets_in(letter), "The old king" in letter) == ([1], True)
    assert secrets_in(party.browser("p1").get(f"{party.url}rules/download/").text) == []
    playing.browser("gm").post(f"{playing.url}scenario/", {"keep": ""})
    assert secrets_in(playing.gm.scenarios.get().data) == []


def test_choosing_a_side_in_the_lobby_shows_no_secret_and_no_secret_picture():
    lobby = Lobby(scenario := world())
    open_key, secret_key = (illustrations.upload(lobby.stored, lobby.gm, png(colour)).key for colour in ("red", "blue"))

    def illustrated(data):
        data["sides"][0]["secret_briefing"] += f" ![A map](picture:{secret_key})"
        return data | {"briefing": f"![A map](picture:{open_key})"}

    def seen_by(person):
        return [browser_of(person).get(f"{lobby.url}pictures/{key}/").status_code for key in (open_key, secret_key)]

    Work(lobby.stored, lobby.gm).change(illustrated)
    assert secrets_in(lobby.choose(lobby.ann, scenario.sides[0].key).text) == []
    assert seen_by(lobby.ann) == [200, 404]
    lobby.start()
    assert (seen_by(lobby.ann), seen_by(lobby.bob)) == ([200, 200], [200, 404])


def test_the_owners_export_carries_them_and_a_members_copy_verifies_without_them(tmp_path):
    scenario = world(sides=2)
    party = Party(RULESET, 2, scenario=scenario, options=Options(years=1))
    party.play_on()
    arrived = Arrived(exported(party, tmp_path))
    assert StoredScenario.objects.get(campaign=arrived.id).scenario == scenario
    assert [seat.arms_seed for seat in arrived.campaign.seats.all()] == [side.arms_seed for side in scenario.sides]
    with (path := tmp_path / "mine.zip").open("wb") as file:
        write_members_copy(party.visit("p1"), file)
    with zipfile.ZipFile(path) as copy:
        assert secrets_in("".join(copy.read(name).decode() for name in copy.namelist())) == []
    assert regnal("verify", path, "--json")["ok"]
    assert secrets_in(party.browser("p1").get(f"{party.url}briefing/").text) == [0]


def test_an_offer_leaves_the_secrets_out_unless_its_owner_puts_them_in():
    stored, other = saved(owner := new_person("Gwen")), new_person("Ann")
    share, file = f"{stored.get_absolute_url()}share/", f"/scenarios/listed/{stored.pk}.json"
    assert browser_of(other).get(file).status_code == 404
    for sent, secrets in [({}, []), ({"secrets": "on"}, [0, 1, 2])]:
        browser_of(owner).post(share, {"do": "offer"} | sent)
        assert secrets_in(browser_of(other).get(file).text) == secrets
        browser_of(other).post("/scenarios/", {"copy": stored.pk})
        assert secrets_in(other.scenarios.latest("saved").data) == secrets
    assert browser_of(other).get(stored.get_absolute_url()).status_code == 404
    write_data(owner, data := io.BytesIO())
    assert secrets_in(data.getvalue().decode()) == [0, 1, 2]
    browser_of(owner).post(share, {"do": "withdraw"})
    assert browser_of(other).get(file).status_code == 404
