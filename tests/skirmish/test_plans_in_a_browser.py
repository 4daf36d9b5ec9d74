import re

import pytest
from playwright.sync_api import expect

from tests.harness.live import look, press
from tests.harness.party import Party
from tests.skirmish.tapping import Player
from tests.skirmish.test_battlefield import army, order, staged


def battle(way, **details):
    setup = staged(order(defenders=army("Caria", troops=7), **details), way)
    return Party("regalia-raid", 2, options=setup.options, scenario=setup.scenario)


def test_both_sides_tap_out_a_plan_and_watch_the_whole_battle(browser):
    party = battle("plans", terrain="forest", river=True)
    lydia, caria = Player(browser, party, "p1", touch=True), Player(browser, party, "p2", color_scheme="dark")

    lydia.button("Cavalry of Lydia").click()
    lydia.tap((31, 32), (30, 15))
    lydia.button("Bold").click()
    expect(lydia.page.get_by_label("Cavalry of Lydia: goes by")).not_to_have_value("")
    rider = lydia.figures("cavalry-of-lydia-1").first
    expect(rider).to_have_attribute("transform", re.compile(r"translate\(3\d\d"))
    look(lydia.page, "plan", axe=True)
    lydia.seal("Seal the plan")

    starts = caria.page.get_by_label("Archers of Caria: starts at")
    starts.fill("18/30")
    expect(caria.page.locator("#raid-hint")).to_contain_text("Archers of Caria must start in the lit zone")
    caria.seal("Seal the plan")
    expect(caria.page.locator("[data-faults]")).to_contain_text("Archers of Caria must deploy in")
    look(caria.page, "plan-refused")
    starts.fill("18/10")
    caria.seal("Seal the plan")

    expect(lydia.page.locator("#raid-act")).to_contain_text("Turn 1", timeout=20_000)
    expect(lydia.page.locator("#raid-over")).to_be_attached()
    look(lydia.page, "plan-playing")
    lydia.page.get_by_role("button", name="Skip to the end").click()
    expect(lydia.page.locator("#raid-over")).to_contain_text("Lydia's troops lose")
    look(lydia.page, "plan-over")
    plan = party.game.table.state.units["cavalry-of-lydia"].plan
    assert (plan.stance, plan.post) == ("bold", pytest.approx((30, 15), abs=0.3))

    caria.page.goto(caria.page.url + "watch/")
    expect(caria.page.locator("#raid-act")).to_contain_text("Turn 1")
    caria.page.get_by_role("button", name="Skip to the end").click()
    look(caria.page, "plan-watched", axe=True)


def test_online_a_player_gives_an_order_and_then_hands_the_rest_to_the_bot(browser):
    party = battle("online", terrain="hills", walls=2, assault=True)
    party.play("p2", "hand_over")
    lydia = Player(browser, party, "p1", touch=True)
    lydia.seal("Seal the plan")

    lydia.reach("Orders for turn 1")
    lydia.button("Bows of Lydia").click()
    lydia.tap((10, 22))
    look(lydia.page, "online-orders")
    lydia.seal()

    lydia.reach("Orders for turn 2")
    assert not party.game.table.state.units["bows-of-lydia"].plan
    lydia.page.locator("summary", has_text="Hand the rest to your bot").click()
    look(lydia.page, "online-hand-over")
    press(lydia.page, lydia.page.get_by_role("button", name="Hand the rest to your bot"))
    expect(lydia.page.locator("#raid-over")).to_be_attached(timeout=20_000)
