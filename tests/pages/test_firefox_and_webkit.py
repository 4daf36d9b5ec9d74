"""The main jobs in the other two engines, at a phone's width. Any script error fails the test."""

import pytest

from campaigns import games, lobby
from campaigns.change import locked
from scenarios import keeping
from scenarios.models import StoredScenario
from skirmish.rules import RULES as SKIRMISH
from tabletop.setup import Setup
from tests.battles.civilized import countries, on_the_march
from tests.harness import maps, webdriver
from tests.harness.live import LiveServer
from tests.harness.party import PASSWORD, Party, new_person
from tests.harness.programs import eventually
from tests.harness.watched import Watched
from tests.pictures.test_decoding import HEIC
from tests.scenarios import mapping
from tests.skirmish.field import stony_field
from tests.skirmish.tapping import TO_SCREEN
from tests.skirmish.test_table_editor import two_bands

pytestmark = pytest.mark.browser
HAS_VALUE = "(selector, value) => document.querySelector(selector).value === value"


@pytest.fixture
def server(transactional_db):
    running = LiveServer(Watched())
    yield running
    running.stop()


# One test does every job, since starting a browser costs more than any of them.
@pytest.mark.parametrize("start", [webdriver.firefox, webdriver.webkit])
def test_the_main_jobs(start, server, tmp_path):
    with start(tmp_path, server) as phone:
        join_and_seal(phone)
        tap_a_map_and_see_the_armies_meet(phone)
        deploy_by_tapping(phone)
        draw_a_map(phone)
        draw_a_table(phone)
        write_and_send_a_picture(phone)
        assert phone.errors == []

        phone.run("() => document.body.insertAdjacentHTML('afterbegin', '<button data-copy=nothing>Copy</button>')")
        phone.press("[data-copy=nothing]")
        assert "TypeError" in eventually(lambda: phone.errors, "an error made on purpose to be noticed")[0]


def join_and_seal(phone):
    gm, rules = new_person("Gwen"), games.hosted("wager").rules
    campaign = lobby.create_campaign(gm, Setup.new(rules), "The trial")
    with locked(campaign.pk) as draft:
        lobby.add_seat(draft, gm.name, gm)
    phone.open(gm, campaign.get_absolute_url())
    link = phone.run("(box) => new URL(box.value).pathname", phone.find("input[readonly]"))

    phone.open(None, link)
    for name, text in {"name": "Ann", "email": "ann@example.org", "password": PASSWORD}.items():
        phone.type(f"[name={name}]", text)
    phone.look("join")
    phone.press("button", "Take a seat")
    phone.find("body[data-connected] #seats", "Ann")
    with locked(campaign.pk) as draft:
        lobby.start(draft, gm)
    phone.type("[name='on.odd']", "6")
    phone.press("[data-verb=stake] button.primary", "Stake")
    phone.find(".sealed", "Odd 6")
    phone.look("sealed")


def tap_a_map_and_see_the_armies_meet(phone):
    party = on_the_march("table")
    world, (_, enemy) = party.game.table.state.world, countries(party.game)
    capital = world.cities[enemy.capital]
    phone.open(party.people["p1"], party.url)
    phone.drag(phone.run(maps.ON_SCREEN, phone.find("body[data-connected] svg.hexmap"), capital.hex))
    phone.until(HAS_VALUE, "[name=march]", capital.key)
    phone.find(".preview", capital.name)  # It moves the button as it comes, and a press would then miss.
    phone.look("map")
    phone.run("(choice, value) => choice.value = value", phone.find("[name=march]"), enemy.key)
    phone.press("button", "Give marching orders")
    phone.find(".sealed")
    party.play("p2", "campaign")
    phone.find(".battle-waiting", enemy.name)


def deploy_by_tapping(phone):
    party = Party(SKIRMISH.key, 2, scenario=stony_field())
    phone.open(party.people["p2"], party.url)
    phone.press("body[data-connected] #raid-console button", "Archers")
    phone.run("(table) => table.scrollIntoView({ block: 'center' })", phone.find("#raid-table"))
    phone.drag(phone.run(TO_SCREEN, [20, 20]))
    phone.find("#raid-hint", "That is outside their zone")
    phone.look("deploying")


def draw(phone, stored, path, tool, places):
    """Returns the scenario once the server has the change."""
    phone.open(stored.owner, stored.get_absolute_url() + path)
    for label in tool:
        phone.press(".editor label:has([type=radio])", label)
    phone.drag(*phone.run(mapping.ON_SCREEN, phone.find(".stage svg"), places))
    phone.until("() => !document.getElementById('undo').disabled")
    phone.find("#saving", "Saved")
    phone.look(f"{path.strip('/')}-editor")
    return StoredScenario.objects.get(pk=stored.pk).scenario


def draw_a_map(phone):
    scenario = draw(phone, mapping.kept_channel(), "map/", ["Terrain", "Forest"], ["A1", "A2", "A3"])
    assert [row[0] for row in scenario.map.grid.split("/")] == list("fffppp")


def draw_a_table(phone):
    stored = keeping.keep(games.hosted(SKIRMISH.key), two_bands(), new_person("Gwen"))
    scenario = draw(phone, stored, "table/", ["Build", "House"], [[100, 100], [140, 130], [200, 180]])
    assert scenario.terrain.buildings[0].points[0] == pytest.approx((10, 10), abs=0.5)


def write_and_send_a_picture(phone):
    party = Party("wager", 2)
    phone.open(party.people["p1"], f"{party.url}talk/new/")
    phone.find("editor-tools")
    phone.press("label", "Bob")
    phone.type("textarea[data-editor]", "Shall we **both** back odd?")
    phone.press("button", "Send")
    phone.find("#posts strong", "both")
    phone.until("() => !Object.keys(localStorage).some((key) => key.startsWith('writing'))")
    phone.look("talk")

    phone.open(party.people["p1"], f"{party.url}pictures/")
    phone.type("[type=file]", str(HEIC))
    phone.press("button", "Save the arms")
    phone.find("#flash", "now bears these")
    phone.until("(picture) => picture.naturalWidth", phone.find("img.arms"))
    phone.look("picture")
