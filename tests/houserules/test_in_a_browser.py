from playwright.sync_api import expect

from tests.harness.live import look, press
from tests.harness.party import Party


def test_a_gm_edits_a_table_and_imports_another_and_a_player_sees_both(browser):
    party = Party("fandonia")
    rules = f"{party.url}rules/"
    gm, player = browser.open(party.gm, f"{rules}edit/hearing/"), browser.open(party.people["p1"], rules)
    row = gm.get_by_role("group", name="Row 1", exact=True)
    row.get_by_label("Result").fill("Laughed out of court")
    party.edit(lambda game: None)
    expect(gm.locator("#page")).to_have_attribute("data-revision", str(party.campaign.revision))
    row.get_by_role("button", name="Add an effect").click()
    expect(row.get_by_label("Result")).to_have_value("Laughed out of court")
    gm.get_by_label("Name", exact=True).fill("The bench")
    gm.reload()
    expect(gm.locator("#editor")).to_contain_text("This is as you left it")
    expect(gm.get_by_label("Name", exact=True)).to_have_value("The bench")
    gm.get_by_role("button", name="Save").click()
    expect(gm.get_by_role("alert")).to_contain_text("Fill this in.")
    look(gm, "editor")
    row.get_by_role("combobox").last.select_option("card")
    row.get_by_label("Result").press("Enter")
    expect(player.locator("#changes")).to_contain_text("→ “Laughed out of court”")

    gm.goto(f"{rules}import/")
    gm.get_by_label("Or paste its lines").fill("d6 Weather\n1–5 -- Rain\n6 -- More rain")
    gm.get_by_role("button", name="Preview").click()
    expect(gm.get_by_role("row", name="Rain 83.3%")).to_be_visible()
    look(gm, "preview")
    gm.get_by_role("button", name="Keep the table").click()
    expect(player.get_by_role("link", name="Weather")).to_be_visible()
    look(player, "contents")
    player.goto(f"{party.url}talk/")
    player.get_by_label("Roll on a table").select_option("Weather")
    press(player, player.get_by_role("button", name="Send"))
    expect(player.locator(".roll")).to_contain_text("1d6 on Weather")
