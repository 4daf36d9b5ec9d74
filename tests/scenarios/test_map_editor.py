"""The map editor in Chromium."""

import re

import pytest
from playwright.sync_api import expect

from tabletop import hexes
from tests.harness.live import look
from tests.scenarios.mapping import Editor, kept_channel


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
    editor.press("Undo")
    assert editor.saved().map.grid == ground.grid
