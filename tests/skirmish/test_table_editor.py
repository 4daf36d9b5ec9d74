"""The table editor in Chromium."""

import base64

import pytest
from playwright.sync_api import expect

from campaigns import games, lobby
from campaigns.change import locked
from scenarios import keeping
from skirmish.rules import RULES
from skirmish.rules.blank import blank
from skirmish.rules.scenario import Scenario
from skirmish.rules.shipped import standard
from tabletop.setup import Setup
from tests.harness.live import look, press
from tests.harness.party import new_person
from tests.scenarios.mapping import Editor
from tests.scenarios.worlds import png
from tests.skirmish.tapping import TO_SCREEN
from tests.skirmish.test_battle_maps import written


class Table(Editor):
    """Its places are in inches."""

    def points(self, *places):
        return super().points(*([x * 10, y * 10] for x, y in places))

    def keys(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    @property
    def name(self):
        return self.page.get_by_role("textbox", name="Name")

    @property
    def status(self):
        return self.page.locator(".stage-status")


def two_bands():
    def band(key):
        return [{"key": key, "name": key.capitalize(), "quality": 8, "figures": [{"troop": "spearman", "count": 4}]}]

    troops = {"spearman": {"name": "Spearman", "weapon": "spear"}}
    forces = {"troops": troops, "attackers": band("raiders"), "defenders": band("militia")}
    return Scenario.model_validate({"name": "Two bands", "terrain": {}, "victory": {}, **forces})


def opened(browser, scenario, touch=False, path="table/"):
    return Table.open(browser, keeping.keep(games.hosted(RULES.key), scenario, new_person("Gwen")), touch, path)


def in_a_lobby(browser, scenario):
    """Gwen runs it and has its only seat."""
    gm, game = new_person("Gwen"), games.hosted(RULES.key)
    with locked(lobby.create_campaign(gm, Setup.new(RULES), "The crossing").pk) as draft:
        stored = keeping.keep(game, scenario, gm, draft.campaign)
        lobby.add_seat(draft, gm.name, gm)
    table = Table(browser.open(gm, draft.campaign.get_absolute_url()), stored)
    table.press("Edit this scenario")
    return table


def begin(table):
    table.page.get_by_role("link", name="Back to the lobby").click()
    table.page.get_by_role("button", name="Start the campaign").click()
    expect(table.page.locator("body[data-connected]")).to_be_attached()
    press(table.page, table.page.get_by_role("button", name="Seal the deployment").first)
    expect(table.page.locator(".ask h2", has_text="Orders for turn 1")).to_be_attached()


def march(page, place):
    page.evaluate("document.getElementById('raid-skip').click()")
    page.locator("#raid-table").scroll_into_view_if_needed()
    page.mouse.click(*page.evaluate(TO_SCREEN, place))
    press(page, page.locator("#raid-console").get_by_role("button", name="Seal the orders"))


def test_a_table_with_a_river_and_a_bridge_is_drawn_and_played_against_a_bot_and_the_objective_decides_it(browser):
    table = in_a_lobby(browser, two_bands())
    page = table.page
    page.get_by_role("link", name="New table").click()
    page.get_by_label("Width").fill("30")
    page.get_by_label("Depth").fill("60")
    table.press("Start blank")
    table.choose("River")
    table.drag((0, 38), (8, 40), (22, 40), (30, 42))
    table.choose("Bridge")
    table.tap((15, 40))
    table.name.fill("The Old Bridge")
    table.choose("Places", "Place to hold")
    table.tap((15, 40))
    table.name.fill("the old bridge")
    page.get_by_label("Counts at once").check()
    terrain = table.saved().terrain
    assert (terrain.rivers[0].points[0][0], terrain.rivers[0].points[-1][0]) == (0, 30)
    assert terrain.places()["old-bridge"] == pytest.approx((15, 40), abs=0.2)
    look(page, "table-editor", axe=True)

    begin(table)
    march(page, (15, 40))
    expect(page.get_by_role("region", name="Lately")).to_contain_text("The attackers win: they hold the old bridge.")
    look(page, "table-decided")


def test_a_finger_draws_moves_reshapes_and_deletes_and_a_smaller_table_keeps_everything_on(browser):
    table = opened(browser, two_bands(), touch=True)
    table.choose("Build", "Stone wall")
    for corner in ((4, 8), (20, 8), (20, 20)):
        table.tap(corner)
    table.press("Finish")
    table.choose("Gate")
    table.tap((12, 8))
    table.choose("House")
    table.drag((38, 26), (41, 28), (45, 31))
    table.choose("Ground", "Woods")
    table.drag((4, 24), (10, 28), (16, 34))
    table.choose("Road")
    table.drag((0, 2), (48, 5))
    table.choose("Select")
    table.drag((20, 14), (21, 15), (22, 17))
    table.drag((22, 23), (24, 24), (28, 23))
    terrain = table.saved().terrain
    assert terrain.walls[0].points[2] == pytest.approx((28, 23), abs=0.3)
    assert terrain.gates[0].points[0] == pytest.approx((12.5, 11), abs=0.3)
    look(table.page, "table-editor-by-touch")

    table.press("Delete")
    assert (table.saved().terrain.walls, table.saved().terrain.gates) == ((), ())
    table.press("Undo")
    assert table.saved().terrain == terrain

    table.choose("Table")
    table.page.get_by_label("give cover within").fill("2")
    table.page.get_by_label("Width, in inches").last.fill("32")
    table.press("Resize")
    expect(table.status).to_contain_text("Moved or cut to stay on it: Road 1, House 1.")
    smaller = table.saved().terrain
    assert smaller.buildings[0].points[0] == pytest.approx((25, 26), abs=0.3)
    assert smaller.roads[0].points[-1] == pytest.approx((32, 4), abs=0.3)
    assert smaller.shelter == 2
    assert (smaller.width, smaller.walls, smaller.areas) == (32, terrain.walls, terrain.areas)


def test_the_raid_is_edited_by_keyboard_and_a_fault_is_shown_in_its_place(browser):
    table = opened(browser, standard("regalia-raid"))
    page = table.page
    page.get_by_label("Go to").select_option("prize:")
    page.locator(".stage").focus()
    table.keys("Shift+ArrowDown", "Shift+ArrowDown")
    expect(page.locator("#verdict")).to_have_text("1 fault")
    expect(page.locator(".table-fault")).to_have_count(1)
    look(page, "table-editor-raid", axe=True)
    table.keys("Shift+ArrowDown", "Shift+ArrowDown")
    assert table.saved().parts.prize.at == (32.6, 33.6)
    expect(page.locator("#verdict")).to_have_text("No faults")

    page.get_by_label("Go to").select_option("pens:west-pen")
    page.locator(".stage").focus()
    table.keys(",", "Shift+ArrowUp")
    table.choose("Build", "Tower")
    page.locator(".stage").focus()
    table.keys(*["ArrowDown"] * 5, "Enter", *["ArrowRight", "ArrowDown"] * 3, "Enter", "Enter")
    terrain = table.saved().terrain
    assert terrain.pens[0].guards == ((17.8, 30.5),)
    xs = [x for x, _ in terrain.buildings[-1].points]
    assert (terrain.buildings[-1].kind, min(xs), max(xs)) == ("tower", 17.8, 20.8)


def test_a_battle_map_is_uploaded_after_a_slip_and_undo_brings_the_old_table_back(browser):
    table = opened(browser, two_bands(), path="table/new/")
    page, whole = table.page, written(image=base64.b64encode(png("tan")).decode())
    for data in (whole[:200], whole):
        expect(page.get_by_role("alert").filter(has_text="cut short")).to_have_count(int(data is whole))
        page.get_by_label("Map file").set_input_files({"name": "inn.uvtt", "mimeType": "text/plain", "buffer": data})
        table.press("Use this map")
    expect(page.get_by_text("10 by 8 inches, with 1 wall and 1 door")).to_be_visible()
    assert page.request.get(page.locator(".stage image").get_attribute("href")).ok
    table.press("Undo")
    assert table.saved() == two_bands()


def test_a_units_place_goes_with_its_zone_when_the_table_is_resized(browser):
    scenario = blank()
    scenario.attackers[0].at = (12, 33)
    table = opened(browser, scenario)
    table.choose("Table")
    table.page.get_by_label("Depth, in inches").last.fill("60")
    table.press("Resize")
    expect(table.status).to_contain_text("Southern swords")
    assert table.saved().attackers[0].at == (12, 57)
