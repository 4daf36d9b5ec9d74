"""The map editor in Chromium."""

import re

import pytest
from playwright.sync_api import expect

from scenarios import campaign_world
from tabletop import hexes
from tests.harness.live import look
from tests.harness.maps import tap_hex
from tests.scenarios.mapping import Editor, kept_channel, painted_isle
from tests.scenarios.worlds import Lobby
from tests.settlements.worlds import CHANNEL


def test_a_world_starts_from_a_picture_and_is_played_on_it(browser):
    lobby = Lobby()
    page = browser.open(lobby.gm, lobby.url)
    page.get_by_text("Change the world").click()
    page.get_by_role("button", name="Edit this world").click()
    editor = Editor(page, campaign_world.stored_for(lobby.campaign))
    page.get_by_role("link", name="New map").click()
    page.get_by_label("Picture").set_input_files(
        {"name": "ash.jpg", "mimeType": "image/jpeg", "buffer": painted_isle()}
    )
    editor.press("Use this picture")

    page.get_by_label("Hexes across").fill("18")
    page.keyboard.press("Tab")
    expect(page.get_by_label("Hexes down")).to_have_value("10")
    editor.drag([300, 260], [315, 260])
    assert editor.saved().map.backdrop.left == pytest.approx(-0.5, abs=0.05)
    editor.choose("2. Say what it shows")
    for terrain, hex in (("Sea", "A1"), ("Plains", "M5"), ("Forest", "G4")):
        editor.choose(terrain)
        editor.tap(hex)
        expect(page.locator(".stage-status")).to_contain_text(f"{hex} is {terrain.lower()}")
    editor.choose("Terrain", "Hills")
    editor.tap("K8")
    editor.choose("Picture", "Sea")
    editor.tap("R10")
    expect(page.locator(".stage-status")).to_contain_text("R10 is sea")
    assert not editor.saved().map.backdrop.shown
    page.get_by_label("Play on the picture").check()
    scenario = editor.saved()
    guessed = {hex: scenario.map.ground.terrain[hex] for hex in ("R1", "B9", "H3", "H4", "J7", "E7", "K8")}
    assert list(guessed.values()) == ["sea", "sea", "forest", "forest", "plains", "plains", "hills"]

    editor.choose("Places")
    for number, hex in enumerate(["E6", "N6", "J3", "I8", "M3"][: len(scenario.sides)], 1):
        editor.tap(hex)
        page.get_by_role("textbox", name="Name").fill(f"Ashby {number}")
        page.get_by_label("Held by").select_option(index=number)
    editor.choose("Borders")
    editor.press("Share out the rest")
    editor.saved()
    expect(page.locator("#verdict")).not_to_have_class(re.compile("bad"))
    page.get_by_role("link", name="Back to the lobby").click()
    page.get_by_role("button", name="Start the campaign").click()
    expect(page.locator("svg.hexmap")).to_be_visible()

    ann = browser.open(lobby.ann, lobby.url)
    picture = ann.locator("svg.hexmap image.hexmap-picture")
    assert ann.request.get(picture.get_attribute("href")).headers["content-type"].startswith("image/")
    expect(ann.locator("svg.hexmap g:has(image) ~ g").get_by_text("Ashby 1", exact=True)).to_be_visible()
    look(ann, "map-on-a-picture")
    ann.get_by_role("button", name="Picture", exact=True).click()
    expect(picture).to_be_hidden()

    page.goto(lobby.url + "rulings/new/")
    editor.press("Repaint a hex")
    tap_hex(page, "J7")
    expect(page.locator("select[data-hex-pick]")).to_have_value("J7")
    look(page, "map-ruling")


