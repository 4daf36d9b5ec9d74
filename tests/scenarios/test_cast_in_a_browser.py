from playwright.sync_api import expect

from scenarios.models import StoredScenario
from tests.harness.live import look
from tests.scenarios.worlds import Lobby, png


def test_a_gm_writes_a_cast_that_is_saved_as_it_is_typed(browser):
    lobby = Lobby(ruleset="fandonia")
    page = browser.open(lobby.gm, lobby.url, width=360)
    page.get_by_text("Change the world").click()
    page.get_by_role("button", name="Edit this world").click()
    state, first = page.locator("#save-state"), page.locator(".side").first

    first.get_by_label("Name").fill("House Ash")
    first.get_by_label("Noble").fill("")
    page.get_by_label("Realm").fill("Lune")
    expect(state).to_have_text("All saved.")
    assert first.get_by_label("Noble").get_attribute("placeholder").endswith(" Ash")
    expect(page.get_by_label("Realm")).to_be_focused()
    look(page, "cast", axe=True)

    # What was typed just before a link is followed is saved too.
    page.get_by_label("First year").fill("1604")
    first.get_by_role("link").click()
    page.get_by_text("Prestige and Influence").click()
    page.get_by_label("Prestige").fill("lots")
    page.get_by_label("Influence").fill("25")
    expect(page.locator(".box .fault")).to_have_text("Write a whole number.")
    page.context.set_offline(True)
    page.get_by_label("Prestige").fill("14")
    page.get_by_label("Influence").focus()
    expect(state).to_contain_text("Not saved yet")
    page.context.set_offline(False)
    page.get_by_text("Goals", exact=True).click()
    page.get_by_role("button", name="Add a goal").click()
    expect(page.get_by_label("Goal", exact=True)).to_be_focused()
    page.get_by_label("Goal", exact=True).select_option("Grow rich")
    page.get_by_label("How many").fill("30")
    page.get_by_text("Arms", exact=True).click()
    page.get_by_role("radio").nth(3).check()
    look(page, "cast-side", axe=True)
    page.get_by_label("Or a picture of your own").set_input_files(
        {"name": "arms.png", "mimeType": "image/png", "buffer": png("teal")}
    )
    expect(page.get_by_text("It bears your picture")).to_be_visible()
    expect(state).to_have_text("All saved.")

    scenario = StoredScenario.objects.get().scenario
    house = scenario.sides[0]
    assert (scenario.realm, scenario.year, house.name, house.pp, house.ip) == ("Lune", 1604, "House Ash", 14, 25)
    assert [(goal.kind, goal.number) for goal in house.goals] == [("influence", 30)]
    assert house.arms.startswith(f"{house.key} ")
    assert house.arms_picture
