import re

import pytest
from playwright.sync_api import expect

from skirmish.rules.tables import Options
from tests.harness.live import look, press
from tests.harness.party import Party
from tests.skirmish.tapping import Player

PAUSE_AT_THE_FIRST_DICE = """() => {
    const dice = document.getElementById("raid-dice");
    new MutationObserver((_, observer) => {
        if (!dice.querySelector(".face")) return;
        observer.disconnect();
        document.getElementById("raid-pause").click();
    }).observe(dice, { childList: true });
}"""


def place_of(party, key):
    return party.game.table.state.figures[key].at


def test_deployment_and_three_turns_by_tapping_the_table_through_the_alarm(browser):
    party = Party("regalia-raid", 2)
    raider, keeper = Player(browser, party, "p1"), Player(browser, party, "p2", touch=True, color_scheme="dark")

    keeper.button("Riflemen").click()
    keeper.tap((41.5, 9), (41, 48))
    keeper.button("Swap camps with Riflemen").click()
    expect(keeper.page.get_by_label("Riflemen sleeps at")).to_have_value("millers")
    expect(keeper.page.get_by_label("River trail is watched")).to_have_value("riflemen")
    look(keeper.page, "raid-deploy")
    keeper.seal("Deploy")

    raider.reach("Plan the raid")
    raider.button("All").click()
    raider.tap((20, 63))
    raider.button("Adventurers").click()
    raider.tap((31, 61))
    expect(raider.page.get_by_label("Adventurers", exact=True)).to_have_value("ford")
    look(raider.page, "raid-plan")
    raider.seal("Seal the plan")

    raider.reach("Orders for turn 1")
    raider.button("Sneak").click()
    raider.tap((20, 54))
    raider.button("Adventurers").click()
    raider.tap((30.6, 62.6))
    raider.seal()

    raider.reach("Orders for turn 2")
    assert place_of(party, "king")[1] < 64
    expect(keeper.page.locator("#raid-state")).to_contain_text("Turn 2")
    expect(keeper.figures("warrior")).to_have_count(0)
    assert "Gerald" not in keeper.page.content()
    raider.tap(place_of(party, "gerald"))
    raider.button("Fire").click()
    raider.tap((32, 55))
    expect(raider.page.locator("#raid-hint")).to_contain_text("A gunshot raises the alarm")
    look(raider.page, "raid-orders-in-the-mist")
    raider.seal()

    for player in (raider, keeper):
        player.reach("Orders for turn 3")
        expect(player.page.locator("#raid-state")).to_contain_text("Alarm raised")
    raider.page.evaluate(PAUSE_AT_THE_FIRST_DICE)
    raider.button("Watch turn 2").click()
    expect(raider.button("Play")).to_be_visible()
    expect(raider.page.locator("#raid-dice .face").first).to_be_visible()
    look(raider.page, "raid-playback")
    raider.reach("Orders for turn 3")

    units = ["Topu's escort", "Ruba's escort", "Caravan guards", "Camp guards", "Riflemen", "Spearmen"]
    first = keeper.page.locator("#raid-units [aria-pressed=true]").inner_text()
    for index, unit in enumerate(sorted(units, key=lambda unit: unit != first)):
        if index:
            keeper.button(unit).click()
        keeper.tap((31 + index * 0.7, 44.5))
    expect(keeper.page.locator("#raid-units [data-done]")).to_have_count(6)
    look(keeper.page, "raid-defenders-orders", axe=True)
    keeper.seal()
    assert keeper.taps <= 12
    look(keeper.page, "raid-sealed")

    raider.tap(place_of(party, "king"), (32.6, 29.6))
    expect(raider.field("orders.0.do")).to_have_value("take")
    expect(raider.page.locator("#raid-scene")).to_contain_text(re.compile(r"\d turns"))
    look(raider.page, "raid-orders")
    raider.seal()
    raider.reach("Orders for turn 4")
    raid = party.game.table.state
    assert (raid.alarm, raid.units["royals"].command.do, raid.units["riflemen"].command.do) == (2, "take", "go")


def test_by_keyboard_with_zoom_waypoints_single_figures_and_a_reload(transactional_db, request):
    party = Party("regalia-raid", 2, bots=1, options=Options(scenario="toll-bell"))
    party.play_on(until=lambda: party.game.table.state.turn == 2)
    # The server starts only now, so that its ticker doesn't take the jobs above.
    player = Player(request.getfixturevalue("browser"), party, "p1", reduced_motion="reduce")
    page, table = player.page, player.page.locator("#raid-table")
    expect(page.locator("#raid-lesson")).to_contain_text("Orders last")
    table.focus()
    for key in ("Enter", "Shift+ArrowRight", "Shift+ArrowRight", "Enter"):
        page.keyboard.press(key)
    expect(player.field("orders.0.do")).to_have_value(re.compile("go|sneak"))
    player.button("Waypoints").click()
    player.tap((6, 3))
    assert player.field("orders.0.to").input_value().endswith(", 6/3")

    for key, place in (("fowler-1", (29, 3)), ("fowler-2", (29, 5))):
        player.button("One figure").click()
        player.tap(place_of(party, key), place)
    page.reload()
    expect(player.field("orders.3.who")).to_have_value("fowler-2")
    expect(page.locator("[data-way=fowler-2]")).to_be_attached()
    look(page, "raid-tutorial")

    page.get_by_role("button", name="Zoom in").click()
    zoomed, route = table.get_attribute("viewBox"), player.field("orders.0.to").input_value()
    box = table.bounding_box()
    page.mouse.move(box["x"] + 300, box["y"] + 300)
    page.mouse.down()
    page.mouse.move(box["x"] + 200, box["y"] + 380, steps=3)
    page.mouse.up()
    assert float(zoomed.split()[2]) == pytest.approx(320 / 1.5)
    assert table.get_attribute("viewBox") != zoomed
    assert player.field("orders.0.to").input_value() == route, "a drag is not a tap"
    player.seal()
    player.reach("Orders for turn 3")
    assert party.game.table.state.units["boatmen"].command.route[-1] == (6, 3)

    press(page, player.button("Suggest"))
    expect(page.locator("#raid-units [data-done]")).to_have_count(2)
    assert (party.ask("p1", "order").title, party.ask("p1", "order").order) == ("Orders for turn 3", None)


def test_the_report_and_a_turn_watched_to_its_end(transactional_db, request):
    party = Party("regalia-raid", 2, bots=1, options=Options(scenario="toll-bell"))
    party.play_on()
    page = Player(request.getfixturevalue("browser"), party, "p1", reduced_motion="reduce").page
    look(page, "raid-over")
    page.get_by_role("link", name="Read the after-action report").click()
    expect(page.locator(".raid-chapter figure > svg")).to_have_count(party.game.table.state.turn)
    look(page, "raid-report")
    page.get_by_role("link", name="Watch turn 1", exact=True).click()
    page.get_by_role("button", name="Watch turn 1").click()
    expect(page.locator("#raid-act")).to_contain_text("The attackers move")
    expect(page.locator("#raid-show")).to_be_hidden()
    look(page, "raid-replay")
