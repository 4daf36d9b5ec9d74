"""A finger on a phone gives the order that the screen promised."""

from playwright.sync_api import expect

from skirmish.rules.tables import Options
from tests.harness.live import look
from tests.harness.party import Party
from tests.skirmish.tapping import Player

TUTORIAL = Options(scenario="toll-bell")


def test_the_tutorial_by_touch(browser):
    party = Party("regalia-raid", 2, options=TUTORIAL)
    party.play("p2", "deploy")
    player = Player(browser, party, "p1", touch=True)
    page, hint = player.page, player.page.locator("#raid-hint")
    page.set_viewport_size({"width": 360, "height": 720})
    expect(page.locator("#raid-lesson")).to_be_in_viewport(ratio=1)

    player.tap((18, 27))
    player.button("Fowlers").click()
    player.tap((5, 16))
    player.button("Boatmen").click()
    player.tap((2, 15))
    expect(player.button("Fowlers")).to_have_attribute("aria-pressed", "true")
    expect(page.get_by_label("Boatmen", exact=True)).to_have_value("ferry")
    expect(page.locator("#raid-lesson")).to_be_in_viewport(ratio=1)
    player.seal("Seal the plan")

    player.reach("Orders for turn 1")
    raid = party.game.table.state
    player.tap(next(each.at for each in raid.members("gang", "asleep")))
    expect(player.field("orders.0.at")).to_have_value("gang")
    player.button("Dynamite").click()
    player.tap((14.2, 11))
    expect(player.field("orders.0.to")).to_have_value("13/11")
    expect(hint).to_contain_text("of stockade")
    player.button("Sneak").click()
    player.tap((30, 6))
    expect(hint.locator(".raid-warning").first).to_contain_text("Rolls to pass")
    player.button("Fowlers").click()
    player.tap((5, 16))
    expect(hint).to_contain_text("this turn, before anyone moves")
    look(page, "raid-tutorial-orders", axe=True)
    player.seal()

    expect(page.locator("#raid-show")).to_be_visible()
    expect(page.locator("#raid-state")).to_be_hidden()
    expect(page.locator("#news")).to_be_hidden()
    player.reach("Orders for turn 2")
    expect(page.locator("#news")).to_be_in_viewport()

    page.reload()
    expect(player.button("Watch turn 1")).to_be_visible()
    expect(player.button("Sneak")).to_have_attribute("aria-pressed", "true")
    player.tap((29, 3))
    expect(player.field("orders.0.do")).to_have_value("sneak")


def test_in_a_team_ones_own_units_are_marked_and_a_tap_on_a_camp_moves_nobody(browser):
    party = Party("regalia-raid", 4)
    player = Player(browser, party, "p3")
    page, beds = player.page, player.page.locator("[data-quarters] select")
    before = beds.evaluate_all("beds => beds.map((bed) => bed.value)")
    quarters = {each.key: each.at for each in party.game.table.tables.scenario.terrain.quarters}
    player.button("Riflemen").click()
    player.tap(quarters[page.get_by_label("Spearmen sleeps at").input_value()])
    assert beds.evaluate_all("beds => beds.map((bed) => bed.value)") == before
    player.button("Swap camps with Riflemen").click()
    assert beds.evaluate_all("beds => beds.map((bed) => bed.value)") == [*before[:-2], before[-1], before[-2]]
    player.seal("Deploy")

    expect(page.get_by_role("heading", name="Deploy the defenders")).to_have_count(0)
    raid = party.game.table.state
    mine = [figure for figure in raid.figures.values() if raid.units[figure.unit].seat == "p3"]
    expect(page.locator("#raid-table .raid-own")).to_have_count(len(mine))
    expect(page.locator("#raid-below .tag", has_text="Yours")).to_have_count(3)
    look(page, "raid-team")