def test_a_gm_draws_with_a_mouse_and_a_keyboard(browser):
    editor = Editor.open(browser, kept_channel())
    page = editor.page
    editor.choose("Terrain", "Forest")
    editor.drag("A1", "A3")
    editor.choose("Hills", "Fill")
    editor.tap("K5")
    editor.choose("Marsh", "Wide")
    editor.tap("C6")
    editor.choose("Borders", "Normandy", "Fill")
    editor.tap("J4")
    editor.choose("Roads")
    editor.drag("I2", "K2")
    editor.choose("River")
    editor.tap("K4")
    editor.tap("H4")
    editor.choose("Places", "Settlement")
    editor.tap("K6")
    page.keyboard.type("<b>Caen")
    page.keyboard.press("Enter")
    editor.drag("C2", "B2", "B1")
    map = editor.saved().map
    assert map.grid.split("/") == [*["fpp~~~~~hhh"] * 3, "ppp~~~~~hhh", "pww~~~~~hhh", "pww~~~~~hhh"]
    assert (len(map.lands_of("france")), map.owners["B1"]) == (18, "england")
    assert (map.roads[0][::2], map.rivers[0][::3]) == (["I2", "K2"], ["K4", "H4"])
    assert {site.name: site.hex for site in map.sites} == {"Dover": "B1", "Calais": "I2", "Rye": "A4", "<b>Caen": "K6"}
    expect(page.locator(".stage svg").first).to_contain_text("<b>Caen")
    look(page, "map-editor", axe=True)

    # By keyboard alone: an island, and then a fault that leads to its place.
    editor.choose("Terrain", "Plains", "One hex")
    page.locator(".stage").focus()
    for key in ["ArrowRight"] * 4 + ["Enter", "Shift+ArrowDown"]:
        page.keyboard.press(key)
    expect(page.locator(".stage-status")).to_have_text("F2: plains, unclaimed.")
    editor.choose("Sea")
    editor.tap("A4")
    page.get_by_role("button", name="Show : Rye is in the sea").click()
    expect(page.locator(".map-chosen")).to_have_attribute("d", re.compile("^M-14.25 131"))
    page.keyboard.press("Control+z")
    assert set(editor.saved().map.ground.land) - set(map.ground.land) == {"F1", "F2"}
    expect(page.locator("#problems")).not_to_contain_text("in the sea")

    editor.choose("Move")
    page.get_by_label("Columns").fill("101")
    editor.press("Resize")
    expect(page.locator("#size-fault")).to_contain_text("100 by 100 hexes, not 101 by 6")
    page.get_by_label("Columns").fill("9")
    page.locator("#across").select_option("Left")
    editor.press("Resize")
    expect(page.locator(".stage-status")).to_contain_text("That cut off Dover, Rye.")
    assert [site.hex for site in editor.saved().map.sites] == ["G2", "I6"]
    page.reload()
    editor.press("Undo")
    assert editor.saved().map.sites == map.sites


def test_no_work_is_lost_to_a_lost_connection_a_closed_tab_or_another_gm(browser):
    stored = kept_channel()
    editor, other = Editor.open(browser, stored), Editor.open(browser, stored)
    context, address = editor.page.context, editor.page.url
    context.route("**/map/data/", lambda route: route.abort())
    editor.choose("Terrain", "Forest")
    editor.tap("A1")
    expect(editor.page.locator("#trouble")).to_contain_text("Your work is kept in this browser")
    editor.page.close()
    context.unroute("**/map/data/")
    other.choose("Terrain", "Hills")
    other.tap("B1")
    other.saved()
    editor.page = context.new_page()
    editor.page.goto(address)
    assert editor.saved().map.grid.startswith("fhp~")
    other.tap("C1")
    assert other.saved().map.grid.startswith("fhh~")


def test_britain_is_picked_from_the_world_and_painted_on_a_phone(browser):
    editor = Editor.open(browser, kept_channel(), touch=True, path="map/earth/")
    page = editor.page
    expect(page.locator("#earth-land")).to_be_attached()
    editor.drag([-900, -3700], [0, -3000], [700, -1800])  # A rough box, on which the view closes in.
    editor.drag([-440, -2980], [0, -2600], [160, -2260])
    expect(page.locator("#about")).to_contain_text("30 by 31 hexes")
    look(page, "map-earth", axe=True)
    editor.press("Make this map")
    ground = editor.saved().map.ground
    assert len([region for region in hexes.regions(ground.land) if len(region) > 50]) == 2

    editor.choose("Forest")
    left, right = editor.points("R20", "U20")
    editor.touch("Start", left)
    editor.touch("Start", left, right)
    editor.touch("Move", (left[0] - 30, left[1]), (right[0] + 30, right[1]))
    editor.touch("End")
    near, far = editor.points("R20", "U20")
    assert far[0] - near[0] == pytest.approx(right[0] - left[0] + 60, rel=0.05)
    editor.drag("S19", "S21")
    assert [hex for hex, kind in editor.saved().map.ground.terrain.items() if kind == "forest"] == ["S19", "S20", "S21"]
    editor.press("Undo")
    assert editor.saved().map.grid == ground.grid
    editor.press("Undo")
    assert editor.saved().map.grid == CHANNEL
