"""The pages around a scenario, as a GM and a player meet them."""

from playwright.sync_api import expect

from scenarios import trials
from tests.harness.live import look
from tests.scenarios.worlds import Lobby, saved, world


def test_a_gm_takes_a_saved_scenario_and_tries_it_and_a_player_chooses_a_country(browser, monkeypatch):
    monkeypatch.setattr(trials, "COUNTS", (2,))
    lobby, scenario = Lobby(), world()
    scenario.options = {"years": "2"}
    saved(lobby.gm, scenario)
    gm, ann = browser.open(lobby.gm, lobby.url), browser.open(lobby.ann, lobby.url)
    look(gm, "lobby-rolled")
    gm.get_by_text("Change the world").click()
    gm.get_by_role("link", name="Take a saved scenario").click()
    look(gm, "choose", axe=True)
    gm.get_by_role("region", name="Three Crowns").get_by_role("button", name="Play on this").click()
    ann.get_by_role("button", name=f"Choose {scenario.sides[1].name}").click()
    expect(gm.locator("#sides .tag")).to_have_text("Ann")
    assert gm.locator("#world img").evaluate("image => image.decode().then(() => image.naturalWidth)") > 0
    look(gm, "lobby-scenario", axe=True)

    gm.get_by_role("button", name="Edit this world").click()
    gm.get_by_role("link", name="Story").click()
    look(gm, "story", axe=True)
    gm.get_by_label("Briefing", exact=True).fill("The old king")
    expect(gm.locator("#save-state")).to_have_text("All saved.")
    gm.get_by_label("Briefing", exact=True).fill("The old king has fled.")
    gm.get_by_role("link", name="Check", exact=True).click()
    expect(ann.locator("#world")).to_contain_text("The old king has fled.")
    gm.get_by_role("button", name="Try it with bots").click()
    expect(gm.locator("#trial")).to_contain_text("The bots played 2 games")
    look(gm, "check", axe=True)
    gm.get_by_role("link", name="Watch the first game").click()
    look(gm, "replay", axe=True)
    gm.get_by_role("link", name="Share").click()
    look(gm, "share")
    gm.get_by_role("link", name="Back to the lobby").click()
    gm.get_by_role("button", name="Start the campaign").click()

    ann.get_by_role("link", name="Read your briefing").click()
    expect(ann.locator("#sides .notice")).to_contain_text("hidden-1-words")
    look(ann, "briefing", axe=True)
    gm.goto("/scenarios/")
    look(gm, "catalogue", axe=True)
