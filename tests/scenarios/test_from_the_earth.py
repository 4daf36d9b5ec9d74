"""From an idea to a year's play, by the screens alone."""

import math

from playwright.sync_api import expect

from campaigns import storage
from campaigns.models import Campaign
from scenarios.mapping.globe import TO_A_DEGREE
from scenarios.models import StoredScenario
from tabletop.earth import Sheet
from tests.harness.live import look, press
from tests.harness.party import new_person
from tests.scenarios.mapping import Editor

# Each country's ruler, and its capital with that city's longitude and latitude.
COUNTRIES = {
    "Normandy": ("William", "Rouen", (1.1, 49.2)),
    "England": ("Harold", "Winchester", (-1.3, 51.3)),
    "Leinster": ("Diarmait", "Ferns", (-7.2, 52.9)),
}


def on_the_globe(longitude, latitude):
    return [longitude * TO_A_DEGREE, -math.degrees(math.asinh(math.tan(math.radians(latitude)))) * TO_A_DEGREE]


def test_three_countries_on_a_piece_of_the_earth_play_a_year_with_a_landing(browser):
    page = browser.open(new_person("Gwen"), "/games/civilized/new/")
    page.get_by_label("I play too").check()
    page.get_by_text("Change the rules").click()
    page.get_by_label("Countries", exact=True).fill("3")
    page.get_by_label("Winter storms").uncheck()
    page.get_by_role("button", name="Create the campaign").click()
    Campaign.objects.update(secret="5e" * 32)
    page.get_by_text("Change the world").click()
    page.get_by_role("button", name="Edit this world").click()
    editor = Editor(page, StoredScenario.objects.get())

    page.get_by_role("link", name="New map").click()
    page.get_by_role("link", name="Choose a box").click()
    page.get_by_label("Hexes across").fill("18")
    editor.drag(on_the_globe(-12, 56), on_the_globe(-4, 52), on_the_globe(5, 47))
    expect(page.locator("#about")).to_contain_text("18 by")
    sheet = Sheet.over(
        *(float(page.locator(f"#id_{edge}").input_value()) for edge in ("west", "south", "east", "north")), 18
    )
    editor.press("Make this map")

    editor.choose("Places")
    for number, (_, capital, place) in enumerate(COUNTRIES.values(), 1):
        editor.tap(sheet.hex_at(*place))
        page.get_by_role("textbox", name="Name").fill(capital)
        page.get_by_label("Held by").select_option(index=number)
    editor.choose("Borders")
    editor.press("Share out the rest")
    editor.saved()
    look(page, "earth-map")

    page.get_by_role("link", name="Cast", exact=True).click()
    for number, (country, (ruler, _, _)) in enumerate(COUNTRIES.items()):
        card = page.locator(".side").nth(number)
        card.get_by_label("Name", exact=True).fill(country)
        card.get_by_label("Ruler", exact=True).fill(ruler)
    look(page, "earth-cast")
    page.get_by_role("link", name="and more of England").click()
    page.locator("details", has=page.get_by_label("Warships")).locator("summary").click()
    page.get_by_label("Warships").fill("0")
    page.get_by_label("Transports").focus()
    expect(page.locator("#save-state")).to_have_text("All saved.")

    page.get_by_role("link", name="Back to the lobby").click()
    page.get_by_role("button", name="Choose Normandy").click()
    page.get_by_role("button", name="Start the campaign").click()
    page.get_by_text("War and favours").click()
    page.get_by_label("Muster").check()
    press(page, page.get_by_role("button", name="Give the spring's orders"))
    summer, spring = (
        page.get_by_role("heading", name="Summer orders"),
        page.locator(".banner", has_text="Spring, year 2"),
    )
    play_until(page, summer)
    page.locator("[name=march]").select_option("winchester")
    page.get_by_label("By sea").check()
    page.get_by_label("Invade").check()
    look(page, "earth-summer")
    press(page, page.get_by_role("button", name="Give marching orders"))
    play_until(page, spring)

    page.goto(page.url.partition("#")[0] + "journal/?after=0")
    expect(page.locator("main")).to_contain_text("lands the army of Normandy")
    world = storage.load_game(Campaign.objects.get()).table.state.world
    for country in world.countries.values():
        ruler, capital, place = COUNTRIES[country.name]
        assert ruler in [person.name for person in country.people.values()]
        assert world.cities[capital.lower()].hex == sheet.hex_at(*place)
    assert world.map.by_land(world.cities["rouen"].hex, world.cities["winchester"].hex) is None


def play_until(page, wanted):
    """Whatever else is asked meanwhile gets its plainest answer."""
    answer = page.locator(".ask.awaited form button.primary").first
    expect(wanted.or_(answer).first).to_be_visible()
    while not wanted.count():
        press(page, answer)
        expect(wanted.or_(answer).first).to_be_visible()
